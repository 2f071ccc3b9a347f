import ffd

amounts = [900, 15, 10, 5, 60, 40, 200]
y_true = [1, 1, 1, 1, 0, 0, 0]
rules = {
    "three small frauds": [0, 1, 1, 1, 0, 0, 0],
    "one large fraud": [1, 0, 0, 0, 1, 1, 0],
}
gains = ffd.Gains(tp=-5, fp=-5, tp_per_amount=1)  # or Gains.net_saving(5)

print("rule catches        precision  recall  net saving")
for name, y_pred in rules.items():
    outcome = ffd.Confusion.from_predictions(y_true, y_pred, amounts)
    print(
        f"{name:19} {outcome.precision:9.2f} {outcome.recall:7.2f}"
        f" {outcome.gain(gains):11.2f}"
    )

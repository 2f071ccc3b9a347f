import ffd

results = ffd.kaggle.comparison()
names = ["lightgbm", "random_forest", "logistic_regression"]
models = {name: results.ranking(name) for name in names}
print(f"Average precision on {models['lightgbm'].frauds} frauds")
for name, model in models.items():
    low, high = model.interval("average_precision")
    print(f"  {name:21}{model.average_precision:6.3f}"
          f"  {low:6.3f} to {high:.3f}")

for comparisons in (1, 21):
    print(f"LightGBM's lead, as 1 comparison of {comparisons}")
    for name in names[1:]:
        gap = models["lightgbm"].difference(
            models[name], "average_precision", comparisons=comparisons
        )
        print(f"  {name:21}{gap.estimate:6.3f}  {gap.low:6.3f} to "
              f"{gap.high:.3f}  {'clear' if gap.clear else 'not clear'}")

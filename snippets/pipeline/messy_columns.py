import numpy as np

import ffd

table = ffd.simulate(cards=1000)
messy = table[["time", "amount", "fraud"]].assign(
    channel=np.where(table["online"], "web", "shop"),
    distance=table["distance_km"].mask(table["online"] == 1),
    currency="EUR",
    age=table["card_age_days"],
)
data = ffd.prepare(ffd.split(messy, "fraud", time="time"))

print(f"{'':<18}{'training':>12}{'test':>14}")
print(f"{'feature':<18}" + "  mean    sd  " + "  mean    sd")
for name, train, test in zip(data.names, data.X_train.T, data.X_test.T):
    print(f"{name:<18}{train.mean():z6.2f}{train.std():6.2f}  "
          f"{test.mean():z6.2f}{test.std():6.2f}")

import matplotlib.pyplot as plt
import pandas as pd

import ffd

table = ffd.simulated_features()
X, y = table.drop(columns=["time", "fraud"]), table["fraud"]
day = (table["time"] - table["time"].min().normalize()).dt.days
train = (day < 43) & ((y == 1) | (table.index % 10 == 0))  # sampled for speed
model = ffd.models.lightgbm().set_params(n_estimators=50, learning_rate=0.2)
model.fit(X[train], y[train])

live, broken = day >= 50, day >= 75
X.loc[broken, ["online", "foreign", "distance_km"]] = 0  # a feed fails
alert = model.predict_proba(X[live])[:, 1] >= 0.2

report = pd.DataFrame(columns=["alert rate", "recall, known weeks later"])
for name, rows in [("before", ~broken[live]), ("after", broken[live])]:
    outcome = ffd.Confusion.from_predictions(y[live][rows], alert[rows])
    report.loc[name] = outcome.alert_rate, outcome.recall
print(report.to_markdown(floatfmt=("", ".2%", ".2f")))

daily = X[live].assign(alert=alert).groupby(day).mean() * 100
_, axes = plt.subplots(2, sharex=True)
for ax, name in zip(axes, ["alert", "foreign"]):
    ax.plot(daily[name], marker=".")
    ax.axvline(74.5, color="grey", ls="--")
    ax.set_ylabel(f"{name.title()} rows, %")
axes[0].set_ylim(bottom=0)
axes[1].set_xlabel("Day (the feed fails at the dashed line)")
plt.show()

import pandas as pd

import ffd

table = ffd.simulate(cards=2000)
known = ffd.window_features(table, days=[7], delay_days=7)
instant = ffd.window_features(table, days=[7], delay_days=0.001)
rate = "terminal_fraud_rate_7d"
week = table["time"].dt.to_period("W")
versions = {
    "labels over 7 days old": known[rate],
    "labels known at once": instant[rate],
    "whole calendar week": (
        table.groupby(["terminal", week])["fraud"].transform("mean")
    ),
}
live = table[["amount", "online", "foreign", "distance_km"]].join(known)
y, day = table["fraud"], (table["time"] - pd.Timestamp("2026-01-05")).dt.days
train = (day < 53) & ((y == 1) | (table.index % 5 == 0))  # sampled for speed
test = day >= 60

model = ffd.models.lightgbm().set_params(n_estimators=50, learning_rate=0.2)
report = pd.DataFrame(columns=["AP in the test", "AP live"])
for name, values in versions.items():
    offline = live.assign(**{rate: values})
    model.fit(offline[train], y[train])
    promised, delivered = (
        ffd.Ranking(y[test], model.predict_proba(X[test])[:, 1])
        for X in (offline, live)
    )
    report.loc[name] = promised.average_precision, delivered.average_precision
report.index.name = "terminal fraud rate from"
print(report.to_markdown(floatfmt=".2f"))

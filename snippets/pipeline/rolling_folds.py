import matplotlib.pyplot as plt
import pandas as pd

import ffd

table = ffd.simulated_features()
cards = ffd.simulate()["card"]
day = (table["time"] - table["time"].min()).dt.total_seconds() / 86400
X, y = table.drop(columns=["time", "fraud"]), table["fraud"]
folds = ffd.rolling_splits(
    table, "time", train_days=28, delay_days=7, test_days=7, folds=5
)
model = ffd.models.lightgbm().set_params(n_estimators=50, learning_rate=0.2)

_, (plan, result) = plt.subplots(1, 2, sharey=True, width_ratios=[2, 1])
report = pd.DataFrame(columns=["average precision", "frauds"])
for fold, (train, test) in enumerate(folds, 1):
    kept = train.query("fraud == 1 or index % 10 == 0").index  # for speed
    model.fit(X.loc[kept], y[kept])
    scores = model.predict_proba(X.loc[test.index])[:, 1]
    ranking = ffd.Ranking(test["fraud"], scores, cards=cards[test.index])
    ap = ranking.average_precision
    low, high = ranking.interval("average_precision")
    report.loc[fold] = f"{ap:.2f} ({low:.2f} to {high:.2f})", ranking.frauds

    for name, rows, colour in [("train", train, "C0"), ("test", test, "C2")]:
        first, last = day[rows.index].agg(["min", "max"])
        plan.barh(fold, last - first, 0.6, first, color=colour, alpha=0.4)
        plan.text((first + last) / 2, fold, name, ha="center", va="center")
    result.errorbar(ap, fold, xerr=[[ap - low], [high - ap]], fmt="oC2")
print(report.rename_axis("fold").to_markdown())
plan.set(xlabel="Day (the gap is the label delay)", ylabel="Fold")
plan.set(yticks=range(1, 6), ylim=(5.6, 0.4))
result.set(xlabel="Average precision", xlim=(0, 1))
plt.show()

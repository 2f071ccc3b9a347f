import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler

import ffd

parts = ffd.split(ffd.simulated_features(cards=2000), "fraud", time="time")
cards = ffd.simulate(cards=2000)["card"][parts.test.index]
data = ffd.prepare(parts)
X, y = data.X_train, data.y_train

ratio = 0.2  # each remedy gives one fraud for every five genuine rows
weight = ratio * (y == 0).sum() / y.sum()
same = {"sampling_strategy": ratio, "random_state": 0}
remedies = {
    "nothing": (X, y),
    "class weight": (X, y, 1 + y * (weight - 1)),
    "undersampling": RandomUnderSampler(**same).fit_resample(X, y),
    "SMOTE": SMOTE(**same).fit_resample(X, y),
}
test, cut = {}, {}
for name, rows in remedies.items():
    model = ffd.models.lightgbm()
    model.set_params(n_estimators=50, learning_rate=0.2).fit(*rows)
    scores = model.predict_proba(data.X_validation)[:, 1]
    cut[name] = ffd.Ranking(data.y_validation, scores).threshold_for_f_beta(2)
    scores = model.predict_proba(data.X_test)[:, 1]
    test[name] = ffd.Ranking(data.y_test, scores, cards=cards)

counts = pd.DataFrame(
    columns=["caught at 0.5", "false at 0.5", "caught at own",
             "false at own", "own threshold"]
)
for name, ranking in test.items():
    half, own = ranking.at(0.5), ranking.at(cut[name])
    counts.loc[name] = half.tp, half.fp, own.tp, own.fp, round(cut[name], 2)
print(counts.rename_axis(f"{data.y_test.sum()} test frauds").to_markdown())

base = test.pop("nothing")
gaps = pd.DataFrame(columns=["average precision", "F2 at own threshold"])
with_interval = "{:+.2f} ({:+.2f} to {:+.2f})".format
for name, ranking in test.items():
    both = (cut[name], cut["nothing"])
    ap = ranking.difference(base, comparisons=3)
    f2 = ranking.difference(base, "f2", thresholds=both, comparisons=3)
    gaps.loc[name] = with_interval(*ap), with_interval(*f2)
print("\n" + gaps.rename_axis("against nothing").to_markdown())

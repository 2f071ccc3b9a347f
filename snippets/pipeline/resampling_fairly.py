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
    model.set_params(n_estimators=100, learning_rate=0.1).fit(*rows)
    scores = model.predict_proba(data.X_validation)[:, 1]
    cut[name] = ffd.Ranking(data.y_validation, scores).threshold_for_f_beta(2)
    scores = model.predict_proba(data.X_test)[:, 1]
    test[name] = ffd.Ranking(data.y_test, scores, cards=cards)

print(f"{data.y_test.sum()} test frauds", end=" ")
print("at 0.5:         at its own threshold:")
print("               caught  false   threshold  caught  false")
for name, ranking in test.items():
    half, own = ranking.at(0.5), ranking.at(cut[name])
    print(f"{name:14}{half.tp:7}{half.fp:7}", end="")
    print(f"{cut[name]:12.2f}{own.tp:8}{own.fp:7}")

base = test.pop("nothing")
print(f"\n{'against nothing':17}{'average precision':25}F2 at own threshold")
for name, ranking in test.items():
    both = (cut[name], cut["nothing"])
    ap = ranking.difference(base, comparisons=3)
    f2 = ranking.difference(base, "f2", thresholds=both, comparisons=3)
    gaps = ["{:+.2f} ({:+.2f} to {:+.2f})".format(*gap) for gap in (ap, f2)]
    print(f"{name:17}{gaps[0]:25}{gaps[1]}")

import pandas as pd
from sklearn.ensemble import RandomForestClassifier

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
X, y = data.X_train[::5], data.y_train[::5]  # fewer rows, same fraud rate

rows = {}
for name, weight in {"unweighted": None, "balanced": "balanced"}.items():
    forest = RandomForestClassifier(25, class_weight=weight, random_state=0)
    forest.fit(X, y)
    drawn = y[forest.estimators_samples_[0]].mean()
    print(f"{name}: the first tree's resample is {drawn:.1%} fraud")
    validation = ffd.Ranking(
        data.y_validation, forest.predict_proba(data.X_validation)[:, 1]
    )
    test = ffd.Ranking(data.y_test, forest.predict_proba(data.X_test)[:, 1])
    chosen = validation.threshold_for_f_beta(2)
    for rule, cut in (("majority", 0.51), ("best F2", chosen)):
        at = test.at(cut)
        rows[f"{name}, {rule}"] = at.recall, at.precision, cut

report = pd.DataFrame(rows, index=["recall", "precision", "threshold"]).T
print("\n" + report.to_markdown(floatfmt=".2f"))

from sklearn.ensemble import RandomForestClassifier

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
X, y = data.X_train[::5], data.y_train[::5]  # fewer rows, same fraud rate

print("class_weight  threshold       recall  precision")
for weight in (None, "balanced"):
    forest = RandomForestClassifier(50, class_weight=weight, random_state=0)
    forest.fit(X, y)
    validation = ffd.Ranking(
        data.y_validation, forest.predict_proba(data.X_validation)[:, 1]
    )
    test = ffd.Ranking(data.y_test, forest.predict_proba(data.X_test)[:, 1])
    chosen = validation.threshold_for_f_beta(2)
    for name, cut in (("majority", 0.51), ("best F2", chosen)):
        outcome = test.at(cut)
        print(f"{weight!s:<14}{name:<9}{cut:.2f}"
              f"{outcome.recall:9.2f}{outcome.precision:11.2f}")

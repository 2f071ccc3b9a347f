import numpy as np

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
trained = ffd.train("knn", data)

validation = ffd.Ranking(data.y_validation, trained.validation_scores)
test = ffd.Ranking(data.y_test, trained.test_scores)
outcome = test.at(validation.threshold_for_f_beta(2))
print(f"recall {outcome.recall:.2f}, F1 {outcome.f1:.2f}, "
      f"average precision {test.average_precision:.2f}")

print("\nScoring the last fraud in the test rows")
row = data.X_test[data.y_test == 1][-1:]
stretch, knn = trained.model
[distances], [nearest] = knn.kneighbors(stretch.transform(row))
stored = ffd.hard_sample(data.X_train, data.y_train).rows
labels = data.y_train[stored][nearest]
vote = np.average(labels, weights=1 / distances)
print(f"frauds among neighbours  {labels.sum()} of {len(labels)}")
print(f"weighted vote            {vote:.2f}")
print(f"predict_proba            {trained.model.predict_proba(row)[0, 1]:.2f}")

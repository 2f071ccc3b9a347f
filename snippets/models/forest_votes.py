import numpy as np

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
trained = ffd.train("random_forest", data)

validation = ffd.Ranking(data.y_validation, trained.validation_scores)
test = ffd.Ranking(data.y_test, trained.test_scores)
outcome = test.at(validation.threshold_for_f_beta(2))
print(f"recall {outcome.recall:.2f}, F1 {outcome.f1:.2f}, "
      f"average precision {test.average_precision:.2f}")

print("\nScoring the last fraud in the test rows")
row = data.X_test[data.y_test == 1][-1:]
forest = trained.model
votes = [tree.predict_proba(row)[0, 1] for tree in forest.estimators_]
print(f"trees            {len(votes)}")
print(f"their mean vote  {np.mean(votes):.2f}")
print(f"predict_proba    {forest.predict_proba(row)[0, 1]:.2f}")

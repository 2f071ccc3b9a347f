import numpy as np

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
trained = ffd.train("svm", data)

validation = ffd.Ranking(data.y_validation, trained.validation_scores)
test = ffd.Ranking(data.y_test, trained.test_scores)
outcome = test.at(validation.threshold_for_f_beta(2))
print(f"recall {outcome.recall:.2f}, F1 {outcome.f1:.2f}, "
      f"average precision {test.average_precision:.2f}")

print("\nScoring the last fraud in the test rows")
row = data.X_test[data.y_test == 1][-1:]
clip, svm = trained.model
squared = ((svm.support_vectors_ - clip.transform(row)) ** 2).sum(axis=1)
score = svm.dual_coef_[0] @ np.exp(-svm.gamma * squared) + svm.intercept_[0]
print(f"support vectors    {len(squared)}")
print(f"by hand            {score:.2f}")
print(f"decision_function  {trained.model.decision_function(row)[0]:.2f}")

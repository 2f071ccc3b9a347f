import numpy as np
from scipy.stats import norm

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
trained = ffd.train("naive_bayes", data)

validation = ffd.Ranking(data.y_validation, trained.validation_scores)
test = ffd.Ranking(data.y_test, trained.test_scores)
outcome = test.at(validation.threshold_for_f_beta(2))
print(f"recall {outcome.recall:.2f}, F1 {outcome.f1:.2f}, "
      f"average precision {test.average_precision:.2f}")

print("\nScoring the last fraud in the test rows")
row = data.X_test[data.y_test == 1][-1:]
bayes = trained.model
genuine, fraud = norm.logpdf(row, bayes.theta_, np.sqrt(bayes.var_))
prior = np.log(bayes.class_prior_[1] / bayes.class_prior_[0])
joint = bayes.predict_joint_log_proba(row)[0]
print(f"prior log-odds     {prior:6.2f}")
print(f"features add       {(fraud - genuine).sum():6.2f}")
print(f"model's log-odds   {joint[1] - joint[0]:6.2f}")

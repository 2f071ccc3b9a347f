import numpy as np

import ffd

results = ffd.kaggle.comparison()
y, score = results.y_true.to_numpy(), results.scores["naive_bayes"].to_numpy()

keep_one_in = 20
kept = (y == 1) | (np.random.default_rng(0).random(len(y)) < 1 / keep_one_in)
stands_for = np.where(y[kept] == 1, 1, keep_one_in)
tests = {
    "all rows": ffd.Ranking(y, score),
    "sampled": ffd.Ranking(y[kept], score[kept]),
    "weighted back": ffd.Ranking(y[kept], score[kept], counts=stands_for),
}

print("               fraud rate  recall  ROC-AUC  precision     AP")
for name, test in tests.items():
    at = test.at(results.thresholds["naive_bayes"])
    print(
        f"{name:15}{test.frauds / test.rows:10.2%}{at.recall:8.3f}"
        f"{test.roc_auc:9.3f}{at.precision:11.3f}{test.average_precision:7.3f}"
    )

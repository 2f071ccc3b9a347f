import matplotlib.pyplot as plt

import ffd

results = ffd.kaggle.comparison("time")
rankings = {ffd.TITLES[name]: results.ranking(name) for name in results.scores}

print(f"{'':<19}  average precision  ROC-AUC")
for title, ranking in rankings.items():
    print(f"{title:<19}{ranking.average_precision:19.3f}{ranking.roc_auc:9.3f}")

ffd.plots.precision_recall(rankings)
plt.show()
ffd.plots.roc(rankings)
plt.show()

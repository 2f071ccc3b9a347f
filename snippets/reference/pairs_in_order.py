import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import roc_auc_score, roc_curve

y_true = np.array([1, 0, 1, 1, 0, 0, 1, 0, 0, 0])
y_score = np.array([0.9, 0.8, 0.7, 0.6, 0.6, 0.6, 0.4, 0.3, 0.2, 0.1])

fraud, genuine = y_score[y_true == 1, None], y_score[y_true == 0]
wins, ties = (fraud > genuine).sum(), (fraud == genuine).sum()
pairs = fraud.size * genuine.size
print(f"{fraud.size} frauds x {genuine.size} genuine = {pairs} pairs: "
      f"{wins} won, {ties} tied")
print(f"by hand       {(wins + ties / 2) / pairs:.4f}")
print(f"scikit-learn  {roc_auc_score(y_true, y_score):.4f}")
print(f"flag nothing  {roc_auc_score(y_true, np.zeros(10)):.4f}")

fpr, recall, _ = roc_curve(y_true, y_score, drop_intermediate=False)
plt.plot(fpr, recall, "o-", label="One point for each threshold")
plt.fill_between(fpr, recall, alpha=0.15)
plt.plot([0, 1], [0, 1], "--", color="grey", label="Chance")
plt.xlabel("False positive rate")
plt.ylabel("Recall")
plt.legend(loc=(0.5, 0.1))
plt.show()

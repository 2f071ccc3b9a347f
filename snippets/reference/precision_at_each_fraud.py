import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import average_precision_score, precision_recall_curve

y_true = np.array([1, 0, 1, 1, 0, 0, 1, 0, 0, 0])
y_score = np.array([0.9, 0.8, 0.7, 0.6, 0.6, 0.6, 0.4, 0.3, 0.2, 0.1])

# ">=" takes in every row that ties with the fraud.
each = [y_true[y_score >= s].mean() for s in y_score[y_true == 1]]
print("at each fraud", *(f"{p:.4f}" for p in each))
print(f"by hand       {np.mean(each):.4f}")
print(f"scikit-learn  {average_precision_score(y_true, y_score):.4f}")
print(f"flag nothing  {average_precision_score(y_true, np.zeros(10)):.4f}")

precision, recall, _ = precision_recall_curve(y_true, y_score)
plt.fill_between(recall, precision, step="post", alpha=0.15)
plt.step(recall, precision, where="post")
plt.plot(np.arange(1, 5) / 4, each, "oC0", label="Precision at each fraud")
plt.axhline(y_true.mean(), ls="--", color="grey", label="Base rate")
plt.xlabel("Recall")
plt.ylabel("Precision")
plt.legend(loc="upper right")
plt.show()

import numpy as np
from sklearn.metrics import roc_auc_score

y_true = [0, 0, 1, 1]
y_score = np.array([0.1, 0.2, 0.3, 0.9])

print(f"wrong {roc_auc_score(y_true, y_score >= 0.5):.2f}")
print(f"right {roc_auc_score(y_true, y_score):.2f}")

import numpy as np
from sklearn.metrics import roc_auc_score

labels = np.array(["fraud", "genuine", "genuine"])
y_score = [0.9, 0.2, 0.1]

print(f"wrong {roc_auc_score(labels, y_score):.1f}")
print(f"right {roc_auc_score(labels == 'fraud', y_score):.1f}")

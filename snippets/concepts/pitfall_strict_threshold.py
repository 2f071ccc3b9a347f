import numpy as np
from sklearn.metrics import recall_score

y_true = [0, 1, 0, 1]
y_score = np.array([0.2, 0.6, 0.6, 0.8])

print(f"wrong {recall_score(y_true, y_score > 0.6):.1f}")
print(f"right {recall_score(y_true, y_score >= 0.6):.1f}")

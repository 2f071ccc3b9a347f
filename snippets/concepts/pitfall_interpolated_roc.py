import numpy as np
from sklearn.metrics import roc_curve

y_true = [1] * 2 + [1] * 8 + [0] * 2 + [0] * 98
y_score = [0.9] * 2 + [0.5] * 10 + [0.1] * 98
fpr, recall, thresholds = roc_curve(y_true, y_score, drop_intermediate=False)

print(f"wrong recall {np.interp(0.01, fpr, recall):.1f} at FPR 1%")
best = np.flatnonzero(fpr <= 0.01)[-1]
print(f"right recall {recall[best]:.1f} at FPR {fpr[best]:.0%}", end=", ")
print(f"threshold {thresholds[best]:.1f}")

import numpy as np
from sklearn.metrics import f1_score, precision_score

y_true, y_pred = [1, 0, 0, 0], [0, 0, 0, 0]

# 0 is also the default, which comes with a warning.
print("wrong precision", precision_score(y_true, y_pred, zero_division=0))
print("right precision", precision_score(y_true, y_pred, zero_division=np.nan))
print("right F1       ", f1_score(y_true, y_pred))

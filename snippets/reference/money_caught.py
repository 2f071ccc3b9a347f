import numpy as np
from sklearn.metrics import recall_score

y_true = np.array([1, 1, 1, 1, 0, 0] + [0] * 194)
y_pred = np.array([1, 1, 1, 0, 1, 1] + [0] * 194)
amount = np.array([20, 30, 150, 800, 60, 240] + [50] * 194)

caught = amount[(y_true == 1) & (y_pred == 1)].sum()
total = amount[y_true == 1].sum()
print(f"by hand          {caught / total:.4f} ({caught} of {total:,})")

for name, alerts in [("scikit-learn", y_pred), ("flag nothing", [0] * 200)]:
    share = recall_score(y_true, alerts, sample_weight=amount)
    print(f"{name:<17}{share:.4f}")

print(f"recall by count  {recall_score(y_true, y_pred):.4f}")

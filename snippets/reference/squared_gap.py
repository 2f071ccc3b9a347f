import numpy as np
from sklearn.metrics import brier_score_loss

# 20 suspicious rows and 9,980 ordinary ones, with 10 frauds in each group.
y_true = np.repeat([1, 0, 1, 0], [10, 10, 10, 9_970])
p = np.repeat([0.5, 0.001], [20, 9_980])
print(f"{y_true.sum()} frauds in {len(y_true):,} rows")
print(f"by hand           {np.mean((p - y_true) ** 2):.6f}")

brier = brier_score_loss(y_true, p)
base = brier_score_loss(y_true, np.full(len(p), y_true.mean()))
weighted = 500 * p / (500 * p + 1 - p)  # as if fraud had class weight 500
print(f"scikit-learn      {brier:.6f}")
print(f"flag nothing      {brier_score_loss(y_true, np.zeros(len(p))):.6f}")
print(f"always base rate  {base:.6f}")
print(f"weighted scores   {brier_score_loss(y_true, weighted):.6f}")
print(f"skill             {1 - brier / base:.2f}")

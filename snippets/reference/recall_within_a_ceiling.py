import numpy as np
from sklearn.metrics import roc_curve

y_true = np.array([1, 0, 1, 1, 0, 0, 1, 0, 0, 0])
y_score = np.array([0.9, 0.8, 0.7, 0.6, 0.6, 0.6, 0.4, 0.3, 0.2, 0.1])
ceiling = 0.3

fraud, genuine = y_score[y_true == 1], y_score[y_true == 0]
t = min(s for s in [np.inf, *y_score] if (genuine >= s).mean() <= ceiling)
print(f"by hand       {(fraud >= t).mean():.4f} at threshold {t:.1f}, "
      f"FPR {(genuine >= t).mean():.4f}")

fpr, recall, thresholds = roc_curve(y_true, y_score, drop_intermediate=False)
i = np.flatnonzero(fpr <= ceiling)[-1]
print(f"scikit-learn  {recall[i]:.4f} at threshold {thresholds[i]:.1f}, "
      f"FPR {fpr[i]:.4f}")
print(f"next lower    {recall[i + 1]:.4f} at threshold "
      f"{thresholds[i + 1]:.1f}, FPR {fpr[i + 1]:.4f}")
print(f"interpolated  {np.interp(ceiling, fpr, recall):.4f} at no threshold")
print(f"flag nothing  {(fraud >= np.inf).mean():.4f}")

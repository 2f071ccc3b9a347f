from math import isnan, nan

from sklearn.metrics import precision_score

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand          {tp / (tp + fp):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
for name, alerts in [
    ("scikit-learn", y_pred),
    ("flag nothing", [0] * 100),
    ("flag everything", [1] * 100),
    ("flag one fraud", [1] + [0] * 99),
]:
    value = precision_score(y_true, alerts, zero_division=nan)
    print(f"{name:<16}", "undefined" if isnan(value) else f"{value:.4f}")

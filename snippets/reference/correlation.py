from math import sqrt

from sklearn.metrics import matthews_corrcoef


def mcc(tp, fn, fp, tn):
    spread = sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return f"{(tp * tn - fp * fn) / spread:.4f}" if spread else "undefined"


tp, fn, fp, tn = 10, 5, 2, 83
print("by hand      ", mcc(tp, fn, fp, tn))

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(f"scikit-learn  {matthews_corrcoef(y_true, y_pred):.4f}")

print("flag nothing ", mcc(tp=0, fn=15, fp=0, tn=85))
print("flag 1 in 5  ", mcc(tp=3, fn=12, fp=17, tn=68))  # of each class

from sklearn.metrics import confusion_matrix

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand          {fp / tp:.1f}:1")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
for name, alerts in [
    ("scikit-learn", y_pred),
    ("flag nothing", [0] * 100),
    ("flag everything", [1] * 100),
]:
    false, true = confusion_matrix(y_true, alerts, labels=[0, 1])[:, 1]
    print(f"{name:<16}", f"{false / true:.1f}:1" if true else "undefined")

print(f"\nnot the same: FPR {fp / (fp + tn):.2%}, FDR {fp / (tp + fp):.1%}")

from sklearn.metrics import confusion_matrix

tp, fn, fp, tn = 10, 5, 2, 83
rate = (tp + fp) / (tp + fp + fn + tn)
print(f"by hand       {rate:.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
for name, alerts in [("scikit-learn", y_pred), ("flag nothing", [0] * 100)]:
    shares = confusion_matrix(y_true, alerts, labels=[0, 1], normalize="all")
    print(f"{name}  {shares[:, 1].sum():.4f}")

base_rate = sum(y_true) / len(y_true)
print(f"\nbase rate {base_rate:.2f}, so recall is at most "
      f"{min(rate / base_rate, 1):.2f}")

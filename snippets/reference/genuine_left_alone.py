from sklearn.metrics import recall_score

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand       {tn / (fp + tn):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(f"scikit-learn  {recall_score(y_true, y_pred, pos_label=0):.4f}")
print(f"flag nothing  {recall_score(y_true, [0] * 100, pos_label=0):.4f}")

genuine = 1_000_000
print(f"\nfalse alerts in {genuine:,} genuine transactions")
for tnr in (0.999, 0.99):
    print(f"TNR {tnr:.3f}  {(1 - tnr) * genuine:>6,.0f}")

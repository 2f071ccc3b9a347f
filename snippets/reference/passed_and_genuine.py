from sklearn.metrics import precision_score

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand       {tn / (tn + fn):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(f"scikit-learn  {precision_score(y_true, y_pred, pos_label=0):.4f}")
print(f"flag nothing  {precision_score(y_true, [0] * 100, pos_label=0):.4f}")

frauds, genuine = 492, 284_315  # the Kaggle card data
print(f"\nat {frauds / (frauds + genuine):.2%} fraud, with no false alerts")
for name, missed in [("flag nothing", frauds), ("catch half", frauds / 2)]:
    print(f"{name:<14}{genuine / (genuine + missed):.4f}")

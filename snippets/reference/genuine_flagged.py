from sklearn.metrics import recall_score

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand       {fp / (fp + tn):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
for name, alerts in [("scikit-learn", y_pred), ("flag nothing", [0] * 100)]:
    print(f"{name}  {1 - recall_score(y_true, alerts, pos_label=0):.4f}")

frauds, genuine = 492, 284_315  # the Kaggle card data
false_alerts = 0.01 * genuine
print(f"\nan FPR of 1% beside {frauds} frauds")
print(f"false alerts    {false_alerts:,.0f}")
print(f"best precision  {frauds / (frauds + false_alerts):.4f}")

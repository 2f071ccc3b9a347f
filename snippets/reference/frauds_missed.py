from sklearn.metrics import recall_score

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand          {fn / (tp + fn):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(f"scikit-learn     {1 - recall_score(y_true, y_pred):.4f}")

print(f"flag nothing     {1 - recall_score(y_true, [0] * 100):.4f}")
print(f"flag everything  {1 - recall_score(y_true, [1] * 100):.4f}")

from sklearn.metrics import f1_score

tp, fn, fp, tn = 10, 5, 2, 83
p, r = tp / (tp + fp), tp / (tp + fn)
print(f"precision {p:.4f}, recall {r:.4f}")
print(f"from those two   {2 * p * r / (p + r):.4f}")
print(f"from the counts  {2 * tp / (2 * tp + fp + fn):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(f"scikit-learn     {f1_score(y_true, y_pred):.4f}")

print(f"flag nothing     {f1_score(y_true, [0] * 100):.4f}")
print(f"flag everything  {f1_score(y_true, [1] * 100):.4f}")

from sklearn.metrics import zero_one_loss

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand       {(fp + fn) / (tp + fp + fn + tn):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(f"scikit-learn  {zero_one_loss(y_true, y_pred):.4f}")
print(f"flag nothing  {zero_one_loss(y_true, [0] * 100):.4f}")

frauds, rows = 492, 284_807  # the Kaggle card data
print(f"\nflag nothing, with {frauds} frauds in {rows:,}: {frauds / rows:.2%}")

from sklearn.metrics import accuracy_score

tp, fn, fp, tn = 10, 5, 2, 83
print(f"by hand       {(tp + tn) / (tp + fp + fn + tn):.4f}")

y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(f"scikit-learn  {accuracy_score(y_true, y_pred):.4f}")
print(f"flag nothing  {accuracy_score(y_true, [0] * 100):.4f}")

frauds, rows = 492, 284_807  # the Kaggle card data
print(f"\nat {frauds / rows:.2%} fraud")
print(f"flag nothing                        {(rows - frauds) / rows:.2%}")
print(f"catch all, 2 false alerts for each  {1 - 2 * frauds / rows:.2%}")

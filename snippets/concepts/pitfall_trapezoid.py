from sklearn.metrics import auc, average_precision_score, precision_recall_curve

y_true = [1] + [0] * 99
y_score = [0.5] * 100  # a model that knows nothing

precision, recall, _ = precision_recall_curve(y_true, y_score)
print(f"wrong {auc(recall, precision):.3f}")
print(f"right {average_precision_score(y_true, y_score):.3f}")

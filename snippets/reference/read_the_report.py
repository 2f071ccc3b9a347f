from sklearn.metrics import classification_report

tp, fn, fp, tn = 80, 18, 4, 56_860
y_true = [1] * (tp + fn) + [0] * (fp + tn)
y_pred = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(classification_report(y_true, y_pred, digits=4))

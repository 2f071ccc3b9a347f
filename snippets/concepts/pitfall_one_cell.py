import warnings

from sklearn.metrics import confusion_matrix

y_true = y_pred = [0, 0, 0]

with warnings.catch_warnings(action="ignore"):  # scikit-learn does warn
    print("wrong", confusion_matrix(y_true, y_pred).tolist())
print("right", confusion_matrix(y_true, y_pred, labels=[0, 1]).tolist())

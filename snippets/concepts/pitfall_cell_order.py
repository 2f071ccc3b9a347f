from sklearn.metrics import confusion_matrix


def show(name, tn, fp, fn, tp):
    print(f"{name:12} TN {tn}  FP {fp}  FN {fn}  TP {tp}", end="  ")
    print(f"precision {tp / (tp + fp):.2f}")


y_true = [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]
y_pred = [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]

tp, fp, fn, tn = confusion_matrix(y_true, y_pred).ravel()
show("wrong order", tn, fp, fn, tp)
tn, fp, fn, tp = confusion_matrix(y_pred, y_true).ravel()
show("transposed", tn, fp, fn, tp)
tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
show("right", tn, fp, fn, tp)

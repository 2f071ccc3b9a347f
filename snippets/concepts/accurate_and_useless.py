import numpy as np
from sklearn.metrics import (
    accuracy_score,
    balanced_accuracy_score,
    recall_score,
)

frauds, genuine = 492, 284_315
y_true = np.repeat([1, 0], [frauds, genuine])

print("                caught  false  accuracy  recall  balanced accuracy")
for name, tp, fp in [("flag nothing", 0, 0), ("one-line rule", 377, 485)]:
    y_pred = np.repeat([1, 0, 1, 0], [tp, frauds - tp, fp, genuine - fp])
    print(
        f"{name:15}{tp:7}{fp:7}"
        f"{accuracy_score(y_true, y_pred):10.2%}"
        f"{recall_score(y_true, y_pred):8.1%}"
        f"{balanced_accuracy_score(y_true, y_pred):19.1%}"
    )

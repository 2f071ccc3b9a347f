from collections import Counter

import matplotlib.pyplot as plt
import seaborn as sns
from sklearn.metrics import confusion_matrix

y_true = [1] * 15 + [0] * 85
y_pred = [1] * 10 + [0] * 5 + [1] * 2 + [0] * 83

n = Counter(zip(y_true, y_pred))
print("by hand      ", [[n[0, 0], n[0, 1]], [n[1, 0], n[1, 1]]])

matrix = confusion_matrix(y_true, y_pred, labels=[0, 1])
nothing = confusion_matrix(y_true, [0] * 100, labels=[0, 1])
print("scikit-learn ", matrix.tolist())
print("flag nothing ", nothing.tolist())

tn, fp, fn, tp = matrix.ravel()
print(f"unpacked      TN {tn}, FP {fp}, FN {fn}, TP {tp}")

classes = ["Genuine", "Fraud"]
fig, ax = plt.subplots(figsize=(4.4, 3.2), layout="constrained")
sns.heatmap(matrix, annot=True, fmt="d", cmap="Blues", ax=ax,
            xticklabels=classes, yticklabels=classes)
ax.set(xlabel="Predicted", ylabel="Actual")
plt.show()

import matplotlib.pyplot as plt
import seaborn as sns
from sklearn.metrics import confusion_matrix

y_true = [1] * 15 + [0] * 85  # 1 is fraud
y_pred = [1] * 10 + [0] * 5 + [1] * 2 + [0] * 83

matrix = confusion_matrix(y_true, y_pred, labels=[0, 1])
tn, fp, fn, tp = matrix.ravel()
print(f"TN {tn}, FP {fp}, FN {fn}, TP {tp}")

classes = ["Genuine", "Fraud"]
_, ax = plt.subplots(figsize=(4.2, 3.2))
sns.heatmap(matrix, annot=True, fmt="d", cmap="Blues", cbar=False,
            linewidths=2, xticklabels=classes, yticklabels=classes, ax=ax)
ax.set(xlabel="Predicted", ylabel="Actual")
plt.show()

import numpy as np
from sklearn.metrics import confusion_matrix

y_true = np.array([1, 1, 1, 1, 0, 0] + [0] * 194)
y_pred = np.array([1, 1, 1, 0, 1, 1] + [0] * 194)
amount = np.array([20, 30, 150, 800, 60, 240] + [50] * 194)
review = 10

caught, alerts = (amount * y_true * y_pred).sum(), y_pred.sum()
print(f"by hand  {caught} - {review} x {alerts} = {caught - review * alerts}")
print(f"breaks even at {caught / alerts:.0f} a review")

print("\nscikit-learn      cost  net saving  savings")
for name, flags in [
    ("the model", y_pred),
    ("flag nothing", [0] * 200),
    ("flag everything", [1] * 200),
]:
    missed, caught = confusion_matrix(y_true, flags, sample_weight=amount)[1]
    reviews = review * sum(flags)
    saving = caught - reviews
    print(f"{name:<15}{missed + reviews:7,.0f}{saving:12,.0f}"
          f"{saving / (caught + missed):9.0%}")

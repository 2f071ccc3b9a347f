import matplotlib.pyplot as plt
import numpy as np
from sklearn.svm import SVC

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
rows = ffd.hard_sample(data.X_train, data.y_train).rows
X, y = data.X_train[rows], data.y_train[rows]
default, ours = SVC().fit(X, y), ffd.models.svm().fit(X, y)

# Take the fraud that the default SVM is surest of, and raise only its amount.
frauds = data.X_test[data.y_test == 1]
copies = np.tile(frauds[default.decision_function(frauds).argmax()], (41, 1))
copies[:, data.names.index("amount")] = np.arange(41)

print("amount, in standard deviations      5     10     20     40")
for name, model, line in (("default", default, "-"), ("ours", ours, "--")):
    scores = model.decision_function(copies)
    print(f"{name:<30}" + "".join(f"{s:7.2f}" for s in scores[[5, 10, 20, 40]]))
    plt.plot(scores, line, label=name)
print(f"default's intercept {default.intercept_[0]:.2f}")

plt.axhline(0, color="grey", linewidth=1)
plt.xlabel("Amount, in standard deviations above the mean")
plt.ylabel("Score (above 0 is the fraud side)")
plt.legend(loc="center right")
plt.show()

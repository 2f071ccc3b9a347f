import matplotlib.pyplot as plt
import numpy as np
from imblearn.over_sampling import SMOTE

random = np.random.default_rng(1)
genuine = random.normal(0, 0.8, (250, 2))
small, large = random.normal([[[-3, 1]], [[3, -1]]], 0.4, (2, 4, 2))
X = np.vstack([genuine, small, large])
y = np.arange(len(X)) >= len(genuine)

made = SMOTE(sampling_strategy=0.4, random_state=0).fit_resample(X, y)[0]
made = made[len(X):]
among_genuine = np.hypot(*made.T) < 1.6
print(f"{among_genuine.sum()} of {len(made)} invented frauds", end=" ")
print("fall among the genuine rows")

plt.scatter(*genuine.T, s=10, marker="s", color="#a7b1bb", label="genuine")
plt.scatter(*made.T, marker="+", color="C1", label="invented by SMOTE")
plt.scatter(*X[y].T, s=70, marker="X", color="C2", label="fraud")
plt.xlabel("First feature")
plt.ylabel("Second feature")
plt.legend(loc="upper right")
plt.show()

import numpy as np
from sklearn.linear_model import LogisticRegression

y = np.arange(501) < 1  # one fraud to 500 genuine rows
X = np.zeros((501, 1))  # and nothing to tell them apart
weight = 500

model = LogisticRegression(class_weight={True: weight}).fit(X, y)
score = model.predict_proba(X)[0, 1]
print(f"wrong {score:.1%}")
print(f"right {score / (score + weight * (1 - score)):.1%}")

import numpy as np
from sklearn.linear_model import LogisticRegression

random = np.random.default_rng(0)
y, y_test = random.random((2, 200_000)) < 0.002
X, X_test = (random.normal(size=(len(y), 3)) + 1.5 * labels[:, None]
             for labels in (y, y_test))

w = 500
kept = y | (random.random(len(y)) < 1 / w)
models = {
    "weighted": LogisticRegression(class_weight={0: 1, 1: w}).fit(X, y),
    "undersampled": LogisticRegression().fit(X[kept], y[kept]),
}

print(f"frauds in the test rows: {y_test.sum()}")
print("frauds predicted     raw  corrected")
for name, model in models.items():
    s = model.predict_proba(X_test)[:, 1]
    p = s / (s + w * (1 - s))
    print(f"{name:16}{s.sum():8,.0f}{p.sum():11,.0f}")
print(f"a raw score of 0.5 means {0.5 / (0.5 + w * 0.5):.1%}")

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.metrics import average_precision_score

y = np.arange(30_000) % 500 == 0  # 0.2% fraud, and easy to find
noise = np.random.default_rng(0).normal(size=(2, 30_000, 5))
X_train, X_test = noise + 2.2 * y[:, None]
common = {"n_jobs": 1, "force_col_wise": True, "verbose": -1}

for name, settings in [
    ("wrong, defaults", {}),
    ("wrong, is_unbalance", {"is_unbalance": True}),
    ("right, reg_lambda=10", {"reg_lambda": 10}),
]:
    model = LGBMClassifier(**common, **settings)
    scores = model.fit(X_train, y).predict_proba(X_test)[:, 1]
    print(f"{name:21} AP {average_precision_score(y, scores):.3f}")

"""The textbook six-model comparison: library defaults, scaling for SVM and KNN.

Each model that can use every core does. `SVC` cannot.

Usage: textbook.py creditcard.csv.gz SEED. Prints each model's average precision as JSON.
"""

import json
import sys

import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import average_precision_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from xgboost import XGBClassifier

table, seed = pd.read_csv(sys.argv[1]), int(sys.argv[2])
X, y = table.drop(columns="Class"), table["Class"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.2, stratify=y, random_state=seed
)
row_hash = pd.util.hash_pandas_object
keep = ~row_hash(X_train, index=False).isin(row_hash(X_test, index=False))

models = {
    "random_forest": RandomForestClassifier(random_state=seed, n_jobs=-1),
    "svm": make_pipeline(StandardScaler(), SVC()),
    "knn": make_pipeline(StandardScaler(), KNeighborsClassifier(n_jobs=-1)),
    "naive_bayes": GaussianNB(),
    "xgboost": XGBClassifier(random_state=seed),
    "lightgbm": LGBMClassifier(random_state=seed, verbose=-1),
}
results = {}
for name, model in models.items():
    model.fit(X_train[keep], y_train[keep])
    scores = model.decision_function(X_test) if name == "svm" else model.predict_proba(X_test)[:, 1]
    results[name] = average_precision_score(y_test, scores)
print(json.dumps(results))

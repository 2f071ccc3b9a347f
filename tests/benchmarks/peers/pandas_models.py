"""The usual numbers for each score column, with no intervals. Usage: pandas_models.py FILE"""

import json
import sys

import pandas as pd
from sklearn import metrics

table, results = pd.read_csv(sys.argv[1]), {}
y = table["fraud"]
for name, score in table.filter(like="score").items():
    fraud_row = metrics.classification_report(y, score >= 0.5, output_dict=True)["1"]
    results[name] = {
        "recall": fraud_row["recall"],
        "precision": fraud_row["precision"],
        "f1": fraud_row["f1-score"],
        "average_precision": metrics.average_precision_score(y, score),
        "roc_auc": metrics.roc_auc_score(y, score),
    }
print(json.dumps(results))

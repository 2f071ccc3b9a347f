"""Three rates for each hour, with no intervals. Usage: fairlearn_segments.py FILE"""

import sys

import pandas as pd
from fairlearn.metrics import MetricFrame, false_positive_rate
from sklearn.metrics import precision_score, recall_score

table = pd.read_csv(sys.argv[1])
rates = MetricFrame(
    metrics={
        "recall": recall_score,
        "precision": precision_score,
        "false_positive_rate": false_positive_rate,
    },
    y_true=table["fraud"],
    y_pred=(table["score"] >= 0.5).astype(int),
    sensitive_features=table["hour"],
)
print(rates.by_group.to_json(orient="index"))

"""The usual script for a file of scores. Usage: pandas_report.py FILE"""

import sys

import pandas as pd
from sklearn.metrics import average_precision_score, classification_report, roc_auc_score

table = pd.read_csv(sys.argv[1])
y, score = table["fraud"], table["score"]
print(classification_report(y, score >= 0.5, digits=4))
print(roc_auc_score(y, score), average_precision_score(y, score))

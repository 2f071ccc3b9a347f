import duckdb

import ffd

held_out = ffd.kaggle.comparison()
scored = held_out.y_true.to_frame("is_fraud")
scored["score"] = held_out.scores["xgboost"].round(4)
scored["amount"] = held_out.amounts

small = duckdb.sql("""
SELECT is_fraud, score, COUNT(*) AS transactions,
       SUM(CAST(amount AS DECIMAL(18, 2))) AS amount
FROM scored
GROUP BY is_fraud, score
ORDER BY score DESC, is_fraud
""").df()

print("table rows       AP  ROC-AUC       AP interval    saving")
for table in (scored, small):
    counts = table.get("transactions")
    r = ffd.Ranking(table.is_fraud, table.score, table.amount, counts=counts)
    low, high = r.interval("average_precision")
    print(f"{len(table):10,}{r.average_precision:9.4f}{r.roc_auc:9.4f}", end="")
    print(f"{low:8.4f} to {high:.4f}{r.at(0.5).net_saving(5):10,.2f}")

import ffd

validation = ffd.kaggle.validation("lightgbm")
thresholds = {
    "capacity": validation.threshold_for_alerts(0.002 * validation.rows),
    "recall floor": validation.threshold_for_recall(0.8),
    "FPR ceiling": validation.threshold_for_fpr(0.001),
    "cost": validation.threshold_for_cost(review_cost=5),
}

test = ffd.kaggle.comparison().ranking("lightgbm")
for title, rows in [("Validation", validation), ("Test", test)]:
    print(f"{title}: {rows.rows:,} rows, {rows.frauds} frauds")
    print("  goal          threshold  alert rate  recall     FPR  net saving")
    for goal, threshold in thresholds.items():
        at = rows.at(threshold)
        print(
            f"  {goal:14}{threshold:9.4f}{at.alert_rate:12.3%}{at.recall:8.1%}"
            f"{at.false_positive_rate:8.3%}{f'€{at.net_saving(5):,.0f}':>12}"
        )

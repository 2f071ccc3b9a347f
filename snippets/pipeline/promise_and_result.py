import ffd

results = ffd.compare(
    ffd.simulated_features(), "fraud", time="time", amount="amount",
    models=["xgboost"],
)
validation, test = results.validation["xgboost"], results.ranking("xgboost")

print(f"{'':<38}  validation    test    test")
print(f"{'threshold set for':<38}      recall  recall  alerts")
for policy in (
    ffd.Policy("f_beta", 2),
    ffd.Policy("min_recall", 0.8),
    ffd.Policy("alerts", 100),
    ffd.Policy("review_cost", 5),
):
    threshold = policy.choose(validation, rows=test.rows)
    before, after = validation.at(threshold), test.at(threshold)
    print(f"{policy!s:<38}{before.recall:12.2f}{after.recall:8.2f}"
          f"{after.alerts:8}")

import numpy as np

import ffd

test = ffd.kaggle.cost_policy().assign(accept_all=False, refuse_all=True)
gains = ffd.Gains(tp=50, fp=-5, fn_per_amount=-1, tn_per_amount=0.02)
y, amounts = test["Class"], test["Amount"]
print(f"{len(test):,} test rows, {y.sum()} frauds\n")

rows = {}
print("policy          caught  false alerts         gain        95% interval")
for policy in ["refuse_all", "accept_all", "tuned_logistic", "ours"]:
    rows[policy] = gains.per_row(y, test[policy], amounts)
    low, high = ffd.total_interval(rows[policy])
    outcome = ffd.Confusion.from_predictions(y, test[policy])
    print(
        f"{policy:15}{outcome.tp:7}{outcome.fp:14,}{rows[policy].sum():13,.2f}"
        f"{low:10,.0f} to {high:8,.0f}"
    )

gap = rows["ours"] - rows["tuned_logistic"]
low, high = ffd.total_interval(gap, resamples=10_000)
print(f"\nours minus tuned_logistic {gap.sum():+,.2f}", end=" ")
print(f"({low:+,.0f} to {high:+,.0f})")
print(f"rows decided differently  {(gap != 0).sum()}")
print(f"our best 3 of those rows  {np.sort(gap)[-3:].sum():+,.2f}")

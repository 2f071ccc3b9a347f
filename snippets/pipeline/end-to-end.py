# %% [markdown]
# # End to end
#
# This notebook goes from raw transactions to a decision: whether LightGBM is
# worth having over a logistic regression, and what it saves. The data is
# simulated, and the cells run from top to bottom once
# [`ffd` is installed](../overview/quickstart.md).

# %% [markdown]
# ## Transactions and features
#
# We add what each card and terminal has done lately, then remove the columns
# that name a row or [give the label away](preprocessing.md).

# %%
import matplotlib.pyplot as plt

import ffd

raw = ffd.simulate()
history = ffd.window_features(raw, days=(1, 30))
table = raw.drop(columns=["card", "terminal", "pattern"]).join(history)
table["hour"] = raw["time"].dt.hour
table["amount_over_usual"] = raw["amount"] / history["card_mean_amount_30d"]

print(f"{len(table):,} transactions, {table['fraud'].mean():.2%} fraud")

# %% [markdown]
# ## Split, then prepare
#
# The latest rows are [held out](splitting.md) before anything is fitted.
# Scaling is learned from the training rows alone.

# %%
parts = ffd.split(table, "fraud", time="time")
data = ffd.prepare(parts)

for name in ("train", "validation", "test"):
    rows = getattr(parts, name)
    print(f"{name:<11}{len(rows):8,} rows{rows['fraud'].sum():5} frauds")

# %% [markdown]
# ## Train, and set the thresholds
#
# Each model is [fitted and calibrated](training.md). We assume that reviewing
# an alert costs €5 and that an alert stops the fraud, and take the threshold
# that saves the most on the validation rows.

# %%
REVIEW_COST = 5
trained, thresholds = {}, {}
for name in ("lightgbm", "logistic_regression"):
    trained[name] = ffd.train(name, data)
    validation = ffd.Ranking(
        data.y_validation,
        trained[name].validation_scores,
        parts.validation["amount"],
    )
    thresholds[name] = validation.threshold_for_cost(REVIEW_COST)
    print(f"{ffd.TITLES[name]:<20} alerts from {thresholds[name]:.3f}")

# %% [markdown]
# ## Open the test rows
#
# Every choice is now fixed. In the report, read row 1, which is fraud.
# Precision is low by design: a review costs far less than most frauds, so many
# false alerts are worth one catch.

# %% alt="Confusion matrix: most frauds caught, among more false alerts."
cards = raw.loc[parts.test.index, "card"]
test = {
    name: ffd.Ranking(
        data.y_test, model.test_scores, parts.test["amount"], cards=cards
    )
    for name, model in trained.items()
}
outcome = test["lightgbm"].at(thresholds["lightgbm"])

print(outcome.report(digits=3))
ffd.plots.heatmap(outcome, "LightGBM, simulated test rows")
plt.show()

# %% [markdown]
# ## Compare with the baseline
#
# The curves show every threshold at once. The interval for the gap resamples
# whole cards, because one stolen card brings several frauds.

# %% alt="Precision against recall: LightGBM lies well above the baseline."
gap = test["lightgbm"].difference(test["logistic_regression"])
print(f"LightGBM leads in average precision by {gap.estimate:.2f} "
      f"({gap.low:.2f} to {gap.high:.2f})")

ffd.plots.precision_recall({ffd.TITLES[name]: test[name] for name in test})
plt.show()

# %% [markdown]
# ## Count the money
#
# Net saving is the fraud value caught, less the cost of reviewing every alert.
# Flagging nothing saves nothing.

# %%
print(f"{'':<20}alerts  value caught  net saving")
for name, ranking in test.items():
    outcome = ranking.at(thresholds[name])
    print(f"{ffd.TITLES[name]:<20}{outcome.alerts:6}"
          f"{outcome.value_recall:14.0%}"
          f"{outcome.net_saving(REVIEW_COST):12,.0f}")

# %% [markdown]
# LightGBM ranks the transactions better, by more than chance explains, and
# saves more on these rows. Both hold for this simulator: on your own data,
# [run the comparison](../overview/your-data.md) again.
#
# The history columns from the first cell need care of their own, which
# [window features](window-features.md) explains.

import matplotlib.pyplot as plt
import numpy as np

import ffd

validation = ffd.kaggle.validation("lightgbm")
results = ffd.kaggle.comparison()
test = results.ranking("lightgbm")
review_cost = 5
chosen = validation.threshold_for_cost(review_cost)
hindsight = test.threshold_for_cost(review_cost)
for name, threshold in [("chosen", chosen), ("hindsight", hindsight)]:
    at = test.at(threshold)
    print(f"{name:10} threshold {threshold:.4f}: {at.tp} test frauds caught, "
          f"€{at.net_saving(review_cost):,.0f} saved")
between = results.scores["lightgbm"].between(hindsight, chosen, "left")
missed = results.amounts[between & (results.y_true == 1)]
print(f"largest fraud between the two: €{missed.max():,.0f}")

_, ax = plt.subplots()
grid = np.geomspace(0.001, 0.99, 400)
for name, rows, best, dashes in [("Validation", validation, chosen, "-"),
                                 ("Test", test, hindsight, "--")]:
    levels = np.sort([*grid, best])
    saving = rows.curve(levels).net_saving(review_cost)
    ax.semilogx(levels, saving, dashes, marker="o", label=name,
                markevery=[levels.searchsorted(best)])
ax.axvline(chosen, color="grey", linewidth=1)
ax.xaxis.set_major_formatter("{x:g}")
ax.set(xlabel="Threshold (log scale)", ylabel="Net saving (€)")
ax.legend(loc="lower center")
plt.show()

import matplotlib.pyplot as plt
import numpy as np

import ffd

genuine, frauds = ffd.kaggle.totals()["rows"]
rows = genuine + frauds
one_in = round(rows / frauds)
print(f"{frauds} frauds in {rows:,} rows: {frauds / rows:.2%}, 1 in {one_in}")

row, column = np.divmod(np.arange(one_in), 40)
is_fraud = (row == 8) & (column == 27)
_, ax = plt.subplots(figsize=(6.4, 2.9))
for chosen, cell, size, label in [
    (~is_fraud, "tn", 24, "Genuine"),
    (is_fraud, "fn", 130, "Fraud"),
]:
    _, colour, marker = ffd.OUTCOMES[cell]
    ax.scatter(column[chosen], -row[chosen], size, colour, marker=marker,
               linewidths=0, label=label)
ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)
ax.axis("off")
plt.show()

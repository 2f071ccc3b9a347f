from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np

small, medium, large = 300 * 50, 200 * 175, 500 * 500
rules = {  # fraud value caught, alerts
    "base": (small + medium + large, 30_700),
    "over €100": (medium + large, 20_500),
    "over €250": (large, 9_410),
}

_, ax = plt.subplots()
print("step                    fraud lost  reviews spared  break-even")
for old, new in pairwise(rules):
    lost, spared = np.subtract(rules[old], rules[new])
    print(f"{f'{old} to {new}':24}{f'€{lost:,}':>10}{spared:16,}"
          f"{f'€{lost / spared:.2f}':>12}")
    ax.axvline(lost / spared, color="grey", linewidth=1)
    ax.text(lost / spared + 0.05, 295, f"€{lost / spared:.2f}")

cost = np.array([0, 5])
for (name, (value, alerts)), dashes in zip(rules.items(), ["-", "--", ":"]):
    ax.plot(cost, (value - cost * alerts) / 1000, dashes, label=name)
ax.set(xlabel="Cost of one review (€)", ylabel="Net saving (€ thousand)")
ax.legend(loc="lower left")
plt.show()

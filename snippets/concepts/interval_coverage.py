import matplotlib.pyplot as plt
import numpy as np

import ffd

random = np.random.default_rng(0)
y = np.arange(1_000_000) < 10_000
shared, own_a, own_b = random.normal(size=(3, len(y)))
a = np.round(2 * (2.2 * y + 0.8 * shared + 0.6 * own_a)) / 2
b = np.round(2 * (2.0 * y + 0.8 * shared + 0.6 * own_b)) / 2

world = ffd.Ranking(y, a)
truth = {m: getattr(world.at(2), m) for m in ("recall", "precision", "f1")}
truth |= {m: getattr(world, m) for m in ("average_precision", "roc_auc")}
gap = world.average_precision - ffd.Ranking(y, b).average_precision

found = {name: [] for name in [*truth, "paired difference"]}
for seed in range(1000):
    rows = random.integers(len(y), size=10_000)  # about 100 frauds
    one, two = ffd.Ranking(y[rows], a[rows]), ffd.Ranking(y[rows], b[rows])
    for metric in truth:
        found[metric].append(one.interval(metric, 400, seed, threshold=2))
    ends = one.difference(two, "average_precision", 400, seed)[1:]
    found["paired difference"].append(ends)

print("                   truth  covered")
for name, value in {**truth, "paired difference": gap}.items():
    covered = np.mean([low <= value <= high for low, high in found[name]])
    print(f"{name:18}{value:6.3f}{covered:9.1%}")

low, high = np.transpose(found["recall"][:100])
holds = (low <= truth["recall"]) & (truth["recall"] <= high)
_, ax = plt.subplots(figsize=(6.4, 3.2))
ax.vlines(np.where(holds), low[holds], high[holds], "C3", lw=1, label="Holds")
ax.vlines(np.where(~holds), low[~holds], high[~holds], "C2", lw=3,
          label="Misses")
ax.axhline(truth["recall"], linestyle="--", label="True recall")
ax.set(xlabel="Simulated test set", ylabel="95% interval for recall")
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
plt.show()

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.path import Path

import ffd

counts = {"tp": 10, "fp": 2, "fn": 5, "tn": 83}
cells = np.repeat(list(counts), list(counts.values()))
cells[12:] = np.random.default_rng(3).permutation(cells[12:])
row, column = np.divmod(np.arange(100), 20)
flagged = np.isin(cells, ["tp", "fp"])
print(f"{flagged.sum()} flagged, {(~flagged).sum()} not flagged")

outline = [(-5, -10), (-5, 0), (-3, 2), (3, 2), (5, 0), (5, -10), (0, 0)]
body = Path(outline, closed=True)
person = Path.make_compound_path(body, Path.circle((0, 6.5), 3.5))

_, ax = plt.subplots(figsize=(6.4, 2.9))
for who, fill, label in [(flagged, "C1", "Flagged"),
                         (~flagged, "none", "Not flagged")]:
    ax.scatter(column[who], -row[who], 640, marker=person, facecolor=fill,
               edgecolor="grey", label=f"{label}: {who.sum()}")
ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2,
          markerscale=0.6)
ax.set(title="What we predicted", xlim=(-0.6, 19.6), ylim=(-4.6, 0.6))
ax.axis("off")
plt.show()

_, ax = plt.subplots(figsize=(6.4, 3.1))
for cell, (name, colour, marker) in ffd.OUTCOMES.items():
    x, y = column[cells == cell], -row[cells == cell]
    ax.scatter(x, y, 640, colour, marker=person, linewidths=0)
    ax.scatter(x, y - 0.15, 44, "snow", marker=marker, linewidths=0)
    ax.scatter([], [], 70, colour, marker=marker,
               label=f"{name} ({cell.upper()}): {len(x)}")
ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)
ax.set(title="What was true", xlim=(-0.6, 19.6), ylim=(-4.6, 0.6))
ax.axis("off")
plt.show()

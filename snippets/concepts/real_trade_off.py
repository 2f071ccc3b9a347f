import matplotlib.pyplot as plt
import numpy as np

import ffd

test = ffd.kaggle.comparison().ranking("lightgbm")
print(f"{test.rows:,} test rows, {test.frauds} frauds")
print("threshold  caught  false  precision  recall     F1")
marked = [0.9, 0.5, 0.03, 0.001]
for threshold in marked:
    at = test.at(threshold)
    print(f"{threshold:9}{at.tp:8}{at.fp:7,}"
          f"{at.precision:11.3f}{at.recall:8.3f}{at.f1:7.3f}")

curve = test.curve(np.geomspace(0.0001, 0.95, 300))
_, ax = plt.subplots()
ax.semilogx(curve.thresholds, curve.recall, label="Recall")
ax.semilogx(curve.thresholds, curve.precision, "--", label="Precision")
ax.set_xticks([0.0001, 0.001, 0.01, 0.1, 1])
ax.xaxis.set_major_formatter("{x:g}")
ax.set(xlabel="Threshold (log scale)", ylabel="Metric", ylim=(0, 1.03))
ax.legend(loc="lower right")
ax.grid()
plt.show()

ax = ffd.plots.precision_recall({"LightGBM": test}, plt.subplots()[1])
ax.get_legend().remove()
for threshold, offset in zip(marked, [(-98, -18), (10, 2), (10, 0), (2, 9)]):
    point = test.at(threshold).recall, test.at(threshold).precision
    ax.plot(*point, "o", color="C1")
    ax.annotate(f"threshold {threshold}", point, offset,
                textcoords="offset points", size=10)
plt.show()

import matplotlib.pyplot as plt

import ffd

results = ffd.kaggle.comparison()
bands = ffd.reliability(results.y_true, results.scores["lightgbm"])

_, ax = plt.subplots(figsize=(5.2, 4))
print("score            rows  frauds  predicted  observed  95% interval")
for band in bands:
    low, high = band.interval
    print(
        f"{f'{band.low:g} to {band.high:g}':14}{band.rows:7,}{band.frauds:8}"
        f"{band.predicted:11.3%}{band.observed:10.3%}  {low:.3%} to {high:.3%}"
    )
    ax.plot([band.predicted] * 2, [low, high], color="C0")
    ax.plot(band.predicted, band.observed, "o", color="C0")

ax.loglog([5e-5, 1], [5e-5, 1], "--", color="grey", linewidth=1,
          label="Perfect calibration")
for axis in (ax.xaxis, ax.yaxis):
    axis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
ax.set(xlabel="Mean score in the band", ylabel="Share that was fraud")
ax.legend()
plt.show()

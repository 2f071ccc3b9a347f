import matplotlib.pyplot as plt

import ffd

results = ffd.kaggle.comparison("time")
ffd.plots.heatmaps(
    {title: results.confusion(name) for name, title in ffd.MODELS.items()}
)
plt.show()

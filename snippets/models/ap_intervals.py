import matplotlib.pyplot as plt

import ffd

for split, marker, shift in (("time", "o", -0.15), ("random", "s", 0.15)):
    results = ffd.kaggle.comparison(split)
    rankings = [results.ranking(name) for name in results.scores]
    places = [place + shift for place in range(len(rankings))]
    values = [ranking.average_precision for ranking in rankings]
    ends = [ranking.interval("average_precision") for ranking in rankings]
    [dots] = plt.plot(values, places, marker, label=f"{split} split")
    plt.hlines(places, *zip(*ends), color=dots.get_color())

plt.yticks(range(len(rankings)), [ffd.TITLES[name] for name in results.scores])
plt.gca().invert_yaxis()
plt.xlim(0, 1)
plt.xlabel("Average precision, with its 95% interval")
plt.grid(axis="x")
plt.legend(loc="upper left")
plt.show()

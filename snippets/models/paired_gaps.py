from itertools import combinations

import ffd

results = ffd.kaggle.comparison("time")
rankings = {name: results.ranking(name) for name in ffd.MODELS}
order = sorted(rankings, key=lambda name: -rankings[name].average_precision)

print(f"{'gap in average precision':<30}    gap     low    high")
for first, second in combinations(order, 2):
    gap = rankings[first].difference(rankings[second], comparisons=15)
    pair = f"{ffd.TITLES[first]} - {ffd.TITLES[second]}"
    print(f"{pair:<30}{gap.estimate:7.3f}{gap.low:8.3f}{gap.high:8.3f}",
          " clear" if gap.clear else " unclear")

print("\nagainst logistic regression")
baseline = results.ranking("logistic_regression")
for name in order:
    gap = rankings[name].difference(baseline, comparisons=6)
    print(f"{ffd.TITLES[name]:<30}{gap.estimate:7.3f}{gap.low:8.3f}"
          f"{gap.high:8.3f}", " clear" if gap.clear else " unclear")

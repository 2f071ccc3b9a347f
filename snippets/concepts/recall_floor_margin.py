from scipy.stats import binom

import ffd

validation = ffd.kaggle.validation("lightgbm")
frauds, floor = validation.frauds, 0.8

print(f"caught of {frauds}  chance that true recall is {floor:.0%}+   alerts")
for caught in (42, 44, 46, 47):
    chance = binom.cdf(caught - 1, frauds, floor)
    threshold = validation.threshold_for_recall(caught / frauds)
    print(f"{caught:12}{chance:33.0%}{validation.at(threshold).alerts:9,}")

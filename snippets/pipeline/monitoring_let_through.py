import numpy as np

import ffd

random = np.random.default_rng(0)
fraud = random.random(20_000) < 0.3  # of the alerts; hidden by declining them
amounts = random.lognormal(4, 1, len(fraud))
missed = 4000  # frauds that raised no alert, known once they are reported
draw = random.random(len(fraud))

print(f"{'let through':13}{'precision':21}{'recall':21}fraud paid")
for share in [0.005, 0.02, 0.1]:
    sample = draw < share
    found, size = fraud[sample].sum(), sample.sum()
    precision = np.array([found / size, *ffd.wilson(found, size)])
    caught = precision * len(fraud)  # scale the sample up to all the alerts
    recall = caught / (caught + missed)
    print(f"{share:<13.1%}", end="")
    for estimate in (precision, recall):
        print("{:.2f} ({:.2f} to {:.2f})".format(*estimate), end="  ")
    print(f"{amounts[sample & fraud].sum():10,.0f}")

true_recall = fraud.sum() / (fraud.sum() + missed)
print(f"{'truth':13}{fraud.mean():<21.2f}{true_recall:.2f}")

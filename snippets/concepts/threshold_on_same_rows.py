import numpy as np

import ffd

random = np.random.default_rng(0)
y = np.arange(1_000_000) < 10_000
score = 2.2 * y + random.normal(size=len(y))
world = ffd.Ranking(y, score)

print("frauds  threshold from  F1 overstated by  covered")
for frauds in (100, 20):
    draws = (random.integers(len(y), size=100 * frauds) for _ in range(500))
    tests = [ffd.Ranking(y[rows], score[rows]) for rows in draws]
    best = [test.threshold_for_f_beta(1) for test in tests]
    for source, step in [("other rows", 1), ("the same rows", 0)]:
        errors, covered = [], []
        for test, threshold in zip(tests, np.roll(best, step)):
            seen, truth = test.at(threshold), world.at(threshold).f1
            low, high = seen.interval("f1")
            errors.append(seen.f1 - truth)
            covered.append(low <= truth <= high)
        print(f"{frauds:6}  {source:14}{np.mean(errors):18.3f}"
              f"{np.mean(covered):9.1%}")

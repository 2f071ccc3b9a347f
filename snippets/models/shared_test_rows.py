import ffd

by_time, at_random = map(ffd.kaggle.comparison, ("time", "random"))
shared = by_time.y_true.index.intersection(at_random.y_true.index)
labels = by_time.y_true[shared]
print(f"in both test sets: {len(shared):,} rows, {labels.sum()} frauds\n")

print("average precision    time split  random split")
for name, title in ffd.MODELS.items():
    time, random = (
        ffd.Ranking(labels, results.scores[name][shared]).average_precision
        for results in (by_time, at_random)
    )
    print(f"{title:<19}{time:12.3f}{random:14.3f}")

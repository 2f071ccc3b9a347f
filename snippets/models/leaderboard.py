import ffd
from ffd.confusion import shown

for split in ("time", "random"):
    results = ffd.kaggle.comparison(split)
    rows, frauds = len(results.y_true), results.y_true.sum()
    print(f"{split.upper()} SPLIT: {rows:,} test rows, {frauds} frauds")
    print(f"{'':<19} recall     F1  precision  TP   FP  accuracy     AP")
    entries = {
        name: (results.confusion(name), results.ranking(name))
        for name in results.thresholds
    }
    constant = ffd.Ranking(results.y_true, [0] * rows)
    entries["flag_nothing"] = (constant.at(1), constant)
    for name, (outcome, ranking) in entries.items():
        print(f"{ffd.TITLES[name]:<19}{outcome.recall:7.3f}{outcome.f1:7.3f}"
              f"{shown(outcome.precision, 3):>11}{outcome.tp:4}{outcome.fp:5}"
              f"{outcome.accuracy:10.3%}{ranking.average_precision:7.3f}")
    if split == "time":
        print()

"""ROC-AUC and average precision, from NumPy arrays."""

import numpy as np
import polars as pl
import polars_ds
import rapidstats
from sklearn.metrics import average_precision_score, roc_auc_score

import ffd
from benchmarks.measure import duration, ratio, scores, table, timed

PACKAGES = ["numpy", "scikit-learn", "rapidstats", "polars-ds"]
CASES = [
    ("0.17% fraud", 0.0017, None, 10),
    ("30% fraud", 0.3, None, 3),
    ("heavy ties", 0.0017, 2, 3),
]


def with_ffd(y, score):
    ranking = ffd.Ranking(y, score)
    return ranking.roc_auc, ranking.average_precision


def with_polars_ds(y, score):
    frame = pl.DataFrame({"y": y, "score": score})
    found = frame.select(polars_ds.query_binary_metrics("y", "score")).item()
    return found["roc_auc"], found["avg_precision"]


PEERS = {
    "scikit-learn": lambda *rows: (roc_auc_score(*rows), average_precision_score(*rows)),
    "rapidstats": lambda *rows: (
        rapidstats.metrics.roc_auc(*rows),
        rapidstats.metrics.average_precision(*rows),
    ),
    "polars-ds": with_polars_ds,
}


def measure(y, score, target):
    ours, answer = timed(lambda: with_ffd(y, score))
    floor, _ = timed(lambda: np.sort(score))
    times = {}
    for name, peer in PEERS.items():
        times[name], theirs = timed(lambda peer=peer: peer(y, score))
        assert np.allclose(answer, theirs, rtol=0, atol=1e-9), (name, answer, theirs)
    best = min(times, key=times.get)
    peer = f"{duration(times[best])} {best}"
    return [duration(ours), peer, *ratio(times[best] / ours, target), f"{ours / floor:.1f}×"]


def run():
    rows = [
        [f"{size:,} rows, {name}", *measure(*scores(size, rate, decimals), target)]
        for name, rate, decimals, target in CASES
        for size in (57_000, 1_000_000, 10_000_000)
    ]
    return table(["Input", "FFD", "Fastest peer", "Ratio", "Target", "Over a sort"], rows)

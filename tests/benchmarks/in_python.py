"""What has no command of its own: rule sets in memory, `Detector` and scorers."""

from benchmarks import detector, rule_sets, scoring
from benchmarks.measure import table

PACKAGES = ["numpy", "polars", "iguanas", "scikit-learn", "lightgbm", "pandas"]


def run():
    rows = [*rule_sets.rows(), *scoring.rows(), *detector.rows()]
    return table(["Work", "FFD", "Peer", "Ratio", "Target"], rows)

"""`ffd compare` on the Kaggle file against the textbook recipe."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, median

import ffd
from benchmarks.measure import FFD, PEERS, command, duration, ratio, table

PACKAGES = ["scikit-learn", "lightgbm"]
SEEDS = [1, 2, 3, 4, 5]


def run():
    if not (path := os.environ.get("KAGGLE")):
        sys.exit("Name the Kaggle file: make bench-compare KAGGLE=creditcard.csv")

    def ours(seed):
        flags = "--label", "Class", "--split", "random", "--seed", seed, "--json"
        return command(FFD, "compare", path, *flags)

    def textbook(seed, **env):
        return command(sys.executable, PEERS / "textbook.py", path, seed, env=env)

    our_runs, their_runs = list(map(ours, SEEDS)), [textbook(SEEDS[0])]
    print("Timed. The other splits only give average precision.", file=sys.stderr, flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        their_runs += pool.map(lambda seed: textbook(seed, OMP_NUM_THREADS="1"), SEEDS[1:])
    quality = {
        title: (
            mean(json.loads(each.output)["models"][name]["average_precision"] for each in our_runs),
            mean(json.loads(each.output)[name] for each in their_runs),
        )
        for name, title in ffd.MODELS.items()
    }
    quality["Mean"] = tuple(map(mean, zip(*quality.values(), strict=True)))
    rows = []
    for name, (one, other) in quality.items():
        floor = 0 if name.startswith("Mean") else -0.005
        target = f"above {floor:g}" + ("" if one - other > floor else ", missed")
        rows.append([f"{name}, AP", f"{one:.3f}", f"{other:.3f}", f"{one - other:+.3f}", target])
    fast, slow = median(run.seconds for run in our_runs), their_runs[0].seconds
    timing = ["Whole command", duration(fast), duration(slow), *ratio(slow / fast, 35)]
    return table(["Kaggle file", "FFD", "Textbook", "Ratio or gap", "Target"], [timing, *rows])

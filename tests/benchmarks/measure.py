"""Timing, inputs and tables for the benchmarks."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

FFD = Path(sys.executable).with_name("ffd")
PEERS = Path(__file__).parent / "peers"

# A child's peak memory starts at its parent's, so a bare interpreter starts and reports on it.
_LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
if done.returncode:
    sys.exit(done.stderr)
print(json.dumps([seconds, peak * (1 if sys.platform == "darwin" else 1024), done.stdout]))
"""


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def timed(call, budget=1.0):
    """The median time of as many calls as fit the budget, and the result."""
    times = []
    while sum(times) < budget or (len(times) < 3 and sum(times) < 5 * budget):
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return median(times), result


def in_turns(*calls, rounds=5):
    """Each call's median time. They take turns, so a slow spell of the machine hits them all."""
    turns = [[timed(call, budget=0.1)[0] for call in calls] for _ in range(rounds)]
    return [median(times) for times in zip(*turns, strict=True)]


def command(*arguments, repeats=1, cwd=None, env=None):
    """The run of median length, from start-up to exit."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, arguments)]
    settings = {"cwd": cwd, "env": os.environ | (env or {})}
    runs = [Run(*json.loads(subprocess.check_output(launch, **settings))) for _ in range(repeats)]
    return sorted(runs)[repeats // 2]


def scores(rows, rate, decimals=None):
    """Labels and skewed probabilities. No seed is set, so no run can have been tuned to."""
    random = np.random.default_rng()
    labels = (random.random(rows) < rate).astype(np.int64)
    margin = random.standard_t(6, rows) + labels * random.gamma(3, 1.8, rows) - 4
    score = 1 / (1 + np.exp(-margin))
    return labels, score if decimals is None else score.round(decimals)


def duration(seconds):
    value, unit = (seconds, "s") if seconds >= 1 else (seconds * 1000, "ms")
    return f"{float(f'{value:.3g}'):g}&nbsp;{unit}"


def peer_cell(seconds, name):
    return f"{duration(seconds)}<br><small>{name}</small>"


def multiple(found):
    return f"{found:,.0f}×" if found >= 20 else f"{found:.1f}×"


def ratio(found, target):
    """The ratio and its target, as two cells. A miss is marked."""
    return [f"**{multiple(found)}**", f"{target:g}×" + ("" if found >= target else ", missed")]


def table(header, rows):
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, rule, *rows])

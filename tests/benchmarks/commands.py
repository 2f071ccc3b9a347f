"""Whole reports on a CSV file, through `ffd evaluate` and through `ffd.evaluate`."""

import json
import runpy
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import duckdb
import numpy as np
import pandas as pd

import ffd
from benchmarks.measure import FFD, PEERS, command, duration, multiple, scores, table, timed

PACKAGES = ["duckdb", "pandas", "scikit-learn", "fairlearn"]
RATE = 0.0017
RANDOM = np.random.default_rng()


class Job(NamedTuple):
    """One piece of work, as a whole command and as a call in a process that is already running."""

    as_command: float
    as_call: float
    peak_bytes: int
    answer: dict


def save(folder, **columns):
    duckdb.from_df(pd.DataFrame(columns)).write_csv(str(folder / "rows.csv"))
    return folder / "rows.csv"


def ours(path, repeats, **keywords):
    flags = [
        word
        for name, value in keywords.items()
        for word in ("--rule" if name == "rules" else f"--{name}", *np.atleast_1d(value))
    ]
    run = command(FFD, "evaluate", path, "--label", "fraud", "--json", *flags, repeats=repeats)
    seconds, report = timed(lambda: ffd.evaluate(path, "fraud", **keywords))
    assert report.to_dict()["models"] == json.loads(run.output)["models"]
    return Job(run.seconds, seconds, run.peak_bytes, report.to_dict())


def theirs(path, repeats, script):
    run = command(sys.executable, PEERS / script, path, repeats=repeats)
    with patch.object(sys, "argv", [script, str(path)]), redirect_stdout(StringIO()):
        seconds, _ = timed(lambda: runpy.run_path(str(PEERS / script)))
    return Job(run.seconds, seconds, run.peak_bytes, json.loads(run.output))


def assert_agree(found, expected):
    assert expected.keys() == found.keys()
    for name, metrics in expected.items():
        assert np.allclose([found[name][each] for each in metrics], list(metrics.values())), name


def row(name, one, other, *targets, at_most=False):
    """A target for the command, and one for the call. `at_most` limits our time over the other."""
    cells = [name, duration(one.as_command), duration(other.as_command)]
    for mine, peer, target in zip(one, other, targets, strict=False):
        found = mine / peer if at_most else peer / mine
        missed = found > target if at_most else found < target
        cells.append(f"**{multiple(found)}** ({'≤' * at_most}{target:g}×{', missed' * missed})")
    return cells


def memory(*sizes):
    return [f"{size / 1e6:,.0f}&nbsp;MB" for size in sizes]


def beside_pandas(folder, repeats, y, **columns):
    path, names = save(folder, fraud=y, **columns), [name for name in columns if "score" in name]
    jobs = ours(path, repeats, score=names), theirs(path, repeats, "pandas_models.py")
    assert_agree(jobs[0].answer["models"], jobs[1].answer)
    return jobs


def one_score(folder):
    for label, size, rate, repeats, target in (
        ("2k", 2000, 0.05, 7, 2),
        ("10M", 10**7, RATE, 3, 5),
    ):
        y, score = scores(size, rate, decimals=8)
        amount = RANDOM.lognormal(3, 1, size).round(2)
        jobs = beside_pandas(folder, repeats, y, id=np.arange(size), score=score, amount=amount)
        yield row(f"1 score, {label} rows", *jobs, target, 1)
    mine, peer = (job.peak_bytes for job in jobs)
    verdict = f"**{multiple(peer / mine)}** (2×{', missed' * (peer < 2 * mine)})"
    yield ["Its peak memory", *memory(mine, peer), verdict, ""]


def many_scores(folder):
    for label, size, repeats in (("57k", 57_000, 5), ("1M", 10**6, 1)):
        y, score = scores(size, RATE)
        noisy = (score / (1 - score + 1e-12) * RANDOM.lognormal(0, 0.7, size) for _ in range(20))
        columns = {f"score{n}": (odds / (1 + odds)).round(6) for n, odds in enumerate(noisy)}
        twenty, peer = beside_pandas(folder, repeats, y, **columns)
        yield row(f"20 scores, {label} rows", twenty, peer, 1, 1)
    five = ours(folder / "rows.csv", 3, score=list(columns)[:5])
    yield row("The same, over 5 scores", twenty, five, 4, 4, at_most=True)


def many_rules(folder, size=5_000_000):
    y, score = scores(size, RATE, decimals=4)
    amount, card = RANDOM.lognormal(3 + y, 1).round(2), RANDOM.integers(0, size // 10, size)
    path = save(folder, fraud=y, score=score, amount=amount, card=card)
    rules = [f"score > {0.2 + n / 30:.2f} AND amount > {n}" for n in range(20)]
    many, one = ours(path, 3, rules=rules, card="card"), ours(path, 3, rules=rules[:1])
    first = {job.answer["models"][rules[0]]["tp"] for job in (many, one)}
    assert first == {((score > 0.2) & (amount > 0) & (y == 1)).sum()}
    yield row("20 rules by card, over 1 rule, 5M rows", many, one, 5, 5, at_most=True)
    limit = f"(≤1&nbsp;GB{', missed' * (many.peak_bytes > 1e9)})"
    yield ["Its peak memory", *memory(many.peak_bytes, one.peak_bytes), limit, ""]


def segments(folder, size=285_000):
    y, score = scores(size, RATE)
    path = save(folder, fraud=y, score=score, hour=RANDOM.integers(0, 24, size))
    mine, peer = ours(path, 5, score="score", by="hour"), theirs(path, 3, "fairlearn_segments.py")
    hours = mine.answer["segments"]["hour"]
    assert_agree({hour: each["models"]["score"] for hour, each in hours.items()}, peer.answer)
    yield row("24 segments, 285k rows", mine, peer, 5, 5)


def run():
    with TemporaryDirectory() as folder:
        parts = one_score, many_scores, many_rules, segments
        rows = [each for part in parts for each in part(Path(folder))]
    return table(["Work", "FFD", "Peer", "Command (target)", "Python (target)"], rows)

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
from ffd.evaluation.request import flag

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
        for word in ("--rule" if name == "rules" else flag(name), *np.atleast_1d(value))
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
        ("2k", 2000, 0.05, 7, 5),
        ("10M", 10**7, RATE, 3, 5),
    ):
        y, score = scores(size, rate, decimals=8)
        amount = RANDOM.lognormal(3, 1, size).round(2)
        jobs = beside_pandas(folder, repeats, y, id=np.arange(size), score=score, amount=amount)
        yield row(f"1 score, {label} rows", *jobs, target, 1)
    mine, peer = (job.peak_bytes for job in jobs)
    verdict = f"**{multiple(peer / mine)}** (2×{', missed' * (peer < 2 * mine)})"
    yield ["Its peak memory", *memory(mine, peer), verdict, ""]


def twenty_scores(size):
    y, score = scores(size, RATE)
    noisy = (score / (1 - score + 1e-12) * RANDOM.lognormal(0, 0.7, size) for _ in range(20))
    return y, {f"score{n}": (odds / (1 + odds)).round(6) for n, odds in enumerate(noisy)}


def times(size, days):
    seconds = np.sort(RANDOM.integers(0, days * 86_400, size)).astype("timedelta64[s]")
    return np.datetime64("2024-01-01T00:00:00") + seconds


def many_scores(folder):
    for label, size, repeats in (("1M", 10**6, 1), ("57k", 57_000, 5)):
        y, columns = twenty_scores(size)
        yield row(f"20 scores, {label} rows", *beside_pandas(folder, repeats, y, **columns), 3, 3)
    amount = RANDOM.lognormal(3 + y, 1).round(2)
    path = save(folder, fraud=y, amount=amount, time=times(size, 60), **columns)
    priced = {"score": list(columns), "amount": "amount", "review_cost": 5}
    peer, crossed = theirs(path, 3, "pandas_tuned.py"), ours(path, 3, **priced)
    assert_agree(crossed.answer["models"], peer.answer)
    yield row("The same, cross-fitted", crossed, peer, 2, 2)
    yield row("The same, walking forward", ours(path, 3, **priced, time="time"), peer, 2, 2)


def daily_periods(folder, size=500_000):
    y, score = scores(size, 0.01)
    card = RANDOM.integers(0, size // 50, size)
    path = save(folder, fraud=y, score=score, time=times(size, 1000), card=card)
    daily = {"score": "score", "time": "time", "every": "day"}
    jobs = ours(path, 3, **daily, card="card"), ours(path, 3, **daily)
    yield row("1,000 days by card, over no cards", *jobs, 2, 2, at_most=True)


def local_spellings(folder, size=1_000_000):
    y, score = scores(size, RATE, decimals=6)
    rows = {"fraud": y, "score": score, "amount": RANDOM.lognormal(3, 1, size).round(2)}
    rows["time"], local = times(size, 60), folder / "local.csv"
    spelled = {"sep": ";", "decimal": ",", "date_format": "%d.%m.%Y %H:%M:%S"}
    pd.DataFrame(rows).to_csv(local, index=False, **spelled)
    named = {"score": "score", "amount": "amount", "time": "time"}
    jobs = ours(local, 3, **named), ours(save(folder, **rows), 3, **named)
    assert jobs[0].answer["models"] == jobs[1].answer["models"]
    yield row("Decimal commas and day-first dates, over plain", *jobs, 1.5, 1.5, at_most=True)


def hundreds_of_rules(folder):
    rules = [f"r{n},score > {0.2 + n % 20 / 30:.2f} AND amount > {n // 20 * 9}" for n in range(500)]
    for count, millions, most in ((500, 1, 6e8), (400, 2, 6e8), (500, 10, 3e9)):
        y, score = scores(millions * 10**6, RATE, decimals=4)
        path = save(folder, fraud=y, score=score, amount=RANDOM.lognormal(3 + y, 1).round(2))
        (listed := folder / "rules.csv").write_text("\n".join(["name,rule", *rules[:count]]))
        peak = command(FFD, "evaluate", path, "--label", "fraud", "--rules", listed).peak_bytes
        limit = f"(≤{memory(most)[0]}{', missed' * (peak > most)})"
        yield [f"Peak memory of {count} rules, {millions}M rows", *memory(peak), "", limit, ""]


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
        parts = [one_score, many_scores, segments, many_rules, hundreds_of_rules]
        parts += [daily_periods, local_spellings]
        rows = [each for part in parts for each in part(Path(folder))]
    return table(["Work", "FFD", "Peer", "Command (target)", "Python (target)"], rows)

"""The same actions on each segment, period and day, and the places where they are clearly worse."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import exp, inf, log, sqrt
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ffd.confusion.intervals import wilson, z_score
from ffd.confusion.registry import REGISTRY
from ffd.evaluation.actions import Actions, measured
from ffd.evaluation.request import Request
from ffd.evaluation.result import Daily, Ends, Estimate, Measured, Sign, Slice, Weakness
from ffd.evaluation.sample import Days, Sample
from ffd.inputs.arrays import Coded, Flags, Floats, Ints
from ffd.inputs.errors import InputError
from ffd.inputs.rows import Rows
from ffd.ranking.metrics import measure

MOST_PERIODS = 1100
RISK = 0.05
"""The chance of naming any segment when none differs."""

WITH_INTERVALS = ("recall", "precision", "false_positive_rate")
_MONDAY = np.datetime64("1970-01-05")

type Everyone = Mapping[str, Actions]


def by_value(everyone: Everyone, column: Coded, request: Request, of: str = "") -> dict[str, Slice]:
    parts = _groups(column.codes)
    return {column.values[code]: of_rows(everyone, rows, request, of) for code, rows in parts}


def of_rows(everyone: Everyone, chosen: Ints | Flags, request: Request, of: str = "") -> Slice:
    first = next(iter(everyone.values()))
    rows = first.rows[chosen]
    known = rows.fraud if first.unknown is None else rows.fraud & ~first.unknown[chosen]
    is_plain = of == "day" and rows.cards is not None and first.unknown is None
    measure_one = _by_whole_cards if is_plain else partial(measured, intervals=WITH_INTERVALS)
    models = {name: measure_one(each.on(rows, chosen), request) for name, each in everyone.items()}
    return Slice(rows=rows.size, frauds=rows.total(known), models=models)


def _by_whole_cards(actions: Actions, request: Request) -> Measured:
    """Wilson's intervals on Kish's effective size, as if a card's rows all went the same way."""
    # A card seldom pays twice in a day, so this loses little, and 1,000 days need no resampling.
    rows, found, ends = actions.rows, measured(actions, request), dict[str, Ends]()
    for name, among in zip(WITH_INTERVALS, (rows.fraud, actions.alerts, ~rows.fraud), strict=True):
        sizes = rows.by_card(among * rows.masses)
        trials = float(sizes.sum() ** 2 / (sizes @ sizes or 1))
        ends[name] = wilson(actions.outcome.measure(name) * trials if trials else 0, trials)
    found["intervals"] = ends
    return found


def period_length(days: Days) -> str:
    """Days for up to three weeks of rows, weeks for up to half a year, and then months."""
    span = (days.max() - days.min()).astype(int) + 1
    return "day" if span <= 21 else "week" if span <= 183 else "month"


def periods(days: Days, every: str) -> Coded:
    """Each period by its first day. A week starts on Monday."""
    if every == "week":
        days = days - (days - _MONDAY) % np.timedelta64(7, "D")
    elif every == "month":
        days = days.astype("datetime64[M]").astype("datetime64[D]")
    starts, codes = np.unique(days, return_inverse=True)
    if len(starts) > MOST_PERIODS:
        advice = "Use a longer --every, or --where."
        raise InputError(f"more than {MOST_PERIODS:,} periods, which is the limit. {advice}")
    return Coded(list(map(str, starts)), codes)


def daily(actions: Actions, sample: Sample, capacity: int) -> Daily:
    """The days with more alerts than can be reviewed, and how good each day's top `capacity` is."""
    assert sample.days is not None
    rows = actions.rows
    each = {day: actions.on(rows[chosen], chosen) for day, chosen in _groups(sample.days)}
    working = [each[day] for day in sample.working_days]
    overflow = {str(day): one.reviews for day, one in each.items() if one.reviews > capacity}
    found = Daily(days=len(working), mean_alerts=actions.reviews / len(working), overflow=overflow)
    if actions.ranking:
        ranked = [(one.ranking, min(capacity, int(one.outcome.rows))) for one in working]
        top = [measure(day, REGISTRY["precision_at"], None, k=k) for day, k in ranked if day and k]
        found["precision_at_k"] = float(np.mean(top)) if top else None
        if rows.cards is not None and rows.weights is None:
            by_card, settings = REGISTRY["card_precision_at"], {"k": capacity, "days": sample.days}
            found["card_precision_at_k"] = measure(actions.ranking, by_card, None, **settings)
    return found


def silence(name: str, actions: Actions, sample: Sample) -> Iterator[Sign]:
    """The run of days with no alert that chance explains worst, or the one that has not ended."""
    if sample.days is None or not actions.alerts.any():
        return
    days = sample.working_days
    place = days.searchsorted(sample.days).clip(max=len(days) - 1)
    loud, volumes = np.bincount(place, actions.alerts) > 0, np.bincount(place)
    # Alerts on one card come together, so they count once.
    cards = np.arange(len(place)) if actions.rows.cards is None else actions.rows.cards
    rate = len(np.unique(cards[actions.alerts])) / volumes[loud].sum()
    edges = np.flatnonzero(np.diff(~loud, prepend=False, append=False)).reshape(-1, 2)
    runs = [
        (end == len(days), due, start, end)
        for start, end in edges.tolist()
        if (due := rate * volumes[start:end].sum()) > log(len(days) / 0.001)
    ]
    if runs:
        is_current, _, start, end = max(runs)
        dates = str(days[start]), str(days[end - 1])
        code = "stopped" if is_current else "paused"
        yield Sign(code=code, model=name, count=end - start, dates=dates)


def weaknesses(everyone: Everyone, segments: Mapping[str, Coded]) -> list[Weakness]:
    """Segments with a lower recall or a higher false positive rate, the clearest first."""
    # A likelihood ratio is used as a bound on the chance, which holds for the smallest segments.
    # Wilson's interval does not, this far into its tail.
    values = sum(np.count_nonzero(np.bincount(codes)) for _, codes in segments.values())
    enough = log(2 * values * len(everyone) / RISK)
    found: list[tuple[float, Weakness]] = []
    for name, actions in everyone.items():
        rows, unknown = actions.rows, actions.unknown
        # With declines, a weakness must show both if they all were fraud and if none was.
        labels = [rows.fraud, *([] if unknown is None else [rows.fraud & ~unknown])]
        tests = [dict(_tests(name, actions, fraud, segments, enough)) for fraud in labels]
        found += [test for key, test in tests[0].items() if key in tests[-1]]
    return [weakness for _, weakness in sorted(found, key=lambda each: -each[0])]


def log_likelihood_ratio(shares: Floats, sizes: Floats) -> float:
    """How much better two error rates fit than one."""
    pooled = shares @ sizes / sizes.sum()
    seen, expected = np.array([shares, 1 - shares]).clip(0), np.array([[pooled], [1 - pooled]])
    return float((sizes * seen * np.log(np.where(seen > 0, seen / expected, 1))).sum())


def _tests(
    model: str, actions: Actions, fraud: Flags, segments: Mapping[str, Coded], enough: float
) -> Iterator[tuple[object, tuple[float, Weakness]]]:
    for metric, among in (("recall", fraud), ("false_positive_rate", ~fraud)):
        rows, wrong = actions.rows[among], (actions.alerts != fraud)[among]
        if wrong.all() or not wrong.any():
            continue
        mass, design_effect = rows.masses, _design_effect(rows, wrong)
        parts = mass, mass * wrong, mass if rows.weights is None else mass * rows.weights
        for column, (names, codes) in segments.items():
            totals, errors, heavy = (np.bincount(codes[among], part) for part in parts)
            for code in np.flatnonzero((totals > 0) & (totals < totals.sum())):
                sizes = np.array([totals[code], totals.sum() - totals[code]])
                shares = np.array([errors[code], errors.sum() - errors[code]]) / sizes
                weights = np.array([heavy[code], heavy.sum() - heavy[code]]) / sizes
                sizes = sizes / np.maximum(weights, design_effect)
                evidence = log_likelihood_ratio(shares, sizes) if shares[0] > shares[1] else 0
                if evidence > enough:
                    value, elsewhere = (1 - shares if metric == "recall" else shares).tolist()
                    found = {"model": model, "column": column, "segment": names[code]}
                    found |= {"metric": metric, "value": value, "elsewhere": elsewhere}
                    found["ratio"] = _ratio(shares, sizes)
                    yield (column, code, metric), (evidence, cast(Weakness, found))


def _ratio(shares: Floats, sizes: Floats) -> Estimate:
    """One error rate over another, with the interval of its logarithm, after adding half a row."""
    errors, sizes = shares * sizes + 0.5, sizes + 0.5
    centre = log(errors[0] / sizes[0] * sizes[1] / errors[1])
    margin = z_score(0.95) * sqrt((1 / errors - 1 / sizes).sum())
    estimate = shares[0] / shares[1] if shares[1] else inf
    low, high = exp(centre - margin), exp(centre + margin)
    return Estimate(estimate=estimate, low=low, high=max(high, estimate))


def _design_effect(rows: Rows, wrong: Flags) -> float:
    """How many transactions are worth one independent row, given cards and weights."""
    share = rows.total(wrong) / rows.size
    excess = rows.independent(rows.masses * (wrong - share))
    return float(excess @ excess / (share * (1 - share) * rows.size))


def _groups(keys: NDArray[Any]) -> Iterator[tuple[Any, Ints]]:
    """Each distinct key in order, with the positions of its rows."""
    order = keys.argsort(kind="stable")
    ordered = keys[order]
    for rows in np.split(order, np.flatnonzero(ordered[1:] != ordered[:-1]) + 1):
        yield keys[rows[0]], rows

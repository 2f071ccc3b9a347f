"""What a candidate does with each row, and every number that follows from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import hypot, inf, nan
from typing import Any, NamedTuple, cast

import numpy as np

from ffd.confusion.intervals import UNDEFINED, Difference, Interval
from ffd.confusion.matrix import Confusion, compute
from ffd.confusion.registry import REGISTRY, Cells, Metric
from ffd.evaluation.request import Request
from ffd.evaluation.result import Ends, Estimate, Measured, Overlap
from ffd.evaluation.sample import Sample
from ffd.inputs.arrays import Flags, Floats, Ints
from ffd.inputs.rows import Rows
from ffd.ranking import sums
from ffd.ranking.bootstrap import MIN_FRAUDS, Plan
from ffd.ranking.metrics import measure
from ffd.ranking.policy import band_saving
from ffd.ranking.table import ScoreTable
from ffd.ranking.uncertainty import Resampled

type Names = Iterable[str] | None
REVIEW, DECLINE = 1, 2
OF_SCORES = [name for name, m in REGISTRY.items() if m.kind == "scores" and not m.settings]
EDGE = 0.1
"""Another seed can move an interval's end by this share of its distance from the estimate."""


@dataclass(frozen=True)
class Actions:
    """A row is an alert if it reaches `threshold` in `table`. A rule scores 1 or 0 there."""

    table: ScoreTable
    threshold: float = REVIEW
    decline_at: float | None = None
    ranking: ScoreTable | None = None
    """The candidate's own scores, if it has any."""
    unknown: Flags | None = None
    """The declined rows, which could have been fraud or genuine."""
    chances: tuple[Any, Any] | None = None
    """Each row's chance of an alert and of a decline, if these are one draw among several."""
    leeway: Interval | None = None
    """The alert rates that the floor on recall could need on other frauds."""

    @classmethod
    def of(cls, rows: Rows, actions: Flags | Ints, unknown: Flags | None = None) -> Actions:
        return cls(ScoreTable(rows, actions.astype(np.float32)), unknown=unknown)

    @classmethod
    def of_rules(cls, sample: Sample, names: Sequence[str]) -> Actions:
        return cls.of(sample.rows, sample.any_of(names), sample.declined)

    @property
    def rows(self) -> Rows:
        return self.table.rows

    @cached_property
    def outcome(self) -> Confusion:
        return self.table.at(self.threshold)

    @property
    def alerts(self) -> Flags:
        return self.table.alerts(self.threshold)

    @property
    def declines(self) -> Flags:
        if self.decline_at is None:
            return np.zeros(len(self.rows), bool)
        return self.table.alerts(self.decline_at)

    @property
    def reviews(self) -> float:
        """The alerts that a person must look at. A decline needs none."""
        declined = 0 if self.decline_at is None else self.table.at(self.decline_at).alerts
        return self.outcome.alerts - declined

    def ranked_by(self, metric: str) -> float:
        return measure(self.ranking, REGISTRY[metric], None) if self.ranking else nan

    def on(self, rows: Rows, chosen: Flags | Ints) -> Actions:
        """The same actions on a subset, whose `rows` all candidates share."""
        if rows is self.rows:
            return self
        table = ScoreTable(rows, self.table.scores[chosen])
        ranking = table if self.ranking is self.table else None
        if self.ranking and not ranking:
            ranking = ScoreTable(rows, self.ranking.scores[chosen])
        unknown = None if self.unknown is None else self.unknown[chosen]
        return Actions(table, self.threshold, self.decline_at, ranking, unknown)

    def mean(self, metric: str, request: Request) -> float:
        """A metric of counts or of money, on average over all the draws."""
        if REGISTRY[metric].unit == "money":
            return _total(self.savings(request))
        rows, chance = self.rows, self.chances[0] if self.chances else self.alerts
        alerts: Floats = chance * rows.masses
        tp, fp = _total(alerts[rows.fraud]), _total(alerts[~rows.fraud])
        cells = Cells(tp, fp, self.outcome.frauds - tp, self.outcome.genuine - fp)
        return float(compute(metric, cells))

    def savings(self, request: Request) -> Floats:
        """What each row saves. Without prices, that is its fraud value if it is stopped."""
        rows, (alert, decline) = self.rows, self.chances or (self.alerts, self.declines)
        assert rows.values is not None
        mass: Any = 1.0 if rows.mass is None else rows.mass
        prices = request.review_cost or 0, request.decline_cost or 0
        saved: Floats = band_saving(rows.values * rows.fraud, mass, 0, *prices) * alert
        if request.decline_cost is not None:  # a decline spares a review
            saved += band_saving(0, -mass, mass * ~rows.fraud, *prices) * decline
        return saved


class Span(NamedTuple):
    """A number's least and most over what the declines could have been, and its interval."""

    least: float
    most: float
    low: float
    high: float

    @classmethod
    def over(cls, found: Iterable[Difference]) -> Span:
        value, low, high = np.array(list(found), float).T
        ends = np.fmin.reduce(value), np.fmax.reduce(value), low.min(), high.max()
        return cls(*map(float, ends))

    @property
    def middle(self) -> float:
        return (self.least + self.most) / 2

    def side(self, zero: float = 0) -> int:
        """1 if it is clearly above, -1 if clearly below, or else 0. The edge is not clear."""
        above = self.low - zero > EDGE * (self.least - self.low)
        return int(above) - int(zero - self.high > EDGE * (self.high - self.most))

    def widened(self, comparisons: int) -> Span:
        plan, ends = Plan(comparisons=comparisons), (self.low, self.high)
        low, high = plan.widened(self.least, ends).low, plan.widened(self.most, ends).high
        return self._replace(low=low, high=high)

    def to_dict(self) -> Estimate:
        if self.least < self.most:
            return Estimate(estimate=None, low=self.low, high=self.high, bounds=self[:2])
        return Estimate(estimate=self.least, low=self.low, high=self.high)


def worlds(*sides: Actions) -> Iterator[Sequence[Actions]]:
    """The same actions under each extreme of the declines' labels, or as they are if none."""
    rows, unknown = sides[0].rows, sides[0].unknown
    if unknown is None or not unknown.any():
        yield sides
        return
    done = np.array([each.alerts[unknown] * 1 + each.declines[unknown] for each in sides])
    kinds, kind = np.unique(done, axis=1, return_inverse=True)
    for labels in product((False, True), repeat=kinds.shape[1]):
        fraud = rows.fraud.copy()
        fraud[unknown] = np.array(labels)[kind]
        world = replace(rows, fraud=fraud)
        plain = (replace(each, ranking=None, unknown=None) for each in sides)
        yield [replace(each, table=ScoreTable(world, each.table.scores)) for each in plain]


def counts_of(outcome: Confusion, request: Request) -> Measured:
    return cast(Measured, outcome.to_dict(**request.prices) | dict.fromkeys(OF_SCORES))


def measured(
    actions: Actions, request: Request, intervals: Names = (), ranking: ScoreTable | None = None
) -> Measured:
    """The counts and every metric, with these intervals, or with all of them given None.

    `ranking` has more rows for the metrics of scores, which need no choice.
    """
    actions, found = replace(actions, ranking=ranking or actions.ranking, chances=None), []
    for (each,) in worlds(actions):
        values: dict[str, Any] = dict(counts_of(each.outcome, request))
        values |= {name: each.ranked_by(name) for name in OF_SCORES if each.ranking}
        if request.decline_cost is not None:
            values["band_saving"] = _total(each.savings(request))
        found.append(values)
    values, bounds = dict(found[0]), dict[str, Ends]()
    for name in values if found[1:] else ():
        ends = np.array([each[name] for each in found], float)
        least, most = float(np.fmin.reduce(ends)), float(np.fmax.reduce(ends))
        if most - least > 1e-12 * abs(most):
            values[name], bounds[name] = None, (least, most)
    if intervals is None:
        intervals = [name for name in REGISTRY if found[0].get(name) is not None]
    if spans := estimates(intervals, [actions], request):
        values["intervals"] = {name: (span.low, span.high) for name, span in spans.items()}
    return cast(Measured, values | ({"bounds": bounds} if bounds else {}))


def estimates(
    names: Iterable[str], sides: Sequence[Actions], request: Request, comparisons: int = 1
) -> dict[str, Span]:
    """Each metric of one side, or of the first minus the second."""
    found: dict[str, list[Difference]] = {name: [] for name in names}
    plan = Plan(comparisons=comparisons)
    for world in worlds(*sides) if found else ():
        # All the metrics share their resamples.
        at_thresholds = Resampled([(each.table, each.threshold) for each in world], plan)
        rankings = [(each.ranking, None) for each in world if each.ranking]
        ranked = Resampled(rankings, plan) if rankings else at_thresholds
        for name, each in found.items():
            resampled = ranked if REGISTRY[name].kind == "scores" else at_thresholds
            each.append(_estimate(REGISTRY[name], world, resampled, request, plan))
    return {name: Span.over(each) for name, each in found.items()}


def share_saved(actions: Actions, request: Request) -> Span:

    def share(each: Actions) -> Difference:
        savings, value = each.savings(request), each.table.at(-inf).value_caught
        estimate = _total(savings) / value if value > 0 else nan
        return Difference(estimate, *sums.of_share(each.rows, savings, Plan()))

    return Span.over(share(each) for (each,) in worlds(actions))


def overlap(first: Actions, second: Actions) -> Overlap:
    """The labelled frauds and false alerts that both flag, and that only one does."""
    fraud, known = first.rows.fraud, True if first.unknown is None else ~first.unknown
    caught, false = (flagged_by(first, second, rows) for rows in (fraud & known, ~fraud))
    return Overlap(frauds_caught=caught, false_alerts=false)


def flagged_by(first: Actions, second: Actions, among: Flags) -> dict[str, float]:
    ours, theirs = first.alerts & among, second.alerts & among
    parts = {"both": ours & theirs, "only_first": ours & ~theirs, "only_second": ~ours & theirs}
    return {name: first.rows.total(part) for name, part in parts.items()}


def _estimate(
    metric: Metric, sides: Sequence[Actions], resampled: Resampled, request: Request, plan: Plan
) -> Difference:
    is_averaged = metric.kind != "scores" and any(each.chances for each in sides)
    if metric.kind == "bands" or (metric.unit == "money" and is_averaged):
        return _of_savings(sides, request, plan)
    if metric.name == "alert_rate" and any(each.leeway for each in sides):
        return _with_leeway(sides, request, plan)
    drawn = resampled.estimate(metric, **request.prices)
    if not is_averaged:
        return drawn
    # The mean of all the draws is steadier than this one, and the interval holds both.
    first, *others = (each.mean(metric.name, request) for each in sides)
    shift = first - sum(others) - drawn.estimate
    return Difference(drawn.estimate + shift, drawn.low + min(shift, 0), drawn.high + max(shift, 0))


def _of_savings(sides: Sequence[Actions], request: Request, plan: Plan) -> Difference:
    rows = sides[0].rows
    first, *others = (each.savings(request) for each in sides)
    effects, ends = first - sum(others), UNDEFINED
    if rows.independent_frauds >= MIN_FRAUDS:
        weight, value = sums.largest_fraud(rows[rows.fraud])
        most = max(value - weight * (request.review_cost or 0), 0)
        ends = sums.of_effects(rows, _total(effects), effects, (-most * len(others), most), plan)
    return Difference(_total(effects), *plan.widened(_total(effects), ends))


def _with_leeway(sides: Sequence[Actions], request: Request, plan: Plan) -> Difference:
    """A few frauds place a threshold for recall, so its alerts vary far more than a count does."""
    values, downs, ups = [], [], []
    for each in sides:
        plain = Resampled([(each.table, each.threshold)], Plan()).estimate(REGISTRY["alert_rate"])
        values.append(value := each.mean("alert_rate", request))
        ends = [value, plain.low, plain.high, *(each.leeway or ())]
        downs.append(value - min(ends))
        ups.append(max(ends) - value)
    value = values[0] - sum(values[1:])
    low, high = value - hypot(downs[0], *ups[1:]), value + hypot(ups[0], *downs[1:])
    return Difference(value, *plan.widened(value, (low, high)))


def _total(values: Floats) -> float:
    """Sorted, so that the order of the rows cannot change even the rounding."""
    return float(np.sort(values[values != 0]).sum())

"""Choose a threshold, or two cuts: the limits say what is allowed, and the objective decides."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

import numpy as np

from ffd.confusion.formulas import f_beta
from ffd.confusion.matrix import Confusion
from ffd.confusion.money import net_saving
from ffd.confusion.registry import metric
from ffd.inputs.arrays import Floats, require_cost, require_share
from ffd.inputs.errors import InputError, unknown
from ffd.ranking.table import ScoreTable

LIMITS = frozendict(
    alerts="at most {:,.0f} alerts",
    alerts_per_day="at most {:,.0f} alerts a day",
    min_recall="recall of at least {:g}",
    min_precision="precision of at least {:g}",
    max_fpr="a false positive rate of at most {:g}",
)
GOALS = frozendict(
    threshold="fixed at {:.15g}",
    review_cost="the highest net saving at {:g} a review",
    f_beta="the best F{:g}",
    **LIMITS,
)
"""How a report words each goal."""

SHARES = frozendict(
    min_recall="recall", min_precision="precision", max_fpr="the false positive rate"
)
ROUNDING = 1e-12
"""Sums that differ by less than this share of the largest, or of the total, are equal."""


class Options(NamedTuple):
    """What each of some thresholds, or subsets of rules, does on the rows that choose."""

    caught: Any
    alerts: Any
    value: Any
    frauds: float


@dataclass(frozen=True, init=False, repr=False)
class Policy:
    """How to set a threshold, such as `Policy("min_recall", 0.8)`.

    The limits say what is allowed. Within them it takes the highest net saving, given a review
    cost. Otherwise it takes the fewest alerts under `min_recall`, or else the most frauds.

    Args:
        goal: `"threshold"`, `"review_cost"` or `"f_beta"`, or a limit: `"alerts"`,
            `"alerts_per_day"`, `"min_recall"`, `"min_precision"` or `"max_fpr"`.
        value: The threshold itself, the cost, beta or the limit.
        **others: More goals, as in `Policy("review_cost", 5, alerts_per_day=100)`.
    """

    goal: str
    value: float
    terms: frozendict[str, float]

    def __init__(self, goal: str, value: float, **others: float) -> None:
        terms = frozendict({goal: value, **others})
        for name, given in terms.items():
            if name not in GOALS:
                raise unknown("goal", str(name), GOALS)
            if name in SHARES:
                require_share(given, SHARES[name])
            elif name == "review_cost":
                require_cost(given, "the review cost")
            elif name == "f_beta" and not 0 < given < inf:
                raise InputError(f"beta must be above 0, not {given:g}.")
            elif name in LIMITS and not given >= 0:
                raise InputError(f"the number of alerts must be 0 or more, not {given:g}.")
        vars(self).update(goal=goal, value=value, terms=terms)

    @classmethod
    def _of(cls, settings: dict[str, Any]) -> Policy:
        given = {goal: settings[goal] for goal in GOALS if settings.get(goal) is not None}
        if not given:
            return BEST_F2
        first = next(iter(given))
        return cls(first, given.pop(first), **given)

    def choose(self, ranking: Any, rows: float | None = None, days: float | None = None) -> float:
        """The threshold. An alert budget is for `rows` rows, if the ranking has another number.

        Args:
            ranking: The `Ranking` of the validation rows.
            rows: How many rows the threshold will be used on.
            days: How many days the ranking covers, for `alerts_per_day`.
        """
        table = ranking if isinstance(ranking, ScoreTable) else ranking.table
        if "threshold" in self.terms:
            return self.terms["threshold"]
        share = table.at(inf).rows / rows if rows else 1
        return self.choose_from(table, self.lowest(table, self.capacity(share, days)))

    def choose_from(self, table: ScoreTable, lowest: float) -> float:
        if self.fills_its_ceiling:
            return lowest
        if not table.frauds.total and "review_cost" not in self.terms:
            raise InputError("there are no frauds to choose a threshold with.")
        # Between two frauds' scores, a lower threshold only adds false alerts.
        curve = table.curve(np.append(inf, table.fraud_scores))
        value = curve.value_caught if "review_cost" in self.terms else None
        options = Options(curve.tp, curve.alerts, value, table.frauds.total)
        return float(curve.thresholds[self.best(options, curve.thresholds >= lowest)[0]])

    @property
    def limits(self) -> dict[str, float]:
        return {name: value for name, value in self.terms.items() if name in LIMITS}

    @property
    def objective(self) -> str:
        """The metric to make best. Only the alert rate is best when lowest."""
        by_goal = {"review_cost": "net_saving", "f_beta": "f_beta", "min_recall": "alert_rate"}
        return next((metric for goal, metric in by_goal.items() if goal in self.terms), "recall")

    @property
    def fills_its_ceiling(self) -> bool:
        """Whether the lowest allowed threshold is the best, whichever rows are fraud."""
        return self.objective == "recall" and "min_precision" not in self.terms

    def capacity(self, share: float, days: float | None) -> float:
        # The most alerts on this share of the budget's rows, which cover this many days.
        most = self.terms.get("alerts", inf) * share
        if "alerts_per_day" not in self.terms:
            return most
        if not days:
            raise InputError("a daily capacity needs dates: --time COL, or time= in Python.")
        return min(most, self.terms["alerts_per_day"] * days)

    def lowest(self, table: ScoreTable, capacity: float) -> float:
        # The lowest threshold within the capacity and the ceiling on false alerts.
        found = [_lowest(table, lambda at: at.alerts <= capacity)] if capacity < inf else []
        if (most := self.terms.get("max_fpr")) is not None:
            if not table.genuine.total:
                raise InputError("with no genuine rows, the false positive rate is undefined.")
            found.append(_lowest(table, lambda at: at.false_positive_rate <= most))
        return max(found, default=-inf)

    def best(self, options: Options, within_ceilings: Any) -> Any:
        # The places of the best options. A tie goes to fewer alerts. If none keeps every limit,
        # those that catch most within the ceilings come nearest.
        caught, alerts, value, frauds = options
        allowed = within_ceilings | (alerts == alerts.min())
        if "min_precision" in self.terms:
            allowed &= (alerts == 0) | _reaches(caught, self.terms["min_precision"] * alerts)
        enough = allowed & _reaches(caught, self.terms.get("min_recall", 0) * frauds)
        if not enough.any():
            enough = allowed if allowed.any() else alerts == alerts.min()
            merit = caught
        elif self.objective == "net_saving":
            merit = net_saving(value, alerts, self.terms["review_cost"])
        elif self.objective == "f_beta" and frauds:
            merit = f_beta(caught, alerts - caught, frauds - caught, self.terms["f_beta"])
        else:
            merit = -alerts if self.objective == "alert_rate" else caught
        return _highest(-alerts, _highest(merit, np.flatnonzero(enough)))

    def broken(self, reached: Mapping[str, float]) -> list[str]:
        # The limits that are not kept, among those for which a value was reached.
        floors = ("min_recall", "min_precision")
        return [
            name
            for name, limit in self.limits.items()
            if (value := reached.get(name)) is not None
            and not (_reaches(value, limit) if name in floors else _reaches(limit, value))
        ]

    def __str__(self) -> str:
        return ", with ".join(GOALS[goal].format(value) for goal, value in self.terms.items())

    def __repr__(self) -> str:
        others = (f", {goal}={value!r}" for goal, value in self.terms.items() if goal != self.goal)
        return f"Policy(goal={self.goal!r}, value={self.value!r}{''.join(others)})"


BEST_F2 = Policy("f_beta", 2)


def refuse_two_setters(settings: dict[str, Any]) -> None:
    for limit in ("alerts", *SHARES):
        if settings.get("threshold") is not None and settings.get(limit) is not None:
            raise InputError(f"--{limit.replace('_', '-')} is not allowed with --threshold.")


def _reaches(value: Any, target: Any) -> Any:
    return value >= target * (1 - ROUNDING)


def _highest(values: Floats, places: Any) -> Any:
    among = values[places]
    return places[among >= among.max() - ROUNDING * np.abs(among).max()]


def _lowest(table: ScoreTable, allowed: Callable[[Confusion], bool]) -> float:
    if not allowed(table.at(inf)):
        raise InputError("no threshold meets that limit: too many scores are infinite.")
    found = inf
    for scores in (table.frauds.scores, table.genuine.scores):
        position = bisect_left(scores, True, key=lambda score: allowed(table.at(score)))
        if position < len(scores):
            found = min(found, float(scores[position]))
    return found


def band_totals(table: ScoreTable, review_at: float, decline_at: float) -> dict[str, Any]:
    if not review_at <= decline_at:
        raise InputError(
            f"declining at {decline_at:g} would come before reviewing at {review_at:g}. The cut "
            "for declining must be the higher one."
        )
    alerted, declined = table.at(review_at), table.at(decline_at)

    def by_band(one: Any, two: Any) -> list[tuple[Any, Any]]:
        return [(one.fn, one.tn), (one.tp - two.tp, one.fp - two.fp), (two.tp, two.fp)]

    bands = [
        {"rows": frauds + genuine, "share": (frauds + genuine) / alerted.rows, "frauds": frauds}
        for frauds, genuine in by_band(alerted, declined)
    ]
    if alerted.amounts:
        money = by_band(alerted.amounts, declined.amounts)
        for band, (frauds, genuine) in zip(bands, money, strict=True):
            band |= {"fraud_value": frauds, "genuine_value": genuine}
    return dict(zip(("approve", "review", "decline"), bands, strict=True))


@metric("Saving", kind="bands", lowest=-inf, highest=None, unit="money")
def band_saving(
    stopped: Any, reviews: Any, false_declines: Any, review_cost: float, decline_cost: float
) -> Any:
    """The fraud value stopped, minus the cost of the reviews and of the false declines."""
    return net_saving(stopped, reviews, review_cost) - false_declines * decline_cost


def best_cuts(
    table: ScoreTable, review_cost: float, decline_cost: float, capacity: float = inf
) -> tuple[float, float]:
    """The cuts that save most with at most `capacity` reviews. Of equals, the highest."""
    require_cost(review_cost, "the review cost")
    require_cost(decline_cost, "the cost of a false decline")
    if not capacity >= 0:
        raise InputError(f"the capacity must be 0 or more, not {capacity:g}.")
    curve = table.curve(np.append(inf, table.all_scores))
    alerts = curve.alerts
    # The saving is a sum of two terms, one for each cut. A decline spares a review.
    by_review = curve.net_saving(review_cost)
    by_decline = review_cost * alerts - decline_cost * curve.fp
    # A cut is only ever best on a fraud's score, or where it just brings the queue within capacity.
    on_fraud = np.append(0, np.flatnonzero(np.diff(curve.tp)) + 1)
    earliest = alerts.searchsorted(alerts[on_fraud] - capacity)
    declines, best = deque[int](), (-inf, 0, 0)
    for review, first in zip(on_fraud.tolist(), earliest.tolist(), strict=True):
        while declines and by_decline[declines[-1]] < by_decline[review]:
            declines.pop()
        declines.append(review)
        while declines[0] < first:
            declines.popleft()
        for decline in (min(first, review), declines[0]):
            if (saving := by_review[review] + by_decline[decline]) > best[0]:
                best = saving, review, decline
    return float(curve.thresholds[best[1]]), float(curve.thresholds[best[2]])

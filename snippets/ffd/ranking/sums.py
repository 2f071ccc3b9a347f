"""Intervals of what adds up over rows: money, and means such as the Brier score.

The bootstrap only redraws what it has seen, and most samples lack the largest frauds. So each end
also allows for an unseen fraud, which may be larger than any that was seen.
"""

from collections.abc import Callable, Sequence
from math import nan, sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ffd.confusion.intervals import UNDEFINED, Interval
from ffd.confusion.matrix import Confusion, compute
from ffd.confusion.registry import Metric, outcome_of_rows
from ffd.inputs.arrays import Floats, finite, groups, same_length, same_order
from ffd.inputs.rows import Rows
from ffd.ranking import metrics
from ffd.ranking.bootstrap import MIN_FRAUDS, Plan, draw_cards
from ffd.ranking.table import ScoreTable

UNSEEN_SHARE = 0.2
"""Where the rows show nothing larger, an unseen fraud moves this share of the largest stake."""

TAIL_GROWTH = 9
"""With this and `UNSEEN_SHARE`, the simulations on the coverage page reach their 95%."""

_DRAWN_ONE_BY_ONE = 256
"""Only the largest parts shape a total. The rest add up to a bell curve."""

type Sides = Sequence[tuple[ScoreTable, float | None]]
"""Each model's scores, and its threshold if it has one."""


class NoInterval(Interval):
    """Two NaNs that say why there is no honest interval."""

    reason: str

    @classmethod
    def because(cls, reason: str) -> Interval:
        ends = cls(nan, nan)
        ends.reason = reason
        return ends

    def __repr__(self) -> str:
        return f"<no interval: {self.reason}>"


def total_interval(
    values: ArrayLike,
    *,
    stakes: ArrayLike | None = None,
    cards: ArrayLike | None = None,
    resamples: int = 1000,
    seed: int = 0,
    level: float = 0.95,
) -> Interval:
    """An interval for the total of one value a row, such as `Gains.per_row`.

    Both ends are NaN if there are under five stakes, or if there are none and the values show too
    few amounts to stand in for them.

    Args:
        values: What each row adds. To compare two policies, pass their row-by-row difference.
        stakes: The frauds' amounts. A difference alone hides how much a fraud can be worth.
    """
    plan = Plan.checked(resamples, seed, level)
    same_order(values=values, cards=cards)
    value = finite(values, "values")
    card = None if cards is None else groups(cards, "cards")
    same_length(values=value, cards=card)
    parts = value
    sizes: Floats = np.ones(len(value))
    if card is not None:
        order = value.argsort()
        parts, sizes = np.bincount(card[order], value[order]).astype(float), np.bincount(card) * 1.0
    if stakes is None:
        if not _shows_amounts(parts, value):
            advice = "Pass the frauds' amounts as stakes="
            return NoInterval.because(f"these values show too few amounts. {advice}")
        down = _beyond(-parts) * float((-parts).max(initial=0))
        up = _beyond(parts) * float(parts.max(initial=0))
    else:
        stake = np.abs(finite(stakes, "stakes")) if np.size(stakes) else np.empty(0)
        if len(stake) < MIN_FRAUDS:
            return NoInterval.because(f"it takes at least {MIN_FRAUDS} frauds")
        down, up = _reach(parts, (-float(stake.max()), float(stake.max())), stake)
    total = float(np.sort(value).sum())
    return _around(total, parts - sizes * total / len(value), down, up, plan)


def _beyond(amounts: Floats) -> float:
    """How many times larger than the largest seen an unseen amount may be.

    It is 1 if the largest six are equal, and grows as they spread out and as amounts get fewer.
    """
    seen = np.sort(amounts[amounts > 0])[::-1]
    if not len(seen):
        return 1
    spread = 1 - (seen[MIN_FRAUDS] / seen[0] if len(seen) > MIN_FRAUDS else 0)
    distinct = 1 + int(np.count_nonzero(np.diff(seen)))
    return float(1 + TAIL_GROWTH * spread / sqrt(max(MIN_FRAUDS, distinct)))


def _reach(parts: Floats, effects: tuple[float, float], amounts: Floats) -> tuple[float, float]:
    """How far down and up an unseen fraud may move a total.

    `effects` are the least and the most that the largest of the frauds' `amounts` could add.
    """
    down = max(-float(parts.min(initial=0)), -UNSEEN_SHARE * effects[0], 0)
    up = max(float(parts.max(initial=0)), UNSEEN_SHARE * effects[1], 0)
    return _beyond(amounts) * down, _beyond(amounts) * up


def _around(
    total: float, parts: Floats, down: float, up: float, plan: Plan, rest: float = 0
) -> Interval:
    """The interval of a total, from what each independent part adds beyond its even share.

    `rest` is the variance of any small parts that are not listed.
    """
    ordered = np.sort(parts)
    few = _DRAWN_ONE_BY_ONE // 2
    large = np.concatenate([ordered[:few], ordered[few:][-few:], [0]])
    small = ordered[few:-few]
    moves = np.hstack([totals for (totals,) in draw_cards([large], plan)]) - large.sum()
    random = plan.random(1)
    moves += random.normal(0, sqrt(small @ small + rest), len(moves))
    # An exponential weight is how the exact binomial interval allows for one unseen event.
    unseen = random.exponential(size=len(moves))
    return plan.middle(total + moves - unseen * down, total + moves + unseen * up)


def _shows_amounts(parts: Floats, values: Floats) -> bool:
    """Whether the values alone show how large a fraud can be."""
    # Two policies often differ by nothing but review fees, until a large fraud parts them.
    sizes = np.abs(values[values != 0])
    if min(len(sizes), int(np.count_nonzero(parts))) < MIN_FRAUDS:
        return False
    if len(sizes) > len(values) / 2:
        return True
    if values.min() < 0 < values.max():
        return bool(np.count_nonzero(sizes > 2 * np.median(sizes)) >= 3 * MIN_FRAUDS)
    distinct, times = np.unique(sizes, return_counts=True)
    fee = distinct[times.argmax()] if times.max() >= len(sizes) / 3 else 0
    return bool(np.count_nonzero(sizes > 2 * fee) >= 3)


def of_money(sides: Sides, metric: Metric, estimate: float, settings: Any, plan: Plan) -> Interval:
    """The interval of one side's money, or of the first's minus the second's."""
    rows = sides[0][0].rows
    if rows.independent_frauds < MIN_FRAUDS:
        return UNDEFINED
    if len(sides) == 1 and metric.unit == "share":
        table, threshold = sides[0]
        assert threshold is not None
        return of_share(rows, _values(rows) * rows.fraud * table.alerts(threshold), plan)
    largest = largest_fraud(rows[rows.fraud])
    effects, unseen = np.zeros(len(rows)), np.zeros(1)
    for sign, (table, threshold) in zip((1, -1), sides, strict=False):
        assert threshold is not None
        effect = _effect_on(table.at(threshold), metric.name, settings)
        alert = table.alerts(threshold)
        for cell, chosen in outcome_of_rows(rows.fraud, alert)._asdict().items():
            # Most rows are genuine and passed, which most metrics do not count.
            if effect(cell, 1, 0) or effect(cell, *largest):
                some = table.rows[chosen]
                effects[chosen] += sign * effect(cell, some.masses, _values(some))
        caught_or_missed = [sign * effect(cell, *largest) for cell in ("tp", "fn")]
        unseen = np.add.outer(unseen, caught_or_missed).ravel()
    return of_effects(rows, estimate, effects, (unseen.min(), unseen.max()), plan)


def largest_fraud(frauds: Rows) -> tuple[float, float]:
    """How many transactions an unseen fraud may stand for, and their value."""
    weight = 1 if frauds.weights is None else float(frauds.weights.max())
    return weight, float(np.abs(frauds.by_card(_values(frauds))).max())


def of_effects(
    rows: Rows, estimate: float, effects: Floats, unseen: tuple[float, float], plan: Plan
) -> Interval:
    """The interval of what the rows add up to. The largest fraud could add from and to `unseen`."""
    frauds = rows[rows.fraud]
    stakes = np.abs(frauds.by_card(_values(frauds)))
    down, up = _reach(frauds.by_card(effects[rows.fraud]), unseen, stakes)
    # Frauds that share a row were summed before they came here, so count as one large fraud.
    return _around_rows(estimate, rows, effects, down, up, plan, lumped=True)


def of_share(rows: Rows, effects: Floats, plan: Plan) -> Interval:
    """The interval of a total over the fraud value, by the Bayesian bootstrap of the frauds."""
    frauds, costly = rows[rows.fraud], ~rows.fraud & (effects != 0)
    stakes, own = frauds.by_card(_values(frauds)), frauds.by_card(effects[rows.fraud])
    if rows.independent_frauds < MIN_FRAUDS or not stakes.sum() > 0:
        return UNDEFINED
    costs, cost = rows[costly].independent(effects[costly]), np.sort(effects[costly]).sum()
    costs = np.sort(costs[costs != 0])
    parts, random = np.stack([own, stakes])[:, np.lexsort([own, stakes])], plan.random(4)
    small, large = parts[:, :-_DRAWN_ONE_BY_ONE], parts[:, -_DRAWN_ONE_BY_ONE:]
    centre = small.sum(axis=1) + np.array([cost, 0])
    spread = small @ small.T + np.diag([costs @ costs, 0])
    rest = random.multivariate_normal(centre, spread, plan.resamples, check_valid="ignore")
    total, value = large @ random.exponential(size=(large.shape[1], plan.resamples)) + rest.T
    # The low end allows for an unseen large fraud that is missed, and the high end for one caught.
    missed = stakes.max() * random.gamma(0.5, size=plan.resamples)
    caught = stakes.max() * random.exponential(2, plan.resamples)
    low, high = total / (value + missed), (total + caught) / (value + caught)
    return Interval(plan.middle(low).low, plan.middle(high).high)


def of_rows(sides: Sides, metric: Metric, estimate: float, settings: Any, plan: Plan) -> Interval:
    """As `of_money`, for a metric to which no fraud can add more than a known amount."""
    first, *others = (metrics.parts(table, metric, settings) for table, _ in sides)
    effects = first.of_rows - sum(other.of_rows for other in others)
    down = sum(other.most for other in others)
    if np.isinf(first.most + down):
        return UNDEFINED
    return _around_rows(estimate, sides[0][0].rows, effects, down, first.most, plan, lumped=False)


def _effect_on(outcome: Confusion, name: str, settings: dict[str, Any]) -> Callable[..., Any]:
    """A function for how far a metric moves when some transactions join one cell."""
    before = outcome.measure(name, **settings)

    def effect(cell: str, mass: Any, amount: Any) -> Any:
        counts, amounts = outcome.cells, outcome.amounts
        counts = counts._replace(**{cell: getattr(counts, cell) + mass})
        if amounts:
            amounts = amounts._replace(**{cell: getattr(amounts, cell) + amount})
        return np.nan_to_num(compute(name, counts, amounts=amounts, **settings) - before)

    return effect


def _values(rows: Rows) -> Floats:
    return np.zeros(len(rows)) if rows.values is None else rows.values


def _around_rows(
    estimate: float, rows: Rows, effects: Floats, down: float, up: float, plan: Plan, lumped: bool
) -> Interval:
    counted = np.sort(effects[effects != 0])  # so that row order cannot change the rounding
    if rows.cards is None and rows.mass is None:
        even = float(counted.sum()) / len(rows)
        rest = (len(rows) - len(counted)) * even**2
        return _around(estimate, counted - even, down, up, plan, rest)
    excess = effects - rows.shares * counted.sum()
    parts = rows.independent(excess)
    if lumped and rows.cards is None:
        parts[rows.fraud] = excess[rows.fraud]
    return _around(estimate, parts, down, up, plan)

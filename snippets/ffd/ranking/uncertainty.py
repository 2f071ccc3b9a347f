"""How far a metric, or the gap in it between two models, could move on other rows.

The bootstrap could never draw the rows that a sample lacks, so intervals allow for them. Each
allowance is half a row on average, as in Jeffreys' interval for a share.
"""

from functools import cached_property
from math import inf, isfinite, nan
from typing import Any

import numpy as np
lazy from numpy.random import Generator

from ffd.confusion.intervals import UNDEFINED, Difference, Interval
from ffd.confusion.matrix import compute
from ffd.confusion.registry import Cells, Metric, Terms, defined
from ffd.inputs.arrays import Flags, Floats
from ffd.inputs.errors import InputError
from ffd.inputs.rows import Rows
from ffd.ranking import bootstrap, sums
from ffd.ranking.bootstrap import FLAGGED, MIN_FRAUDS, PASSED, Binning, Plan
from ffd.ranking.metrics import measure
from ffd.ranking.sums import Sides
from ffd.ranking.table import Steps

HALF = 0.5

type Sample = list[Steps]
"""Each model's totals, with a column for each resample."""


class Resampled:
    """One model, or two on the same rows. All the metrics asked of it share their resamples."""

    def __init__(self, sides: Sides, plan: Plan) -> None:
        self._sides, self._plan, self._rows = sides, plan, sides[0][0].rows
        self._paired = len(sides) == 2
        if not self._rows.same_as(sides[-1][0].rows):
            raise InputError("a paired comparison needs the same rows in the same order.")

    def estimate(self, metric: Metric, **settings: Any) -> Difference:
        """The metric, or the first model's minus the second's, with its interval."""
        exact = [measure(table, metric, threshold, **settings) for table, threshold in self._sides]
        value = exact[0] - sum(exact[1:])
        if not isfinite(value):
            return Difference(value, nan, nan)
        (one, ours), (two, theirs) = self._sides[0], self._sides[-1]
        if self._paired and ours == theirs and np.array_equal(one.scores, two.scores):
            return Difference(value, value, value)
        if metric.kind == "counts":
            ends = self._of_counts(metric, settings)
        elif metric.kind == "scores":
            ends = self._of_scores(metric, exact, settings)
        else:
            method = sums.of_money if metric.kind == "money" else sums.of_rows
            ends = method(self._sides, metric, value, settings, self._plan)
        lowest, highest = self._range(metric)
        ends = self._plan.widened(value, ends)
        return Difference(value, *np.clip(ends, min(lowest, value), max(highest, value)).tolist())

    def _range(self, metric: Metric) -> Interval:
        lowest, highest = metric.lowest, inf if metric.highest is None else metric.highest
        if self._paired:
            return Interval(lowest - highest, highest - lowest)
        return Interval(lowest, highest)

    def _of_counts(self, metric: Metric, settings: dict[str, Any]) -> Interval:
        table, threshold = self._sides[0]
        assert threshold is not None
        wilson = UNDEFINED
        if not self._paired and self._rows.weights is None:
            beta = settings.get("beta", 2)
            wilson = table.at(threshold).interval(metric.name, self._plan.level, beta=beta)
            if self._rows.cards is None:
                return wilson
        samples = self._around_thresholds
        low, high = self._plan.middle(*(_values(s, metric, settings) for s in samples))
        return Interval(float(np.fmin(low, wilson.low)), float(np.fmax(high, wilson.high)))

    def _of_scores(self, metric: Metric, exact: list[float], settings: dict[str, Any]) -> Interval:
        if self._rows.independent_frauds < MIN_FRAUDS:
            return UNDEFINED if metric.highest is None else self._range(metric)
        as_binned, samples = self._around_fraud_scores
        # Where neighbouring scores share a bin, this puts the centre back.
        offset = exact[0] - sum(exact[1:]) - _values(as_binned, metric, settings)[0]
        drawn = [_values(sample, metric, settings) + offset for sample in samples]
        terms, random = self._terms(metric, settings), self._plan.random(2)
        padded = _with_unseen_frauds(drawn[-1], terms, self._paired, metric.by_rank, random)
        low, high = self._plan.middle(*drawn, padded)
        if metric.optimism is None:
            return Interval(low, high)
        noise = _noise(samples[0][0], as_binned[0])
        ours, *theirs = (metric.optimism(each, noise) for each in exact)
        return Interval(low - ours, high + sum(theirs))

    def _terms(self, metric: Metric, settings: dict[str, Any]) -> Terms:
        """The metric as a mean, with its rows cut down to the number that vary independently."""
        frauds, steps = self._rows.independent_frauds, self._sides[0][0].steps
        if metric.terms is None:
            assert metric.highest is not None
            return Terms(frauds, metric.lowest, metric.highest)
        terms = metric.terms(steps, *(settings[name] for name in metric.settings))
        return terms._replace(rows=frauds * terms.rows / steps.frauds)

    @cached_property
    def _around_thresholds(self) -> list[Sample]:
        binnings = [Binning.of(table, threshold) for table, threshold in self._sides]
        drawn = self._draw(binnings)
        if self._paired:
            _add_disagreements(drawn, self._rows, self._plan.random(1))
            return [_totals(binnings, drawn)]
        (table, threshold), padded = self._sides[0], drawn[0].copy()
        assert threshold is not None
        _add_to_each_cell(padded, self._rows, table.alerts(threshold), self._plan.random(3))
        return [_totals(binnings, drawn), _totals(binnings, [padded])]

    @cached_property
    def _around_fraud_scores(self) -> tuple[Sample, list[Sample]]:
        """The rows as they are, once binned, and their resamples."""
        binnings = [Binning.of(table, None) for table, _ in self._sides]
        drawn = self._draw(binnings)
        as_binned = _totals(binnings, [each.sizes[:, None].astype(float) for each in binnings])
        samples = [_totals(binnings, drawn)]
        if self._rows.weights is not None:
            # Add a genuine row that sampling may have skipped, at the score of a random fraud.
            heaviest, resamples = _heaviest(self._rows, ~self._rows.fraud), self._plan.resamples
            random = self._plan.random(3)
            for sizes, binning in zip(drawn, binnings, strict=True):
                places = 2 * random.integers(1, binning.half // 2 + 1, resamples) - 1
                sizes[places, np.arange(resamples)] += heaviest * random.gamma(HALF, size=resamples)
            samples.append(_totals(binnings, drawn))
        return as_binned, samples

    def _draw(self, binnings: list[Binning]) -> list[Floats]:
        """Each model's resampled bin sizes, as (bins, resamples)."""
        rows, plan = self._rows, self._plan
        if rows.cards is not None:
            batches = bootstrap.draw_cards([each.sizes_by_card for each in binnings], plan)
        elif rows.weights is not None or self._paired:
            width = max(len(each.sizes) for each in binnings)
            batches = bootstrap.draw_rows([each.of_rows for each in binnings], width, rows, plan)
        else:
            batches = ([each] for each in bootstrap.draw(binnings[0].sizes, *plan[:2]))
        return [np.hstack(side) if side[1:] else side[0] for side in zip(*batches, strict=True)]


def _totals(binnings: list[Binning], drawn: list[Floats]) -> Sample:
    return [binning.steps(sizes) for binning, sizes in zip(binnings, drawn, strict=True)]


def _noise(drawn: Steps, seen: Steps) -> float:
    """The root of 1 / frauds + 1 / genuine, counting only rows that vary independently."""
    # That is how much the classes' totals vary between resamples, whatever the cards and weights.
    moves = [drawn.genuine / seen.genuine - 1, drawn.frauds / seen.frauds - 1]
    return float(np.sqrt(np.square(moves).mean(axis=1).sum()))


def _values(sample: Sample, metric: Metric, settings: dict[str, Any]) -> Floats:
    """The metric or the gap, on each resample. A metric of counts is taken at the only edge."""
    found = []
    for steps in sample:
        if metric.kind == "scores":
            found.append(defined(metric({**settings, "steps": steps})))
        else:
            tp, fp = steps.caught[0], steps.flagged[0]
            cells = Cells(tp, fp, steps.frauds - tp, steps.genuine - fp)
            found.append(compute(metric.name, cells, **settings))
    return np.asarray(found[0] - sum(found[1:]))


def _with_unseen_frauds(
    values: Floats, terms: Terms, paired: bool, at_random: bool, random: Generator
) -> Floats:
    """A mean, or a gap between two, with an unseen fraud added at each extreme."""
    # Ranked `at_random`, a fraud that looks genuine still beats half the genuine rows.
    worse, better = random.gamma(HALF, size=(2, len(values)))
    loss, win = random.random((2, len(values))) if at_random else (1, 1)
    span = terms.most - terms.least
    if paired:
        added = (better * win - worse * loss) * span
    else:
        added = (better + worse * (1 - loss)) * span + terms.least * (worse + better)
    return np.asarray((values * terms.rows + added) / (terms.rows + worse + better))


def _add_disagreements(pair: list[Floats], rows: Rows, random: Generator) -> None:
    """Add rows that only the first flags, and rows that only the second flags."""
    # Without them, 4 frauds to 0 would be a clear lead, which a coin gives one time in eight.
    first, second = pair
    worth = np.array([[_heaviest(rows, ~rows.fraud)], [rows.one_fraud]])
    only_first, only_second = random.poisson(HALF, (2, 2, first.shape[1])) * worth
    first[FLAGGED] += only_first
    second[PASSED] += only_first
    first[PASSED] += only_second
    second[FLAGGED] += only_second


def _add_to_each_cell(drawn: Floats, rows: Rows, alert: Flags, random: Generator) -> None:
    """Add a row that sampling may have skipped, or an unseen card's frauds, to each cell."""
    for places, decision in ((PASSED, ~alert), (FLAGGED, alert)):
        for place, label in zip(places, (~rows.fraud, rows.fraud), strict=True):
            # An empty cell is taken to have been sampled as thinly as any of its class.
            size = _heaviest(rows, label & decision) or _heaviest(rows, label)
            if rows.cards is not None and label is rows.fraud:
                size = max(size, rows.one_fraud)
            drawn[place] += size * random.gamma(HALF, size=drawn.shape[1])


def _heaviest(rows: Rows, chosen: Flags) -> float:
    return 1.0 if rows.weights is None else float(rows.weights.max(where=chosen, initial=0))

"""Class totals by score: the one table behind every metric and threshold."""

import sys
from functools import cached_property
from math import isnan
from typing import Any, NamedTuple
lazy from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ffd.confusion.matrix import Confusion, Curve
from ffd.confusion.registry import Cells
from ffd.inputs.arrays import Flags, Floats, Ints, numbers
from ffd.inputs.errors import InputError
from ffd.inputs.rows import Rows

_BLOCK = 1 << 16
# A browser has no threads.
_WORTH_A_THREAD = np.inf if sys.platform == "emscripten" else 4 * _BLOCK
_PAST_THE_CACHE = 8 * _WORTH_A_THREAD


class Tally:
    """The scores of the chosen rows in rising order, with running totals of rows and amounts."""

    def __init__(self, chosen: Flags, scores: Floats, counts: Any, units: Ints | None) -> None:
        is_long = np.count_nonzero(chosen) > _PAST_THE_CACHE
        if counts is not None:
            chosen = chosen & (counts > 0)
        elif units is None and is_long and _variety(scores) < 0.25:
            scores, counts = _count_by_block(scores, chosen)
            chosen = np.ones(len(scores), dtype=bool)
        self.scores = _select(scores, chosen)
        self._rows_below = self._units_below = None
        if units is not None and not units.any(where=chosen):
            units = None
        if counts is not None or units is not None:
            order = self.scores.argsort()
            self._rows_below = _running_total(counts, chosen, order)
            self._units_below = _running_total(units, chosen, order)
        _sort(self.scores)
        self.total = len(self.scores) if self._rows_below is None else self._rows_below[-1].item()

    def rows_from(self, position: Any) -> Any:
        return self.total - (position if self._rows_below is None else self._rows_below[position])

    def units_around(self, position: Any) -> tuple[Any, Any]:
        """The total amount from each position up, and below it."""
        if self._units_below is None:
            return 0 * position, 0 * position
        below = self._units_below[position]
        return self._units_below[-1] - below, below

    def at_least_and_above(self, thresholds: Floats) -> tuple[Ints, Ints]:
        start = self.scores.searchsorted(thresholds)
        end = start.copy()
        if len(self.scores):
            # Ties are rare, so search a second time only where there is one.
            tied = np.flatnonzero(self.scores.take(start, mode="clip") == thresholds)
            end[tied] = self.scores.searchsorted(thresholds[tied], side="right")
        return self.rows_from(start), self.rows_from(end)

    def steps(self) -> tuple[Floats, Ints]:
        """The distinct scores, and the number of rows that reach each."""
        start = _run_starts(self.scores)
        return self.scores[start], self.rows_from(start)


def _run_starts(ordered: Floats) -> Ints:
    is_first = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    return np.flatnonzero(is_first)


def _variety(scores: Floats) -> float:
    """The share of distinct scores in an evenly spaced sample of a long column."""
    sample = scores[:: len(scores) // 4096]
    return len(np.unique(sample)) / len(sample)


def _sort(scores: Floats) -> None:
    """Sort in place. A long column is parted at its median, and each half gets a thread."""
    # NumPy's partition is several times slower than its sort when many scores tie at the median.
    if len(scores) < _WORTH_A_THREAD or _variety(scores) < 0.95:
        scores.sort()
        return
    middle = len(scores) // 2
    scores.partition(middle)
    with ThreadPoolExecutor(1) as pool:
        lower = pool.submit(scores[:middle].sort)
        scores[middle:].sort()
        lower.result()


def _count_by_block(scores: Floats, chosen: Flags) -> tuple[Floats, Ints]:
    """Each block's distinct scores and their counts. A block sorts in the processor's cache."""

    def count(first: int) -> tuple[Floats, Ints]:
        block = scores[first : first + _BLOCK][chosen[first : first + _BLOCK]]
        block.sort()
        start = _run_starts(block)
        return block[start], np.append(start[1:], len(block)) - start

    with ThreadPoolExecutor(2) as pool:
        distinct, counts = zip(*pool.map(count, range(0, len(scores), _BLOCK)), strict=True)
    return np.concatenate(distinct), np.concatenate(counts)


def _select(values: Any, chosen: Flags) -> Any:
    """A copy of the chosen values. A mask copies long runs fastest, and indices all the rest."""
    long_runs = np.count_nonzero(chosen) > 0.95 * len(chosen)
    return values[chosen] if long_runs else values.compress(chosen)


def _running_total(values: NDArray[Any] | None, chosen: Flags, order: Ints) -> Any:
    if values is None:
        return None
    total = np.zeros(len(order) + 1, dtype=values.dtype)
    _select(values, chosen).take(order, out=total[1:], mode="clip")
    return total.cumsum(out=total)


class Steps(NamedTuple):
    """Totals at each distinct fraud score, lowest first. Resamples run along a second axis."""

    caught: Any
    """Frauds at or above the score."""
    flagged: Any
    """Genuine rows at or above it."""
    above: Any
    """Genuine rows strictly above it."""
    frauds: Any
    genuine: Any
    caught_above: Any = None
    """Frauds strictly above it, if some fraud scores were skipped to save time."""

    def mean_over_frauds(self, values: Any) -> Any:
        """Weigh each step's value by the frauds from its score up to the next step's."""
        new = self.caught.astype(float)
        new[:-1] -= self.caught[1:]
        return (new * values).sum(axis=0) / self.frauds

    def stretches(self) -> tuple[Any, Any]:
        """Running totals of frauds and of genuine rows, from the highest score down.

        They start at 0 and end with all rows. Between, they stop in turn just above each step's
        score and on it.
        """
        nothing = np.zeros((1, *self.caught.shape[1:]))
        beyond = self.caught_above
        if beyond is None:
            beyond = np.concatenate([self.caught, nothing])[1:]

        def running(on: Any, above: Any, total: Any) -> Any:
            stops = np.stack([on, above], axis=1).reshape(-1, *on.shape[1:])[::-1]
            return np.concatenate([nothing, stops, nothing + total])

        frauds = running(self.caught, beyond, self.frauds)
        return frauds, running(self.flagged, self.above, self.genuine)


class ScoreTable:
    def __init__(self, rows: Rows, scores: Floats) -> None:
        self.rows, self.scores = rows, scores
        self.binnings: dict[float | None, Any] = {}
        units, self._scale = rows.units
        self.frauds = Tally(rows.fraud, scores, rows.mass, units)
        self.genuine = Tally(~rows.fraud, scores, rows.mass, units)
        if not self.frauds.total + self.genuine.total:
            raise InputError("every count or weight is 0: there are no rows to evaluate.")

    @property
    def fraud_scores(self) -> Floats:
        return self.frauds.steps()[0][::-1]

    def some_fraud_scores(self, most: int) -> Floats:
        scores = self.fraud_scores
        return scores[np.linspace(0, len(scores) - 1, min(len(scores), most)).round().astype(int)]

    @property
    def all_scores(self) -> Floats:
        return np.union1d(self.frauds.scores, self.genuine.scores)[::-1]

    @cached_property
    def steps(self) -> Steps:
        scores, caught = self.frauds.steps()
        flagged, above = self.genuine.at_least_and_above(scores)
        return Steps(caught, flagged, above, self.frauds.total, self.genuine.total)

    def at(self, threshold: float) -> Confusion:
        if isnan(threshold):
            raise InputError("the threshold is NaN.")
        counts, amounts = self._count(threshold)
        amounts = amounts and Cells(*map(float, amounts))
        return Confusion(**counts, amounts=amounts, weighted=self.rows.weights is not None)

    def curve(self, thresholds: ArrayLike | None = None) -> Curve:
        if thresholds is None:
            thresholds = self.all_scores
        levels = numbers(thresholds, "thresholds") if np.size(thresholds) else np.empty(0)
        counts, amounts = self._count(levels)
        return Curve(**counts, amounts=amounts, thresholds=levels)

    def alerts(self, threshold: float) -> Flags:
        return self.scores >= self.like_scores(threshold)

    def like_scores(self, thresholds: ArrayLike) -> Floats:
        """Thresholds in the scores' precision, so that a single-precision 0.7 reaches 0.7."""
        with np.errstate(over="ignore"):
            return np.asarray(thresholds, dtype=self.scores.dtype)

    def _count(self, thresholds: ArrayLike) -> tuple[dict[str, Any], Cells | None]:
        frauds, genuine, levels = self.frauds, self.genuine, self.like_scores(thresholds)
        first_fraud = frauds.scores.searchsorted(levels)
        first_genuine = genuine.scores.searchsorted(levels)
        tp, fp = frauds.rows_from(first_fraud), genuine.rows_from(first_genuine)
        counts = Cells(tp, fp, frauds.total - tp, genuine.total - fp)._asdict()
        if not self._scale:
            return counts, None
        caught, missed = frauds.units_around(first_fraud)
        flagged, passed = genuine.units_around(first_genuine)
        return counts, Cells(*(units / self._scale for units in (caught, flagged, missed, passed)))

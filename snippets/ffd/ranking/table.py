"""Class totals by score: the one table behind every metric and threshold."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from math import inf, isnan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ffd.confusion.cells import Cells
from ffd.confusion.matrix import Confusion
from ffd.confusion.outcomes import Curve
from ffd.inputs.arrays import Flags, Floats, numbers
from ffd.inputs.errors import InputError
from ffd.inputs.rows import Rows
from ffd.ranking.tally import Tally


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
        nothing = np.zeros_like(self.caught[:1], dtype=float)
        beyond = self.caught_above
        if beyond is None:
            beyond = np.concatenate([self.caught[1:], nothing])

        def running(on: Any, above: Any, total: Any) -> Any:
            stops = np.stack([on, above], axis=1).reshape(-1, *on.shape[1:])[::-1]
            return np.concatenate([nothing, stops, nothing + total])

        frauds = running(self.caught, beyond, self.frauds)
        return frauds, running(self.flagged, self.above, self.genuine)


class ScoreTable:
    """Rows and their scores, with each class's scores sorted once."""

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

    @property
    def all_scores(self) -> Floats:
        """The distinct scores of both classes, highest first."""
        return np.union1d(self.frauds.scores, self.genuine.scores)[::-1]

    @cached_property
    def steps(self) -> Steps:
        scores, caught = self.frauds.steps()
        flagged, above = self.genuine.at_least_and_above(scores)
        return Steps(caught, flagged, above, self.frauds.total, self.genuine.total)

    def at(self, threshold: float) -> Confusion:
        if isnan(threshold):
            raise InputError("the threshold is NaN.")
        counts, amounts = self._count(self.like_scores(threshold))
        return Confusion(
            **counts._asdict(),
            amounts=amounts and Cells(*map(float, amounts)),
            weighted=self.rows.weights is not None,
        )

    def curve(self, thresholds: ArrayLike | None = None) -> Curve:
        if thresholds is None:
            thresholds = self.all_scores
        levels = numbers(thresholds, "thresholds") if np.size(thresholds) else np.empty(0)
        counts, amounts = self._count(self.like_scores(levels))
        return Curve(**counts._asdict(), amounts=amounts, thresholds=levels)

    def alerts(self, threshold: float) -> Flags:
        return self.scores >= self.like_scores(threshold)

    def like_scores(self, thresholds: ArrayLike) -> Floats:
        """Thresholds in the scores' precision, so that a single-precision 0.7 reaches 0.7."""
        with np.errstate(over="ignore"):
            return np.asarray(thresholds, dtype=self.scores.dtype)

    def first_score(self, holds: Callable[[float], bool]) -> float:
        """The lowest score of either class from which a condition holds."""
        found = inf
        for scores in (self.frauds.scores, self.genuine.scores):
            position = bisect_left(scores, True, key=holds)
            if position < len(scores):
                found = min(found, float(scores[position]))
        return found

    def _count(self, thresholds: Floats) -> tuple[Cells, Cells | None]:
        frauds, genuine = self.frauds, self.genuine
        first_fraud, first_genuine = frauds.position(thresholds), genuine.position(thresholds)
        tp, fp = frauds.rows_from(first_fraud), genuine.rows_from(first_genuine)
        counts = Cells(tp, fp, frauds.total - tp, genuine.total - fp)
        if not self._scale:
            return counts, None
        caught, missed = frauds.units_around(first_fraud)
        flagged, passed = genuine.units_around(first_genuine)
        return counts, Cells(*(units / self._scale for units in (caught, flagged, missed, passed)))

"""The folds that keep each choice apart from the rows that judge it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ffd.evaluation.request import Request
from ffd.evaluation.sample import Sample
from ffd.inputs.arrays import SPREAD, Flags, Ints
from ffd.inputs.rows import Rows
from ffd.ranking.bootstrap import Plan

FOLDS = 5
MOST_REPEATS, ENOUGH_FRAUDS = 10, 1500
"""One set of folds is noisy, so sets are averaged until they have held this many frauds."""


class Step(NamedTuple):
    """The rows that choose, the alerts that those may raise, and the rows that judge."""

    choosing: Flags
    rows: Rows
    capacity: float
    judging: Flags


class Folds:
    """`everyone` has the young rows too, which take up capacity. `mature` marks the others."""

    def __init__(self, everyone: Sample, mature: Flags, request: Request) -> None:
        self.everyone, self.mature, self.sample = everyone, mature, everyone[mature]
        self.request = request
        self.fifths = _fifths(self.sample, whole_days=bool(request.alerts_per_day))
        self.first_judged = self._first_judged()
        self.walks = self.first_judged is not None
        chooses = request.score and request.threshold is None and not everyone.validated
        self.budget_rows = everyone.rows.size
        """How many transactions `alerts` is for: all but those that only choose."""
        if chooses or request.set_is_a_candidate:
            self.budget_rows -= self.sample.rows.size - self.judged.rows.size

    @cached_property
    def later(self) -> Flags:
        """The rows that can judge a choice."""
        if self.fifths is None or self.first_judged is None:
            return np.ones(len(self.sample.rows), bool)
        return self.fifths >= self.first_judged

    @cached_property
    def latest(self) -> Flags | None:
        return None if self.fifths is None else self.fifths == self.fifths.max()

    @cached_property
    def judged(self) -> Sample:
        return self.sample[self.later]

    def capacity(self, part: Sample | None = None) -> float:
        """The most alerts on some rows, or on everyone."""
        part, policy = part or self.everyone, self.request.policy
        return policy.capacity(part.rows.size / self.budget_rows, len(part.working_days))

    @cached_property
    def forward(self) -> list[Step]:
        assert self.fifths is not None
        bare = Sample(self.sample.rows, {}, days=self.sample.days)
        steps = []
        for fifth in np.unique(self.fifths[self.later]):
            past = bare[earlier := self.fifths < fifth]
            steps.append(Step(earlier, past.rows, self.capacity(past), self.fifths == fifth))
        return steps

    def across(self, fold: Ints) -> Iterator[Step]:
        """The steps of one set of folds, in which each is judged by a choice on the others."""
        rows, capacity = self.sample.rows, self.capacity(self.sample)
        for judging in (fold == number for number in range(FOLDS)):
            shares = self.choosing(judging)
            weights = shares * (1.0 if rows.weights is None else rows.weights)
            others = replace(rows, weights=weights)[shares > 0]
            if others.fraud.any() and not others.fraud.all():
                yield Step(shares > 0, others, capacity * others.size / rows.size, judging)

    def choosing(self, judging: Flags) -> NDArray[Any]:
        """The share of each row that chooses while these rows judge."""
        counts = self.sample.rows.counts
        if counts is None or self.sample.rows.cards is not None:
            return ~judging
        # Held out whole, a group would leave a hole at its score. So it judges by one of its
        # transactions, and the others go to the folds at random.
        places = _places(self.sample)
        random = Plan().random(int(places[judging].sum()))
        others = random.binomial(counts[places.argsort()] - 1, 1 - 1 / FOLDS)[places]
        return np.asarray((others + ~judging) / counts)

    @cached_property
    def repeats(self) -> list[Ints]:
        """Each row's fold, several times over. Frauds are dealt evenly, and cards stay whole."""
        rows, random = self.sample.rows, Plan().random(0)
        units = _places(self.sample) if rows.cards is None else rows.cards
        has_fraud = np.bincount(units, rows.fraud) > 0
        kinds, found = (np.flatnonzero(has_fraud), np.flatnonzero(~has_fraud)), list[Ints]()
        for _ in range(int(np.clip(ENOUGH_FRAUDS // max(len(kinds[0]), 1), 1, MOST_REPEATS))):
            fold = np.empty(len(has_fraud), np.int8)
            for kind in kinds:
                fold[kind] = random.permutation(len(kind)) % FOLDS
            found.append(fold[units])
        return found

    def _first_judged(self) -> int | None:
        """The first fifth with both classes before it, if any fraud is left to judge."""
        fraud = self.sample.rows.fraud
        if self.fifths is None or not fraud.any() or fraud.all():
            return None
        first = int(max(self.fifths[fraud].min(), self.fifths[~fraud].min())) + 1
        return first if first <= self.fifths[fraud].max() else None


def _fifths(sample: Sample, *, whole_days: bool) -> NDArray[np.int8] | None:
    """Each row's fifth by time, from 0. Rows with the same time, or day, stay together."""
    # A part of a day would pass for a quiet day.
    times = sample.days if whole_days else sample.times
    if times is None or times.min() == times.max():
        return None
    order = times.argsort()
    reached = sample.rows.shares[order].cumsum()
    places = reached.searchsorted(np.arange(1, FOLDS) / FOLDS + 1e-9, side="right")
    second_earliest = times[times > times[order[0]]].min()
    starts = np.unique(np.maximum(times[order.take(places, mode="clip")], second_earliest))
    return np.asarray(starts.searchsorted(times, side="right"), np.int8)


def _places(sample: Sample) -> Ints:
    """A place for each row that follows from its content, and not from the order of the file."""
    rows = sample.rows
    key = rows.fraud.astype(np.uint64)
    for values in (rows.amounts, rows.mass, *sample.scores.values()):
        if values is not None:
            key = (key ^ key >> np.uint64(32)) * SPREAD + (values + 0.0).astype(float).view("u8")
    for hits in sample.decisions.values():
        key *= SPREAD
        key += hits
    places = np.empty(len(key), np.intp)
    places[key.argsort()] = np.arange(len(key))
    return places

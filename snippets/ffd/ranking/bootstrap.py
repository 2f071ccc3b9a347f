"""The bootstrap, by drawing counts instead of copying rows.

Each row is drawn a Poisson(1) number of times, so a bin of n interchangeable rows is drawn
Poisson(n) times. The work then depends on the number of bins, not on the number of rows.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from math import ceil
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ffd.confusion.intervals import UNDEFINED, Interval, tail, z_score
from ffd.inputs.arrays import Floats, Ints, require_count
from ffd.inputs.errors import InputError
from ffd.inputs.rows import Rows
from ffd.ranking.table import ScoreTable, Steps, Tally

MIN_FRAUDS = 5
"""Resampling fewer frauds, or cards with fraud, than this would claim a certainty it lacks."""

MAX_EDGES = 128
"""Past this many distinct fraud scores, neighbours share a bin. That barely moves an interval's
width, and the caller puts its centre back."""

PASSED, FLAGGED = [0, 3], [1, 4]
"""The bins of genuine rows and of frauds, on each side of a single edge."""

_BATCH_CELLS = 1 << 21
_CARD_BATCH = 1000
_SMALL_BIN, _CHANCES = 64, 1 << 16


class Plan(NamedTuple):
    resamples: int = 1000
    seed: int = 0
    level: float = 0.95
    comparisons: int = 1

    @classmethod
    def checked(cls, resamples: int | None, seed: int, level: float, comparisons: int = 1) -> Plan:
        enough = max(1000, ceil(10 / tail(level)))  # leaves ten outside each end
        resamples = enough if resamples is None else resamples
        require_count(resamples, "resamples", " For a confidence level, pass level=.")
        require_count(comparisons, "comparisons")
        return cls(int(resamples), seed, level, comparisons)

    def random(self, stream: int) -> np.random.Generator:
        """Random numbers that are independent of `draw`'s."""
        return np.random.default_rng([self.seed, stream])

    def middle(self, *samples: Any) -> Interval:
        """The widest ends among the middles of these resampled values, undefined ones left out."""
        outside, kept = tail(self.level), [values[~np.isnan(values)] for values in samples]
        ends = [np.quantile(values, [outside, 1 - outside]) for values in kept if len(values)]
        return Interval(float(np.min(ends)), float(np.max(ends))) if ends else UNDEFINED

    def widened(self, estimate: float, ends: tuple[float, float]) -> Interval:
        """Bonferroni's rule. Stretching each side needs no more resamples, as quantiles would."""
        stretch = z_score(1 - (1 - self.level) / self.comparisons) / z_score(self.level) - 1
        low, high = ends
        down, up = max(estimate - low, 0), max(high - estimate, 0)
        return Interval(low - stretch * down, high + stretch * up)


def draw(sizes: NDArray[Any], resamples: int, seed: int) -> Iterator[Floats]:
    """Resampled sizes of each bin, as (bins, resamples), in batches that bound the memory used."""
    random = np.random.default_rng(seed)
    batch = max(1, _BATCH_CELLS // len(sizes))
    large, fractional = sizes > _SMALL_BIN, (sizes <= _SMALL_BIN) & (sizes % 1 > 0)
    small = {int(n): np.flatnonzero(sizes == n) for n in set(sizes[~large & ~fractional].tolist())}
    for done in range(0, resamples, batch):
        width = min(batch, resamples - done)
        counts = random.integers(_CHANCES, size=(len(sizes), width), dtype=np.uint16)
        for size, bins in small.items():
            counts[bins] = _poisson_table(size).take(counts[bins])
        drawn = counts.astype(float)
        drawn[fractional] = random.poisson(sizes[fractional, None], (fractional.sum(), width))
        # Cornish and Fisher's expansion has Poisson's mean, spread and skew, and is far quicker.
        mean, normal = sizes[large, None], random.standard_normal((large.sum(), width))
        drawn[large] = mean + normal * np.sqrt(mean) + (normal**2 - 1) / 6
        yield drawn


def draw_rows(bins: Sequence[Ints], width: int, rows: Rows, plan: Plan) -> Iterator[list[Floats]]:
    """Resample rows once for all models, given the bin (below `width`) of each row under each."""
    joint = np.ravel_multi_index(tuple(bins), (width,) * len(bins))
    sizes = np.bincount(joint, rows.mass)
    filled = np.flatnonzero(sizes)
    places = np.unravel_index(filled, (width,) * len(bins))
    # A bin of weighted rows varies like fewer rows of one weight: the rows that were seen.
    weight = np.ones(len(filled))
    if rows.weights is not None and rows.mass is not None:
        weight = np.bincount(joint, rows.mass * rows.weights)[filled] / sizes[filled]
    for drawn in draw(sizes[filled] / weight, plan.resamples, plan.seed):
        if rows.weights is not None:
            drawn *= weight[:, None]
        totals: list[Floats] = [np.zeros((width, drawn.shape[1])) for _ in bins]
        for total, place in zip(totals, places, strict=True):
            lines = list(total)
            for number, values in zip(place.tolist(), drawn, strict=True):
                lines[number] += values
        yield totals


def draw_cards(tables: Sequence[Floats], plan: Plan) -> Iterator[list[Floats]]:
    """Resample whole cards, or other independent parts, given each model's (bins, parts)."""
    size = tables[0].shape[-1]
    groups = max(512, 1 << (size - 1).bit_length())  # so that most callers ask for the same
    for start in range(0, plan.resamples, _CARD_BATCH):
        drawn = _card_draws(groups, plan.seed, start)[:size, : plan.resamples - start]
        yield [table @ drawn for table in tables]


@lru_cache(maxsize=2)
def _card_draws(groups: int, seed: int, start: int) -> Floats:
    """How often each group of cards is drawn. Every model and segment of a report shares them."""
    return np.hstack(list(draw(np.ones(groups), _CARD_BATCH, seed + (start << 32))))


@cache
def _poisson_table(size: int) -> NDArray[np.uint8]:
    """Poisson(size) as equally likely entries, made once for every model, pair and segment."""
    # Most bins are small, and picking an entry is many times faster than drawing afresh.
    counts = np.arange(256, dtype=np.uint8)
    at_most = np.exp(-size) * np.append(1, size / counts[1:]).cumprod().cumsum()
    return counts.repeat(np.diff(np.rint(at_most * _CHANCES).astype(int), prepend=0))


class Binning:
    """The number of rows in each bin: around one threshold, or around the frauds' scores.

    Bins rise with the score: below the first edge, on it, between it and the next, and so on.
    The genuine rows' bins come first, then the frauds'.
    """

    def __init__(self, table: ScoreTable, threshold: float | None) -> None:
        self.rows, self._scores = table.rows, table.scores
        self._edges = _edges(table.frauds) if threshold is None else table.like_scores([threshold])
        self.half = 2 * len(self._edges) + 1
        self.sizes = np.concatenate([self._sizes(table.genuine), self._sizes(table.frauds)])

    @classmethod
    def of(cls, table: ScoreTable, threshold: float | None) -> Binning:
        """A report asks for the same bins again for each pair that a model is in."""
        if threshold not in table.binnings:
            if len(table.binnings) > 2:
                table.binnings.clear()
            table.binnings[threshold] = cls(table, threshold)
        return cast(Binning, table.binnings[threshold])

    @cached_property
    def sizes_by_card(self) -> Floats:
        groups = int(self.rows.card_groups.max()) + 1
        places = self._of_rows().astype(np.int32) * groups + self.rows.card_groups
        sizes = np.bincount(places, self.rows.mass, len(self.sizes) * groups)
        return sizes.reshape(-1, groups).astype(float)

    @cached_property
    def of_rows(self) -> Ints:
        return self._of_rows()

    def _of_rows(self) -> Ints:
        rows, scores = self.rows, self._scores
        if len(self._edges) == 1:
            bins = (scores >= self._edges[0]).astype(np.int16) + (scores > self._edges[0])
        else:
            reached = self._edges.searchsorted(scores, side="right").astype(np.int16)
            bins = 2 * reached - (self._edges.take(reached - 1, mode="clip") == scores)
        bins += rows.fraud * np.int16(self.half)
        found = np.bincount(bins, rows.mass, len(self.sizes))
        # The caller's scores are not copied, as that would cost a fifth of the evaluation.
        if not np.allclose(found, self.sizes, rtol=0, atol=1e-9 * self.sizes.sum()):
            raise InputError("y_score was changed after this Ranking was made: make a new one.")
        return np.asarray(bins)

    def steps(self, sizes: Floats) -> Steps:
        genuine, frauds = totals = sizes[: 2 * self.half].reshape(2, self.half, -1).copy()
        for place in reversed(range(self.half - 1)):  # NumPy's cumsum is slow along this axis
            totals[:, place] += totals[:, place + 1]
        on, above = slice(1, None, 2), slice(2, None, 2)
        return Steps(frauds[on], genuine[on], genuine[above], frauds[0], genuine[0], frauds[above])

    def _sizes(self, tally: Tally) -> Ints:
        bounds = np.column_stack(tally.at_least_and_above(self._edges)).ravel()
        return -np.diff(bounds, prepend=tally.total, append=0)


def _edges(frauds: Tally) -> Floats:
    scores, caught = frauds.steps()
    if len(scores) <= MAX_EDGES:
        return scores
    # Bins are finest at the two ends: the top frauds move average precision most, and the
    # bottom ones ROC-AUC.
    shares = (1 - np.cos(np.linspace(0, np.pi, MAX_EDGES))) / 2
    chosen = (frauds.total - caught).searchsorted(shares * frauds.total, side="right") - 1
    return scores.take(np.unique(chosen))

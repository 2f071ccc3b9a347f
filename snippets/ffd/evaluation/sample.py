"""The rows to judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ffd.evaluation.result import Source
from ffd.inputs.arrays import Coded, Flags, Floats, Packed, working_days
from ffd.inputs.errors import InputError
from ffd.inputs.rows import Rows

type Days = NDArray[np.datetime64]


class Validated(NamedTuple):
    """A threshold that was chosen on other rows, with the limits that it broke even there."""

    threshold: float
    note: str
    broken: Sequence[str] = ()


@dataclass(frozen=True)
class Sample:
    """Rows, with all that was read about each. A `declined` row is fraud in `rows`."""

    rows: Rows
    scores: dict[str, Floats]
    """Higher is more suspicious, so a reversed score has changed its sign."""
    decisions: Mapping[str, Flags] = frozendict()
    times: NDArray[Any] | None = None
    days: Days | None = None
    segments: dict[str, Coded] = field(default_factory=dict)
    declined: Flags | None = None
    unlabelled: Flags | None = None
    reported: Days | None = None
    saved_thresholds: Mapping[str, float] = frozendict()
    validated: Mapping[str, Validated] = frozendict()
    baselines: Sequence[str] = ()
    titles: Mapping[str, str] = frozendict()
    left_out: Sample | None = None
    """The rows with no label that `where` left out."""
    likely_card: str | None = None
    source: Source = field(default_factory=Source)
    notes: Sequence[str] = ()

    @cached_property
    def working_days(self) -> Days:
        if self.days is None:
            return np.empty(0, "datetime64[D]")
        return working_days(self.days, self.rows.mass)

    @property
    def known_frauds(self) -> Flags:
        return self.rows.fraud if self.declined is None else self.rows.fraud & ~self.declined

    def noting(self, note: str) -> Sample:
        return replace(self, notes=[*self.notes, note])

    def __getitem__(self, chosen: Flags) -> Sample:
        if chosen.all():
            return self
        columns = ("times", "days", "declined", "unlabelled", "reported")
        return replace(
            self,
            rows=self.rows[chosen],
            scores={name: values[chosen] for name, values in self.scores.items()},
            decisions=Packed((name, hits[chosen]) for name, hits in self.decisions.items()),
            segments={by: Coded(c.values, c.codes[chosen]) for by, c in self.segments.items()},
            **{name: v[chosen] for name in columns if (v := getattr(self, name)) is not None},
        )

    def any_of(self, names: Sequence[str]) -> Flags:
        alerts = np.zeros(len(self.rows), bool)
        for name in names:
            alerts |= self.decisions[name]
        return alerts


def amounts_to_judge(amounts: Floats, fraud: Flags, *, all_rows: bool = False) -> Floats:
    """Genuine rows get 0, unless their amounts are needed: sorting those is slow."""
    of_frauds = amounts * fraud
    if of_frauds.sum() < 0:
        raise InputError(
            "the frauds' amounts add up to less than 0, so catching them would count as a "
            "loss. If payments are written as debits, reverse the column's sign."
        )
    return amounts if all_rows else of_frauds

"""The rows that models and rules are judged on."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ffd.inputs import arrays
from ffd.inputs.arrays import Flags, Floats, Ints
from ffd.inputs.labels import as_fraud

RESAMPLED_SHARE = 0.3
"""Real traffic almost never holds more fraud than this."""

MAX_CARD_GROUPS = 4096
"""More cards than this are dealt into this many groups, which are as independent as cards are."""


@dataclass(frozen=True, eq=False)
class Rows:
    """Checked columns of one length.

    A count stands for rows that were seen, and its amount is their total. A weight stands for
    rows that were not seen, so it adds no certainty.
    """

    fraud: Flags
    amounts: Floats | None = None
    cards: Ints | None = None
    counts: Ints | None = None
    weights: Floats | None = None
    index: Any = field(default=None, repr=False)
    """The labels' pandas index, against which later columns are checked."""

    @classmethod
    def checked(cls, y_true: ArrayLike, positive: object = None, **given: ArrayLike | None) -> Rows:
        checks: dict[str, Any] = {"amounts": arrays.finite, "cards": arrays.groups}
        checks |= {"counts": arrays.whole, "weights": arrays.weights}
        columns = {name: checks[name](v, name) for name, v in given.items() if v is not None}
        fraud = as_fraud(y_true, positive)
        arrays.same_length(y_true=fraud, **columns)
        return cls(fraud, **columns, index=getattr(y_true, "index", None))

    def __len__(self) -> int:
        return len(self.fraud)

    def __getitem__(self, chosen: Flags | Ints) -> Rows:
        parts: list[Any] = [self.fraud, self.amounts, self.cards, self.counts, self.weights]
        subset: list[Any] = [None if part is None else part[chosen] for part in parts]
        return Rows(*subset)

    def same_as(self, other: Rows) -> bool:
        """Whether both are the same transactions in the same order. One may lack amounts."""
        parts = ("fraud", "cards", "counts", "weights")
        same = (np.array_equal(getattr(self, part), getattr(other, part)) for part in parts)
        return self is other or all(same)

    @cached_property
    def mass(self) -> NDArray[Any] | None:
        """How many transactions each row stands for, or None if each is one."""
        if self.weights is None:
            return self.counts
        return self.weights if self.counts is None else self.weights * self.counts

    @property
    def masses(self) -> NDArray[Any]:
        return np.ones(len(self)) if self.mass is None else self.mass

    @cached_property
    def size(self) -> float:
        return len(self) if self.mass is None else self.mass.sum().item()

    @cached_property
    def values(self) -> Floats | None:
        """The total amount that each row stands for."""
        if self.amounts is None or self.weights is None:
            return self.amounts
        return self.amounts * self.weights

    @cached_property
    def units(self) -> tuple[Ints | None, float]:
        """`values` as whole numbers, and how many of those make 1."""
        return (None, 0.0) if self.values is None else arrays.as_units(self.values)

    @cached_property
    def shares(self) -> Floats:
        """Each row's share of all transactions."""
        return np.asarray(self.masses / self.size)

    def total(self, chosen: Flags) -> Any:
        """How many transactions the chosen rows stand for."""
        if self.mass is None:
            return int(np.count_nonzero(chosen))
        return (self.mass * chosen).sum().item()

    @cached_property
    def independent_frauds(self) -> float:
        """How many separate pieces of evidence the frauds are: fewer, given cards or weights."""
        frauds = self[self.fraud]
        seen = np.ones(len(frauds)) if frauds.counts is None else frauds.counts
        worth = float(seen.sum())
        if worth and frauds.weights is not None and frauds.weights.any():
            worth = float((seen @ frauds.weights) ** 2 / (seen @ frauds.weights**2))
        return worth if frauds.cards is None else min(worth, len(np.unique(frauds.cards)))

    @property
    def one_fraud(self) -> float:
        """How many transactions each of those pieces of evidence stands for."""
        return self.total(self.fraud) / self.independent_frauds if self.independent_frauds else 1

    @cached_property
    def card_groups(self) -> Ints:
        assert self.cards is not None
        return (self.cards % MAX_CARD_GROUPS).astype(np.int16)

    def independent(self, values: Floats) -> Floats:
        """One value a row, as parts that vary independently. n equal rows vary as √n times one."""
        if self.cards is not None:
            return np.bincount(self.cards, values).astype(float)
        return values if self.counts is None else values / np.sqrt(np.maximum(self.counts, 1))

    def by_card(self, values: Floats) -> Floats:
        """Each card's total of one value a row, or the values themselves if there are no cards."""
        if self.cards is None:
            return values
        return np.bincount(np.unique(self.cards, return_inverse=True)[1], values).astype(float)

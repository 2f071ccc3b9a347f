"""Turn what callers pass into checked NumPy arrays."""

import re
from collections import UserDict
from collections.abc import Iterable, Sized
from itertools import combinations, pairwise
from math import ceil, log10
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ffd.inputs.errors import InputError, RowError

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Flags = NDArray[np.bool_]

MOST_NUMBERS = 31
"""A column with more different numbers is banded. Hours and days of the month are not."""

BANDS, MOST_SEGMENTS = 5, 100
NAMED_AS_A_CODE = re.compile(
    r"(?i)(.*[ _])?(id|code|mcc|bin|zip|card|account|terminal|merchant|version)"
    r"|.*[a-z](?-i:I[Dd]|Version)"
)
EMPTY = "(empty)"
SPREAD = np.uint64(0x9E3779B97F4A7C15)
"""For hashing: an odd number, whose multiples spread over all 64 bits."""


class Coded(NamedTuple):
    """A column of repeated values: each row holds a position in `values`."""

    values: list[Any]
    codes: Ints


class Packed(UserDict[str, Any]):
    """Flags by name, stored as bits so that hundreds of rules fit in memory."""

    def __setitem__(self, name: str, flags: Flags) -> None:
        self.data[name] = np.packbits(flags), len(flags)

    def __getitem__(self, name: str) -> Flags:
        bits, size = self.data[name]
        return np.unpackbits(bits, count=size).view(bool)


def listed(names: str | Iterable[str]) -> list[str]:
    """One name is a list of one, not of its letters."""
    is_one = isinstance(names, str) or not isinstance(names, Iterable)
    return [str(names)] if is_one else list(map(str, names))


def refuse(bad: Flags, problem: str, advice: str = "", **fix: Any) -> None:
    """Raise if any row is bad, with their count and the first of them."""
    if bad.any():
        raise RowError(problem, int(bad.sum()), int(bad.argmax()), advice).settled_by(**fix)


def column(values: ArrayLike, name: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        hint = " From predict_proba, pass the fraud column: [:, 1]." if array.ndim == 2 else ""
        raise InputError(f"{name} must hold one value a row, but has shape {array.shape}.{hint}")
    if not len(array):
        raise InputError(f"{name} is empty: there are no rows to evaluate.")
    if np.ma.is_masked(values):
        masked = np.ma.getmaskarray(np.ma.asarray(values)).ravel()
        refuse(masked, f"{name} is masked or empty", "Leave those rows out.")
    return array


def numbers(values: ArrayLike, name: str) -> Floats:
    """Numbers, infinities included. Single precision stays, so `>=` means what it does in NumPy."""
    array = column(values, name)
    if array.dtype != np.float32:
        try:
            array = array.astype(np.float64, copy=False)
        except (TypeError, ValueError) as error:
            raise InputError(f"{name} must hold numbers: {error}") from None
    if np.isnan(array.min()):
        refuse(np.isnan(array), f"{name} is empty or NaN")
    return array


def finite(values: ArrayLike, name: str) -> Floats:
    array = numbers(values, name).astype(np.float64, copy=False)
    refuse(np.isinf(array), f"{name} is infinite")
    return array


def whole(values: ArrayLike, name: str) -> Ints:
    array = finite(values, name)
    bad = (array < 0) | (array > 1e15) | (array != np.floor(array))
    refuse(bad, f"{name} is not a whole number from 0 to 1e15")
    return array.astype(np.int64)


def weights(values: ArrayLike, name: str) -> Floats:
    array = finite(values, name)
    refuse((array < 0) | (array > 1e15), f"{name} is not a weight from 0 to 1e15")
    return array


def probabilities(values: ArrayLike, name: str) -> Floats:
    array = numbers(values, name).astype(np.float64, copy=False)
    refuse((array < 0) | (array > 1), f"{name} is outside 0 to 1, so not a probability,")
    return array


def groups(values: ArrayLike, name: str) -> Ints:
    """Number each distinct value from 0 in sorted order, which row order cannot change."""
    array = column(values, name)
    if array.dtype == object:
        refuse(np.array([is_missing(value) for value in array]), f"{name} is empty")
        array = array.astype(str)
    refuse(array != array, f"{name} is empty")
    return np.unique(array, return_inverse=True)[1]


def is_missing(value: object) -> bool:
    """Whether a value is None, NaN, one of pandas' missing markers or blank text."""
    return value is None or str(value).strip() in ("", "nan", "<NA>", "NaT")


def same_length(**columns: Sized | None) -> None:
    lengths = {name: len(values) for name, values in columns.items() if values is not None}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length:,} rows" for name, length in lengths.items())
        raise InputError(f"lengths differ: {found}.")


def same_order(**columns: object) -> None:
    """Raise if two pandas columns hold the same rows in different orders."""
    # Columns are paired by position, as in scikit-learn, so that would pair the wrong rows.
    indexes = {name: getattr(values, "index", None) for name, values in columns.items()}
    keyed: list[Any] = [(name, keys) for name, keys in indexes.items() if hasattr(keys, "equals")]
    for (first, ours), (second, theirs) in combinations(keyed, 2):
        if len(ours) == len(theirs) and not ours.equals(theirs) and ours.isin(theirs).all():
            raise InputError(
                f"{first} and {second} have the same index in different orders, so their rows "
                f"would be mismatched. Line them up with {second}.loc[{first}.index], or pass "
                ".to_numpy() to pair them by position."
            )


def require_share(value: float, name: str) -> None:
    if not 0 <= value <= 1:
        raise InputError(f"{name} must be from 0 to 1, such as 0.05 for 5%, not {value:g}.")


def require_cost(value: float, name: str) -> None:
    if not 0 <= value < np.inf:
        raise InputError(f"{name} must be 0 or more, not {value:g}.")


def require_count(value: float, name: str, advice: str = "") -> None:
    if not (1 <= value < np.inf and value == int(value)):
        raise InputError(f"{name} must be a whole number of 1 or more, not {value}.{advice}")


def as_units(amounts: Floats) -> tuple[Ints, float]:
    """Amounts as whole numbers of a tiny unit, with the number of units in 1."""
    # Sums of floats depend on their order. Sums of these do not, and they fit in 64 bits.
    ceiling = max(float(amounts.max()), -float(amounts.min()), 1e-9) * len(amounts)
    scale = 10.0 ** (18 - ceil(log10(ceiling)))
    units = np.empty(len(amounts), dtype=np.int64)
    return np.rint(amounts * scale, out=units, casting="unsafe"), scale


def as_dates(numbers: NDArray[Any]) -> NDArray[np.datetime64] | None:
    """The dates meant by Unix times from about 2000 to 2040, by 20260302 or by 202603, or None."""
    low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    for unit in (1, 1e3, 1e6, 1e9):
        if 9.4e8 * unit < low and high < 2.2e9 * unit:
            return np.asarray(np.rint(numbers * (1e6 / unit)).astype("datetime64[us]"))
    digits = numbers * 100 + 1 if high < 1e6 else numbers
    if not low > 0 or np.any((digits < 1.99e7) | (digits > 2.05e7) | (digits % 1 > 0)):
        return None
    year, month, day = digits // 10_000, digits // 100 % 100, digits % 100
    if np.any((month < 1) | (month > 12) | (day < 1) | (day > 31)):
        return None
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    return np.asarray((months + (day - 1).astype("timedelta64[D]")).astype("datetime64[us]"))


def working_days(days: NDArray[np.datetime64], mass: NDArray[Any] | None = None) -> NDArray[Any]:
    """The distinct days, but not those with a few stray rows: under a tenth of a usual day's."""
    numbers = (days - days.min()).astype(np.intp)
    volumes = np.bincount(numbers, mass)
    usual = np.quantile(volumes, 0.5, weights=volumes, method="inverted_cdf")
    return np.asarray(days.min() + np.flatnonzero(volumes >= usual / 10).astype("timedelta64[D]"))


def merged_spellings(spellings: list[str], codes: Ints) -> Coded:
    # "Web" and "WEB" are one segment, under the commoner spelling.
    names: dict[str, str] = {}
    for code in np.argsort(-np.bincount(codes, minlength=len(spellings)), kind="stable"):
        names.setdefault(spellings[code].casefold(), spellings[code] or EMPTY)
    keys = sorted(names, key=lambda key: (not key, key.zfill(20) if key.isdigit() else key))
    places = np.array([keys.index(spelling.casefold()) for spelling in spellings], np.int16)
    return Coded([names[key] for key in keys], places[codes])


def banded(numbers: Floats) -> Coded:
    """A segment for each of a few numbers, or for each band of many."""
    known = numbers[~np.isnan(numbers)]
    distinct = np.unique(known)
    if len(distinct) <= MOST_NUMBERS:
        names, codes = [f"{value:.15g}" for value in distinct], distinct.searchsorted(numbers)
    else:
        exact = np.quantile(known, np.arange(1, BANDS) / BANDS, method="lower")
        above = np.unique(exact[exact > distinct[0]])
        edges = _rounded(above if len(above) else distinct[1:2])
        written = [f"{edge:,.15g}" for edge in edges]
        between = [f"{low} to under {high}" for low, high in pairwise(written)]
        names = [f"under {written[0]}", *between, f"{written[-1]} or more"]
        codes = edges.searchsorted(numbers, side="right")
    return Coded([*names, EMPTY], np.where(np.isnan(numbers), len(names), codes).astype(np.int16))


def _rounded(edges: Floats) -> Floats:
    """The fewest digits, from two, that keep the edges apart."""
    shorter = (np.array([float(f"{edge:.{digits}g}") for edge in edges]) for digits in range(2, 18))
    return next(each for each in shorter if len(set(each)) == len(edges))

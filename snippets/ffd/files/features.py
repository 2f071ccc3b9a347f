"""Read columns as features: from a file for `compare`, or from a frame for a `Detector`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ffd.files import limits, spellings
from ffd.files.opening import open_table
from ffd.files.table import Table
from ffd.files.values import Values, any_number
from ffd.inputs.arrays import MOST_NUMBERS, Floats, refuse
from ffd.inputs.errors import InputError, RowError, quoted
from ffd.inputs.frames import as_numbers, pick
from ffd.inputs.labels import normalised

NAMED_AS_A_CATEGORY = re.compile(r"(?i).*(category|type|code|mcc|zip|sku|(\b|_)bin)")
MAX_CATEGORIES = 20
"""A column with no more values than this is never an identifier, and each gets its own flag."""

type Formats = dict[Any, Format]
_FLAGS = frozendict({"1": 1, "yes": 1, "y": 1, "0": 0, "no": 0, "n": 0})


class Format(NamedTuple):
    """How a column was read, so that later rows can be read the same way."""

    kind: str  # number, flag, date, instant, text or category
    way: str | None = None  # the decimal mark or the order of a date's parts, if one was needed
    is_whole: bool = False


def require_trainable(table: Table, columns: Sequence[int]) -> None:
    limits.require(len(columns), limits.TRAINING_COLUMNS, "columns to train on", "Use --drop.")
    # In text, each cell takes at least a byte, so most files need no counting.
    if table.source.path.stat().st_size > limits.TRAINING_CELLS or not table.source.layout:
        ((rows,),) = table.database.execute("SELECT count(*) FROM cells").fetchall()
        limits.require(rows * len(columns), limits.TRAINING_CELLS, "cells to train on")
    for column in columns:
        table.position(table.names[column])  # stops if two columns have that name


def read_frame(
    values: Values, plain: Mapping[int, Floats], kinds: Mapping[int, str | None], notes: list[str]
) -> tuple[pd.DataFrame, Formats]:
    """The columns in `kinds`, and their formats. `plain` has those that are already read."""
    table, read, formats = values.table, {}, {}
    for column, given in kinds.items():
        name = table.names[column]
        try:
            table.refuse_unsaved(column)
            kind, cells = _read(values, column, plain.get(column), given, notes)
        except RowError as error:
            if not given and not error.advice:
                error.settled_by(drop=[name])
            raise
        read[name], found = _finished(pd.Series(cells, name=name), kind, given)
        formats[name] = found._replace(way=values.ways.get(column))
    frame = pd.DataFrame(read, copy=False)
    return frame if table.kept is None else frame.set_axis(table.kept), formats


def read_raw(
    table: pd.DataFrame, names: Sequence[Any], known: Formats, **ways: Any
) -> tuple[pd.DataFrame, Formats]:
    """A frame's columns as `compare` reads them: in the `known` format, or else as they look."""
    read, formats = {}, {}
    as_written: dict[str | None, list[Any]] = {}
    for name in names:
        cells, (given, way, is_whole) = pick(table, name), known.get(name, (None, None, False))
        if not (kind := _kind_by_type(cells, given)):
            as_written.setdefault(way, []).append(name)
            continue
        read[name], formats[name] = _finished(cells, kind, given)
        if way == "," and is_whole and not formats[name].is_whole:
            raise InputError(
                f"column {quoted(name)} held whole numbers with points for thousands in training, "
                "but here has fractions. Pass it as text, as from pd.read_csv(..., dtype=str)."
            )
    for way, group in as_written.items():
        flags = {"decimal" if way in ".," else "dates": way} if way else ways
        kinds = dict(enumerate(known[name].kind if name in known else None for name in group))
        written = pd.DataFrame({name: pick(table, name).array for name in group})
        with open_table(written, []) as opened:
            values = Values(opened, **flags)
            frame, found = read_frame(values, values.plain_numbers(list(kinds)), kinds, [])
        for name, as_text in zip(group, frame, strict=True):
            read[name], formats[name] = frame[as_text].array, found[as_text]
    return pd.DataFrame({name: read[name] for name in names}, table.index, copy=False), formats


def _kind_by_type(cells: pd.Series[Any], given: str | None) -> str | None:
    """What a frame's column holds, or None if only reading its text can tell."""
    if given in ("text", "category"):
        return given
    if given is None and isinstance(cells.dtype, pd.CategoricalDtype):
        return "category"
    kind = "number" if cells.dtype.kind in "biufm" else "date" if cells.dtype.kind == "M" else None
    if given in (None, "instant"):
        return kind
    return given if kind == given.replace("flag", "number") or cells.isna().all() else None


def _read(
    values: Values, column: int, plain: Floats | None, given: str | None, notes: list[str]
) -> tuple[str, Any]:
    table = values.table
    if plain is not None and given not in ("date", "category"):
        may_be_versions = len(np.unique(plain[:1000])) <= MOST_NUMBERS and (plain % 1 > 0).any()
        if given or not may_be_versions or values.kind(column) == "number":
            return "number", plain
    kind = _kind(values, column, notes) if given in (None, "instant") else given
    if kind == "number":
        return kind, values.numbers(column)
    if kind == "date":
        return kind, values.dates(column, instant=given == "instant")
    words, codes = table.coded(column)
    plainly = ["" if word.lower() in spellings.MISSING else normalised(word) for word in words]
    if kind == "flag" or (given is None and set(plainly) <= {"", *_FLAGS}):
        flags = pd.to_numeric([_FLAGS.get(word, word) for word in plainly], errors="coerce")
        unread = (np.isnan(flags) & np.array(plainly, dtype=bool))[codes]
        word = quoted(words[codes[unread.argmax()]])
        refuse(unread, f"{table.describe(column)} has a value that is not yes or no, {word},")
        return "flag", flags[codes]
    return kind, pd.array([word or None for word in words], dtype="str").take(codes)


def _kind(values: Values, column: int, notes: list[str]) -> str:
    """Many numbers and a few words are not categories, however many rows hold the words."""
    table, cell = values.table, f"c{column}"
    if (kind := values.kind(column)) != "text" or not table.is_text(column):
        return kind
    sample = f"SELECT {cell}, count(*) AS n FROM cells GROUP BY 1 ORDER BY hash({cell}) LIMIT 1000"
    ((numbers, words, share),) = table.database.execute(
        f"SELECT count_if(is_number), count_if(NOT is_number), sum(n * is_number::INT) / sum(n) "
        f"FROM (SELECT n, {any_number(cell)} IS NOT NULL AS is_number FROM ({sample}) "
        f"WHERE {spellings.is_present(cell)})"
    ).fetchall()
    if share and numbers > MOST_NUMBERS and 0 < words <= min(MAX_CATEGORIES, numbers / 2):
        return "number"
    if share and share > 0.5:
        notes.append(f"The {table.describe(column)} is not all plain numbers, so is read as text.")
    return kind


def _finished(cells: pd.Series[Any], kind: str, given: str | None) -> tuple[Any, Format]:
    """A column in the one type that its kind has, whichever type it came in."""
    if kind == "date":
        return cells.array.copy(), Format(kind)
    if kind in ("number", "flag"):
        numbers = as_numbers(cells)
        # The first rows show most columns' fractions, which spares a pass over the others.
        is_whole = not any((each > np.floor(each)).any() for each in (numbers[:100], numbers))
        known = pd.unique(numbers[np.isfinite(numbers)]) if is_whole else numbers[:0]
        is_code = given is None and is_whole and NAMED_AS_A_CATEGORY.fullmatch(str(cells.name))
        if not is_code or len(known) <= MAX_CATEGORIES:
            kind = "flag" if is_whole and set(known[:3]) <= {0, 1} else "number"
            return numbers, Format(kind, None, is_whole)
        kind = "text"
    codes, distinct = pd.factorize(cells)
    words = [f"{word:.15g}" if isinstance(word, float) else str(word).strip() for word in distinct]
    text = pd.array([*words, None], dtype="str").take(codes)
    return text.astype("category") if kind == "category" else text, Format(kind)

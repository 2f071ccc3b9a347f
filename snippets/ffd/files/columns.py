"""A user's table as checked columns by name: all that the folders above ask of a file."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd

from ffd.files import conditions, limits, spellings
from ffd.files.amounts import may_hold_total, refuse_mixed_column, refuse_totals
from ffd.files.opening import open_table
from ffd.files.spellings import literal
from ffd.files.table import GUESSED_ENCODING, Table, folded
from ffd.files.values import Values
from ffd.inputs import arrays
from ffd.inputs.arrays import MOST_SEGMENTS, Coded, Flags, Floats, Ints, refuse
from ffd.inputs.errors import InputError, printable, quoted
from ffd.inputs.labels import KNOWN_PAIRS, normalised
from ffd.rules.rule_set import MOST_RULES
lazy from ffd.files.features import Format, read_frame, require_trainable

log = logging.getLogger(__name__)

type Where = str | Sequence[str] | None


class Columns:
    """The `wanted` columns that hold plain numbers are read together, which is faster.

    `notes` says what was left out or assumed, `sheet` which sheet of a workbook was read, and
    `formats` how `frame` read each column.
    """

    def __init__(self, values: Values, wanted: Sequence[str], where: Where = None) -> None:
        self._values, self._table = values, values.table
        for condition in arrays.listed(() if where is None else where):
            conditions.keep(condition, values)
        self._plain = values.plain_numbers(sorted({self._table.position(name) for name in wanted}))
        refuse_totals(self._table, quick=True, numbers=self._plain)
        self.title, self.sheet = self._table.source.title, self._table.source.sheet
        self.names, self.rows_left_out = self._table.names, self._table.rows_left_out
        self.notes: list[str] = []
        self.formats: dict[str, Format] = {}
        if self._table.source.encoding == GUESSED_ENCODING:
            self.notes.append(
                f"The file is not valid UTF-8, so it was read as {GUESSED_ENCODING}. If accented "
                "letters look wrong, save it as UTF-8."
            )
        if where := self._table.where:
            rows = "1 row" if self.rows_left_out == 1 else f"{self.rows_left_out:,} rows"
            self.notes.append(f"Left out {rows} where this is not true: {printable(where)}")

    def name(self, name: str) -> str:
        """A column's name as the file spells it."""
        return self._table.names[self._table.position(name)]

    def has(self, name: str) -> bool:
        return folded(name) in map(folded, self._table.names)

    def describe(self, name: str) -> str:
        return self._table.describe(self._table.position(name))

    def labels(self, name: str) -> Floats | Flags | Coded:
        column = self._table.position(name)
        if column not in self._plain:
            return self._with_blank_as_no(self._table.coded(column), name)
        found = self._plain.pop(column)
        return found == 1 if self._table.source.types[column] == "BOOLEAN" else found

    def _with_blank_as_no(self, labels: Coded, name: str) -> Coded:
        """Some systems write a flag only where it is set, as in `1` or empty."""
        words = ["" if word == "null" else word for word in map(normalised, labels.values)]
        written = set(words) - {""}
        if "" not in words or len(written) != 1 or written <= {no for _, no in KNOWN_PAIRS}:
            return labels
        no = next((no for yes, no in KNOWN_PAIRS if yes in written), arrays.EMPTY)
        self.notes.append(f"The {self.describe(name)} holds one value or is empty: empty means no.")
        values = [value if word else no for value, word in zip(labels.values, words, strict=True)]
        return Coded(values, labels.codes)

    def numbers(self, name: str) -> Floats:
        column = self._table.position(name)
        found = self._plain.pop(column) if column in self._plain else self._values.numbers(column)
        return arrays.numbers(found, self.describe(name))

    def amounts(self, name: str) -> Floats:
        amounts = arrays.finite(self.numbers(name), self.describe(name))
        refuse_mixed_column(self._table, self._table.position(name))
        if may_hold_total(amounts):
            refuse_totals(self._table)
        return amounts

    def times(self, name: str) -> NDArray[Any]:
        """A column that orders the rows: dates in UTC, and other numbers as they are."""
        times = self._times(name, instant=True)
        arrays.refuse(np.isnan(times), f"{self.describe(name)} is empty")
        return times if times.dtype.kind == "M" else arrays.finite(times, self.describe(name))

    def days(self, name: str) -> NDArray[np.datetime64]:
        """Each row's date as it was written, whatever its offset."""
        return self._times(name).astype("datetime64[D]")

    def dates(self, name: str) -> NDArray[np.datetime64]:
        """A column of dates as they were written, with NaT where it is empty."""
        is_text = self._values.kind(self._table.position(name)) == "text"
        if is_text or (times := self._times(name)).dtype.kind != "M":
            raise InputError(f"{self.describe(name)} must hold dates.")
        return times

    def _times(self, name: str, *, instant: bool = False) -> NDArray[Any]:
        column = self._table.position(name)
        if column not in self._plain and self._values.kind(column) != "number":
            return self._values.dates(column, instant=instant)
        numbers = self._plain[column] if column in self._plain else self._values.numbers(column)
        return numbers if (dates := arrays.as_dates(numbers)) is None else dates

    def up_to(self, name: str, row: int) -> str:
        """The condition that a column of times is no later than in this row of `frame`."""
        row = row if self._table.kept is None else int(self._table.kept.searchsorted(row))
        if self._values.kind(column := self._table.position(name)) == "number":
            return f"{self.in_sql(name)} <= {self._values.numbers(column)[row]:.17g}"
        return f"{self.in_sql(name)} <= {literal(self._values.dates(column)[row].item())}"

    def in_sql(self, name: str) -> str:
        return self._table.in_sql(self._table.position(name))

    def meeting(self, condition: str, flag: str) -> Flags:
        """The rows where a flag's condition is true. Unlike a rule, it may read the label."""
        return conditions.meeting(condition, self._values, flag)

    def read_by(self, condition: str) -> set[str]:
        return {self.names[column] for column in conditions.read_by(condition, self._values)}

    def instead(self, where: Where, wanted: Sequence[str]) -> Columns:
        """The same table under another `where`. These columns can then be read no more."""
        return Columns(self._values.afresh(), wanted, where)

    def segments(self, name: str) -> Coded:
        """A column's values as segments. Numbers go into bands, unless they are codes."""
        table, column = self._table, self._table.position(name)
        table.refuse_unsaved(column)
        is_code = arrays.NAMED_AS_A_CODE.fullmatch(table.names[column])
        is_flag = table.source.types[column] == "BOOLEAN"
        if self._values.kind(column) == "number" and not is_flag and not is_code:
            return arrays.banded(self._values.numbers(column))
        # A few rows show that there are far too many values, long before all could be read.
        some = f"SELECT DISTINCT lower(trim(CAST(c{column} AS VARCHAR))) FROM cells"
        found = table.database.execute(f"{some} LIMIT {MOST_SEGMENTS + 2}").fetchall()
        if sum(bool(value) for (value,) in found) > MOST_SEGMENTS:
            raise InputError(
                f"{table.describe(column)} has more than {MOST_SEGMENTS} different values, which "
                "is the limit for --by. Choose some of them with --where."
            )
        return arrays.merged_spellings(*table.coded(column))

    def groups(self, name: str) -> Ints:
        # Whole numbers that a float holds exactly are grouped several times faster than text.
        plain = self._plain.get(self._table.position(name))
        if plain is not None and np.abs(plain).max() < 2**53 and not (plain % 1).any():
            return np.unique(plain, return_inverse=True)[1]
        names, codes = self._table.coded(self._table.position(name))
        if not names[0]:
            arrays.refuse(codes == 0, f"{self.describe(name)} is empty")
        return codes.astype(np.int32)

    def alerts_of(self, named: Mapping[str, str], label: str) -> Iterator[tuple[Flags, int]]:
        log.info("applying the rules")
        return conditions.alerts(named, self._values, self._table.position(label))

    def frame(self, skip: Sequence[str] = (), **named: Sequence[str | None]) -> pd.DataFrame:
        """All columns but `skip`, for training. The index is the place among the file's rows.

        `named` lists the columns of a known kind: `category`, `text`, `instant` or `number`.
        """
        position = self._table.position
        kinds = {position(name): kind for kind in named for name in named[kind] if name}
        for amount in filter(None, named.get("number", ())):
            refuse_mixed_column(self._table, position(amount))
        read = sorted(set(range(len(self.names))) - set(map(position, skip)))
        asked = {column: kinds.get(column) for column in read}
        require_trainable(self._table, read)
        plain = self._values.plain_numbers(read)
        refuse_totals(self._table, numbers=plain)
        frame, formats = read_frame(self._values, plain, asked, self.notes)
        self.formats |= formats
        return frame


@contextmanager
def open_columns(
    table: Any, wanted: Sequence[str], sheet: str | None = None, where: Where = None, **ways: Any
) -> Iterator[Columns]:
    """The table whose header holds the wanted names. Errors raised inside name the file and row.

    Rows that do not meet each condition in `where` are left out before any value is judged.
    """
    log.info("reading the table")
    with open_table(table, wanted, sheet) as opened:
        yield Columns(Values(opened, **ways), wanted, where)


def named_rules(given: object) -> dict[str, str]:
    """Each rule's condition by its name, in the table's order. A name is text, even `007`."""
    with open_table(given, wanted := ("name", "rule")) as table:
        names, rules = (_texts(table, table.position(column)) for column in wanted)
        if table.source.sheet:
            # The copy of a workbook writes 1.5 as 15e-1.
            names = [f"{Decimal(n):f}" if re.fullmatch(r"\d+e-\d+", n) else n for n in names]
        again = np.array([name in names[:row] for row, name in enumerate(names)])
        refuse(again, f"the name {quoted(names[again.argmax()])} is used again")
        return dict(zip(names, rules, strict=True))


def _texts(table: Table, column: int) -> list[str]:
    text = f"coalesce({spellings.trimmed(f'CAST(c{column} AS VARCHAR)')}, '')"
    (cells,) = table.fetch([text], f"(FROM cells LIMIT {MOST_RULES + 1})")
    limits.require(len(cells), MOST_RULES, "rules")
    refuse(cells == "", f"{table.describe(column)} is empty")
    return [str(cell) for cell in cells]

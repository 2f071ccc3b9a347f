"""A table that DuckDB can select from. Only the columns that are asked for are read."""

import csv
import glob
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import numpy as np
from numpy.typing import NDArray

from ffd.files import limits, spellings
from ffd.files.spellings import literal
from ffd.inputs.arrays import Coded, Ints, refuse
from ffd.inputs.errors import InputError, in_shell, quoted, unknown

SEPARATORS = ",;\t|"
SEARCHED_LINES = 100

GUESSED_ENCODING = "windows-1252"
"""How text is read if it is not valid UTF-8 and has no byte-order mark."""

UNSAVED = "a formula with no saved value"
"""What the copy of a workbook holds in place of one."""

UNSAVED_ADVICE = "Open the workbook in a spreadsheet program, and save it."


class Header(NamedTuple):
    """The column names, the separator, and the number of records above the first row of data."""

    names: list[str]
    separator: str
    records: int
    lines: int


def folded(name: str) -> str:
    """A name without the differences that people ignore: case, spaces and underscores."""
    visible = unicodedata.normalize("NFKC", name).replace("\u200b", "")
    return re.sub(r"[\s_]+", "", visible).casefold()


def find_header(lines: Sequence[str], wanted: Iterable[str]) -> Header:
    """The row that holds the most wanted names. Anything above it is a title."""
    keys = {folded(name) for name in wanted}
    candidates = [header for separator in SEPARATORS for header in _rows(lines, separator)]
    if not candidates:
        raise InputError("the file is empty.")

    def matches(row: Header) -> int:
        return len(keys & set(map(folded, row.names)))

    def words(row: Header) -> int:
        return sum(any(map(str.isalpha, name)) for name in row.names)

    def width(row: Header) -> int:
        filled = [place for place, name in enumerate(row.names, 1) if name.strip()]
        return filled[-1] if len(filled) > 1 else 0

    if any(map(matches, candidates)):
        return max(candidates, key=lambda row: (matches(row), width(row), -row.lines))
    # No name matches. The error that follows should still list the likeliest ones.
    separator = max(candidates, key=lambda row: (words(row), width(row))).separator
    rows = (row for row in candidates if row.separator == separator)
    return max(rows, key=lambda row: (width(row), -row.lines))


def _rows(lines: Sequence[str], separator: str) -> list[Header]:
    reader, rows = csv.reader(lines, delimiter=separator, skipinitialspace=True), []
    with suppress(csv.Error):  # under the wrong separator, a quote may never close
        for records, cells in enumerate(reader, 1):
            if cells:
                rows.append(Header(cells, separator, records, reader.line_num))
    return rows


class Opening(NamedTuple):
    """What a reader is given: the columns and sheet asked for, and places to work in."""

    wanted: Sequence[str]
    sheet: str | None
    folder: Path
    database: duckdb.DuckDBPyConnection


@dataclass(frozen=True)
class Source:
    """`query` yields columns c0, c1, ... of these `types`, read from `path` or its `parts`.

    `title` names the table in a report, and `sheet` is the one read from a workbook.
    """

    path: Path
    query: str
    names: list[str]
    types: list[str]
    layout: Header | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    title: str = ""
    is_frame: bool = False
    parts: Sequence[Path] = ()


def literals(values: Iterable[object]) -> str:
    return ", ".join(map(literal, values))


def pattern(path: Path) -> str:
    """A path as an SQL string, for readers that would take [ or * in it for a wildcard."""
    return literal(glob.escape(str(path)))


class Table:
    """Columns are addressed by position, so no text from the file ever becomes SQL."""

    def __init__(self, source: Source, database: duckdb.DuckDBPyConnection) -> None:
        self.source, self.database, self.names = source, database, source.names
        self._readings = 0
        self.reset()

    def reset(self) -> None:
        self._readings += 1
        self.kept: Ints | None = None
        """Each row's place among the source's rows, once some are left out."""
        self.rows_left_out = 0
        self.where: str | None = None
        """The user's condition that chose the rows."""
        self._rows = self.source.query
        self._held: set[str] = set()
        self.database.execute(f"CREATE OR REPLACE VIEW cells AS FROM {self._rows}").fetchall()

    def keep(self, condition: str, columns: str) -> None:
        """From here on, see only the rows that meet a condition on these derived columns."""
        (flags,) = self.fetch([f"({condition}) IS TRUE"], f"(SELECT {columns} FROM cells)")
        if not flags.any():
            raise InputError("it is true of no row, so nothing is left.")
        self.kept = np.flatnonzero(flags) if self.kept is None else self.kept[flags]
        self.rows_left_out += int(np.count_nonzero(~flags))
        rows = f"(SELECT *, {columns} FROM {self._rows})"
        self._rows = rf"(SELECT COLUMNS('^c\d+$') FROM {rows} WHERE {condition})"
        self.database.execute(f"CREATE OR REPLACE VIEW cells AS FROM {self._rows}").fetchall()

    @contextmanager
    def holding(self, columns: Sequence[int]) -> Iterator[None]:
        """Read these columns once. A query that needs no others then leaves the file alone."""
        names = {f"c{column}" for column in columns}
        self.run(f"SELECT {', '.join(sorted(names))} FROM cells", into="held").fetchall()
        self._held = names
        yield
        self._held = set()
        self.database.execute("DROP TABLE held").fetchall()

    def run(self, query: str, into: str = "") -> Any:
        """Start a query over `cells`, and perhaps keep its rows as the table `into`."""
        if self._held and self._held.issuperset(re.findall(r"\bc\d+\b", query)):
            query = f"WITH cells AS NOT MATERIALIZED (FROM held) {query}"
        create = f"CREATE OR REPLACE TABLE {into} AS" if into else ""
        return self.database.execute(f"{create} {query}")

    def position(self, name: str) -> int:
        names = list(enumerate(self.names))
        exact = [place for place, other in names if other.strip() == name.strip()]
        found = exact or [place for place, other in names if folded(other) == folded(name)]
        if not found:
            raise unknown("column", name, self.names)
        if len(found) > 1:
            places = " and ".join(str(place + 1) for place in found)
            count = f"{len(found)} columns have that name (columns {places})"
            raise InputError(f"column {quoted(name)} is ambiguous: {count}. Rename all but one.")
        return found[0]

    def row_number(self, index: int) -> int:
        """A row's number as a spreadsheet shows it, counting titles. A frame's count from 0."""
        index, layout = index if self.kept is None else int(self.kept[index]), self.source.layout
        if not layout:
            return index if self.source.is_frame else index + 1
        with self.source.path.open(newline="") as file:
            csv.field_size_limit(limits.LINE_BYTES)
            records = csv.reader(file, delimiter=layout.separator, skipinitialspace=True)
            filled = (row for row, cells in enumerate(records, layout.records + 1) if cells)
            return next(islice(filled, index, None), index + layout.records + 1)

    def describe(self, column: int) -> str:
        return f"column {quoted(self.names[column])}"

    def in_sql(self, column: int) -> str:
        """A column's name as a condition must spell it."""
        written = self.names[column]
        keywords = "FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"
        reserved = self.database.execute(f"SELECT keyword_name {keywords}").fetchall()
        if re.fullmatch(r"[A-Za-z_]\w*", written) and (written.lower(),) not in reserved:
            return written
        return '"' + written.replace('"', '""') + '"'

    def where_flag(self, condition: str) -> str:
        """A `--where` to paste, which keeps any condition that is already in force."""
        whole = f"({self.where}) AND {condition}" if self.where else condition
        return f"--where {in_shell(whole)}"

    def is_text(self, column: int) -> bool:
        return self.source.types[column] == "VARCHAR"

    def fetch(self, expressions: Sequence[str], rows: str = "cells") -> list[NDArray[Any]]:
        """SQL expressions over every row, in the file's order. NULL comes back masked."""
        listed = ", ".join(f"{sql} AS v{place}" for place, sql in enumerate(expressions))
        columns = list(self.run(f"SELECT {listed} FROM {rows}").fetchnumpy().values())
        if not len(columns[0]):
            raise InputError("there are no rows below the header.")
        return [np.asanyarray(column) for column in columns]

    def first(self, expression: str, where: str, rows: str = "cells") -> str | None:
        """An expression's value, as text, in the first row that meets a condition."""
        query = f"SELECT CAST({expression} AS VARCHAR) FROM {rows} WHERE {where} LIMIT 1"
        return next((str(value) for (value,) in self.run(query).fetchall()), None)

    def refuse_rows(self, rows: str, problem: str, advice: str = "", **fix: str) -> None:
        refuse(np.ma.filled(self.fetch([rows])[0], False), problem, advice, **fix)

    def refuse_unsaved(self, column: int) -> None:
        """A workbook's formula with no saved value would pass for a word that matches nothing."""
        if self.source.sheet is not None:
            problem = f"{self.describe(column)} has {UNSAVED}"
            self.refuse_rows(f"c{column} = '{UNSAVED}'", problem, UNSAVED_ADVICE)

    def coded(self, column: int) -> Coded:
        """A column as text: its distinct values in sorted order, and each row's place in them."""
        value = f"coalesce({spellings.text(f'CAST(c{column} AS VARCHAR)')}, '')"
        kind = f"values{column}_{self._readings}"
        distinct = f"SELECT DISTINCT {value} FROM cells ORDER BY 1"
        self.database.execute(f"CREATE TYPE IF NOT EXISTS {kind} AS ENUM ({distinct})").fetchall()
        (codes,) = self.fetch([f"enum_code(CAST({value} AS {kind}))"])
        ((values,),) = self.database.execute(f"SELECT enum_range(NULL::{kind})").fetchall()
        return Coded(values, codes)

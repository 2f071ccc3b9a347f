"""Decide what each column holds, and read it. Where two readings differ, ask rather than guess."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ffd.files import amounts, spellings
from ffd.files.table import Table
from ffd.inputs.arrays import MOST_NUMBERS, Floats, refuse
from ffd.inputs.errors import InputError, quoted

type Kind = Literal["number", "date", "text"]
_SAMPLE_ROWS = 1000
_NO_DATE = np.datetime64("NaT", "us")
_LONGEST_GAP = 5
_YEARS_AHEAD = 15
"""A card's expiry or a loan's end may lie this far in the future."""


class Spelling(NamedTuple):
    """Two ways to read one kind of value, and the flag that chooses between them."""

    noun: str
    read: Callable[[str, str], str]
    ways: tuple[str, str]
    keyword: str


NUMBER = Spelling("number", spellings.number, (".", ","), "decimal")
DATE = Spelling("date", spellings.date, ("dmy", "mdy"), "dates")


def any_number(cell: str) -> str:
    """SQL for a cell as a number under either decimal mark, or NULL."""
    return f"coalesce({', '.join(NUMBER.read(cell, way) for way in NUMBER.ways)})"


def is_numeric(declared: str) -> bool:
    is_fraction = declared.startswith(("DOUBLE", "FLOAT", "DECIMAL")) and "[" not in declared
    return is_fraction or declared.endswith(("INT", "INTEGER"))


class Values:
    """Reads a table's columns. `decimal` and `dates` are the user's flags, if given."""

    def __init__(self, table: Table, decimal: str | None = None, dates: str | None = None) -> None:
        self.table, self.date_order = table, dates
        self._given = {NUMBER: decimal, DATE: dates}
        # Every rule asks again. An answer can change only when more rows are left out.
        self._kinds: dict[tuple[int, int], Kind] = {}
        self._uniform: dict[tuple[int, int], str | None] = {}
        self._dates: dict[tuple[int, int, bool], NDArray[np.datetime64]] = {}
        self.ways: dict[int, str] = {}
        """The decimal mark, or the order of a date's parts, of each column that needed one."""
        layout = table.source.layout
        # Where commas separate the columns, or cells have types, 1.234 is not a thousand.
        is_plain = layout is None or layout.separator == ","
        self._point_is_decimal = decimal == "." or (decimal is None and is_plain)

    def afresh(self) -> Values:
        """A reader of every row, under the same flags."""
        self.table.reset()
        return Values(self.table, self._given[NUMBER], self._given[DATE])

    def kind(self, column: int) -> Kind:
        """What nine in ten of its first values are. Any others are then errors, not categories."""
        if (asked := (column, self.table.rows_left_out)) not in self._kinds:
            self._kinds[asked] = self._kind(column)
        return self._kinds[asked]

    def _kind(self, column: int) -> Kind:
        declared = self.table.source.types[column]
        if declared.startswith(("DATE", "TIMESTAMP")):
            return "date"
        if not self.table.is_text(column):
            return "number" if is_numeric(declared) or declared == "BOOLEAN" else "text"
        # The patterns below are slow to compile, and most text has no digits.
        wordy = f"NOT regexp_matches(c{column}, '\\d') AND TRY_CAST(c{column} AS DOUBLE) IS NULL"
        if self._at_first(column, f"count_if({wordy}) > 0.1 * count(*)"):
            return "text"
        if self._uniform_dates(column):
            return "date"
        if self._at_first(column, f"count({any_number(f'c{column}')}) >= 0.9 * count(*)"):
            return "text" if self._holds_codes(column) else "number"
        dates = ", ".join(DATE.read(f"c{column}", order) for order in spellings.DATE_ORDERS)
        is_date = self._at_first(column, f"count(coalesce({dates})) >= 0.9 * count(*)")
        return "date" if is_date else "text"

    def _holds_codes(self, column: int) -> bool:
        """A few repeated values are names if a letter is among them, or both 2.1 and 2.10 are."""
        cell = f"c{column}"
        is_few = f"count(DISTINCT {cell}) <= least({MOST_NUMBERS}, count(*) / 2)"
        if not self._at_first(column, is_few):
            return False
        distinct = f"SELECT DISTINCT trim({cell}) v FROM cells WHERE {spellings.is_present(cell)}"
        found = self.table.run(f"SELECT {any_number('v')} FROM ({distinct} LIMIT 100)").fetchall()
        fractions = [number for (number,) in found if number and number % 1]
        is_code = len(set(fractions)) < len(fractions) if fractions else (None,) in found
        return is_code and len(found) < 100

    def plain_numbers(self, columns: Sequence[int]) -> dict[int, Floats]:
        """Those of the columns that hold plain numbers throughout, all from one pass."""
        if not columns:
            return {}
        marks = self._marks(columns)
        casts = [spellings.plain_number(self._as_written(c), marks.get(c, ".")) for c in columns]
        found = zip(columns, self.table.fetch(casts), strict=True)
        plain = {column: np.asarray(each) for column, each in found if not np.ma.is_masked(each)}
        self.ways |= {column: "," for column in plain if marks.get(column) == ","}
        return plain

    def _marks(self, columns: Sequence[int]) -> dict[int, str | None]:
        """Where a point may group digits: the mark that each column's first rows prove, if any."""
        texts = [] if self._point_is_decimal else list(filter(self.table.is_text, columns))
        if self._given[NUMBER] or not texts:
            return dict.fromkeys(texts, self._given[NUMBER])
        proofs = [f"max({spellings.proven_mark(f'c{column}')})" for column in texts]
        query = f"SELECT {', '.join(proofs)} FROM (FROM cells LIMIT {_SAMPLE_ROWS})"
        return dict(zip(texts, self.table.run(query).fetchall()[0], strict=True))

    def numbers(self, column: int) -> Floats:
        """A column of numbers in any spelling, with NaN where it is empty."""
        (values,) = self.table.fetch([self.number_sql(column)])
        return np.asarray(np.ma.filled(values, np.nan))

    def number_sql(self, column: int) -> str:
        if self.table.is_text(column):
            plain = f"TRY_CAST(c{column} AS DOUBLE)"
            spelled = self.table.first(f"c{column}", f"c{column} IS NOT NULL AND {plain} IS NULL")
            if spelled is None and self._point_is_decimal:
                return plain
            if self.kind(column) == "number":
                amounts.refuse_mixed_signs(self.table, column)
            return NUMBER.read(f"c{column}", self._way(column, NUMBER))
        if self.kind(column) != "number":
            raise InputError(f"{self.table.describe(column)} does not hold numbers.")
        return f"CAST({self._as_written(column)} AS DOUBLE)"

    def dates(self, column: int, *, instant: bool = False) -> NDArray[np.datetime64]:
        """A column of dates in any spelling, with NaT where it is empty."""
        is_zoned = not self._uniform_dates(column) and instant and self._has_zone(column)
        if (asked := (column, self.table.rows_left_out, is_zoned)) not in self._dates:
            (values,) = self.table.fetch([self.date_sql(column, instant=is_zoned)])
            self._dates[asked] = np.ma.filled(values, _NO_DATE)
        return self._dates[asked].copy()

    def _uniform_dates(self, column: int) -> str | None:
        """SQL for a column that is all spelled like its first date, from one pass over it."""
        table, cell = self.table, f"c{column}"
        if (asked := (column, table.rows_left_out)) in self._uniform or not table.is_text(column):
            return self._uniform.get(asked)
        self._uniform[asked], present = None, spellings.is_present(cell)
        orders = [self.date_order] if self.date_order else DATE.ways
        for order, sql in spellings.dates_like(table.first(cell, present) or "", cell, orders):
            unread = f"CASE WHEN date IS NULL THEN {present} END"
            rows = f"(SELECT {cell}, {sql} AS date FROM cells)"
            dates, strays, late = table.fetch(["date", unread, "day(date) > 12"], rows)
            # Only a day past the 12th shows which part is the month.
            if not strays.any() and (not order or self.date_order or late.any()):
                self._uniform[asked] = sql
                self._dates[*asked, False] = np.ma.filled(dates, _NO_DATE)
                self.ways |= {column: order} if order else {}
                return sql
        return None

    def _has_zone(self, column: int) -> bool:
        zoned = f"regexp_matches(c{column}, '{spellings.ZONE}')"
        return self.table.is_text(column) and self.table.first("1", zoned) is not None

    def date_sql(self, column: int, *, instant: bool = False) -> str:
        """Times as written, or as instants in UTC."""
        table, cell = self.table, f"c{column}"
        if not table.is_text(column):
            return f"CAST({cell} AS TIMESTAMP)"
        if uniform := self._uniform_dates(column):
            return uniform
        reading = DATE.read(cell, self._date_way(column))
        try:
            clock = in_their_century(table, cell, reading, table.source.query)
        except InputError as error:
            raise InputError(f"{table.describe(column)}: {error}") from None
        if not instant or not self._has_zone(column):
            return clock
        in_utc = spellings.instant(cell, clock)
        unknown = f"CASE WHEN {in_utc} IS NULL THEN {spellings.is_present(cell)} END"
        problem = f"{table.describe(column)} has an unknown time zone"
        table.refuse_rows(unknown, problem, "Write it as an offset, such as -08:00.")
        return in_utc

    def _date_way(self, column: int) -> str:
        cell = f"c{column}"
        short = not self.date_order and self.table.first(cell, spellings.has_short_year(cell))
        if short and self._misfit(column, DATE, "ymd") is None:
            if not (others := self._fitting(column, DATE)):
                return self.ways.setdefault(column, "ymd")
            if all(_year_may_come_first(self.table, cell, other) for other in others):
                self._ask(column, DATE, ("ymd", others[0]), spellings.has_short_year(cell))
        return self._way(column, DATE)

    def _at_first(self, column: int, aggregate: str) -> bool:
        cell = f"c{column}"
        sample = f"SELECT {cell} FROM cells WHERE {spellings.is_present(cell)} LIMIT {_SAMPLE_ROWS}"
        return bool(self.table.run(f"SELECT {aggregate} FROM ({sample})").fetchall()[0][0])

    def _as_written(self, column: int) -> str:
        """Widening a single-precision 0.7 would put it below a threshold of 0.7."""
        is_single = self.table.source.types[column] == "FLOAT"
        return f"CAST(c{column} AS VARCHAR)" if is_single else f"c{column}"

    def _misfit(self, column: int, spelling: Spelling, way: str, rows: str = "cells") -> str | None:
        return self.table.first(f"c{column}", self._unreadable(column, spelling, way), rows)

    def _fitting(self, column: int, spelling: Spelling, rows: str = "cells") -> list[str]:
        return [way for way in spelling.ways if self._misfit(column, spelling, way, rows) is None]

    def _unreadable(self, column: int, spelling: Spelling, *ways: str) -> str:
        cell = f"c{column}"
        readings = ", ".join(spelling.read(cell, way) for way in ways)
        present = spellings.is_present(cell)
        return f"CASE WHEN coalesce({readings}) IS NULL THEN {present} ELSE false END"

    def _way(self, column: int, spelling: Spelling) -> str:
        """The one way to read a column, or any if they all agree."""
        cell, given = f"c{column}", self._given[spelling]
        ways = (given,) if given else spelling.ways
        misfits = {way: self._misfit(column, spelling, way) for way in ways}
        fitting = [way for way in ways if misfits[way] is None]
        if not fitting and given and spelling is NUMBER:
            fitting = self._despite_the_flag(column)
        if not fitting:
            self._refuse(column, spelling, misfits)
        if len(fitting) == 1:
            self.ways[column] = fitting[0]
            return fitting[0]
        differ = " <> ".join(spelling.read(cell, way) for way in fitting)
        suspect = spelling is NUMBER and self._looks_grouped(cell)
        if spelling is NUMBER:
            marks = "," if self._point_is_decimal and not suspect else ".,"
            differ = f"CASE WHEN regexp_matches({cell}, '[{marks}]') THEN {differ} END"
        if (doubtful := self.table.first(cell, differ)) is None:
            return fitting[0]
        settled = self._settled_elsewhere(column, spelling)
        if len(settled) != 1 or (suspect and settled[0] in doubtful):
            self._ask(column, spelling, spelling.ways, differ)
        self.ways[column] = settled[0]
        return settled[0]

    def _ask(self, column: int, spelling: Spelling, ways: Sequence[str], doubtful: str) -> None:
        example = quoted(self.table.first(f"c{column}", doubtful))
        problem = f"{self.table.describe(column)} has an ambiguous {spelling.noun}, {example},"
        flags = " or ".join(f"--{spelling.keyword} {way}" for way in ways)
        fix = {spelling.keyword: ways[0]}
        self.table.refuse_rows(doubtful, problem, f"Say which is meant: {flags}", **fix)

    def _despite_the_flag(self, column: int) -> list[str]:
        """The other decimal mark, if more values need it than are in doubt."""
        # Under `--decimal ,`, scores such as 0.9 may still sit beside amounts such as 1.500.
        cell, given = f"c{column}", str(self._given[NUMBER])
        differ = " <> ".join(NUMBER.read(cell, way) for way in NUMBER.ways)
        misfit = self._unreadable(column, NUMBER, given)
        against = f"count_if({misfit}) > count_if(({differ}) IS TRUE)"
        ((is_proof,),) = self.table.database.execute(f"SELECT {against} FROM cells").fetchall()
        return self._fitting(column, NUMBER) if is_proof else []

    def _looks_grouped(self, cell: str) -> bool:
        """Whether 1.500 is likely a thousand and a half: it is money, or 250 is not 250.000."""

        def has(pattern: str) -> bool:
            return self.table.first(cell, f"regexp_matches({cell}, '{pattern}')") is not None

        is_money = has(rf"\d\s*({spellings.CURRENCY})|({spellings.CURRENCY})\s*\d")
        return is_money or (has(r"[.,]\d\d0\s*$") and has(r"^\s*-?[1-9]\d*\s*$"))

    def _settled_elsewhere(self, column: int, spelling: Spelling) -> list[str]:
        """The ways that left-out dates, or other columns of this kind, leave no doubt about."""
        if spelling is DATE and self.table.rows_left_out:
            ways = self._fitting(column, DATE, self.table.source.query)
            if len(ways) == 1:
                return ways
        settled = set()
        for other in range(len(self.table.names)):
            if other != column and self.table.is_text(other) and self.kind(other) == spelling.noun:
                ways = self._fitting(other, spelling)
                settled.update(ways if len(ways) == 1 else [])
        return list(settled)

    def _refuse(self, column: int, spelling: Spelling, misfits: dict[str, str | None]) -> None:
        name, neither = self.table.describe(column), self._unreadable(column, spelling, *misfits)
        if (stray := self.table.first(f"c{column}", neither)) is not None:
            problem = f"{name} has a value that is not a {spelling.noun}, {quoted(stray)},"
            self.table.refuse_rows(neither, problem)
        examples = " and ".join(map(quoted, misfits.values()))
        rows = [self.table.fetch([self._unreadable(column, spelling, way)])[0] for way in misfits]
        refuse(min(rows, key=np.count_nonzero), f"{name} mixes two spellings, {examples},")


def _first_of_last_century(years: Iterable[int]) -> int:
    """Of a column's years, from 0 to 99, those from this one up are in the 1900s."""
    now, found = date.today().year % 100, sorted(years, reverse=True)
    if not found or found[0] <= now + _YEARS_AHEAD:
        return 100
    # The column is history, as births are, so none of it is in the future. An unbroken run of
    # years is in one century.
    first = min(year for year in found if year > now)
    for year in found:
        if first - _LONGEST_GAP <= year < first:
            first = year
    if first < _LONGEST_GAP:
        raise InputError("its two-digit years could be in either century. Write all four digits.")
    return first


def in_their_century(table: Table, cell: str, reading: str, rows: str) -> str:
    """SQL for dates already read, with each two-digit year moved to its century."""
    short, year = spellings.has_short_year(cell), f"year({reading}) % 100"
    found = table.database.execute(f"SELECT DISTINCT {year} FROM {rows} WHERE {short}").fetchall()
    if not (years := [year for (year,) in found if year is not None]):
        return reading
    first = _first_of_last_century(years)
    # strptime puts 69 to 99 in the 1900s.
    moved = f"{short} AND {year} BETWEEN {first} AND 68"
    return reading if first > 68 else f"({reading} - to_years(if({moved}, 100, 0)))"


def _year_may_come_first(table: Table, cell: str, order: str) -> bool:
    """Whether the dates lie as close together with the year first as they do in this order."""
    # Read the wrong way round, the days of one month spread over thirty years.
    readings = (spellings.date(cell, each) for each in ("ymd", order))
    spans = (f"max({read}) - min({read})" for read in readings)
    named = f"bool_or(regexp_matches({cell}, '^\\s*\\d+\\W*[A-Za-z]{{3}}'))"
    query = f"SELECT {', '.join(spans)}, {named} FROM {table.source.query}"
    ((year_first, year_last, month_is_named),) = table.database.execute(query).fetchall()
    return bool(year_first < year_last or (year_first == year_last and not month_is_named))

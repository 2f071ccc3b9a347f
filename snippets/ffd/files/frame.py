"""Read a whole table into pandas, for training."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import pandas as pd

from ffd.files import limits, spellings, totals
from ffd.files.values import NUMBER, Values
from ffd.inputs.errors import RowError

_FEW_VALUES = 20


def read_frame(
    values: Values, columns: Sequence[int], kinds: dict[int, str], notes: list[str]
) -> pd.DataFrame:
    """These columns as numbers, dates or text. `kinds` fixes some, or asks for instants."""
    table = values.table
    limits.require(len(columns), limits.TRAINING_COLUMNS, "columns to train on", "Use --drop.")
    most = limits.TRAINING_CELLS // len(columns)
    if table.source.path.stat().st_size > most or not table.source.layout:
        ((rows,),) = table.database.execute("SELECT count(*) FROM cells").fetchall()
        limits.require(rows * len(columns), limits.TRAINING_CELLS, "cells to train on")
    for name, count in Counter(table.names[column] for column in columns).items():
        if count > 1:
            table.position(name)
    plain = values.plain_numbers(columns)
    totals.refuse_totals(table, numbers=plain)

    def read(column: int) -> Any:
        if column in plain:
            return plain[column]
        given = kinds.get(column)
        kind = given if given in ("number", "text") else _kind(values, column, notes)
        if kind == "number":
            try:
                return values.numbers(column)
            except RowError as error:
                error.advice = error.advice or "Mend it, or leave the column out with --drop."
                raise
        if kind == "date":
            return values.dates(column, instant=given == "instant")
        words, codes = table.coded(column)
        # "Web" and "WEB" are one category.
        return pd.array([word.casefold() or None for word in words], dtype="string").take(codes)

    return pd.DataFrame({table.names[column]: read(column) for column in columns}, table.kept)


def _kind(values: Values, column: int, notes: list[str]) -> str:
    """Many numbers and a few words are not categories, however many rows hold the words."""
    table, cell = values.table, f"c{column}"
    if (kind := values.kind(column)) != "text" or not table.is_text(column):
        return kind
    is_number = f"coalesce({', '.join(NUMBER.read(cell, way) for way in NUMBER.ways)}) IS NOT NULL"
    distinct = (
        f"SELECT {cell}, count(*) AS n FROM cells GROUP BY 1 ORDER BY hash({cell}) LIMIT 1000"
    )
    ((numbers, words, share),) = table.database.execute(
        f"SELECT count_if(is_number), count_if(NOT is_number), sum(n * is_number::INT) / sum(n) "
        f"FROM (SELECT n, {is_number} AS is_number FROM ({distinct}) "
        f"WHERE {spellings.is_present(cell)})"
    ).fetchall()
    if share and numbers > _FEW_VALUES and words <= min(_FEW_VALUES, numbers / 2):
        return "number"
    if share and share > 0.5:
        notes.append(
            f"The {table.describe(column)} mixes numbers and words, so it is read as text."
        )
    return kind

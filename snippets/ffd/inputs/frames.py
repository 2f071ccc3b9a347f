"""Pick checked columns out of a DataFrame."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ffd.inputs.arrays import Floats, as_dates, refuse
from ffd.inputs.errors import InputError, quoted, unknown


def as_pandas(table: Any) -> pd.DataFrame:
    if isinstance(table, pd.DataFrame):
        return table
    if not hasattr(table, "get_columns"):
        raise InputError(f"the table must be a pandas or polars frame, not {type(table).__name__}.")
    # Polars' own to_pandas needs PyArrow.
    return pd.DataFrame({column.name: column.to_numpy() for column in table.get_columns()})


def typed(values: pd.Series[Any]) -> pd.Series[Any]:
    """A column of objects or text as plain numbers or year-first dates, if all of it is."""
    if values.dtype.kind == "O":
        with suppress(ValueError, TypeError):
            return pd.to_numeric(values.astype(object))
        with suppress(ValueError, TypeError):
            return pd.to_datetime(values.astype(object), utc=True, format="ISO8601")
    return values


def as_numbers(values: pd.Series[Any]) -> Floats:
    """A column of numbers, flags or durations, with NaN for a gap. A duration is in seconds."""
    if values.dtype.kind in "biuf":  # these give NaN unasked, and asking is slow
        return values.to_numpy(float)
    numbers = values.dt.total_seconds() if values.dtype.kind == "m" else values
    return numbers.to_numpy(float, na_value=np.nan)


def wall_clock(values: pd.Series[Any]) -> pd.Series[Any]:
    """Dates as their own time zone's clock shows them."""
    return pd.Series(pd.to_datetime(values).dt.tz_localize(None))


def pick(table: pd.DataFrame, name: str) -> pd.Series[Any]:
    if name not in table.columns:
        # A table that was read as a file has text for names, with no spaces around them.
        written = {str(column).strip(): column for column in table.columns}
        if str(name).strip() not in written:
            raise unknown("column", str(name), written)
        name = written[str(name).strip()]
    values: Any = table[name]
    if isinstance(values, pd.Series):
        return values
    raise InputError(f"{values.shape[1]} columns are named {quoted(name)}. Rename all but one.")


def times(table: pd.DataFrame, name: str) -> NDArray[Any]:
    """A column that orders the rows: numbers as they are, dates as microseconds in UTC."""
    values = typed(pick(table, name))
    refuse(values.isna().to_numpy(), f"column {quoted(name)} is empty")
    if pd.api.types.is_datetime64_any_dtype(values):
        return np.asarray(values.to_numpy("datetime64[us]"))
    if not pd.api.types.is_numeric_dtype(values):
        raise InputError(f"column {quoted(name)} must hold dates or numbers to order rows by.")
    dated = as_dates(as_numbers(values))
    return values.to_numpy() if dated is None else dated


def dates(table: pd.DataFrame, name: str) -> NDArray[np.datetime64]:
    values = times(table, name)
    if values.dtype.kind != "M":
        raise InputError(
            f"column {quoted(name)} must hold dates, since numbers do not say how long a day is. "
            "In Python, convert it with pd.to_datetime."
        )
    return values


def span(days: float) -> np.timedelta64:
    if not 0 <= days < np.inf:
        raise InputError(f"a number of days must be 0 or more, not {days:g}.")
    return np.timedelta64(round(days * 86_400_000_000), "us")

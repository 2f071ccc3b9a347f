"""Unpack a user's table, open it in a database of its own, and name its row in every error."""

import glob
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO

import duckdb
import numpy as np
from xopen import xopen

from ffd.files import limits, parquet, scratch, spellings, text
from ffd.files.table import Opening, Source, Table, literals
from ffd.inputs.errors import InputError, RowError, in_shell, quoted
from ffd.inputs.labels import KNOWN_PAIRS, StrayLabels, normalised
lazy from ffd.files import workbook

_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_A_TABLE = re.compile(
    r"(^|/)(__MACOSX/|\.[^./]|~\$|(readme|licen[cs]e|notes)(\.txt)?$|thumbs\.db$|desktop\.ini$)"
    r"|(/|\.(md|pdf|docx?|html?|png|jpe?g))$",
    re.IGNORECASE,
)
_MOST_LISTED = 5


@contextmanager
def open_table(given: object, wanted: Sequence[str], sheet: str | None = None) -> Iterator[Table]:
    """The table whose header holds the wanted names. Errors raised inside name the file and row.

    `given` is a path, "-" for standard input, or a pandas or polars frame.
    """
    is_path = isinstance(given, str | PathLike)
    name = str(given) if is_path else f"a {parquet.library_of(given)} frame"
    name = "standard input" if name == "-" else name
    with scratch.folder("ffd-") as folder:
        settings = {"autoinstall_known_extensions": "false", "temp_directory": f"{folder}/spill"}
        database, source, table = duckdb.connect(config={**settings}), None, None
        try:
            # In a notebook without widgets the bar is off, and DuckDB refuses any change to it.
            if database.execute("SELECT current_setting('enable_progress_bar')").fetchall()[0][0]:
                database.execute("SET enable_progress_bar = false").fetchall()
            source = _source(given, Opening(wanted, sheet, Path(folder), database))
            source = replace(source, title=source.title or name)
            _confine(database, source)
            yield (table := Table(source, database))
        except InputError as error:
            raise InputError(f"{name}: {located(error, table)}") from None
        except duckdb.Error as error:
            raise InputError(f"{name}: {_unreadable(error, source)}") from None
        finally:
            database.close()


def located(error: InputError, table: Table | None) -> str:
    """An error's message, with its row numbered as the user sees it."""
    if not isinstance(error, RowError):
        return str(error)
    if table and isinstance(error, StrayLabels):
        error.advice = f"{error.advice} {_advice_on_strays(error, table)}".strip()
    row = table.row_number(error.index) if table else error.index + 1
    return error.at(f"position {row}" if table and table.source.is_frame else f"row {row:,}")


def _advice_on_strays(error: StrayLabels, table: Table) -> str:
    """What to do about values that are neither fraud nor genuine, if it gives a fair result."""
    described = [table.describe(column) for column in range(len(table.names))]
    if error.name not in described:
        return ""
    values, codes = table.coded(column := described.index(error.name))
    if len(codes) != len(error.rows):
        return ""
    name, known = table.in_sql(column), [values[code] for code in np.unique(codes[~error.rows])]
    if error.is_prediction:
        # Leaving out the rows that got no decision would hide the frauds among them.
        alerts = [value for value in known if normalised(value) in dict(KNOWN_PAIRS)]
        rule = in_shell(f"{name} IN ({literals(alerts or ['VALUE'])})")
        return f"To count such rows as no alert, judge it as a rule instead: --rule {rule}"
    strays = {values[code] for code in np.unique(codes[error.rows])} - {""}
    strays -= set() if table.is_text(column) else set(spellings.MISSING)
    if len(set(map(normalised, known))) < 2 or len(strays) > _MOST_LISTED:
        return "Give each row its label."
    condition = f"{name} NOT IN ({literals(sorted(strays))})" if strays else f"{name} IS NOT NULL"
    error.settled_by(where=condition)
    return f"To leave such rows out, add {table.where_flag(condition)}"


def _confine(database: duckdb.DuckDBPyConnection, source: Source) -> None:
    """From here on, the database can read this one table and nothing else."""
    paths = [str(path) for path in source.parts or [source.path]]
    paths += map(glob.escape, paths[:])
    database.execute(
        # With type pushdown, DuckDB 2.0 turns some TRY_CASTs over a CSV file into errors.
        "SET disabled_optimizers = 'type_pushdown';"
        # Otherwise 0 / 0 in a rule is NaN, which DuckDB ranks above every number.
        "SET ieee_floating_point_ops = false; SET error_on_division_by_zero = false;"
        "SET TimeZone = 'UTC';"
        f"SET allowed_paths = [{literals(paths)}];"
        "SET enable_external_access = false; SET lock_configuration = true"
    ).fetchall()


def _unreadable(error: duckdb.Error, source: Source | None) -> str:
    message = str(error)
    line = re.search(r"CSV Error on Line: (\d+)", message)
    if not (line and source and source.layout):
        return f"this cannot be read: {message.splitlines()[0]}"
    row = f"row {int(line[1]) + source.layout.records:,}"
    if "Expected Number of Columns" in message:
        return (
            f"{row} does not have the header's {len(source.names)} columns. Look for a footer, a "
            f"cut-off row, or a value that holds {quoted(source.layout.separator)} without quotes."
        )
    if "quote" in message.split("Possible")[0]:
        return f"{row} has a quotation mark that is never closed, or one inside a quoted value."
    return f"{row} cannot be read as CSV."


def _source(given: object, job: Opening) -> Source:
    if not isinstance(given, str | PathLike):
        names = parquet.from_frame(given, copy := job.folder / "frame.parquet", job.wanted)
        return replace(parquet.select(copy, job.database), names=names, is_frame=True)
    path = Path(given).expanduser()
    if str(given) == "-":
        return _file(_saved(sys.stdin.buffer, job.folder / "in"), job)
    if not path.exists():
        raise InputError("no such file.")
    if not path.is_dir() and not path.is_file():
        raise InputError("this is not a regular file. To read from a pipe, name the file -")
    source = parquet.from_folder(path, job.database) if path.is_dir() else _file(path, job)
    return replace(source, title=path.absolute().name)


def _file(path: Path, job: Opening) -> Source:
    """A file's content says what it is, whatever it is named."""
    limits.require(path.stat().st_size, limits.FILE_BYTES, "bytes")
    is_zip = _start(path) == _ZIP
    try:
        path = _unzipped(path, job.folder / "unzipped") if is_zip else path
        path = _decompressed(path, job.folder / "decompressed")
    except InputError:
        raise
    except Exception as error:  # each format's library has errors of its own
        failed = "read as a workbook or a zip archive" if is_zip else "unpacked"
        raise InputError(f"it cannot be {failed}: {error}") from None
    if _start(path) == parquet.MAGIC:
        return parquet.select(path, job.database)
    if _start(path) in (_ZIP, _OLD_WORKBOOK):
        sheet = workbook.to_csv(path, job.folder / "sheet.csv", job.wanted, job.sheet)
        return replace(text.source(job.folder / "sheet.csv", "utf-8", job), sheet=sheet)
    return text.source(path, text.encoding_of(path), job)


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


def _saved(stream: IO[bytes], target: Path) -> Path:
    with target.open("wb") as file:
        while block := stream.read(1 << 20):
            file.write(block)
            limits.require(file.tell(), limits.FILE_BYTES, "bytes once unpacked")
    return target


def _decompressed(path: Path, target: Path) -> Path:
    """A copy at `target`, or the file itself if it is not compressed."""
    # Given a name, xopen would trust its ending. Given a number, it goes by the content.
    with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as file:
        stream = xopen(file, "rb", threads=0)
        with stream:
            return path if stream is file else _saved(stream, target)


def _unzipped(path: Path, target: Path) -> Path:
    """The one table in a zip archive. A workbook is a zip too, and comes back as it is."""
    with zipfile.ZipFile(path) as archive:
        if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
            return path
        tables = [name for name in archive.namelist() if not _NOT_A_TABLE.search(name)]
        if not tables:
            raise InputError("this zip archive holds no table.")
        if len(tables) > 1:
            raise InputError(
                f"this zip archive holds {len(tables):,} files that could be the table: "
                f"{', '.join(map(quoted, tables[:12]))}. Unzip it, and pass the one that you mean."
            )
        size = archive.getinfo(tables[0]).file_size
        limits.require(size, limits.FILE_BYTES, "bytes once unpacked")
        with archive.open(tables[0]) as stream:
            return _saved(stream, target)

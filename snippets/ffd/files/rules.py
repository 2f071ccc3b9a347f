"""Rules: SQL conditions that can see one row of the user's table and nothing else."""

import json
import unicodedata
from collections.abc import Iterator
from typing import Any

import duckdb
import numpy as np

from ffd.arrays import Flags
from ffd.errors import InputError, quoted
from ffd.files import spellings
from ffd.files.sources import literal
from ffd.files.values import Values

_ON_TEXT = {
    *("lower", "upper", "length", "trim", "ltrim", "rtrim", "left", "right", "substr", "substring"),
    *("concat", "replace", "contains", "starts_with", "ends_with", "position", "split_part"),
    *("regexp_matches", "regexp_full_match"),
}
_LIKE = {"~~", "!~~", "~~*", "!~~*", "||"}
FUNCTIONS = {
    *_ON_TEXT,
    *("abs", "ceil", "ceiling", "floor", "round", "trunc", "sign", "sqrt", "pow", "power", "exp"),
    *("ln", "log", "log10", "log2", "mod", "greatest", "least", "coalesce", "ifnull", "nullif"),
    *("date_part", "date_diff", "date_trunc", "strftime", "epoch", "year", "month", "day", "hour"),
    *("minute", "second", "dayofweek", "isodow"),
}
"""Besides operators, a rule may call these. None reads anything but its arguments."""

# What DuckDB's parser makes of INTERVAL 1 DAY, LIKE ... ESCAPE and list literals.
_INTERNAL = {
    *(f"to_{unit}s" for unit in ("year", "month", "week", "day", "hour", "minute", "second")),
    *(f"{no}{like}_escape" for no in ("", "not_") for like in ("like", "ilike")),
    "list_value",
}
_EXPRESSIONS = {
    *("BETWEEN", "CASE", "CAST", "COLUMN_REF", "COMPARISON", "CONJUNCTION"),
    *("CONSTANT", "FUNCTION", "OPERATOR", "TYPE"),
}


def alerts(rule: str, values: Values, label: int) -> tuple[Flags, int]:
    """The rows that a rule flags, and how many it could not decide for want of a value."""
    table = values.table
    try:
        tree = _parse(_as_in_file(rule, table.source.encoding), table.database)
        columns = _bind_columns(tree, values, label)
        select = _call(table.database, "json_deserialize_sql", json.dumps(tree))
        answer = table.database.sql(f"{select} FROM (SELECT {columns} FROM cells)")
        if str(answer.types[0]) != "BOOLEAN":
            raise InputError("it must be a condition, true or false, such as Amount > 100.")
        (flags,) = answer.fetchnumpy().values()
    except InputError as error:
        if type(error) is not InputError:
            raise
        raise InputError(f"rule {quoted(rule)}: {error}") from None
    except duckdb.Error as error:
        if "CSV Error" in str(error):
            raise
        reason = str(error).splitlines()[0].split(" when casting from")[0]
        raise InputError(f"rule {quoted(rule)}: {reason}") from None
    return np.asarray(np.ma.filled(flags, False)), int(np.count_nonzero(np.ma.getmask(flags)))


def _bind_columns(tree: Any, values: Values, label: int) -> str:
    """Give the rule's columns names of ours, and return the SQL that defines those names."""
    # A code such as 5912 looks like a number, but `mcc LIKE '59%'` wants it as it was written.
    as_written = {
        id(argument["expression"])
        for node in _nodes(tree)
        if node.get("function_name", "").lower() in _ON_TEXT | _LIKE
        for argument in node["arguments"]
    }
    defined = {}
    for node in _nodes(tree):
        if node["class"] != "COLUMN_REF":
            continue
        column = values.table.position(".".join(node["column_names"]))
        if column == label:
            raise InputError("it reads the label, which no live rule could.")
        if id(node) in as_written:
            defined[name := f"text{column}"] = spellings.text(f"CAST(c{column} AS VARCHAR)")
        elif (name := f"typed{column}") not in defined:
            defined[name] = _typed(values, column)
        node["column_names"] = [name]
    if not defined:
        raise InputError("it names no column. Put names with spaces in double quotes.")
    return ", ".join(f"{sql} AS {name}" for name, sql in defined.items())


def _as_in_file(rule: str, encoding: str) -> str:
    """Text that the file could not hold as it was read would silently match nothing."""
    rule = unicodedata.normalize("NFC", rule)
    try:
        rule.encode(encoding)
    except UnicodeError:
        raise InputError(
            f"the file was read as {encoding}, which lacks some of these letters. Save it as UTF-8."
        ) from None
    return rule


def _parse(rule: str, database: duckdb.DuckDBPyConnection) -> Any:
    """The rule as the only item of a bare SELECT, made only of allowed parts."""
    tree, bare = (
        json.loads(_call(database, "json_serialize_sql", f"SELECT (\n{text}\n)"))
        for text in (rule, "1")
    )
    if tree["error"]:
        raise InputError(f"it is not valid SQL: {tree['error_message'].splitlines()[0]}")
    select = tree["statements"][0]["node"]
    rest = {**select, "select_list": bare["statements"][0]["node"]["select_list"]}
    alone = len(tree["statements"]) == 1 and len(select.get("select_list", ())) == 1
    if not alone or rest != bare["statements"][0]["node"]:
        raise InputError("it must be one condition, as after WHERE.")
    for node in _nodes(select):
        if node["class"] not in _EXPRESSIONS:
            raise InputError(
                f"it may only use its own row's columns, not a {node['class'].lower()}."
            )
        name = node.get("function_name", "").lower()
        if name.isidentifier() and name not in FUNCTIONS | _INTERNAL:
            raise InputError(f"{name}() is not among the functions that a rule may call.")
    return tree


def _call(database: duckdb.DuckDBPyConnection, function: str, text: str) -> str:
    return str(database.execute(f"SELECT {function}({literal(text)})").fetchall()[0][0])


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict) and "class" in tree:
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _nodes(branch)


def _typed(values: Values, column: int) -> str:
    """SQL for a column as a rule expects it: a number, a date or text, and NULL where empty."""
    table, cell = values.table, f"c{column}"
    if not table.is_text(column):
        # DuckDB ranks NaN above every number, so a rule would flag it.
        is_float = table.source.types[column] in ("DOUBLE", "FLOAT")
        return f"nullif({cell}, 'NaN')" if is_float else cell
    kind = values.kind(column)
    if kind == "date":
        return values.date_sql(column)
    if kind == "text":
        return spellings.text(cell)
    if values.are_long_whole_numbers(column):
        return f"TRY_CAST({cell} AS HUGEINT)"
    return f"nullif({values.number_sql(column)}, 'NaN')"

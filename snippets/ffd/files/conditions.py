"""Run a rule or a `--where` over a table, giving its columns and values the types meant."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext

import duckdb
import numpy as np

from ffd.files import spellings
from ffd.files.spellings import literal
from ffd.files.table import GUESSED_ENCODING, literals
from ffd.files.values import Values, in_their_century, is_numeric
from ffd.inputs.arrays import Flags
from ffd.inputs.errors import InputError, quoted
from ffd.rules import language as syntax
from ffd.rules.language import EQUALITY, Node, columns, function, parse, string, strings, to_sql

MANY_RULES = 4
"""From this many, their columns are kept in memory, which beats reading the file for each."""


_LIKE = {"~~", "!~~", "~~*", "!~~*", "||"}
_ARITHMETIC = {"+", "-", "*", "%", "mod", "round", "trunc"}
_KEEPS_A_TIME = {"+", "-", "greatest", "least"}
_NUMBER = re.compile(r"\s*-?\d+(\.\d*)?\s*")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d*)?")

# Columns of text that hold one of these throughout, and the type that each then gets.
_PATTERNS = (
    (r"[-+]?\d{1,38}", "HUGEINT"),  # wide enough for a card number
    (r"(?i)true|false", "BOOLEAN"),
    (r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?", "TIME"),
)


def alerts(named: Mapping[str, str], values: Values, label: int) -> Iterator[tuple[Flags, int]]:
    """The rows that each rule flags, and how many it could not decide for want of a value."""
    table, trees, read = values.table, {}, set[int]()
    for name, rule in named.items():
        with _naming(f"rule {quoted(name)}"):
            trees[name] = _parsed(rule, values)
            read |= {_position(node, values) for node in columns(trees[name])}
            if label in read:
                raise InputError("it reads the label, which no live rule could.")
    is_many, defined = len(named) >= MANY_RULES, dict[str, str]()
    with table.holding(sorted(read)) if is_many else nullcontext():
        for name, tree in trees.items():
            with _naming(f"rule {quoted(name)}"):
                rows = f"(SELECT {_bind_columns(tree, values, defined)} FROM cells)"
        if is_many:
            table.run(f"FROM {rows}", into="typed").fetchall()
            rows = "typed"
    for name, tree in trees.items():
        with _naming(f"rule {quoted(name)}"):
            (flags,) = table.fetch([_condition(tree, values, rows)], rows)
        yield np.asarray(np.ma.filled(flags, False)), int(np.count_nonzero(np.ma.getmask(flags)))


def keep(where: str, values: Values) -> None:
    with _naming(f"--where {quoted(where)}"):
        # One at a time, so that `currency = 'USD' AND amount > 5` reads only dollars.
        for term in syntax.terms(_parsed(where, values)):
            listed = _bind_columns(term, values, {})
            values.table.keep(_condition(term, values, f"(SELECT {listed} FROM cells)"), listed)
    values.table.where = f"({values.table.where}) AND ({where})" if values.table.where else where


def meeting(condition: str, values: Values, flag: str) -> Flags:
    with _naming(f"{flag} {quoted(condition)}"):
        tree = _parsed(condition, values)
        rows = f"(SELECT {_bind_columns(tree, values, {})} FROM cells)"
        (flags,) = values.table.fetch([f"({_condition(tree, values, rows)}) IS TRUE"], rows)
    return flags


def read_by(condition: str, values: Values) -> set[int]:
    return {_position(node, values) for node in columns(_parsed(condition, values))}


def _condition(tree: Node, values: Values, rows: str) -> str:
    """A tree as SQL over `rows`, which holds its bound columns."""
    database = values.table.database
    _bind_literals(tree, values, rows)
    condition = to_sql(tree, database)
    (kind,) = database.sql(f"SELECT {condition} FROM {rows}").types
    if str(kind) != "BOOLEAN":
        raise InputError("it must be a condition, true or false, such as Amount > 100.")
    return condition


@contextmanager
def _naming(condition: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if type(error) is not InputError:
            raise
        raise InputError(f"{condition}: {error}") from None
    except duckdb.Error as error:
        if "CSV Error" in str(error):
            raise
        reason = str(error).splitlines()[0].split(" when casting from")[0]
        raise InputError(f"{condition}: {reason}") from None


def _parsed(rule: str, values: Values) -> Node:
    """If the file's encoding was a guess, each accented word of the rule must confirm it."""
    tree = parse(unicodedata.normalize("NFC", rule), values.table.database)
    source = values.table.source
    words = re.findall(r"\w*[^\x00-\x7f]\w*", " ".join(strings(tree)))
    if source.encoding == GUESSED_ENCODING and words:
        content = source.path.read_bytes()
        for word in map(str.encode, words):
            if word not in content or word.decode(source.encoding, "ignore").encode() in content:
                raise InputError(
                    f"the file is not valid UTF-8, and read as {source.encoding} it may not spell "
                    f"{quoted(word.decode())} as it should. Save it as UTF-8."
                )
    return tree


def _position(node: Node, values: Values) -> int:
    return values.table.position(".".join(node["column_names"]))


def _bind_columns(tree: Node, values: Values, defined: dict[str, str]) -> str:
    """Give the rule's columns names of ours, add those to `defined`, and list all that as SQL."""
    uses = []
    for node, around in syntax.columns_in_context(tree):
        column = _position(node, values)
        uses.append((node, around[0] if around else {}, column, _use(around, values, column)))
    for node, parent, column, use in uses:
        if (name := f"{use}{column}") not in defined:
            values.table.refuse_unsaved(column)
            defined[name] = _definition(values, column, use)
        is_order = syntax.is_comparison(parent) and parent["type"] not in EQUALITY
        if is_order and defined[name] == _text(column):
            _refuse_alphabetical_order(values, column)
        node["column_names"] = [name]
    return ", ".join(f"{sql} AS {name}" for name, sql in defined.items()) or "1"


def _use(around: list[Node], values: Values, column: int) -> str:
    """What the expressions around a column, innermost first, do with it."""
    parent = around[0] if around else {}
    if _wants_text(parent, values, column):
        return "text"
    if parent.get("type") in ("OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL"):
        return "presence"
    if parent.get("type") in EQUALITY and _is_code_against_numbers(parent, values, column):
        return "code"
    user = next((node for node in around if function(node) not in _KEEPS_A_TIME), {})
    if _wants_instants(user) and values.kind(column) == "date":
        return "instant"
    return "exact" if _ARITHMETIC & set(map(function, around)) else "typed"


def _wants_text(parent: Node, values: Values, column: int) -> bool:
    """A code such as 05912 looks like a number, but `mcc LIKE '05%'` wants it as it was written."""
    is_cast = syntax.cast_type(parent) in ("VARCHAR", "TEXT", "STRING")
    if is_cast or function(parent) in syntax.ON_TEXT | _LIKE:
        return True
    if parent.get("type") not in EQUALITY or not values.table.is_text(column):
        return False
    words = strings(parent, depth=2)
    if all(map(_PLAIN_NUMBER.fullmatch, words)):
        return False
    if any(word.lower() in spellings.MISSING for word in words):
        return True
    kind = values.kind(column)
    return kind == "number" or (kind == "date" and not re.search(r"\d", "".join(words)))


def _is_code_against_numbers(parent: Node, values: Values, column: int) -> bool:
    """As in `age_band = 3`, where some bands are letters."""
    if strings(parent) or len(columns(parent)) > 1 or not values.table.is_text(column):
        return False
    is_digits = f"regexp_full_match(trim(c{column}), '\\d+(\\.0)?')"
    return values.kind(column) == "text" and values.table.first("1", is_digits) is not None


def _wants_instants(user: Node) -> bool:
    """A time is as written, except against another column's time or a time with an offset."""
    if not (syntax.is_comparison(user) or function(user) == "date_diff"):
        return function(user) == "epoch"
    names = {tuple(node["column_names"]) for node in columns(user)}
    return len(names) > 1 or any(re.search(spellings.ZONE, text) for text in strings(user))


def _definition(values: Values, column: int, use: str) -> str:
    """SQL for a column as a rule expects it, and NULL where it is empty."""
    table, cell = values.table, f"c{column}"
    value, present = spellings.trimmed(cell), spellings.is_present(cell)
    if use == "text":
        return _text(column)
    if use == "code":  # a letter is NaN, which equals no number
        return f"coalesce(TRY_CAST({cell} AS DOUBLE), if({present}, 'NaN'::REAL, NULL))"
    if use == "instant":
        return values.date_sql(column, instant=True)
    if not table.is_text(column):
        declared = table.source.types[column]
        if declared in ("DOUBLE", "FLOAT"):
            return _fraction(values, column, use)
        # Arithmetic on narrow integers would overflow.
        return f"{cell}::HUGEINT" if use == "exact" and re.search("INT(EGER)?$", declared) else cell
    if table.first(cell, present) is None:
        return _text(column)
    for pattern, typed in _PATTERNS:
        stray = f"CASE WHEN regexp_full_match({value}, '{pattern}') THEN false ELSE {present} END"
        if table.first(cell, stray) is None:
            return f"TRY_CAST({value} AS {typed})"
    if (kind := values.kind(column)) == "text":
        return _text(column)
    if use == "presence":
        return f"nullif({present}, false)"
    return values.date_sql(column) if kind == "date" else _fraction(values, column, use)


def _text(column: int) -> str:
    """Databases export an empty cell as NULL or as a backslash and an N."""
    return rf"nullif(nullif({spellings.text(f'CAST(c{column} AS VARCHAR)')}, 'NULL'), '\N')"


def _fraction(values: Values, column: int, use: str) -> str:
    # DuckDB ranks NaN above every number, so a rule would flag it.
    number = f"nullif({values.number_sql(column)}, 'NaN')"
    # In binary, 2.99 % 1 is not 0.99. Money has few decimals, so its arithmetic can be exact.
    for places in (2, 6) if use == "exact" else ():
        exact = f"TRY_CAST({number} AS DECIMAL(15, {places}))"
        if values.table.first("1", f"{exact}::DOUBLE IS DISTINCT FROM {number}") is None:
            return f"{exact}::DECIMAL(38, {places})"
    return number


def _refuse_alphabetical_order(values: Values, column: int) -> None:
    if sample := values.table.first(f"c{column}", f"regexp_matches(c{column}, '[0-9]')"):
        raise InputError(
            f"{values.table.describe(column)} is text, such as {quoted(sample)}, so it would be "
            "compared letter by letter. If you mean that, wrap it in trim()."
        )


def _bind_literals(tree: Node, values: Values, rows: str) -> None:
    """Read quoted values as the columns in `rows` are read, so that none fails to match."""
    database = values.table.database
    # Inner ones first: an expression has no type until its own literals are valid.
    for parent in reversed(list(syntax.nodes(tree))):
        quoted_nodes = [child for child in syntax.children(parent) if string(child) is not None]
        others = [child for child in syntax.children(parent) if string(child) is None]
        if not quoted_nodes or not others:
            continue
        kind, subject = syntax.cast_type(parent), ""
        if not kind:
            subject = to_sql(others[0], database)
            kind = str(database.sql(f"SELECT {subject} FROM {rows}").types[0])
        for node in quoted_nodes:
            text = node["literal"]["text"]
            if kind.startswith(("DATE", "TIMESTAMP")):
                node["literal"]["text"] = _as_iso(text, values)
            elif syntax.is_comparison(parent) and is_numeric(kind) and _NUMBER.fullmatch(text):
                # As text, it would be rounded to the column's type.
                number = "NUMERIC" if "." in text else "INTEGER"
                node["literal"] = {"kind": number, "text": text.strip()}
        if kind == "VARCHAR" and parent["type"] in EQUALITY:
            _refuse_near_miss(strings(parent, depth=2), strings(tree), subject, values, rows)


def _as_iso(text: str, values: Values) -> str:
    """DuckDB would read 10/03/26 as the year 10."""
    table, cell = values.table, literal(text)
    if not re.search(r"\d", text):
        return text
    readings = set()
    for order in [values.date_order] if values.date_order else spellings.DATE_ORDERS:
        clock = in_their_century(table, cell, spellings.date(cell, order), "(SELECT 1)")
        query = f"SELECT CAST({spellings.instant(cell, clock)} AS VARCHAR)"
        readings |= {table.database.execute(query).fetchall()[0][0]} - {None}
    if len(readings) > 1:
        raise InputError(
            f"the date {quoted(text)} is ambiguous. Write it as year-month-day, as in "
            "'2026-03-10', or say which is meant: --dates dmy, mdy or ymd"
        )
    return str(readings.pop()) if readings else text


def _refuse_near_miss(
    words: list[str], all_words: list[str], subject: str, values: Values, rows: str
) -> None:
    """Text that no row holds is fine, unless a row holds what was surely meant."""
    table = values.table
    if len(words) == 1 and table.first("1", f"{subject} = {literal(words[0])}", rows):
        return
    found, typed = (
        f"regexp_replace(strip_accents(lower({text})), '[\"'' _]|\\b-\\b', '', 'g')"
        for text in ("found", "typed")
    )
    # A slip of one letter counts only where nothing matches: a list may well name an absent value.
    slip = (
        "NOT EXISTS (FROM present JOIN words ON found = typed) "
        rf"AND regexp_full_match(typed, '\D{{5,}}') AND damerau_levenshtein({found}, {typed}) = 1"
    )
    near = table.database.execute(
        f"WITH present AS (SELECT DISTINCT {subject} AS found FROM {rows}), "
        f"words AS (SELECT unnest([{literals(words)}]) AS typed), "
        "absent AS (FROM words ANTI JOIN present ON found = typed), "
        f"unnamed AS (FROM present WHERE found NOT IN ({literals(all_words)})) "
        f"SELECT typed, found, 0 FROM absent JOIN unnamed ON {found} = {typed} "
        f"UNION ALL SELECT typed, found, 1 FROM absent, unnamed WHERE {slip} ORDER BY 3, 1, 2"
    ).fetchone()
    if near:
        advice = f"Did you mean {quoted(near[1])}? If not, compare it with LIKE."
        raise InputError(f"no row holds {quoted(near[0])}. {advice}")

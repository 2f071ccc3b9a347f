"""SQL that reads numbers and dates as people spell them. Each gives NULL where it cannot."""

import re

MISSING = "('', 'na', 'n/a', '#n/a', 'nan', 'null', 'none', '?', '-', '\\n')"
_SPACES = "\u00a0\u202f\u2009"
_CURRENCY = r"[€$£¥₹]|\b(?:EUR|USD|GBP|CHF)\b"

_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
_NAMED_MONTHS = ("%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d%b%Y")
_NUMBERED = {"dmy": ("%d %m %y", "%d %m %Y"), "mdy": ("%m %d %y", "%m %d %Y")}


def trimmed(cell: str) -> str:
    return f"nullif(trim({cell}, ' \t{_SPACES}'), '')"


def text(cell: str) -> str:
    """Trimmed, with each accent stored one way: the two ways look alike but compare unequal."""
    return f"nfc_normalize({trimmed(cell)})"


def is_present(cell: str) -> str:
    return f"coalesce(lower({trimmed(cell)}) NOT IN {MISSING}, false)"


def number(cell: str, decimal: str) -> str:
    """A number whose decimal mark is `decimal`, with or without groups, currency or percent."""
    other = "," if decimal == "." else "."
    mark, group = re.escape(decimal), f"[{other} ''’]"
    value = f"translate({cell}, '−–{_SPACES}', '--   ')"
    for pattern, replacement in (
        (rf"^\s*(?:(?:{_CURRENCY})\s*-|-\s*(?:{_CURRENCY}))\s*$", "0"),  # accounting's zero
        (rf"\s*(?:{_CURRENCY})\s*|^\s+|\s+$|^\s*''", ""),
        (r"^\((.*)\)$|^(.*\d)-$", r"-\1\2"),
        (r"\s*%$", "e-2"),
    ):
        value = f"regexp_replace({value}, '{pattern}', '{replacement}', 'g')"
    whole = rf"\d*|[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}"
    valid = rf"[-+]?(?:{whole})(?:{mark}\d*)?(?:[eE][-+]?\d+)?"
    bare = f"replace(regexp_replace({value}, '{group}', '', 'g'), ',', '.')"
    spelled = f"CASE WHEN regexp_full_match({value}, '{valid}') THEN TRY_CAST({bare} AS DOUBLE) END"
    # Most cells need no pattern. Swapping the marks makes a point fail in a comma column.
    simple = cell if decimal == "." else f"replace(replace({cell}, '.', '!'), ',', '.')"
    return f"coalesce(TRY_CAST({simple} AS DOUBLE), {spelled})"


def date(cell: str, order: str) -> str:
    """A date with or without a time. `order` is "dmy" or "mdy", for those like 01/02/2024."""
    value = trimmed(cell)
    year_first = f"regexp_replace({value}, '^(\\d+)[./](\\d+)[./]', '\\1-\\2-')"
    iso = f"TRY_CAST(TRY_CAST({year_first} AS TIMESTAMPTZ) AS TIMESTAMP)"
    parts = r"^(\w+)[-./ ]+(\w+)[-./, ]+(\d+),?"
    spaced = f"regexp_replace({value}, '{parts}', '\\1 \\2 \\3')"

    def parsed(days: tuple[str, ...]) -> str:
        return f"try_strptime({spaced}, {[day + clock for day in days for clock in _CLOCKS]})"

    return (
        f"CASE WHEN regexp_matches({value}, '^\\d{{4}}[-./]') "
        f"THEN coalesce({iso}, {parsed(('%Y %m %d',))}) "
        f"ELSE {parsed((*_NUMBERED[order], *_NAMED_MONTHS))} END"
    )

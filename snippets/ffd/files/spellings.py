"""SQL that reads numbers and dates as people spell them. Each gives NULL where it cannot."""

import re
from collections.abc import Iterator, Sequence

MISSING = (
    *("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "unknown", "missing"),
    *("?", "-", ".", "\\n"),
)
_SPACES = "\u00a0\u202f\u2009"

CURRENCY = r"[A-Z]{0,3}\p{Sc}|[A-Z]{3}|(?:[Kk]r|Rs|Fr)\.?|zł|Kč|Ft|lei|Rp|RM|TL|円|元"
CURRENCY_CODES = (
    "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTC BTN "
    "BWP BYN BZD CAD CDF CHF CLP CNH CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB ETH EUR "
    "FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD "
    "JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP "
    "MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RMB "
    "RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND "
    "TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG"
)
"""Listed, because three other capitals and a number make an id, such as TXN001."""

PLAIN_LETTERS = ("−–" + _SPACES, "--   ")
"""Letters that a number may hold, and the plain one that each stands for."""

TIDYING = (
    (r"^\s+|\s+$|^\s*'", ""),
    (rf"^(?:(?:{CURRENCY})\s*-|-\s*(?:{CURRENCY}))$", "0"),  # accounting's zero
    (rf"^([-+(]?)\s*(?:(?:{CURRENCY})\s*)+|\s*(?:{CURRENCY})\s*([-)]?)$", r"\1\2"),
    (r"^\((.*)\)$|^(.*\d)-$", r"-\1\2"),
    (r"\s*%$", "e-2"),
)
"""The replacements, in order, that leave only a number's sign, digits, marks and exponent."""

_GROUP_MARKS = frozendict({".": "[, '’]", ",": "[. '’]"})
_TIDY = r"[-+]?(?:\d*|[1-9]\d{0,2}(?:%s\d{2,3})*%s\d{3})(?:%s\d*)?(?:[eE][-+]?\d+)?"
TIDY_NUMBER = {mark: _TIDY % (gap, gap, re.escape(mark)) for mark, gap in _GROUP_MARKS.items()}
"""What a tidied number must match, for each decimal mark."""

DATE_ORDERS = ("dmy", "mdy", "ymd")
ZONE = (
    r"(\d[:.]\d\d(?:\.\d+)?(?: ?[AP]M)?) ?"
    r"(?:(?:UTC|GMT)?([-+]\d\d(?::?\d\d)?)|(Z|[A-Z]{3,4}|[A-Za-z]+/[\w/]+))$"
)
"""The end of a time of day, and then its offset or the name of its time zone."""

_TIMES = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%n", "%I:%M %p", "%I:%M:%S %p", "%I:%M:%S.%n %p")
_ISO_DATE = r"\d{4}-\d\d-\d\d([ T][\d:.]+)?"
_USUAL_DATE = r"\d\d?([-./])\d\d?[-./]\d{4}( \d\d?:\d\d(:\d\d)?( [AP]M)?)?"
_MONTH, _MONTHS = r"(19|20)\d\d[-/]\d\d", ["%Y-%m", "%Y/%m"]
_NAMED_MONTHS = ("%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %y", "%b %d %Y", "%B %d %Y")
_NUMBERED = frozendict(
    dmy=("%d %m %y", "%d %m %Y"), mdy=("%m %d %y", "%m %d %Y"), ymd=("%y %m %d", "%y %b %d")
)


def literal(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def trimmed(cell: str) -> str:
    return f"nullif(trim({cell}, ' \t{_SPACES}'), '')"


def text(cell: str) -> str:
    """Trimmed, out of any single quotes, and with each accent stored one way."""
    # The two ways to store an accent look alike but compare unequal.
    value = trimmed(cell)
    bare = f"nullif(regexp_replace({value}, '^''([^'']*)''$', '\\1'), '')"
    return f"nfc_normalize(if(contains({cell}, chr(39)), {bare}, {value}))"


def is_present(cell: str) -> str:
    listed = ", ".join(f"'{word}'" for word in MISSING)
    return f"coalesce(lower({trimmed(cell)}) NOT IN ({listed}), false)"


def number(cell: str, decimal: str) -> str:
    """A number whose decimal mark is `decimal`, with or without groups, currency or percent."""
    value = _replaced(f"translate({cell}, '{PLAIN_LETTERS[0]}', '{PLAIN_LETTERS[1]}')", *TIDYING)
    bare = f"replace({_replaced(value, (_GROUP_MARKS[decimal], ''))}, ',', '.')"
    code = f"contains('{CURRENCY_CODES}', regexp_extract({cell}, '[A-Z]{{3}}'))"
    is_valid = f"regexp_full_match({value}, {literal(TIDY_NUMBER[decimal])}) AND {code}"
    spelled = f"CASE WHEN {is_valid} THEN TRY_CAST({bare} AS DOUBLE) END"
    return _or_else(plain_number(cell, decimal), spelled)  # most cells need no pattern


def plain_number(cell: str, decimal: str | None) -> str:
    """A number that holds no mark but `decimal`."""
    if decimal != ".":
        cell = f"replace({cell}, '.', '!')"
    if decimal == ",":
        cell = f"replace({cell}, ',', '.')"
    return f"TRY_CAST({cell} AS DOUBLE)"


def proven_mark(cell: str) -> str:
    """A plain number's point or comma, unless that could also part the thousands."""
    mark = rf"regexp_extract({cell}, '^-?\d+([.,])\d+$', 1)"
    return rf"if(regexp_matches({cell}, '^-?[1-9]\d?\d?[.,]\d{{3}}$'), NULL, nullif({mark}, ''))"


def dates_like(first: str, cell: str, orders: Sequence[str]) -> Iterator[tuple[str | None, str]]:
    """Quick readings of dates that are spelled as `first` is, each with any order that it needs."""
    if re.fullmatch(_ISO_DATE, first):
        yield None, f"if(regexp_full_match({cell}, '{_ISO_DATE}'), TRY({cell}::TIMESTAMP), NULL)"
    if not (usual := re.fullmatch(_USUAL_DATE, first)):
        return
    # Each format that fails takes time, so the likeliest is tried first.
    times = sorted(("", *_TIMES), key=lambda time: time.count(":") != first.count(":"))
    for order in orders:
        day = _NUMBERED[order][1].replace(" ", usual[1])
        parsed = f"try_strptime({cell}, {[f'{day} {time}'.strip() for time in times]})::TIMESTAMP"
        yield order, f"if(regexp_full_match({cell}, '{_USUAL_DATE}'), {parsed}, NULL)"


def date(cell: str, order: str) -> str:
    """A date, with any time of day as written. `order` is for those like 01/02/03."""
    value = f"regexp_replace({trimmed(cell)}, '{ZONE}', '\\1')"
    spaced = _replaced(
        value,
        (r"^(\d\d?)([A-Za-z]{3})(\d+)", r"\1 \2 \3"),  # SAS
        (r"^(\w+)[-./ ]+(\w+)[-./, ]+(\d+)[,:T]?\s*", r"\1 \2 \3 "),
        (r" (\d\d?)\.(\d\d)\.(\d\d)", r" \1:\2:\3"),  # Oracle
        (r"(\d)([AaPp][Mm])$", r"\1 \2"),
    )

    def parsed(*days: str) -> str:
        formats = [f"{day} {time}".strip() for day in days for time in ("", *_TIMES)]
        return f"try_strptime(rtrim({spaced}), {formats})::TIMESTAMP"

    year_first = _or_else(f"TRY_CAST({value} AS TIMESTAMP)", parsed("%Y %m %d", "%Y %b %d"))
    return (
        f"CASE WHEN regexp_full_match({cell}, '{_MONTH}') THEN try_strptime({cell}, {_MONTHS}) "
        f"WHEN regexp_matches({cell}, '^\\s*\\d{{4}}[-./]') THEN {year_first} "
        f"ELSE {parsed(*_NUMBERED[order], *_NAMED_MONTHS)} END"
    )


def has_short_year(cell: str) -> str:
    three_parts = r"(\d\d?|[A-Za-z]+)[-./ ]+\w+[-./, ]+\d\d?|\d\d?[A-Za-z]{3}\d\d"
    return rf"regexp_matches({cell}, '^\s*({three_parts})(\D|$)')"


def instant(cell: str, clock: str) -> str:
    """The time `clock` in UTC, by the offset or time zone that the cell ends in, if any."""
    offset, name = (f"regexp_extract({trimmed(cell)}, '{ZONE}', {group})" for group in (2, 3))
    zone = f"{offset} || CASE {name} WHEN '' THEN '' WHEN 'Z' THEN 'Z' ELSE ' ' || {name} END"
    return f"TRY_CAST(CAST({clock} AS VARCHAR) || {zone} AS TIMESTAMPTZ)::TIMESTAMP"


def _or_else(quick: str, slow: str) -> str:
    """As `coalesce`, in which DuckDB would work out the slow part for every row."""
    return f"CASE WHEN {quick} IS NULL THEN {slow} ELSE {quick} END"


def _replaced(value: str, *replacements: tuple[str, str]) -> str:
    for pattern, replacement in replacements:
        value = f"regexp_replace({value}, {literal(pattern)}, '{replacement}', 'g')"
    return value

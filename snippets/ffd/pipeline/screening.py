"""Find the columns, rows and splits that would make a test too easy, and say what settles it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from ffd.files.features import MAX_CATEGORIES, NAMED_AS_A_CATEGORY
from ffd.inputs.arrays import Flags, Floats, Ints, as_dates
from ffd.inputs.errors import InputError, quoted
from ffd.inputs.frames import as_numbers, pick, typed
from ffd.inputs.rows import RESAMPLED_SHARE
from ffd.pipeline.preprocessing import Prepared
from ffd.pipeline.splitting import fingerprints, repeats_are_normal
from ffd.ranking.ranking import Ranking

GIVEAWAY_F1 = 0.98
"""One column that finds fraud this well on its own was written after the fact."""

# Each pattern matches a whole name, as lower-case words. CUSTOMER_ID_NB_TX is a count.
_ID = re.compile(r"(.* )?(id|uuid|guid)|index|idx|index level|unnamed|row( num(ber)?)?")
_SERIAL = re.compile(r".*((?<!pa)id|num|number|\bno|\bnr|key|ref|index|idx)")
_PARTY = (
    r"(cc|pan|card|(card)?holder|account|acct?|iban|customer|cust|client|user|member"
    r"|policy|payer|payee|sender|receiver|merchant|terminal|device|email|phone|ip)"
)
_OWNER = re.compile(
    rf"((src|source|dst|dest|destination|from|to|credit|debit|bank|{_PARTY}) ?)?{_PARTY}"
    rf"|.*{_PARTY} ?(id|num|number|no|nr|key|ref|hash|token|name|address)"
)
_EVENT = r"((tx|txn|trans|transaction|event|order|payment|purchase|auth|created?|unix) ?)?"
_TIME = re.compile(
    rf"{_EVENT}(time|date|datetime|timestamp|dt|ts|epoch|step|period|created)"
    r"( (s|ms|secs?|seconds|minutes|hours|days|utc|stamp|step|index))?"
    r"|(?!.*\b(since|to|from|until)\b).* (date|datetime|timestamp|at)"
)
_CYCLE = re.compile(rf"{_EVENT}(?P<unit>hour|day|week|month)( (num|number|no|index))?")
_CYCLE_LENGTHS = frozendict({"hour": 24, "day": 31, "week": 53, "month": 12})
_BIRTH = re.compile(r".*(birth|\bborn\b|\bdob\b).*")
_CODE = r"(?=(?:.*\d){3}|.*@)(?:[\w.@*#+/=-]+|[A-Za-z]{0,2}[\d* ]+)"


def identifiers(table: pd.DataFrame) -> list[Any]:
    return [name for name, values in table.items() if is_identifier(str(name), values)]


def refuse_giveaways(data: Prepared, ids: pd.DataFrame, keep: Sequence[str]) -> None:
    """Raise if, on the training rows, a single column all but equals the label.

    A feature is judged as the models will see it. Of the `ids`, only being filled in counts.
    """
    fraud, columns, parts = data.y_train == 1, np.array(data.columns), data.parts
    # One card's rows are one piece of evidence, and so are a row and its copies.
    owners = fingerprints(parts.train[[parts.card]] if parts.card else parts.train).to_numpy()
    if parts.repeats_are_normal and not parts.card:
        owners = np.arange(len(fraud))
    judged = [name for name in dict.fromkeys(data.columns) if name not in keep]
    scores = {name: _scores(data.X_train[:, columns == name], fraud, owners) for name in judged}
    found = [name for name in scores if any(_finds(fraud, each) for each in scores[name])]
    found += [n for n in ids.columns if _finds(fraud, 1.0 * _is_filled(ids[n][parts.train.index]))]
    if found:
        raise InputError(
            f"{_named(found)} gives the label away: alone, it finds the frauds with an F1 of "
            f"{GIVEAWAY_F1} or more. Leave it out, unless it is known before the decision: then "
            "use --keep, or keep= in Python."
        ).settled_by(drop=found)


def refuse_random_split(table: pd.DataFrame, fraud: Flags, features: Sequence[str]) -> None:
    """Raise if a column shows that rows are related, by their time or by their owner."""
    # A row that was exported twice does not make its identifier repeat.
    single = ~fingerprints(table).duplicated().to_numpy()
    times = [name for name in table.columns if _is_fair_time(table[name], fraud)]
    ids = [n for n in identifiers(table) if _repeats(table[n][single], fraud[single])]
    traits = [name for name in features if _is_trait(name, table[name], fraud)]
    owners: list[str] = [*ids, *traits]
    if not times and not owners:
        return
    signs = [f"{_named(times)} looks like a time"] * bool(times)
    signs += [f"{_named(owners)} looks like a card or customer that repeats"] * bool(owners)
    times.sort(key=lambda name: _oddness_as_a_time(pick(table, name).dropna()))
    owners.sort(key=lambda name: -_shared_fraud(pick(table, name), fraud))
    if times:  # then the card only widens the intervals
        owners = [name for name in ids if not re.search("(?i)merchant|terminal|shop", name)]
    complete = ([n for n in names if table[n].notna().all()] for names in (times, owners))
    fix = {role: names[0] for role, names in zip(("time", "card"), complete, strict=True) if names}
    raise InputError(
        f"{', and '.join(signs)}. A random split would test on relatives of the training frauds, "
        f"and score too well. {'' if fix else 'To split by it, fill its empty cells. '}"
        "If it is an ordinary feature, use --keep. To split at random anyway, use --split random."
    ).settled_by(**fix)


def refuse_traits(table: pd.DataFrame, fraud: Flags, cards: pd.Series[Any]) -> None:
    """Raise if, with whole cards held out, a feature still ties rows on both sides together."""
    traits = [name for name in table.columns if _is_trait(name, table[name], fraud)]
    if found := [name for name in traits if cards.groupby(table[name]).nunique().mean() > 1.5]:
        raise InputError(
            f"{_named(found)} tells customers apart, and {quoted(cards.name)} does not keep their "
            "rows together, so a model would remember the victims. If it is an ordinary feature, "
            "use --keep."
        ).settled_by(drop=found)


def _named(columns: Sequence[str]) -> str:
    return f"{'each of' if columns[1:] else 'column'} {', '.join(map(quoted, columns))}"


def _is_fair_time(values: pd.Series[Any], fraud: Flags) -> bool:
    """The date of a dispute is no time to split by: few rows have one, or it gives fraud away."""
    if not is_time(str(values.name), values) or _is_filled(values).mean() < 0.3:
        return False
    ranks = values.rank(na_option="top").to_numpy()
    return not (_finds(fraud, ranks) or _finds(fraud, -ranks))


def _scores(features: Floats, fraud: Flags, owners: Ints) -> Iterator[Floats]:
    """What a model could make of one column: a cut, a band, or a table of its values."""
    for values in features.T:
        middle = np.quantile(values[fraud], [0.01, 0.99]).mean()
        yield from (values, -values, -np.abs(values - middle))
        yield np.abs(values - np.median(values[~fraud][:5000]))
        yield _looked_up(values, fraud, owners)
    if features.shape[1] > 1:
        yield _looked_up(fingerprints(pd.DataFrame(features)).to_numpy(), fraud, owners)


def _looked_up(values: Floats | Ints, fraud: Flags, owners: Ints) -> Floats:
    """Each value's fraud rate. Looking up values that seldom repeat would only memorise rows."""
    if len(pd.unique(values[:5000])) > min(1000, len(values) / 5):
        return np.zeros(len(values))
    codes, distinct = pd.factorize(values)
    witnesses = pd.DataFrame({"code": codes[fraud], "owner": owners[fraud]}).drop_duplicates()
    confirmed = np.bincount(witnesses["code"], minlength=len(distinct)) > 1
    return np.where(confirmed, np.bincount(codes, fraud) / np.bincount(codes), 0)[codes]


def _finds(fraud: Flags, scores: Floats) -> bool:
    # Such an F1 needs a recall above 0.9, and few false alerts there. This spares most sorts.
    if np.count_nonzero(scores >= np.quantile(scores[fraud], 0.1)) > 1.1 * fraud.sum():
        return False
    ranking = Ranking(fraud, scores)
    return bool(ranking.curve(np.unique(scores[fraud])).f1.max() >= GIVEAWAY_F1)


def refuse_resampled(inputs: pd.DataFrame, fraud: Flags, weights: Any, *, true_rate: bool) -> None:
    """Raise if the test rows would not stand for real traffic. `true_rate` trusts the frauds."""
    rows, rate = fingerprints(inputs), np.average(fraud, weights=weights)
    copies = rows.duplicated().to_numpy() & (not repeats_are_normal(inputs, rows, fraud))
    if copies[~fraud].mean() > 0.6:
        raise InputError(
            f"{copies.sum():,} of the {len(copies):,} rows are copies of other rows, perhaps from "
            "a join. Keep one of each, or add the column that tells the rows apart."
        ).settled_by(drop_copies=True)
    if true_rate:
        return
    if is_copied := copies[fraud].mean() > copies[~fraud].mean() + 0.3:
        sign = f"{copies[fraud].sum():,} of the {fraud.sum():,} frauds are copies of other rows"
    elif rate > RESAMPLED_SHARE:
        sign = f"{rate:.0%} of the rows are fraud"
    elif _are_interpolated(inputs[fraud]):
        sign = "many frauds lie on straight lines between other frauds, as SMOTE's do"
    else:
        return
    raise InputError(
        f"{sign}, so the table was probably resampled, and every result would be too good. Use "
        "the rows from before resampling. If these frauds and their rate are real, say so with "
        "--true-rate, or true_rate=True in Python."
    ).settled_by(**{"drop_copies" if is_copied else "true_rate": True})


def _are_interpolated(frauds: pd.DataFrame, neighbours: int = 10) -> bool:
    """Whether many rows are in line with two of their neighbours, in every column of fractions."""
    X = frauds.select_dtypes("number").tail(20_000).to_numpy(float)
    X = X[:, np.isfinite(X).all(axis=0)]
    # Whole numbers line up by chance, as when several counts rise together.
    X = np.unique(X[:, (X % 1).any(axis=0) & (np.ptp(X, axis=0) > 0)], axis=0)
    if len(X) < 5 * neighbours:
        return False
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    if np.linalg.matrix_rank(X, rtol=0.01) < 3:
        return False
    sample = X[:: len(X) // 200 + 1]
    near = NearestNeighbors(algorithm="brute").fit(X).kneighbors(sample, neighbours + 1)[1]
    steps = X[near] - sample[:, None]
    steps[~steps.all(axis=2)] = 0
    steps /= np.linalg.norm(steps, axis=2, keepdims=True).clip(1e-300)
    angles = np.arccos(np.triu(np.abs(steps @ steps.transpose(0, 2, 1)), 1).clip(max=1))
    # By chance, a near miss is at least as likely as a hit.
    hits, misses = ((angles // 0.015 == band).any(axis=(1, 2)).mean() for band in (0, 1))
    return bool(hits > misses + 0.3)


def is_time(name: str, values: pd.Series[Any]) -> bool:
    """Whether a column says when a row happened. A duration or an hour of the day does not."""
    words, present = _words(name), typed(values).dropna()
    if _BIRTH.fullmatch(words) or present.nunique() < 2:
        return False
    if pd.api.types.is_datetime64_any_dtype(present):
        return True
    if not pd.api.types.is_numeric_dtype(present) or pd.api.types.is_bool_dtype(present):
        return False
    in_order = present.is_monotonic_increasing or present.is_monotonic_decreasing
    if cycle := _CYCLE.fullmatch(words):
        return bool(in_order or present.max() > _CYCLE_LENGTHS[cycle["unit"]])
    if _TIME.fullmatch(words):
        return bool(in_order or words != "time" or present.max() > _CYCLE_LENGTHS["hour"])
    if _ID.fullmatch(words) or _SERIAL.fullmatch(words) or _OWNER.fullmatch(words):
        return False
    # Without a name to go by, six digits are more often a sum or a code than a month.
    are_dates = present.min() > 1e7 and as_dates(as_numbers(present)) is not None
    return bool((in_order and "time" in words.split()) or are_dates)


def _oddness_as_a_time(values: pd.Series[Any]) -> tuple[bool, bool, Any]:
    """A payment's time is mostly a date, in order, and spans less than a sign-up's does."""
    return values.dtype.kind != "M", not values.is_monotonic_increasing, np.ptp(typed(values))


def is_identifier(name: str, values: pd.Series[Any]) -> bool:
    """Whether a column names a row, or its card or owner, instead of describing it."""
    words, present = _words(name), typed(values).dropna()
    numeric = pd.api.types.is_numeric_dtype(present)
    if present.dtype.kind in "Mm" or (numeric and (present.iloc[:100].astype(float) % 1).any()):
        return False
    distinct = pd.Series(present.unique())
    if (_ID.fullmatch(words) or name == "level_0") and len(distinct) > 2:  # has_id is a flag
        return True
    if len(distinct) <= MAX_CATEGORIES or is_time(name, present):
        return False
    if _OWNER.fullmatch(words) or (numeric and _is_counter(values)):
        return True
    if NAMED_AS_A_CATEGORY.fullmatch(name) and len(distinct) < 0.9 * len(present):
        return False
    if not numeric:
        sample = distinct.iloc[:1000].astype(str).astype(object)
        codes = sample.str.fullmatch(_CODE).mean() > 0.9
        return bool(codes or len(distinct) > max(100, 0.9 * len(present)))
    if len(distinct) == len(values):
        counts_rows = distinct.max() - distinct.min() < 2 * len(distinct)
        if counts_rows or _SERIAL.fullmatch(words):
            return True
    return _are_issued_numbers(distinct.astype(float), repeated=len(present) > 2 * len(distinct))


def _is_counter(values: pd.Series[Any]) -> bool:
    """Whether a column numbers the rows, even if it starts again where two files were joined."""
    return values.dtype.kind in "iuf" and (values.diff() == 1).mean() > 0.97


def is_row_number(name: str, values: pd.Series[Any]) -> bool:
    """Whether a counter may have been made on export. An order's own number was not."""
    is_dense = values.dtype.kind in "iuf" and values.is_unique and np.ptp(values) == len(values) - 1
    return (is_dense or _is_counter(values)) and not re.search("(?i)tx|trans|order|payment", name)


def _is_trait(name: str, values: pd.Series[Any], fraud: Flags) -> bool:
    """Whether numbers tell owners apart, as a home's latitude does, and frauds gather on some."""
    # Such numbers repeat, though they lie far apart, and the next one up has other frauds.
    if values.dtype.kind != "f" or NAMED_AS_A_CATEGORY.fullmatch(name):
        return False
    by_value = pd.Series(fraud).groupby(values.to_numpy()).agg(["sum", "mean"])
    if not 2 * MAX_CATEGORIES < len(by_value) < len(values) / 2:
        return False
    gaps = np.diff(by_value.index)
    nearby = by_value["sum"] @ by_value["mean"].shift(fill_value=0) / fraud.sum()
    is_sparse = np.median(gaps) > 10 * gaps.min()
    return bool(is_sparse and _shared_fraud(values, fraud) > 2 * max(nearby, fraud.mean()) + 0.05)


def _shared_fraud(values: pd.Series[Any], fraud: Flags) -> float:
    """The mean fraud rate among the other rows that have a fraud's value."""
    codes = pd.factorize(values, use_na_sentinel=False)[0]
    others = (np.bincount(codes, fraud) - 1) / np.maximum(np.bincount(codes) - 1, 1)
    return float(np.mean(others[codes][fraud] * _is_filled(values)[fraud]))


def _is_filled(values: pd.Series[Any]) -> Flags:
    """Which rows hold more than a gap, or a placeholder that most rows share."""
    codes = pd.Series(pd.factorize(values)[0])
    commonest = codes == codes.mode()[0]
    return np.asarray((codes >= 0) & ~(commonest & (commonest.mean() > 0.5)))


def _repeats(values: pd.Series[Any], fraud: Flags) -> bool:
    """Whether over a twentieth of the rows, or of the frauds, share an earlier one's value."""
    filled = _is_filled(values)
    of_rows, of_frauds = (values[rows].duplicated().sum() for rows in (filled, filled & fraud))
    return not _is_counter(values) and max(of_rows / len(fraud), of_frauds / fraud.sum()) > 1 / 20


def _words(name: str) -> str:
    return " ".join(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _are_issued_numbers(distinct: pd.Series[float], *, repeated: bool) -> bool:
    """Quantities come in all lengths, and large ones are often round. Issued numbers are not."""
    if (distinct % 10 == 0).mean() > 0.5:
        return False
    short, long = (len(f"{abs(number):.0f}") for number in distinct.quantile([0.05, 0.95]))
    return short >= 9 or (repeated and short == long >= 6)

"""Read the columns that a `Request` names, as a `Sample`."""

import re
import shlex
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ffd.evaluation.request import Request
from ffd.evaluation.result import Source
from ffd.evaluation.sample import Sample, amounts_to_judge
from ffd.inputs import arrays
from ffd.inputs.arrays import Coded, Flags, Floats, Packed
from ffd.inputs.errors import InputError, RowError, quoted
from ffd.inputs.labels import as_alerts, as_fraud, normalised
from ffd.inputs.rows import Rows
lazy from ffd.files.columns import Columns

MOST_NOTES = 5
_OWNER = "cc|pan|card(holder)?|acc(oun)?t|customer|cust|client|user"
_A_CARD = re.compile(rf"(?i)({_OWNER})[ _]?(id|no|num|number|hash|token)?")
_GAPS = ("", "na", "n/a", "null", "none", "unknown", "?", "-")


def read(columns: Columns, request: Request) -> Sample:
    for name in (*request.score, *request.prediction, *request.by):
        if columns.name(name) == columns.name(request.label):
            raise InputError(f"{columns.describe(name)} is the label, so it cannot also be judged.")
    segments = {columns.name(name): columns.segments(name) for name in request.by}
    declined = columns.meeting(request.declined, "--declined") if request.declined else None
    labels = columns.labels(request.label)
    fraud, labels, unlabelled = _frauds(columns, request, labels, declined)
    decisions, notes = _decisions(columns, request, labels)
    times = columns.times(request.time) if request.time else None
    is_dated = times is not None and times.dtype.kind == "M"
    if request.time and not is_dated:
        if request.every or request.alerts_per_day or request.waits_for_labels:
            raise InputError(f"{columns.describe(request.time)} must hold dates, to count days.")
        notes.append(f"There are no periods, since {quoted(request.time)} holds no dates.")
    rows = _rows(columns, request, fraud)
    if rows.mass is not None and (idle := np.count_nonzero(rows.mass == 0)):
        notes.append(f"Rows that stand for no transaction, and so add nothing: {idle:,}.")
    saved = {name: _saved_threshold(columns, name) for name in request.score}
    sample = Sample(
        rows,
        _scores(columns, request),
        decisions,
        times,
        columns.days(request.time) if request.time and is_dated else None,
        segments,
        declined,
        unlabelled,
        columns.dates(request.reported_at).astype("M8[D]") if request.reported_at else None,
        {name: cut for name, cut in saved.items() if cut is not None},
        likely_card=None if request.card else next(filter(_A_CARD.fullmatch, columns.names), None),
        source=Source(
            name=columns.title,
            sheet=columns.sheet,
            columns={role: [*map(columns.name, names)] for role, names in request.columns.items()},
            rules=dict(request.rules),
            rows_left_out=columns.rows_left_out,
        ),
        notes=[*columns.notes, *notes],
    )
    # A row that stands for no transaction must not make a day or a segment of its own.
    if rows.mass is not None and rows.mass.any():
        sample = sample[rows.mass > 0]
    if sample.declined is not None and not sample.declined.any():
        sample = replace(sample, declined=None).noting("No row that counts was declined.")
    return replace(sample, left_out=_unlabelled_left_out(columns, request, labels))


def _frauds(
    columns: Columns, request: Request, labels: Any, declined: Flags | None
) -> tuple[Flags, Any, Flags | None]:
    """Which rows are fraud, the labels that count, and the rows that lack one but may be young."""
    if isinstance(labels, Coded):
        empty = np.array([normalised(value) in _GAPS for value in labels.values])[labels.codes]
    else:
        empty = labels != labels
    unknown = empty if declined is None else empty | declined
    name = columns.describe(request.label)
    if not unknown.any() or unknown.all():
        return as_fraud(labels, request.positive, name), labels, None
    # Each such row takes a known row's label, so that a stray label is still found at its own row.
    like = np.where(unknown, unknown.argmin(), np.arange(len(unknown)))
    if isinstance(labels, Coded):
        used, codes = np.unique(labels.codes[like], return_inverse=True)
        known: Any = Coded([labels.values[code] for code in used], codes)
    else:
        known = labels[like]
    fraud = as_fraud(known, request.positive, name) & ~unknown
    unlabelled = empty if declined is None else empty & ~declined
    if unlabelled.any() and not request.waits_for_labels:
        if fraud[~unknown].all():  # an empty label may mean genuine, which the reader explains
            as_fraud(labels, request.positive, name)
        either = [*filter(None, [request.declined]), f"{columns.in_sql(request.label)} IS NULL"]
        advice = (
            f"If they were declined, add --declined {shlex.quote(' OR '.join(either))}. If they "
            "are too young, add --time with --reported-at or --delay-days. Leaving them out with "
            "--where is fair only if they are empty by chance."
        )
        raise RowError(f"{name} is empty", int(unlabelled.sum()), int(unlabelled.argmax()), advice)
    return fraud if declined is None else fraud | declined, known, unlabelled


def _rows(columns: Columns, request: Request, fraud: Flags) -> Rows:
    amounts = counts = weights = None
    if request.amount:
        has_bands = request.decline_at is not None or request.decline_cost is not None
        amounts = amounts_to_judge(columns.amounts(request.amount), fraud, all_rows=has_bands)
    if request.count:
        counts = arrays.whole(columns.numbers(request.count), columns.describe(request.count))
    if request.count and request.amount and counts is not None and (counts > 1).any():
        for name, rule in request.rules.items():
            if columns.name(request.amount) in columns.read_by(rule):
                raise InputError(
                    f"rule {quoted(name)} reads {columns.describe(request.amount)}, which with "
                    "--count is the total of a group. Apply the rule before grouping, and pass its "
                    "result as --prediction."
                )
    if request.weight:
        weights = arrays.weights(columns.numbers(request.weight), columns.describe(request.weight))
    cards = columns.groups(request.card) if request.card else None
    return Rows(fraud, amounts, cards, counts, weights)


def _scores(columns: Columns, request: Request) -> dict[str, Floats]:
    scores = {name: columns.numbers(name) for name in request.score}
    return scores | {name: -scores[name] for name in request.reverse}


def _decisions(columns: Columns, request: Request, labels: Any) -> tuple[Packed, list[str]]:
    alerts, notes = Packed(), []
    for name in request.prediction:
        described = columns.describe(name)
        alerts[name] = as_alerts(columns.labels(name), labels, request.positive, described)
    applied = columns.alerts_of(request.rules, request.label)
    for name, (hits, undecided) in zip(request.rules, applied, strict=True):
        alerts[name] = hits
        if undecided:
            notes.append(
                f"Rule {quoted(name)} met an empty or undefined value in {undecided:,} of the "
                "file's rows. As in SQL, those raise no alert."
            )
    if len(notes) > MOST_NOTES + 1:
        notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES} more rules met such values."]
    return alerts, notes


def _unlabelled_left_out(columns: Columns, request: Request, labels: Any) -> Sample | None:
    """The rows with no label, if `where` seems to be there to leave them out."""
    if not request.where or not columns.rows_left_out:
        return None
    label, conditions = columns.name(request.label), arrays.listed(request.where)
    is_named = any(label in columns.read_by(condition) for condition in conditions)
    # Rows that were left out may hold anything, and need not be readable.
    with suppress(InputError):
        empty = columns.instead(f"{columns.in_sql(label)} IS NULL", [])
        scores, (decisions, _) = _scores(empty, request), _decisions(empty, request, labels)
        size = len(next(iter((scores or decisions).values())))
        if is_named or 2 * size > columns.rows_left_out:
            return Sample(Rows(np.zeros(size, bool)), scores, decisions)
    return None


def _saved_threshold(columns: Columns, score: str) -> float | None:
    """NaN if the column holds several, which matters only if it comes to be used."""
    if not columns.has(name := f"{columns.name(score)}_threshold"):
        return None
    try:
        values = columns.numbers(name)
    except InputError:
        return np.nan
    return float(values[0]) if (values == values[0]).all() else np.nan

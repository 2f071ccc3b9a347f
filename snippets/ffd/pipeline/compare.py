"""`ffd.compare`: take in a table, train several models, and score the rows that they never saw."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import partial
from typing import Any

import pandas as pd
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from ffd.files.columns import Columns
from ffd.files.opening import located, open_table
from ffd.files.table import Table
from ffd.files.values import Values
from ffd.inputs import arrays
from ffd.inputs.arrays import finite, listed
from ffd.inputs.errors import InputError, quoted
from ffd.inputs.frames import pick, times
from ffd.inputs.labels import as_fraud
from ffd.models.training import OURS, unfitted
from ffd.pipeline import screening, splitting
from ffd.pipeline.comparison import Comparison
from ffd.pipeline.detector import Detector, Trained
from ffd.pipeline.preprocessing import Prepared, prepare
from ffd.ranking.policy import BEST_F2, Policy
from ffd.ranking.ranking import Ranking
from ffd.reports.words import as_typed

type Settings = dict[str, Any]
"""The keywords of `compare`."""

_GUESSES = ("positive", "decimal", "dates", "true_rate")
"""Only the user knows these. One is assumed so that the checks can go on, but never advised."""

_ROLES = ("amount", "weight", "card", "time", "label")


def compare(
    table: Any,
    label: str,
    *,
    time: str | None = None,
    card: str | None = None,
    split: str | None = None,
    delay_days: float = 0,
    seed: int = 0,
    amount: str | None = None,
    weight: str | None = None,
    drop: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    drop_copies: bool = False,
    true_rate: bool = False,
    positive: object = None,
    where: str | Sequence[str] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    policy: Policy = BEST_F2,
    alerts_per_day: int | None = None,
    models: str | Sequence[str] | Mapping[str, Any] = OURS,
    progress: Callable[[list[str]], None] = lambda done: None,
    method: str | None = None,
) -> Comparison:
    """Screen, split, prepare, train, calibrate and set thresholds, all without the test rows.

    If the table cannot give a fair test, one error lists the reasons and what settles them.

    Args:
        table: A path, or a pandas or polars frame.
        label, time, card, delay_days, weight: As in `ffd.split`.
        split, method: Two names for `ffd.split`'s `method`, such as `"random"`.
        amount: The column of amounts. It stays a feature unless it is also in `drop`.
        drop: Columns that no model may see.
        keep: Columns to learn from, though they look like an identifier or a giveaway.
        drop_copies: Keeps one of each set of equal rows.
        true_rate, where, sheet, decimal, dates: As in `ffd.evaluate`.
        policy: How each threshold is chosen on the validation rows.
        alerts_per_day: Adds a daily capacity to the policy.
        models: Names of ours, or a mapping from any name to a model as in `ffd.Detector`, such as
            `{**ffd.MODELS, "mine": estimator}`. Of a `Detector`, `model` and `prepare` are used.
        progress: Called with the names of the models finished so far, from the start of training.
    """
    if alerts_per_day is not None:
        terms = {} if policy is BEST_F2 else policy.terms
        policy = Policy._of({**terms, "alerts_per_day": alerts_per_day})
    if "review_cost" in policy.terms and amount is None:
        raise InputError("a review cost needs amounts: --amount COL, or amount= in Python.")
    detectors = _detectors(models)
    shared: Settings = {"policy": policy, "seed": seed, "delay_days": delay_days}
    shared |= {"decimal": decimal, "dates": dates, "keep": listed(keep)}
    columns = {"label": str(label), "time": time, "card": card, "amount": amount, "weight": weight}
    reading = {"sheet": sheet, "where": listed(where or ()), "drop": listed(drop)}
    screens = {"drop_copies": drop_copies, "true_rate": true_rate, "positive": positive}
    intake = _take_in(table, {**shared, **columns, **reading, **screens, "method": split or method})
    data, parts, named = intake.data, intake.data.parts, intake.named
    features = list(dict.fromkeys(data.columns))

    def of(part: pd.DataFrame, role: str) -> Any:
        """A part's values in a column, under the index that they had in a pandas frame."""
        is_labelled = isinstance(table, pd.DataFrame) and table.index.is_unique
        index = table.index[part.index.to_numpy()] if is_labelled else part.index
        return named[role] and intake.rows[named[role]].loc[part.index].set_axis(index)

    if parts.method != "random":
        shared |= {"time": parts.time, "card": parts.card}
    for each in detectors.values():
        each.set_params(**shared | {"keep": intake.keep}, features=features, amount=named["amount"])
    amounts, cards, weights = (of(parts.validation, role) for role in ("amount", "card", "weight"))
    trained = _train_all(detectors, data, amounts, progress)
    validation = partial(Ranking, data.y_validation, amounts=amounts, cards=cards, weights=weights)
    y_true = of(parts.test, "label")
    return Comparison(
        y_true=y_true,
        scores=pd.DataFrame({n: each.test_scores for n, each in trained.items()}, y_true.index),
        thresholds={name: each.threshold_ for name, each in detectors.items()},
        **{f"{role}s": of(parts.test, role) for role in ("amount", "time", "card", "weight")},
        notes=intake.columns.notes,
        validation={name: validation(each.validation_scores) for name, each in trained.items()},
        features=features,
        left_out=intake.left_out,
        source=intake.columns.title,
        sheet=intake.columns.sheet,
        policy=policy,
        detectors=detectors,
    )


def _detectors(models: Any) -> dict[str, Detector]:
    """Each model under its name. A mistake in one stops the run before the table is read."""
    if not isinstance(models, Mapping):
        is_many = isinstance(models, Iterable) and not isinstance(models, str)
        names = list(models) if is_many else [models]
        models = {name: name for name in names} if all(isinstance(n, str) for n in names) else {}
    if not models or not all(isinstance(name, str) and name.strip() for name in models):
        raise InputError(
            f"models must be a list of names from: {', '.join(OURS)}. Give a model of your own "
            "a name, as in models={'mine': estimator}."
        )
    # Reports and saved scores use these names already.
    for name in models.keys() & {"flag_nothing", "row", *(f"{each}_threshold" for each in models)}:
        raise InputError(f"a model cannot be named {quoted(name)}. Give it another name.")
    given = [each if isinstance(each, Detector) else Detector(each) for each in models.values()]
    for each in given:
        unfitted(each.model, seed=0)
    return {n: Detector(m.model, prepare=m.prepare) for n, m in zip(models, given, strict=True)}


def _train_all(
    detectors: Mapping[str, Detector], data: Prepared, amounts: Any, progress: Callable[..., None]
) -> dict[str, Trained]:
    """One thread a model. Each fit is single-threaded, so results do not depend on the cores."""
    pool = ThreadPoolExecutor(cpu_count())
    # scikit-learn edits the warning filters, which threads share. This puts them back.
    with threadpool_limits(1), warnings.catch_warnings():
        try:
            jobs = {pool.submit(each._learn, data, amounts): n for n, each in detectors.items()}
            done: list[str] = []
            progress(done)
            for job in as_completed(jobs):
                job.result()
                progress(done := [*done, jobs[job]])
        finally:
            pool.shutdown(cancel_futures=True)
    return {name: job.result() for job, name in jobs.items()}


def _take_in(source: Any, settings: Settings) -> _Intake:
    """After each stop, its advice is applied and the checks run again, so the advice is tested."""
    needed = [settings[role] for role in _ROLES if settings[role]]
    reasons, fixes, user_where = list[str](), dict[str, Any](), settings["where"]
    with open_table(source, needed, settings["sheet"]) as table:
        while True:
            try:
                intake = _Intake(table, source, settings)
            except InputError as error:
                reasons.append(located(error, table))
                if (changed := _merged(settings, error.fix)) == settings:
                    break
                settings, fixes = changed, _merged(fixes, error.fix)
            else:
                if reasons:
                    break
                return intake
        numbered = [f"({number}) {reason}" for number, reason in enumerate(reasons, 1)]
        said = " ".join(numbered if reasons[1:] else reasons)
        raise InputError(said + _command(fixes, user_where))


def _merged(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    lists = {
        name: list(dict.fromkeys([*settings.get(name, ()), *listed(changes[name])]))
        for name in changes.keys() & {"drop", "where"}
    }
    return settings | dict(changes) | lists


def _command(fixes: Settings, user_where: list[str]) -> str:
    if not (fixes := {name: value for name, value in fixes.items() if name not in _GUESSES}):
        return ""
    if "where" in fixes:
        fixes["where"] = " AND ".join([*map("({})".format, user_where), *fixes["where"]])
    keywords = ", ".join(f"{name}={value!r}" for name, value in fixes.items())
    flags = " ".join(as_typed(name, value) for name, value in fixes.items())
    return f" Run it again, in Python with {keywords}, or with: {flags}"


class _Intake:
    """The table's `rows`, as read, and its prepared `data`.

    `named` has the column in each role, and `left_out` each column that is no feature, with why.
    """

    def __init__(self, table: Table, source: Any, given: Settings) -> None:
        values = Values(table, given["decimal"], given["dates"]).afresh()
        wanted = [given[role] for role in ("label", "card") if given[role]]
        self.columns = columns = Columns(values, wanted, given["where"])
        self.named: Settings = {role: given[role] and columns.name(given[role]) for role in _ROLES}
        self.drop, self.keep = (list(map(columns.name, given[key])) for key in ("drop", "keep"))
        roles_only = {name: role for role, name in self.named.items() if name and role != "amount"}
        self.left_out = dict.fromkeys(self.drop, "dropped by name")
        self.left_out |= {name: f"the {role}" for name, role in roles_only.items()}
        for name in self.left_out.keys() & self.keep:
            raise InputError(f"column {quoted(name)} cannot be kept: it is {self.left_out[name]}.")
        self.rows = self._read(source, given)
        ids = screening.identifiers(self.rows[self._guessable()])
        self.left_out |= dict.fromkeys(ids, "looks like an identifier")
        self._screen_rows(ids, given)
        used = [name for name in self.rows if name not in self.left_out or name in roles_only]
        how: Settings = {role: name for name, role in roles_only.items()}
        how |= {key: given[key] for key in ("method", "seed", "delay_days")}
        parts = splitting.split(self.rows[used], **how)
        self.data = prepare(parts, columns.formats)
        screening.refuse_giveaways(self.data, self.rows[ids], self.keep)
        if "alerts_per_day" in given["policy"].terms:
            splitting.validation_days(parts)  # stops now, not after training, if there are no dates
        for name in self.rows.columns.difference([*self.data.columns, *self.left_out], sort=False):
            self.left_out[name] = "does not vary in the training rows"
        columns.notes += _notes(parts, given["seed"], given["delay_days"], ids)

    def _guessable(self) -> list[str]:
        settled = (*self.left_out, *self.keep, self.named["amount"])
        return [name for name in self.rows.columns if name not in settled]

    def _read(self, source: Any, given: Settings) -> pd.DataFrame:
        """The table, with labels of 0 and 1. A dropped column is not read, so it may be broken."""
        columns, (amount, weight, card, time, label) = self.columns, self.named.values()
        fraud = as_fraud(columns.labels(label), given["positive"], columns.describe(label))
        typed = source.select_dtypes("category") if isinstance(source, pd.DataFrame) else ()
        declared = [str(name) for name in typed if name not in self.named.values()]
        skip = [label, *(name for name in self.drop if name not in self.named.values())]
        rows = columns.frame(skip, category=declared, text=[card], instant=[time], number=[amount])
        # Read as numbers, long card numbers lose their last digits, and would merge.
        if card and rows[card].nunique() < len(pd.unique(cards := columns.groups(card))):
            rows[card] = cards
        if time and given["method"] != "random":
            rows[time] = times(rows, time)
        for name, check in ((amount, finite), (weight, arrays.weights)):
            if name:
                check(rows[name], columns.describe(name))
        return rows.assign(**{label: fraud.astype(int)})

    def _screen_rows(self, ids: list[str], given: Settings) -> None:
        _, weight, card, time, label = self.named.values()
        # Copies may have been numbered afresh, so a row's number does not tell it apart.
        numbering = [name for name in ids if screening.is_row_number(name, self.rows[name])]
        if given["drop_copies"]:
            copies = splitting.fingerprints(self.rows.drop(columns=numbering)).duplicated()
            self.columns.notes.append(f"Rows dropped as copies of another: {copies.sum():,}.")
            self.rows = self.rows[~copies]
        rows, fraud = self.rows, self.rows[label].to_numpy() == 1
        inputs = rows.drop(columns=[label, *numbering])
        if fraud.all() or not fraud.any() or inputs.columns.empty:
            return  # The split has a better message for each of these.
        screening.refuse_resampled(inputs, fraud, rows.get(weight), true_rate=given["true_rate"])
        if time and given["method"] != "random":
            last = rows[time][fraud].idxmax()
            if (later := (rows[time] > rows[time][last]).mean()) >= splitting.HELD_OUT:
                raise InputError(
                    f"the last fraud is at {rows[time][last]}, so the last {later:.0%} of the rows "
                    "hold none to test on. Their labels may not have arrived: leave them out."
                ).settled_by(where=self.columns.up_to(time, last))
        elif card and not given["method"]:
            # Cards on both sides of the split share the same days, and so the same attacks.
            dated = [name for name in self._guessable() if screening.is_time(name, rows[name])]
            self.left_out |= dict.fromkeys(dated, "looks like a time")
            screening.refuse_traits(rows[self._guessable()], fraud, pick(rows, card))
        elif not given["method"]:
            judged = rows[[*ids, *self._guessable()]]
            for name in self.drop:  # a dropped column still shows how the rows are related
                with suppress(InputError):
                    others = [other for other in self.columns.names if other != name]
                    judged[name] = self.columns.frame(skip=others)[name]
            screening.refuse_random_split(judged, fraud, self._guessable())


def _notes(parts: splitting.Split, seed: int, delay_days: float, ids: list[str]) -> list[str]:
    named = {"training": parts.train, "validation": parts.validation, "test": parts.test}
    counts = {name: (len(rows), rows[parts.label].sum()) for name, rows in named.items()}
    sizes = [f"{n:,} {name} rows ({frauds:,} frauds)" for name, (n, frauds) in counts.items()]
    gaps = f", with gaps of {delay_days:g} days" if delay_days else ""
    how = f"by {quoted(parts.card)}" if parts.method == "card" else "at random"
    how = f"by {quoted(parts.time)}{gaps}" if parts.method == "time" else f"{how} with seed {seed}"
    repeats = f"Rows dropped for equalling a held-out row: {parts.duplicates_dropped:,}."
    if parts.repeats_are_normal:
        repeats = "The features are so coarse that rows repeat by chance, so repeats were kept."
    left_out = [f"Left out as identifiers: {', '.join(map(quoted, ids))}."] if ids else []
    return [f"Split {how}: {', '.join(sizes)}.", repeats, *left_out]

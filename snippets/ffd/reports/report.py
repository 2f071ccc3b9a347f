"""`ffd.evaluate`, and the `Report` that it gives: plain data, and the forms that it can take."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from os import PathLike
from typing import Any, cast

lazy import pandas as pd

from ffd.evaluation.judge import judge
from ffd.evaluation.request import Cuts, Request, refuse_repeats
from ffd.evaluation.result import Result
from ffd.evaluation.sample import Sample
from ffd.inputs.errors import unknown
from ffd.reports.drawing import Section, as_page, as_text
from ffd.reports.layout import Layout
from ffd.reports.reading import read
from ffd.reports.verdict import Verdict
lazy from ffd.files.columns import named_rules, open_columns
lazy from ffd.files.output import write_text

type Names = str | Iterable[str]
type Rule = str | PathLike[str]
type Rules = Rule | Iterable[Rule] | Mapping[str, str] | pd.DataFrame

_NOT_NUMBERS = [
    *("threshold_note", "threshold_origin", "threshold_rounded", "threshold_table", "reversed"),
    *("intervals", "bounds", "curve", "bands", "daily", "expected", "expected_share"),
    *("within_limits", "broken_limits", "missed_limits"),
]


def evaluate(
    table: Any,
    label: str,
    *,
    score: Names = (),
    prediction: Names = (),
    rules: Rules = (),
    reverse: Names = (),
    amount: str | None = None,
    positive: object = None,
    where: str | None = None,
    card: str | None = None,
    count: str | None = None,
    weight: str | None = None,
    by: Names = (),
    time: str | None = None,
    every: str | None = None,
    declined: str | None = None,
    reported_at: str | None = None,
    as_of: object = None,
    delay_days: float | None = None,
    threshold: Cuts | None = None,
    alerts: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    max_fpr: float | None = None,
    alerts_per_day: int | None = None,
    review_cost: float | None = None,
    decline_at: Cuts | None = None,
    decline_cost: float | None = None,
    true_rate: bool = False,
    sheet: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
) -> Report:
    """Judge the scores, predictions or rules in a table. `ffd evaluate` prints this report.

    Args:
        table: A path, or a pandas or polars frame.
        label: The column that says which rows were fraud.
        score: One or more columns of scores, where higher is more suspicious.
        prediction: One or more columns of yes-or-no decisions.
        rules: SQL conditions over the columns: a list, or a mapping from name to condition.
            A `Path`, or a frame with the columns `name` and `rule`, is a set of up to 500 rules,
            and its audit leads the report. A `str` is always a condition.
        reverse: Those of the scores where lower is more suspicious.
        amount: The column of amounts, which adds money to the report.
        where: An SQL condition. Rows that do not meet it are left out.
        card: The column of cards, so that intervals resample whole cards.
        count: The column that says how many transactions, all seen, a row stands for.
        weight: The column that says how many transactions a sampled row stands for.
        by: Columns whose values divide the rows into segments.
        time: The column that orders the rows. Each later fifth then judges a threshold, or a
            subset of rules, that was chosen on all the rows before it.
        every: The length of a period: `"day"`, `"week"` or `"month"`.
        declined: An SQL condition for the rows that never got a label, whatever their cell says.
        reported_at: The column of dates on which the frauds' labels arrived. Only rows that are
            old enough are then judged.
        as_of: The day on which the labels were read. By default, the table's latest date.
        delay_days: How many of the last days are too young to judge, if you know.
        threshold: One for all scores, a list in their order, or a mapping by name. By default, a
            limit or a cost chooses it. Otherwise it is the one saved in a column
            `SCORE_threshold`, or the best by F2 beside a rule, or else 0.5.
        alerts: The most alerts allowed on the rows that are judged.
        alerts_per_day: The most alerts allowed in an average day.
        review_cost: What one review costs. The highest net saving within the limits then decides.
        decline_at: Scores from here up are declined without a review. Given like `threshold`.
        decline_cost: What declining a genuine transaction costs. Without `decline_at`, both
            cuts are chosen to save most, with `alerts` or `alerts_per_day` as the capacity.
        true_rate: The fraud rate is real, though it is high enough to look resampled.
        sheet: Which sheet of a workbook to read.
        decimal: The decimal mark, `"."` or `","`, if the file leaves it in doubt.
        dates: `"dmy"`, `"mdy"` or `"ymd"`, if the file leaves it in doubt.
    """
    asked = dict(locals())
    del asked["table"]
    asked["rules"], is_rule_set = _named(rules)
    request = Request(**asked, is_rule_set=is_rule_set)
    wanted = [name for names in request.columns.values() for name in names]
    with open_columns(table, wanted, sheet, where, decimal=decimal, dates=dates) as columns:
        sample = read(columns, request)
    return report_on(sample, request)


def report_on(sample: Sample, request: Request) -> Report:
    result = judge(sample, request)
    found = list(Verdict(result).findings())
    return Report(dict(Result(verdict=[each["text"] for each in found], findings=found) | result))


def _named(rules: Any) -> tuple[dict[str, str], bool]:
    """Each rule's condition by its name, and whether any came from a table of rules."""
    if isinstance(rules, Mapping):
        return {str(name): str(rule) for name, rule in rules.items()}, False

    def is_table(given: object) -> bool:
        return isinstance(given, PathLike) or hasattr(type(given), "columns")

    is_one = is_table(rules) or isinstance(rules, str) or not isinstance(rules, Iterable)
    given, named = [rules] if is_one else list(rules), list[tuple[str, str]]()
    for each in given:
        named += named_rules(each).items() if is_table(each) else [(str(each), str(each))]
    refuse_repeats([name for name, _ in named])
    return dict(named), any(map(is_table, given))


class Report:
    """What `ffd.evaluate` found. Print it, or end a notebook's cell with it.

    Args:
        data: What `to_dict` gave, or what `--json` printed in this release or an earlier one.
    """

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @property
    def verdict(self) -> list[str]:
        """What to use and how far to trust it, in plain sentences."""
        return list(self._data.get("verdict", ()))

    @property
    def best(self) -> str | None:
        """What the verdict recommends, or None if it recommends none of them."""
        return self._data.get("best")

    def to_dict(self) -> dict[str, Any]:
        """Everything, as `--json` prints it. An undefined value is None."""
        return deepcopy(self._data)

    def to_frame(self, by: str | None = None) -> pd.DataFrame:
        """A row for each model and baseline, with its counts and metrics. Undefined is NaN.

        Args:
            by: A column that was given as `by`, or `"period"`, for a row for each of its values
                and each model.
        """
        data = self._data
        slices: dict[str, Any] = {"period": data.get("periods")}
        slices = {name: each for name, each in (slices | data.get("segments", {})).items() if each}
        rows: dict[Any, Any] = dict(data["models"])
        for name, baseline in data["baselines"].items():
            rows[f"{name} (baseline)" if name in rows else name] = baseline
        levels = [by, "model"] if by else ["model"]
        if by is not None:
            if by not in slices:
                raise unknown("segment column", by, slices)
            rows = {
                (value, name): {"rows": part["rows"], "frauds": part["frauds"], **model}
                for value, part in slices[by].items()
                for name, model in part["models"].items()
            }
        frame = pd.DataFrame.from_dict(rows, "index").drop(columns=_NOT_NUMBERS, errors="ignore")
        return pd.DataFrame(frame.apply(pd.to_numeric)).rename_axis(levels)

    def to_text(self, details: bool = False) -> str:
        """The report as the command prints it.

        Args:
            details: Add every metric, gap and nearby threshold.
        """
        return as_text(self._sections(), details)

    def to_html(self, path: str | PathLike[str] | None = None) -> str:
        """The report as one page that needs no other file and runs no script.

        Args:
            path: Also save it here. Only an earlier report is ever replaced.
        """
        html = as_page(self._sections())
        if path is not None:
            write_text(path, html)
        return html

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return as_page(self._sections(), whole=False)

    def _sections(self) -> list[Section]:
        return Layout(_migrated(self._data)).sections()


def _migrated(saved: dict[str, Any]) -> Result:
    """A report of format 1 or 2, with the keys that those lack."""
    if "findings" in saved:
        return cast(Result, saved)
    data = deepcopy(saved)
    for model in (data["models"] | data["baselines"]).values():
        note = model.get("threshold_note")
        is_typed = note and note.startswith(("fixed", "0.5"))
        model["threshold_origin"] = "fixed" if is_typed else "chosen" if note else None
        model["threshold_rounded"] = model["threshold"]
        if "intervals" in model and (by := data.get("decided_by")) in model:
            low, high = model["intervals"].get(by) or (None, None)
            model["expected"] = {"estimate": model[by], "low": low, "high": high}
    for weakness in data.get("weak_segments", ()):
        weakness["model"] = data["order"][0]
    if audit := data.get("rule_set"):
        audit["advice"] = "keep"
        for rule in audit["rules"].values():
            own = {key: rule.get(f"unique_{key}") for key in ("alerts", "frauds", "value")}
            rule["added_to_kept"] = own | {"saving": rule["added_saving"]}
    return cast(Result, {"source": {}, "titles": {}, "verdict": []} | data)

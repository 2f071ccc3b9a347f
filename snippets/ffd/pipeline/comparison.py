"""Several models' scores on the same held-out rows."""

from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

import pandas as pd

from ffd.confusion.matrix import Confusion
from ffd.evaluation.actions import Actions, measured
from ffd.evaluation.request import Request
from ffd.evaluation.result import Source
from ffd.evaluation.sample import Sample, Validated, amounts_to_judge
from ffd.inputs.arrays import numbers
from ffd.inputs.errors import unknown
from ffd.models import BASELINE, TITLES
from ffd.ranking.policy import BEST_F2, Policy
from ffd.ranking.ranking import Ranking
from ffd.reports.report import Report, report_on
lazy from ffd.pipeline.detector import Detector

_SHOWN = ["tp", "fp", "recall", "precision", "f1", "average_precision"]


@dataclass(frozen=True, repr=False)
class Comparison:
    """Scores on the test rows, and the thresholds that were chosen without them.

    Args:
        scores: A column for each model. Its index, and the labels', is that of the original table.
        thresholds: Each model's threshold.
        times: Each row's time, if known.
        notes: How the rows were split, and what was left out.
        validation: Each model's `Ranking` of the validation rows, for choosing another threshold.
        features: The columns that the models learned from.
        left_out: Every other column, with the reason.
        source, sheet: What was read, for the report's heading.
        policy: How the thresholds were chosen.
        detectors: Each model as the fitted `Detector` that gave these scores, ready for new rows.
        weights: How many transactions each sampled row stands for, if known.
    """

    y_true: pd.Series[int]
    scores: pd.DataFrame
    thresholds: dict[str, float]
    amounts: pd.Series[float] | None = None
    times: pd.Series[float] | None = None
    notes: list[str] = field(default_factory=list)
    validation: dict[str, Ranking] = field(default_factory=dict, repr=False)
    cards: pd.Series[Any] | None = None
    features: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    source: str = "the table"
    sheet: str | None = None
    policy: Policy = BEST_F2
    detectors: dict[str, Detector] = field(default_factory=dict)
    weights: pd.Series[float] | None = None

    def ranking(self, model: str) -> Ranking:
        """One model's scores on the test rows."""
        if model not in self.thresholds:
            raise unknown("model", model, self.thresholds)
        cards, weights = self.cards, self.weights
        return Ranking(self.y_true, self.scores[model], self.amounts, cards=cards, weights=weights)

    def confusion(self, model: str) -> Confusion:
        """One model's test outcomes at its threshold."""
        return self.ranking(model).at(self.thresholds[model])

    def report(self, review_cost: float | None = None) -> Report:
        """The report that `ffd compare` prints. A review cost replaces the policy's."""
        rows = self.ranking(next(iter(self.thresholds))).table.rows
        if rows.amounts is not None:
            rows = replace(rows, amounts=amounts_to_judge(rows.amounts, rows.fraud))
        roles = {"label": self.y_true, "amount": self.amounts, "time": self.times}
        roles |= {"card": self.cards, "weight": self.weights}
        named = {role: str(each.name) for role, each in roles.items() if each is not None}
        source = Source(name=f"Test rows of {self.source}", sheet=self.sheet)
        source["columns"] = {role: [name] for role, name in named.items()}
        scores = {name: numbers(self.scores[name], name) for name in self.thresholds}
        sample = Sample(
            rows,
            scores,
            validated={name: self._validated(name) for name in scores},
            baselines=[BASELINE] if BASELINE in scores and len(scores) > 1 else [],
            titles=TITLES,
            source=source,
            notes=self.notes,
        )
        if self.times is not None and self.times.dtype.kind == "M":
            times = self.times.to_numpy("datetime64[us]")
            sample = replace(sample, times=times, days=times.astype("datetime64[D]"))
        cost = self.policy.terms.get("review_cost") if review_cost is None else review_cost
        settings: dict[str, Any] = {**named, **self.policy.limits, "review_cost": cost}
        # The rate was screened before training, and only the user's word let a high one through.
        report = report_on(sample, Request(score=list(scores), true_rate=True, **settings))
        return Report(report.to_dict() | {"features": self.features, "left_out": self.left_out})

    def _validated(self, model: str) -> Validated:
        threshold, policy = self.thresholds[model], self.policy
        if "threshold" in policy.terms:
            return Validated(threshold, f"{Policy('threshold', threshold)}.")
        at = self.validation[model].at(threshold) if self.validation else None
        reached = {"min_recall": at.recall, "min_precision": at.precision} if at else {}
        broken = policy.broken(reached)
        return Validated(threshold, f"chosen for {policy} on validation rows.", broken)

    def to_frame(self) -> pd.DataFrame:
        """A row for each model, with its threshold, counts and metrics on the test rows."""
        request, frame = Request(label="", score="any"), {}
        for name, threshold in self.thresholds.items():
            table = self.ranking(name).table
            values = measured(Actions(table, threshold, ranking=table), request)
            frame[name] = {"threshold": threshold, **values}
        return pd.DataFrame.from_dict(frame, "index").rename_axis("model")

    def __repr__(self) -> str:
        return f"{self._summary()}\n{self.to_frame()[_SHOWN].to_string(na_rep='undefined')}"

    def _repr_html_(self) -> str:
        table = self.to_frame()[_SHOWN].to_html(na_rep="undefined")
        return f"<p>{escape(self._summary())}</p>{table}"

    def _summary(self) -> str:
        return f"Comparison on {len(self.y_true):,} test rows with {self.y_true.sum():,} frauds"

    def to_table(self) -> pd.DataFrame:
        """What `--save-scores` writes: `row` from 0, the given columns, scores and thresholds."""
        table = self.scores.assign(**{f"{n}_threshold": cut for n, cut in self.thresholds.items()})
        table.insert(0, "row", table.index)
        # Intervals need to know which rows share a card, but the file need not hold its number.
        cards = self.cards
        if cards is not None:
            cards = pd.Series(pd.factorize(cards)[0], name=cards.name)
        for column in (self.weights, cards, self.amounts, self.times, self.y_true):
            if column is not None:
                name = str(column.name)
                table.insert(1, f"input_{name}" if name in table else name, column.to_numpy())
        return table

"""`Ranking`: what a user can ask of one column of scores."""

from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from ffd.confusion.intervals import Difference, Interval
from ffd.confusion.matrix import Confusion, Curve, shown
from ffd.confusion.money import Gains
from ffd.confusion.registry import REGISTRY, expose, find
from ffd.inputs.arrays import Floats, numbers, same_length, same_order
from ffd.inputs.errors import InputError, unknown
from ffd.inputs.rows import Rows
from ffd.ranking import metrics
from ffd.ranking.bootstrap import Plan
from ffd.ranking.policy import Policy, band_totals, best_cuts
from ffd.ranking.table import ScoreTable
from ffd.ranking.uncertainty import Resampled


class Ranking:
    """Labels and scores, where a higher score means more suspicious.

    An alert is `score >= threshold`. Ties are handled exactly, and row order never matters. A
    chosen threshold is a score that exists, or infinity when it is best to flag nothing. Choose it
    on validation rows, then apply it unchanged to the test rows.
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        amounts: ArrayLike | None = None,
        *,
        positive: object = None,
        cards: ArrayLike | None = None,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
    ) -> None:
        columns = {"amounts": amounts, "cards": cards, "counts": counts, "weights": weights}
        same_order(y_true=y_true, y_score=y_score, **columns)
        rows = Rows.checked(y_true, positive=positive, **columns)
        scores = numbers(y_score, "y_score")
        same_length(y_true=rows, y_score=scores)
        self.table = ScoreTable(rows, scores)

    if TYPE_CHECKING:

        def __getattr__(self, metric: str) -> Any: ...

    @property
    def rows(self) -> Any:
        """The number of transactions."""
        return self.frauds + self.table.genuine.total

    @property
    def frauds(self) -> Any:
        """The number of frauds."""
        return self.table.frauds.total

    @property
    def fraud_scores(self) -> Floats:
        """The distinct scores of the frauds, highest first: where recall changes."""
        return self.table.fraud_scores

    def at(self, threshold: float) -> Confusion:
        """The outcomes when every `score >= threshold` is an alert."""
        return self.table.at(threshold)

    def curve(self, thresholds: ArrayLike | None = None) -> Curve:
        """The outcomes at these thresholds, or at every distinct score from the highest down."""
        return self.table.curve(thresholds)

    def measure(self, metric: str, *, threshold: float | None = None, **settings: Any) -> float:
        """Any metric by any of its names, such as `measure("precision@k", k=100)`."""
        return metrics.measure(self.table, find(metric), threshold, **_checked(settings))

    def interval(
        self,
        metric: str,
        resamples: int = 1000,
        seed: int = 0,
        *,
        level: float = 0.95,
        threshold: float | None = None,
        **settings: Any,
    ) -> Interval:
        """Any metric's confidence interval.

        A count metric on independent rows gets `Confusion.interval`. All else gets a bootstrap
        that allows for frauds which the sample lacks. With under five frauds, a metric of scores
        gets 0 to 1, and money gets no interval.
        """
        resampled = Resampled([(self.table, threshold)], Plan.checked(resamples, seed, level))
        return Interval(*resampled.estimate(find(metric), **_checked(settings))[1:])

    def difference(
        self,
        other: Ranking,
        metric: str = "average_precision",
        resamples: int | None = None,
        seed: int = 0,
        *,
        level: float = 0.95,
        thresholds: tuple[float, float] | None = None,
        comparisons: int = 1,
        **settings: Any,
    ) -> Difference:
        """This ranking's metric minus the other's, with both judged on the same resampled rows.

        Args:
            other: Another model's ranking of the same rows, in the same order.
            resamples: By default 1,000, or enough to leave ten outside each end.
            thresholds: Ours, then the other's. Needed by the metrics of counts and of money.
            comparisons: Widens the interval by Bonferroni's rule. Six models make 15 pairs.
        """
        if not isinstance(other, Ranking):
            raise InputError("a difference is between two Rankings of the same rows.")
        ours, theirs = thresholds or (None, None)
        plan = Plan.checked(resamples, seed, level, comparisons)
        resampled = Resampled([(self.table, ours), (other.table, theirs)], plan)
        return resampled.estimate(find(metric), **_checked(settings))

    def threshold_for_alerts(self, alerts: float) -> float:
        """The lowest threshold that raises no more than this many alerts. Ties are never split."""
        return Policy("alerts", min(alerts, self.rows)).choose(self)

    def threshold_for_fpr(self, max_fpr: float) -> float:
        """The lowest threshold that keeps the false positive rate at or under this ceiling."""
        return Policy("max_fpr", max_fpr).choose(self)

    def threshold_for_recall(self, min_recall: float) -> float:
        """The highest threshold that catches at least this share of the frauds."""
        return Policy("min_recall", min_recall).choose(self)

    def threshold_for_precision(self, min_precision: float) -> float:
        """The threshold that catches most frauds with this precision. If none has it, infinity."""
        return Policy("min_precision", min_precision).choose(self)

    def threshold_for_f_beta(self, beta: float = 2) -> float:
        """The threshold with the best F-beta. Of equals, the one with the fewest alerts."""
        return Policy("f_beta", beta).choose(self)

    def threshold_for_cost(self, review_cost: float) -> float:
        """The threshold with the highest net saving. Needs amounts."""
        return Policy("review_cost", review_cost).choose(self)

    def threshold_for_gains(self, gains: Gains) -> float:
        """The threshold with the highest total gain. Of equals, the one with the fewest alerts."""
        # Unless flagging a genuine row can pay, the best threshold sits on a fraud's score.
        can_pay = gains.fp > gains.tn or gains.fp_per_amount != gains.tn_per_amount
        curve = self.curve(np.append(inf, self.table.all_scores if can_pay else self.fraud_scores))
        return float(curve.thresholds[curve.gain(gains).argmax()])

    def thresholds_for_bands(
        self, review_cost: float, decline_cost: float, capacity: float = inf
    ) -> tuple[float, float]:
        """The cuts for reviewing and for declining that together save most. A review stops a fraud.

        Args:
            capacity: The most reviews that can be done on these rows.
        """
        return best_cuts(self.table, review_cost, decline_cost, capacity)

    def bands(self, review_at: float, decline_at: float) -> pd.DataFrame:
        """The rows, frauds and money that are approved, reviewed and declined.

        Args:
            review_at: Lower scores are approved.
            decline_at: This score and higher ones are declined.
        """
        return pd.DataFrame.from_dict(band_totals(self.table, review_at, decline_at), "index")

    def __repr__(self) -> str:
        return (
            f"<Ranking of {self.rows:,.0f} rows with {self.frauds:,.0f} frauds: average precision "
            f"{shown(self.average_precision)}, ROC-AUC {shown(self.roc_auc)}>"
        )


expose(Ranking, "scores", "rows")


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    for name in settings:
        known = {setting for metric in REGISTRY.values() for setting in metric.settings}
        if name not in known:
            raise unknown("setting", name, sorted(known | {"threshold", "thresholds", "level"}))
    return settings

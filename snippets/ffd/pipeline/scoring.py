"""Any metric of the registry as a `scoring=` for scikit-learn."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sklearn.utils.metadata_routing import MetadataRequest

from ffd.confusion.registry import find
from ffd.inputs.errors import InputError
from ffd.inputs.labels import as_fraud
from ffd.models.training import kind_of, outlyingness
from ffd.pipeline.detector import Detector
from ffd.ranking.ranking import Ranking

ROUTED = ("amounts", "cards", "days", "weights")
"""What a scorer takes for each row. It asks for them all, so that none is silently left out."""


def scorer(
    metric: str, *, threshold: float | None = None, positive: object = None, **settings: Any
) -> Scorer:
    """A `scoring=` for scikit-learn's searches, of a classifier or an outlier detector.

    Higher is always better, so a metric such as the Brier score is negated. An undefined value is
    NaN. After `sklearn.set_config(enable_metadata_routing=True)`, it takes each row's `amounts`,
    `cards`, `days` and `weights` from the search's `fit`, or from `cross_validate`'s `params`.

    Args:
        metric: Any name that `ffd.Ranking.measure` takes.
        threshold: For a metric of counts or money, an alert is `score >= threshold`. Without one,
            the estimator's own `predict` gives the alerts.
        **settings: What the metric takes, such as `max_fpr`, `k`, `beta` or `review_cost`.
    """
    found = find(metric)
    takes = [name for name in found.settings if name not in ROUTED]
    for name in settings.keys() - set(takes):
        hint = "Pass it by metadata routing" if name in ROUTED else f"It takes {takes or 'none'}"
        raise InputError(f"{found.name} has no setting {name}=. {hint}.")
    for name in set(takes) - settings.keys() - {"beta"}:
        raise InputError(f"{found.name} needs {name}=.")
    if threshold is not None and not found.needs_threshold:
        raise InputError(f"{found.name} judges the scores themselves, so it takes no threshold.")
    return Scorer(found.name, threshold, positive, settings)


@dataclass
class Scorer:
    """What `ffd.scorer` returns."""

    metric: str
    threshold: float | None
    positive: object
    settings: dict[str, Any]
    requests: dict[str, Any] = field(
        default_factory=lambda: {**dict.fromkeys(ROUTED, True), "sample_weight": None}, repr=False
    )

    def __call__(self, estimator: Any, X: Any, y_true: Any, **columns: Any) -> float:
        positive = _positive_of(estimator) if self.positive is None else self.positive
        uses_predict = find(self.metric).needs_threshold and self.threshold is None
        if kind_of(estimator) == "outlier_detector":
            scores = estimator.predict(X) == -1 if uses_predict else outlyingness(estimator, X)
        elif not hasattr(estimator, "classes_"):
            raise InputError(f"a scorer needs a fitted classifier, not {type(estimator).__name__}.")
        elif len(classes := estimator.classes_) < 2:
            return np.nan
        else:
            column = int(as_fraud(classes, positive, "the classifier's labels").argmax())
            scores = _scores(estimator, X, column, uses_predict)
        threshold = 1.0 if uses_predict else self.threshold or 0.0
        return self._measure(y_true, scores, threshold, positive, columns)

    def _measure(
        self, y_true: Any, scores: Any, threshold: float, positive: object, columns: dict[str, Any]
    ) -> float:
        metric = find(self.metric)
        days = {"days": columns["days"]} if "days" in columns.keys() & metric.settings else {}
        amounts = columns.get("amounts") if metric.kind == "money" else None
        cards = columns.get("cards") if metric.kind == "rows" else None
        weights = columns.get("weights", columns.get("sample_weight"))
        ranking = Ranking(y_true, scores, amounts, positive=positive, cards=cards, weights=weights)
        value = ranking.measure(self.metric, threshold=threshold, **self.settings, **days)
        return -value if metric.better == "lower" else value

    # TunedThresholdClassifierCV takes a scorer apart, and has no public way to ask for these.
    _sign, _kwargs = 1, frozendict[str, Any]()

    def _score_func(self, y_true: Any, y_pred: Any, **columns: Any) -> float:
        if not find(self.metric).needs_threshold or self.threshold is not None:
            raise InputError("to tune a threshold, use a metric of counts, as in ffd.scorer('f1').")
        fraud = as_fraud(y_true, self.positive)
        if self.positive is None and fraud.mean() > 0.5:
            raise InputError("most labels read as fraud. Give ffd.scorer the right one: positive=.")
        alerts = np.isin(y_pred, np.unique(np.asarray(y_true)[fraud]))
        # The search would take NaN for the highest value.
        return float(np.nan_to_num(self._measure(fraud, alerts, 1, None, columns), nan=-1e18))

    def set_score_request(self, **requests: bool | str | None) -> Self:
        """As for scikit-learn's own scorers: take a column by another name, or decline it."""
        for name in requests.keys() - self.requests.keys():
            raise InputError(f"a scorer takes {', '.join(self.requests)}, and not {name}.")
        self.requests |= requests
        return self

    def get_metadata_routing(self) -> Any:
        request = MetadataRequest(owner=type(self).__name__)
        for name, alias in self.requests.items():
            request.score.add_request(param=name, alias=alias)
        return request

    def _accept_sample_weight(self) -> bool:
        """With routing off, scikit-learn asks this of each scorer in a dictionary."""
        return True


def _positive_of(estimator: Any) -> object:
    """The fraud label of a detector, even inside a pipeline, a search or another wrapper."""
    if estimator is None or isinstance(estimator, Detector):
        return None if estimator is None else estimator.positive
    if hasattr(estimator, "steps"):
        return _positive_of(estimator[-1])
    inner = getattr(estimator, "best_estimator_", getattr(estimator, "estimator", None))
    return _positive_of(inner)


def _scores(estimator: Any, X: Any, column: int, uses_predict: bool) -> Any:
    if uses_predict:
        return estimator.predict(X) == estimator.classes_[column]
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(X)[:, column]
    if hasattr(estimator, "decision_function"):
        return estimator.decision_function(X) * (1 if column else -1)
    raise InputError(
        f"{type(estimator).__name__} has neither predict_proba nor decision_function. Judge its "
        "hard labels by a metric of counts, with no threshold."
    )

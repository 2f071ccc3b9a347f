"""The whole pipeline as one scikit-learn classifier over raw rows."""

import sys
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from ffd.files.features import Format, read_raw
from ffd.inputs import arrays
from ffd.inputs.arrays import Flags, Floats, finite, listed
from ffd.inputs.errors import InputError, RowError
from ffd.inputs.frames import as_pandas
from ffd.inputs.labels import as_fraud
from ffd.models.training import PlattScaling, fit, margin_of, unfitted
from ffd.pipeline import screening, splitting
from ffd.pipeline.preprocessing import Prepared, prepare
from ffd.ranking.policy import BEST_F2, Policy
from ffd.ranking.ranking import Ranking

_FRAUDS_TO_SCREEN = 10  # among fewer, any column may find them all by chance
_LABEL, _WEIGHT = "(label)", "(weight)"
_PACKAGES = ("ffd", "numpy", "pandas", "duckdb", "sklearn", "lightgbm", "xgboost")


class Detector(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Preparation, sampling, a model, calibration and a threshold, fitted together.

    `fit` reads and screens the columns as `ffd.compare` does, and holds out 20% of its rows to
    calibrate the model and to choose `threshold_`. Then `model_` is the classifier, and
    `preparer_.transform(rows)` makes the features that `preparer_.names` lists.

    Args:
        model: A key of `ffd.MODELS`, `"logistic_regression"`, or a classifier or outlier detector
            with `predict_proba` or `decision_function`. A copy of it is fitted.
        time, card, delay_days: As in `ffd.split`.
        policy: How the threshold is chosen. By default, for the best F2. For a daily capacity,
            give `time` and `ffd.Policy("alerts_per_day", k)`.
        amount: The column of amounts, for a policy with a review cost.
        features: The columns to learn from. By default, all but the label and any identifiers.
        keep, decimal, dates: As in `ffd.compare`.
        prepare: If false, the model gets a frame of the raw columns, not standardised numbers.
    """

    def __init__(
        self,
        model: Any = "lightgbm",
        time: str | None = None,
        card: str | None = None,
        delay_days: float = 0,
        policy: Policy | None = None,
        *,
        amount: str | None = None,
        features: Sequence[str] | None = None,
        keep: Sequence[str] = (),
        prepare: bool = True,
        positive: object = None,
        decimal: str | None = None,
        dates: str | None = None,
        seed: int = 0,
    ) -> None:
        self.model, self.time, self.card, self.delay_days = model, time, card, delay_days
        self.policy, self.amount, self.features, self.keep = policy, amount, features, keep
        self.prepare, self.positive, self.seed = prepare, positive, seed
        self.decimal, self.dates = decimal, dates

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn everything from these rows. Keep the test rows out of them.

        Args:
            X: A pandas or polars frame of raw rows, or a matrix of numbers, which is not screened.
            y: Each row's label.
            sample_weight: How many transactions each sampled row stands for.
        """
        self._by_position = not hasattr(X, "columns")
        table, labels = self._table(X, reset=True), column_or_1d(y, warn=True)
        weights = None if sample_weight is None else arrays.weights(sample_weight, "sample_weight")
        arrays.same_order(X=X, y=y, sample_weight=sample_weight)
        arrays.same_length(X=table, y=labels, sample_weight=weights)
        if weights is not None and not weights.any():
            raise InputError("every sample_weight is zero.")
        fraud, is_guess = _frauds(labels, self.positive)
        # The whole table is an easy thing to pass as X, and its label would be learned.
        given = [self.time, self.card, *(getattr(v, "name", None) for v in (y, sample_weight))]
        wanted = table.columns if self.features is None else listed(self.features)
        names = [name for name in wanted if not (isinstance(name, str) and name in given)]
        kinds = {self.time: "instant", self.card: "text", self.amount: "number"}
        known = {name: Format(kind) for name, kind in kinds.items() if name}
        needed = list(dict.fromkeys([*names, *known]))
        rows, formats = read_raw(table, needed, known, decimal=self.decimal, dates=self.dates)
        rows = rows.reset_index(drop=True).assign(**{_LABEL: fraud, _WEIGHT: weights})
        keep, ids = listed(self.keep), []
        if self.features is None and not self._by_position:
            ids = screening.identifiers(rows[[n for n in names if n not in (*keep, self.amount)]])
        how: dict[str, Any] = {"time": self.time, "card": self.card, "label": _LABEL}
        how["weight"] = None if weights is None else _WEIGHT
        used = rows[[*(name for name in names if name not in ids), *filter(None, how.values())]]
        parts = splitting.split(used, **how, seed=self.seed, delay_days=self.delay_days, test=False)
        data = prepare(parts, formats)
        if not self._by_position and data.y_train.sum() >= _FRAUDS_TO_SCREEN:
            screening.refuse_giveaways(data, rows[ids], keep)
        self._learn(data, rows[self.amount][parts.validation.index] if self.amount else None)
        examples = labels[[fraud.argmin(), fraud.argmax()]]
        self.classes_, first = np.unique(examples, return_index=True)
        self._fraud_column, self._is_guess = int(first.argmax()), is_guess
        return self

    def fraud_probability(self, X: Any) -> Floats:
        """Each row's calibrated chance of fraud, however the labels are spelled."""
        if getattr(self, "_is_guess", False):
            raise InputError("say which label means fraud with positive=, and fit again.")
        return self._chance(X)

    def predict_proba(self, X: Any) -> Floats:
        """A column for each of `classes_`. With labels of 0 and 1, fraud's is `[:, 1]`."""
        chance = self._chance(X)
        return np.column_stack((1 - chance, chance) if self._fraud_column else (chance, 1 - chance))

    def predict(self, X: Any) -> NDArray[Any]:
        """The fraud label where the chance of fraud reaches `threshold_`, or else the other."""
        alerts = self._chance(X) >= self.threshold_
        return np.asarray(self.classes_[(alerts == self._fraud_column).astype(int)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class, tags.input_tags.allow_nan = False, True
        return tags

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle records the packages' versions, and checks them before it loads the rest."""
        loaded = [name for name in _PACKAGES if name in sys.modules]
        versions = {name: sys.modules[name].__version__ for name in loaded}
        return _unpickled, (type(self), versions), self.__getstate__()

    def _learn(self, data: Prepared, amounts: Any) -> Trained:
        """Fit on prepared rows. `amounts` are the validation rows'."""
        policy, parts, y = self.policy or BEST_F2, data.parts, data.y_validation
        if "review_cost" in policy.terms and amounts is None:
            raise InputError("a review cost needs amounts: name their column with amount=.")
        days = splitting.validation_days(parts) if "alerts_per_day" in policy.terms else None
        tables = (parts.train, parts.validation, parts.test)
        inputs = (data.X_train, data.X_validation, data.X_test)
        train, validation, test = inputs if self.prepare else map(data.preparer.read, tables)
        weights = [part[parts.weight].to_numpy(float) if parts.weight else None for part in tables]
        self.preparer_, self.model_ = data.preparer, unfitted(self.model, self.seed)
        fit(self.model_, train, data.y_train, self.seed, weights[0])
        self._margin = margin_of(self.model_, validation)
        name = f"the score from {type(self.model_).__name__}"
        margins = finite(self._margin(self.model_, validation), name)
        self._scaling = PlattScaling(margins, y, weights[1])
        scores = self._scaling(margins)
        self.classes_, self._fraud_column = np.array([0, 1]), 1
        # A budget of alerts is for the test rows, if there are any.
        budget_rows = len(test) if weights[2] is None else weights[2].sum()
        ranking = Ranking(y, scores, amounts, weights=weights[1])
        self.threshold_ = policy.choose(ranking, budget_rows, days)
        return Trained(self, scores, self._calibrated(test))

    def _chance(self, X: Any) -> Floats:
        check_is_fitted(self, "threshold_")
        read = self.preparer_.transform if self.prepare else self.preparer_.read
        return self._calibrated(read(self._table(X, reset=False)))

    def _calibrated(self, features: Any) -> Floats:
        return self._scaling(self._margin(self.model_, features)) if len(features) else np.empty(0)

    def _table(self, X: Any, *, reset: bool) -> pd.DataFrame:
        """A frame's columns go by name. A matrix's go by position, if a matrix was fitted."""
        if getattr(self, "_by_position", False):
            return pd.DataFrame(validate_data(self, X, reset=reset, ensure_all_finite=False))
        table = as_pandas(X)
        if reset:
            validate_data(self, table.head(0).rename(columns=str), skip_check_array=True)
        return table


def _frauds(labels: NDArray[Any], positive: object) -> tuple[Flags, bool]:
    """Which rows are fraud, and whether that is a guess."""
    # scikit-learn needs any two numbers to work as labels, with the greater as the positive one.
    try:
        fraud, is_guess = as_fraud(labels, positive, "y"), False
    except InputError as error:
        if isinstance(error, RowError) and error.problem.endswith("is empty"):
            raise
        if (kind := type_of_target(labels, raise_unknown=True)) != "binary":
            raise InputError(f"Only binary classification is supported: y is {kind}.") from error
        fraud, is_guess = labels == np.unique(labels)[-1], True
        if positive is not None or labels.dtype.kind not in "iuf" or 0.75 < fraud.mean() < 1:
            raise
    if fraud.all() or not fraud.any():
        raise InputError("y holds only one class, and a detector needs frauds and genuine rows.")
    return fraud, is_guess


def _unpickled(kind: type[Detector], versions: dict[str, str]) -> Detector:
    for name, saved in versions.items():
        if (found := import_module(name).__version__) != saved:
            raise InputError(
                f"this detector was saved with {name} {saved}, and might score differently with "
                f"{found}. Fit it again, or install the versions that saved it: {versions}."
            )
    return kind.__new__(kind)


@dataclass(frozen=True)
class Trained:
    """One fitted model, and what it made of the held-out rows.

    Args:
        detector: The whole pipeline, which scores raw rows.
        validation_scores, test_scores: Calibrated scores for that part.
    """

    detector: Detector
    validation_scores: Floats
    test_scores: Floats

    @cached_property
    def model(self) -> Any:
        """The fitted classifier alone. It takes prepared rows, and stops if given raw ones."""
        model = deepcopy(self.detector.model_)
        for name in ("predict", "predict_proba", "predict_log_proba", "decision_function"):
            if hasattr(model, name) and hasattr(type(model), name):
                method: Any = partial(_on_prepared_rows, model, name)
                method.__name__ = name  # scikit-learn's scorers ask for it
                setattr(model, name, method)
        return model


def train(
    name: Any, data: Prepared, seed: int = 0, policy: Policy = BEST_F2, amount: str | None = None
) -> Trained:
    """Sample, fit and calibrate one model, and set its threshold, exactly as `ffd compare` does.

    Args:
        name: A model's name or an estimator, as in `ffd.Detector`.
        data: The matrices from `ffd.prepare`.
        policy, amount: As in `ffd.Detector`.
    """
    features = list(dict.fromkeys(data.columns))
    detector = Detector(name, policy=policy, amount=amount, features=features, seed=seed)
    amounts = amount and read_raw(data.parts.validation, [amount], data.preparer.formats)[0][amount]
    return detector._learn(data, amounts)


def _on_prepared_rows(model: Any, method: str, X: Any, *values: Any, **settings: Any) -> Any:
    """Rows pass for prepared if they are float32, or plain numbers that centre near 0."""
    rows = np.asarray(X)
    is_plain = not hasattr(X, "columns") and rows.dtype.kind in "biuf"
    if rows.dtype != np.float32 and not (is_plain and (abs(np.median(rows, axis=0)) <= 10).all()):
        raise InputError(
            "these look like raw rows, and trained.model knows only ffd.prepare's standardised "
            "features. Score raw rows with trained.detector. If they are prepared, pass them as "
            "float32."
        )
    return getattr(type(model), method)(model, X, *values, **settings)

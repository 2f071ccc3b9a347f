"""The settings of each model, and the small additions to scikit-learn that they use."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from ffd.inputs.arrays import Flags, Floats
from ffd.models.training import decision, evidence, log_odds, training, votes

try:
    from lightgbm import LGBMClassifier
    from xgboost import XGBClassifier
except (OSError, ValueError) as error:
    # LightGBM lets the loader's OSError through. XGBoost makes it a ValueError of many lines.
    if isinstance(error, ValueError) and "OpenMP" not in str(error):
        raise
    raise ImportError(
        "LightGBM or XGBoost did not load. Both need an OpenMP library, which pip does not "
        "install. On macOS, run `brew install libomp`. On Debian or Ubuntu, run "
        "`sudo apt install libgomp1`. On Windows, install the Microsoft Visual C++ "
        f"Redistributable. The cause: {str(error).strip().splitlines()[-1].strip()}"
    ) from error

type Classifier = Any

_ROWS, _STORED = 2048, 512
"""How many new rows and stored rows are compared at once."""

SMALL_SAMPLE = {"hard": 3000, "easy": 12000, "frauds": 5000}
LARGE_SAMPLE = {"hard": 3000, "easy": 37000, "frauds": 40000}


@training(sample=SMALL_SAMPLE, margin=votes)
def random_forest(seed: int = 0) -> Classifier:
    """100 deep trees, each grown on a resample of the rows."""
    return RandomForestClassifier(
        n_estimators=100,
        criterion="entropy",
        min_samples_leaf=2,
        random_state=seed,
    )


@training(sample=SMALL_SAMPLE, margin=decision)
def svm(seed: int = 0) -> Classifier:
    """A support vector machine with a wide RBF kernel."""
    clip = FunctionTransformer(np.clip, kw_args={"min": -5, "max": 5})
    return make_pipeline(clip, QuickSVC(C=3, gamma=0.01, random_state=seed))


@training(sample=SMALL_SAMPLE, margin=votes)
def knn(seed: int = 0) -> Classifier:
    """A vote of the 15 nearest rows, the nearer counting more."""
    vote = QuickKNN(15, weights="distance", algorithm="brute")
    return Pipeline([("weighbyrelevance", WeighByRelevance()), ("kneighborsclassifier", vote)])


@training(margin=evidence)
def naive_bayes(seed: int = 0) -> Classifier:
    """One bell curve for each feature in each class."""
    return GaussianNB()


@training(sample=LARGE_SAMPLE, weighted=True, margin=log_odds)
def xgboost(seed: int = 0) -> Classifier:
    """200 boosted trees, grown level by level."""
    return XGBClassifier(
        n_estimators=200,
        learning_rate=0.05,
        colsample_bytree=0.5,
        n_jobs=1,
        random_state=seed,
    )


@training(sample=LARGE_SAMPLE, weighted=True, margin=log_odds)
def lightgbm(seed: int = 0) -> Classifier:
    """200 boosted trees, grown leaf by leaf."""
    return LGBMClassifier(
        n_estimators=200,
        learning_rate=0.05,
        colsample_bytree=0.5,
        num_leaves=15,
        reg_lambda=10,  # without this, rare fraud makes leaf values explode
        force_col_wise=True,  # otherwise chosen by a timing trial
        n_jobs=1,
        random_state=seed,
        verbose=-1,
    )


@training(margin=decision)
def logistic_regression(seed: int = 0) -> Classifier:
    """The baseline that a model has to beat to be worth its cost."""
    return LogisticRegression(solver="newton-cholesky", tol=1e-6)


class WeighByRelevance(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Stretch the standardised features on which frauds differ most from the average row.

    As everywhere in scikit-learn, the positive class is the label that sorts last.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, labels = validate_data(self, X, y)
        frauds = rows[labels == np.unique(labels)[-1]]
        self.weights_ = np.sqrt(np.abs(frauds.mean(axis=0)) + 0.05)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        return np.asarray(_like_training(self, X) * self.weights_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class QuickSVC(SVC):  # type: ignore[misc]
    """An `SVC` with the same scores. For two classes and an RBF kernel, it finds them faster."""

    def decision_function(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        dense = isinstance(self.support_vectors_, np.ndarray)
        if self.kernel != "rbf" or len(self.classes_) > 2 or not dense:
            return np.asarray(super().decision_function(X))

        def scores(rows: Floats) -> Floats:
            # _gamma is the number that "scale" or "auto" came to. It has no public name.
            kernel = rbf_kernel(rows, self.support_vectors_, gamma=self._gamma)
            return np.asarray(kernel @ self.dual_coef_[0] + self.intercept_[0])

        rows = _like_training(self, X)
        return np.concatenate([scores(rows[batch]) for batch in gen_batches(len(rows), _ROWS)])


def _like_training(estimator: BaseEstimator, X: ArrayLike) -> Floats:
    check_is_fitted(estimator)
    return np.asarray(validate_data(estimator, X, reset=False))


class QuickKNN(KNeighborsClassifier):  # type: ignore[misc]
    """A `KNeighborsClassifier` with the same scores. For two classes, it finds them faster."""

    def predict_proba(self, X: ArrayLike) -> Any:
        check_is_fitted(self)
        # The stored rows and their labels have no public names.
        stored, labels = self._fit_X, self._y
        is_plain = self.effective_metric_ == "euclidean" and not callable(self.weights)
        is_dense = isinstance(stored, np.ndarray) and isinstance(X, np.ndarray)
        is_binary = labels.ndim == 1 and labels.max() == 1
        if not (is_plain and is_dense and is_binary and np.shape(X)[0] > _STORED):
            return super().predict_proba(X)
        rows = validate_data(self, X, reset=False)
        near = _may_have_a_fraud_near(rows, stored, labels == 1, self.n_neighbors)
        shares = np.tile([1.0, 0.0], (len(rows), 1))
        if near.any():
            shares[near] = super().predict_proba(rows[near])
        return shares


def _may_have_a_fraud_near(rows: Floats, stored: Floats, fraud: Flags, neighbours: int) -> Flags:
    """Which rows need a full search. Most do not: enough genuine rows are nearer than any fraud."""
    # Of two stored rows y, the nearer to x has the larger 2 x·y − y·y, which is one matrix product.
    # Rounding is always counted in the fraud's favour.
    kind = np.result_type(rows, stored, np.float32)
    rows, stored = rows.astype(kind, copy=False), stored.astype(kind, copy=False)
    rounding = 4 * (rows.shape[1] + 2) * np.finfo(kind).eps
    lengths = np.square(stored).sum(axis=1) * np.where(fraud, 1 - rounding, 1 + rounding)
    terms = np.column_stack([2 * stored, -lengths])
    frauds, genuine = (
        np.split(each, range(_STORED, len(each), _STORED)) for each in (terms[fraud], terms[~fraud])
    )
    near = np.zeros(len(rows), bool)
    for batch in gen_batches(len(rows), _ROWS):
        left = np.arange(batch.start, batch.stop)
        points = np.column_stack([rows[batch], np.ones(len(left), kind)])
        bar = np.max([(block @ points.T).max(axis=0) for block in frauds], axis=0)
        bar += 2 * rounding * np.square(points).sum(axis=1)
        nearer = np.zeros(len(left), np.intp)
        for block in genuine:
            nearer += (block @ points.T > bar).sum(axis=0, dtype=np.uint16)
            unsure = nearer < neighbours
            left, points, bar, nearer = left[unsure], points[unsure], bar[unsure], nearer[unsure]
        near[left] = True
    return near

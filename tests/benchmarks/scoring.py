"""`ffd.scorer` against `make_scorer` over a grid of 20 points, with the fits left out."""

from functools import partial

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import average_precision_score, f1_score, make_scorer, roc_curve
from sklearn.model_selection import GridSearchCV

import ffd
from benchmarks.measure import duration, ratio, scores

ROWS = 57_000


class Answers(ClassifierMixin, BaseEstimator):
    """A classifier that has worked out its answers already."""

    def __init__(self, power=1):
        self.power = power

    def fit(self, X, y):
        score = X[:, 0] ** self.power
        self.classes_, self.alerts_ = np.array([0, 1]), (score >= 0.5).astype(int)
        self.chances_ = np.column_stack([1 - score, score])
        return self

    def predict_proba(self, X):
        return self.chances_

    def predict(self, X):
        return self.alerts_


def recall_at_fpr(y, score, max_fpr):
    fpr, recall, _ = roc_curve(y, score, drop_intermediate=False)
    return recall[fpr <= max_fpr].max()


of_scores = partial(make_scorer, response_method="predict_proba")
CASES = {
    "AP": (ffd.scorer("average_precision"), of_scores(average_precision_score)),
    "recall at FPR": (
        ffd.scorer("recall_at_fpr", max_fpr=0.001),
        of_scores(recall_at_fpr, max_fpr=0.001),
    ),
    "F1": (ffd.scorer("f1"), make_scorer(f1_score)),
}


def search(scorer, y, score):
    """The time that the search spent in its scorer, and each point's result."""
    grid, every_row = {"power": np.linspace(0.5, 2, 20)}, np.arange(len(y))
    found = GridSearchCV(Answers(), grid, scoring=scorer, cv=[(every_row, every_row)], refit=False)
    results = found.fit(score[:, None], y).cv_results_
    return results["mean_score_time"].sum(), results["mean_test_score"]


def rows():
    for name, scorers in CASES.items():
        given = scores(ROWS, 0.0017)
        turns = [[search(scorer, *given) for scorer in scorers] for _ in range(5)]
        assert np.allclose(*(answers for _, answers in turns[0]), rtol=0, atol=1e-9), name
        fast, slow = np.median([[seconds for seconds, _ in turn] for turn in turns], axis=0)
        yield [f"Scorer, {name}", duration(fast), duration(slow), *ratio(slow / fast, 5)]

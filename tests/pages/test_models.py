"""What the Models pages claim, held to their examples' outputs and the shipped scores."""

import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, classification_report, pairwise_distances
from xgboost import XGBClassifier

import ffd
from support import ROOT, printed

FIVE = [name for name in ffd.MODELS if name != "naive_bayes"]
BASELINE = "logistic_regression"


def lines(example, start):
    """The numbers on each line that begins with these words, with a percentage as a share."""
    found = re.findall(rf"(?m)^ *{re.escape(start)}(.*)$", printed(f"models/{example}"))
    assert found, f"{example} prints no line that starts with {start!r}"
    return [
        [
            float(digits.replace(",", "")) / (100 if percent else 1)
            for digits, percent in re.findall(r"(?<![\w.])(-?\d[\d,]*(?:\.\d+)?)(%?)", rest)
        ]
        for rest in found
    ]


def line(example, start):
    return lines(example, start)[0]


def page(name):
    return " ".join((ROOT / f"docs/models/{name}.md").read_text("utf-8").split())


@pytest.fixture(scope="module")
def by_time():
    return ffd.kaggle.comparison("time")


@pytest.fixture(scope="module")
def at_random():
    return ffd.kaggle.comparison("random")


def clear_pairs(results, metric):
    return [
        (one, two)
        for one, two in combinations(FIVE, 2)
        if results.ranking(one)
        .difference(
            results.ranking(two),
            metric,
            thresholds=(results.thresholds[one], results.thresholds[two]),
            comparisons=15,
        )
        .clear
    ]


@pytest.mark.parametrize("name", [*ffd.MODELS, BASELINE])
def test_leaderboard_matches_scikit_learn(name, by_time, at_random):
    rows = lines("leaderboard", ffd.TITLES[name])
    for shown, results in zip(rows, (by_time, at_random), strict=True):
        y, score = results.y_true, results.scores[name]
        alert = score >= results.thresholds[name]
        report = classification_report(y, alert.astype(int), output_dict=True)
        expected = [
            *(report["1"][metric] for metric in ("recall", "f1-score", "precision")),
            (alert & (y == 1)).sum(),
            (alert & (y == 0)).sum(),
            report["accuracy"],
            average_precision_score(y, score),
        ]
        assert shown == pytest.approx(expected, abs=0.00051)


def test_random_split_reaches_its_targets():
    assert line("leaderboard", "RANDOM SPLIT") == [56962, 98]
    for name in FIVE:
        floor = 0.81 if name in ("svm", "knn") else 0.84
        assert lines("leaderboard", ffd.TITLES[name])[1][-1] >= floor


@pytest.mark.parametrize("name", ffd.MODELS)
def test_each_model_page_shows_its_own_results(name, by_time):
    outcome = by_time.confusion(name)
    assert outcome.report() in printed(f"models/{name}_on_kaggle")
    counts = f"{outcome.tp} frauds caught, {outcome.fn} missed and {outcome.fp} false alerts"
    assert counts in page(name.replace("_", "-"))


def test_headline_counts(by_time):
    caught = [by_time.confusion(name).tp for name in FIVE]
    false_alerts = max(by_time.confusion(name).fp for name in FIVE)
    assert (
        f"{min(caught)} to {max(caught)} of the {by_time.y_true.sum()} test frauds, "
        f"with at most {false_alerts} false alerts"
    ) in page("comparison")


def test_five_tie_and_beat_naive_bayes_and_the_baseline():
    pairs, baseline = printed("models/paired_gaps").split("\n\n")
    verdicts = {row: row.split()[-1] for row in pairs.splitlines()[1:]}
    assert len(verdicts) == 15
    for row, verdict in verdicts.items():
        assert verdict == ("clear" if "- Naive Bayes" in row else "unclear")
    assert "unclear" not in baseline
    lows = {name: lines("paired_gaps", ffd.TITLES[name])[-1][1] for name in FIVE}
    assert min(lows.values()) > 0
    assert {name for name, low in lows.items() if low < 0.01} == {"knn", "xgboost"}


@pytest.mark.parametrize("metric", ["recall", "f1"])
def test_five_tie_at_their_thresholds(metric, by_time):
    assert clear_pairs(by_time, metric) == []


def test_one_pair_separates_on_the_random_split_and_swaps_by_time(at_random):
    assert clear_pairs(at_random, "average_precision") == [("svm", "xgboost")]
    svm, xgboost = lines("leaderboard", "SVM"), lines("leaderboard", "XGBoost")
    assert svm[0][-1] > xgboost[0][-1]
    assert svm[1][-1] < xgboost[1][-1]


@pytest.mark.parametrize("name", FIVE)
def test_curves_fall_after_about_three_quarters_of_the_fraud(name, by_time):
    ranking = by_time.ranking(name)
    assert ranking.at(ranking.threshold_for_recall(0.7)).precision > 0.8
    assert ranking.at(ranking.threshold_for_recall(0.87)).precision < 0.3


def test_roc_auc_hides_naive_bayes():
    bayes, forest = line("curves", "Naive Bayes"), line("curves", "Random Forest")
    assert bayes[1] > forest[1]
    assert bayes[0] < forest[0] / 10


def test_random_split_looks_better_but_not_on_shared_rows():
    for name in (*ffd.MODELS, BASELINE):
        time, random = lines("leaderboard", ffd.TITLES[name])
        assert random[-1] > time[-1]
    for title in ffd.MODELS.values():
        time, random = line("shared_test_rows", title)
        assert random == pytest.approx(time, abs=0.03)


def test_random_split_has_more_look_alikes_in_training(kaggle_table):
    def share_with_a_look_alike(**how):
        parts = ffd.split(kaggle_table, "Class", **how)
        train, test = (
            rows[rows["Class"] == 1].filter(regex=r"^V\d") for rows in (parts.train, parts.test)
        )
        return (pairwise_distances(test, train).min(axis=1) < 3).mean()

    random = share_with_a_look_alike(method="random", seed=42)
    assert random > 0.25
    assert random > 5 * share_with_a_look_alike(time="Time")


def test_accuracy_cannot_tell_the_errors_apart(by_time):
    best = max(by_time.confusion(name).accuracy for name in ffd.MODELS)
    tied = {name for name in ffd.MODELS if by_time.confusion(name).accuracy == best}
    assert tied == {"random_forest", "svm", "knn", "lightgbm"}
    assert line("accuracy_misleads", "KNN")[1:] == pytest.approx([24, 17, 0.66], abs=0.005)
    assert line("accuracy_misleads", "LightGBM")[1:] == pytest.approx([24, 22, 0.49], abs=0.005)
    nothing, bayes = (line("accuracy_misleads", row) for row in ("Flag nothing", "Naive Bayes"))
    assert nothing[0] > bayes[0]


def test_one_payment_makes_most_of_the_gap_in_value(by_time):
    knn, lightgbm = (by_time.scores[n] >= by_time.thresholds[n] for n in ("knn", "lightgbm"))
    gap = by_time.confusion("knn").value_caught - by_time.confusion("lightgbm").value_caught
    assert by_time.amounts[(by_time.y_true == 1) & knn & ~lightgbm].max() > gap / 2


@pytest.mark.parametrize(
    ("example", "by_hand", "library"),
    [
        ("forest_votes", ["their mean vote"], "predict_proba"),
        ("svm_kernel_sum", ["by hand"], "decision_function"),
        ("knn_neighbours", ["weighted vote"], "predict_proba"),
        ("bayes_evidence", ["prior log-odds", "features add"], "model's log-odds"),
    ],
)
def test_formulas_give_the_models_scores(example, by_hand, library):
    [score] = line(example, library)
    assert score != 0
    assert sum(line(example, part)[0] for part in by_hand) == pytest.approx(score, abs=0.016)


def test_svm_example_scores_its_fraud_below_zero():
    assert line("svm_kernel_sum", "decision_function")[0] < 0


def test_lightgbm_contributions_add_up():
    rows = printed("models/lightgbm_contributions").splitlines()[3:]
    *parts, total = (float(row.split()[-1]) for row in rows)
    assert sum(parts) == pytest.approx(total, abs=0.3)


def test_forest_majority_misses_most_fraud_even_with_class_weights():
    plain, tuned = (row[-2:] for row in lines("forest_outvoted", "None"))
    weighted, _ = (row[-2:] for row in lines("forest_outvoted", "balanced"))
    assert 0.15 < plain[0] < 0.25
    assert weighted[0] < plain[0] + 0.05
    assert tuned[0] > 2 * plain[0]
    assert tuned[1] < plain[1]


def test_svm_scores_a_far_fraud_as_its_intercept_unless_clipped():
    default, [intercept] = line("svm_far_fraud", "default "), line("svm_far_fraud", "default's")
    assert default[0] > 0 > intercept
    assert default == sorted(default, reverse=True)
    assert default[-1] == pytest.approx(intercept, abs=0.011)
    assert min(line("svm_far_fraud", "ours")) > 0


def test_no_k_rescues_knn():
    [frauds] = line("knn_lonely_frauds", "Of")
    votes = {k: line("knn_lonely_frauds", f"{k} ") for k in (1, 5, 15, 51, 201)}
    assert all(wins < frauds / 2 and lonely > 0 for wins, lonely in votes.values())
    assert votes[5][1] > frauds / 3
    assert votes[201][0] == 0
    assert line("knn_lonely_frauds", "Kaggle:") == pytest.approx([11, 75, 0.97], abs=0.005)


def test_naive_bayes_is_sure_and_wrong(by_time):
    assert line("bayes_rare_trait", "abroad")[1] == 1
    assert line("bayes_rare_trait", "at home")[1] < 0.05
    assert line("bayes_rare_trait", "of which")[0] == pytest.approx(0.04, abs=0.005)
    assert by_time.confusion("naive_bayes").precision == pytest.approx(0.1, abs=0.02)


def test_xgboost_needs_both_shorter_steps_and_more_bins():
    assert line("xgboost_easy_fraud", "average precision") == [1]
    assert max(score for _, score in lines("xgboost_easy_fraud", "0.30")) < 0.005
    coarse, fine = (score for _, score in lines("xgboost_easy_fraud", "0.05"))
    assert coarse == pytest.approx(0.25, abs=0.05)
    assert fine > 0.95


def test_xgboost_defaults_overshoot_and_our_boosters_keep_the_wide_bins():
    random = np.random.default_rng(0)
    y = np.arange(100_000) < 100
    X, X_test = random.normal(size=(2, len(y), 3)) + 12 * np.outer(y, [1, 0, 0])
    default = XGBClassifier(n_jobs=1).fit(X, y)
    first = default.predict(X_test[y], output_margin=True, iteration_range=(0, 1))
    last = default.predict(X_test, output_margin=True)
    assert np.median(first) > 3, "a bin that is a quarter fraud deserves log-odds near -1"
    assert np.median(last[y]) <= np.quantile(last[~y], 0.01)
    for ours in (ffd.models.xgboost(), ffd.models.lightgbm()):
        score = ours.fit(X, y).predict_proba(X_test)[:, 1]
        assert 0.15 < average_precision_score(y, score) < 0.5


def test_lightgbm_collapses_unless_its_leaves_are_held_back():
    rows = [row.split() for row in printed("models/lightgbm_collapse").splitlines()[1:]]
    results = {name: (float(score), exploded) for name, score, exploded in rows}
    for name in ("defaults", "is_unbalance=True"):
        assert results[name][0] < 0.3
        assert results[name][1] == "yes"
    for name in ("reg_lambda=10", "min_child_weight=1"):
        assert results[name][0] > 0.6
        assert results[name][1] == "no"

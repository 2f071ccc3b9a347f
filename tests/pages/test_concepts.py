"""What the Concepts pages claim about counts, rules, thresholds, base rates and calibration."""

import re

import numpy as np
import pytest

import ffd
from support import printed


def rows(example, label):
    """The numbers that follow a label, for each line of an example's output that starts with it."""
    lines = (line.strip() for line in printed(f"concepts/{example}").splitlines())
    return [
        [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,]*\.?\d*", line[len(label) :])]
        for line in lines
        if line.startswith(f"{label} ")
    ]


def row(example, label):
    return rows(example, label)[0]


def test_a_useful_rule_is_less_accurate_than_flagging_nothing():
    assert row("accurate_and_useless", "flag nothing") == [0, 0, 99.83, 0, 50]
    tp, fp, accuracy, *_ = row("accurate_and_useless", "one-line rule")
    assert [tp, fp] == row("mantra_on_kaggle", "base")[:2]
    assert accuracy < 99.83


@pytest.mark.parametrize(
    ("metric", "values"),
    [
        ("accuracy", [0.93, 0.84, 0.85]),
        ("recall", [0.6667, 0.0667]),
        ("balanced_accuracy", [0.8216, 0.5216]),
        ("false_negative_rate", [0.3333]),
        ("false_positive_rate", [0.0235, 0.0235]),
        ("specificity", [0.9765]),
        ("precision", [0.8333]),
        ("f1", [0.7407]),
        ("f2", [0.6944]),
        ("misclassification_rate", [0.07]),
        ("mcc", [0.7067]),
    ],
)
def test_the_hundred_customers(metric, values):
    assert row("hundred_metrics", metric)[: len(values)] == values


def test_the_last_frauds_are_the_dearest():
    counts = [row("real_trade_off", threshold)[:2] for threshold in ("0.5", "0.03", "0.001")]
    frauds, false_alerts = np.diff(counts, axis=0).T
    assert frauds.tolist() == [5, 6]
    assert false_alerts[1] > 20 * false_alerts[0]


def test_the_mantra_table():
    assert row("mantra_rules", "base") == [30, 1000, 29700, 0.033, 96.7, 0.850, 0.063]
    assert row("mantra_rules", "over €100") == [20, 700, 19800, 0.034, 96.6, 0.750, 0.065]
    assert row("mantra_rules", "over €250") == [9, 500, 8910, 0.053, 94.7, 0.705, 0.096]


def test_the_break_even_review_costs():
    assert row("mantra_break_even", "base to over €100")[-1] == 1.47
    assert row("mantra_break_even", "over €100 to over €250")[-1] == 3.16
    assert row("mantra_on_kaggle", "base to over €100") == [8.44]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("base", [377, 485, 39209.00]),
        ("over €100", [91, 53, 33150.14]),
        ("over €250", [46, 32, 26365.16]),
    ],
)
def test_the_kaggle_rule(rule, expected):
    tp, fp, _, value = row("mantra_on_kaggle", rule)
    assert [tp, fp, value] == expected


def test_the_three_false_positive_ratios():
    assert row("three_ratios", "hundred customers") == [2.35, 0.2, 1, 16.7]


def test_every_system_wins_by_some_metric():
    lines = printed("concepts/each_metric_picks").splitlines()[1:]
    assert {line.split()[0]: re.split(r"\d +", line)[-1] for line in lines} == {
        "accuracy": "cautious",
        "precision": "cautious",
        "f1": "moderate",
        "balanced_accuracy": "eager",
        "recall": "flag all",
    }


def test_limits_hold_on_validation_and_capacity_overshoots_on_test():
    validation, test = rows("four_thresholds", "capacity")
    assert validation[1] <= 0.2 < test[1]
    assert row("four_thresholds", "recall floor")[2] >= 80
    assert row("four_thresholds", "FPR ceiling")[3] <= 0.1


def test_the_cost_threshold_is_best_on_validation_and_worst_on_test():
    goals = ["cost", "capacity", "recall floor", "FPR ceiling"]
    validation, test = np.array([rows("four_thresholds", goal) for goal in goals])[..., -1].T
    assert validation.argmax() == test.argmin() == 0


def test_one_fraud_makes_most_of_the_gap_to_hindsight():
    gap = row("saving_by_threshold", "hindsight")[-1] - row("saving_by_threshold", "chosen")[-1]
    assert gap / 2 < row("saving_by_threshold", "largest")[0] < gap


@pytest.mark.parametrize("caught", [42, 47])
def test_the_chance_of_meeting_a_recall_floor_agrees_with_a_simulation(caught):
    scores = np.sort(np.random.default_rng(0).random((20_000, 52)))
    true_recall = 1 - scores[:, -caught]
    chance = row("recall_floor_margin", str(caught))[0] / 100
    assert np.mean(true_recall >= 0.8) == pytest.approx(chance, abs=0.015)


def test_which_metrics_move_with_the_base_rate():
    before = ffd.Confusion(tp=10, fn=5, fp=2, tn=83)
    after = before.at_fraud_rate(0.0017)
    for name in ("recall", "false_positive_rate", "balanced_accuracy"):
        assert getattr(after, name) == pytest.approx(getattr(before, name))
    for name in ("precision", "f1", "mcc", "accuracy", "alert_rate"):
        assert abs(getattr(after, name) - getattr(before, name)) > 0.01


def test_roc_auc_hides_what_average_precision_shows():
    good, poor = row("roc_flatters", "LightGBM"), row("roc_flatters", "Naive Bayes")
    assert min(good[0], poor[0]) > 0.96
    assert good[1] > 10 * poor[1]
    assert good[2] == poor[2]


def test_sampling_inflates_precision_and_weighting_restores_it():
    whole, sampled, weighted = (
        row("sampled_test_set", name)[1:] for name in ("all rows", "sampled", "weighted back")
    )
    assert sampled[:2] == pytest.approx(whole[:2], abs=0.005)
    assert min(np.divide(sampled[2:], whole[2:])) > 5
    assert weighted == pytest.approx(whole, rel=0.1)


def test_every_band_of_scores_is_inside_its_interval():
    bands = printed("concepts/reliability_bands").splitlines()[1:]
    assert len(bands) == 5
    for band in bands:
        predicted, _, low, high = map(float, re.findall(r"([\d.]+)%", band))
        assert low < predicted < high


@pytest.mark.parametrize("model", ["weighted", "undersampled"])
def test_the_formula_corrects_a_logistic_regression(model):
    (frauds,), (raw, corrected) = row("undo_sampling", "frauds"), row("undo_sampling", model)
    assert raw > 50 * frauds
    assert corrected == pytest.approx(frauds, rel=0.2)


def test_a_booster_needs_platt_scaling():
    (frauds,) = row("platt_scaling", "frauds")
    raw, formula, platt = (row("platt_scaling", n) for n in ("raw", "formula", "Platt scaling"))
    assert raw[0] > 5 * frauds
    assert formula[0] < 0.6 * frauds
    assert platt[0] == pytest.approx(frauds, rel=0.15)
    assert platt[1] == pytest.approx(formula[1], rel=0.1)


def test_wilson_interval_of_the_worked_report():
    assert row("wilson_interval", "80") == [98, 0.816, 0.728, 0.881]


def test_pairing_separates_models_whose_intervals_overlap():
    own, paired, corrected = rows("paired_gap", "logistic_regression")
    assert own[2] > row("paired_gap", "lightgbm")[1]
    assert 0 < corrected[1] < paired[1]
    _, low, high = rows("paired_gap", "random_forest")[1]
    assert low < 0 < high


@pytest.mark.parametrize(
    "metric", ["recall", "precision", "f1", "average_precision", "roc_auc", "paired difference"]
)
def test_intervals_cover_the_truth_with_100_frauds(metric):
    assert 93 <= row("interval_coverage", metric)[-1] <= 97


def test_average_precision_falls_short_with_few_frauds_and_roc_auc_errs_wide():
    recall, average_precision, roc_auc = (line[-1] for line in rows("interval_failures", "10"))
    assert average_precision < 93 < recall
    high, higher = (line[-1] for line in rows("interval_failures", "100"))
    assert min(roc_auc, high, higher) > 96


def test_clustered_frauds_need_cards():
    by_row, by_card = row("clustered_frauds", "rows"), row("clustered_frauds", "cards")
    assert by_row[1] < 75
    assert by_card[1] > 92
    assert 1.7 < by_card[0] / by_row[0] < 2


@pytest.mark.parametrize("frauds", ["100", "20"])
def test_a_threshold_from_the_same_rows_overstates_f1(frauds):
    other, same = (line[-2:] for line in rows("threshold_on_same_rows", frauds))
    assert abs(other[0]) < 0.01
    assert same[0] > 0.02
    assert same[1] < 94 < other[1]

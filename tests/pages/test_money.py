"""The claims of the Money page and the rule-tuning notebook."""

import ffd
from support import printed
from support.tables import row, rows

BENCHMARK, RULES = "concepts/money_published_benchmark", "concepts/rule-tuning"


def test_the_rule_that_wins_by_count_loses_by_money():
    small = row("concepts/money_four_gains", "three small frauds")
    large = row("concepts/money_four_gains", "one large fraud")
    assert [one > other for one, other in zip(small, large, strict=True)] == [True, True, False]


def test_the_amount_can_outweigh_the_chance():
    actions = [line.split()[-1] for line in printed("concepts/money_alert_boundary").splitlines()]
    assert actions == ["pass", "alert", "pass", "alert"]


def test_using_the_amount_catches_fewer_frauds_and_mostly_saves_more():
    table = [row("concepts/money_by_amount", ffd.TITLES[model]) for model in ffd.MODELS]
    assert all(by_amount < 0.6 * fixed for fixed, by_amount, *_ in table)
    assert sum(by_amount > fixed for _, _, fixed, by_amount, _, _ in table) == 5
    assert sum(low > 0 or high < 0 for *_, low, high in table) == 2


def test_the_published_gains_are_matched_to_the_cent():
    gains = [row(BENCHMARK, name)[2] for name in ("refuse_all", "accept_all", "tuned_logistic")]
    assert gains == [-698_490.00, 221_445.07, 249_433.39]


def test_our_policy_wins_only_by_the_paired_interval():
    (*_, our_low, _), (gap, low, _) = rows(BENCHMARK, "ours")
    assert our_low < row(BENCHMARK, "tuned_logistic")[-1]
    assert 0 < low < gap
    assert row(BENCHMARK, "our best 3 of those rows")[0] > gap / 2


def test_the_shipped_policy_holds_no_features_and_stays_small():
    assert list(ffd.kaggle.cost_policy()) == ["Class", "Amount", "ours", "tuned_logistic"]
    assert (ffd.kaggle.DATA / "cost_policy.parquet").stat().st_size < 1_000_000


def test_each_conditions_break_even():
    assert rows(RULES, "pays if a review costs over") == [[1.47], [3.16], [8.44], [102.80], [0.07]]


def test_the_kaggle_rule_before_any_condition():
    assert row(RULES, "frauds caught") == [377, 492]
    assert row(RULES, "value caught") == [39_209.00, 60_127.97]


def test_the_separating_condition_saves_most():
    others = ("base rule", "Amount > 100", "Amount > 250")
    assert row(RULES, "V12 < -2")[-1] > max(row(RULES, name)[-1] for name in others)

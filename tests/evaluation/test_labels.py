"""Logs whose declines have no label, and whose latest frauds are not reported yet."""

import shlex

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, fisher_exact, lognorm, norm

import ffd
from ffd.evaluation.actions import Span
from ffd.evaluation.labels import _fisher
from support.command import refusal, report

LOG = ffd.simulated_log()
SCORES = ["champion", "challenger"]
DECLINED = {"declined": "action = 'decline'"}
YOUNG = {"time": "time", "reported_at": "reported_at"}
IS_DECLINED = LOG["action"] == "decline"
ONLY_DECLINES = LOG.assign(fraud=LOG["true_fraud"].astype("Int64").mask(IS_DECLINED))
ONLY_YOUNG = LOG.assign(fraud=LOG["fraud"].fillna(LOG["true_fraud"]))


def judged(table, **settings):
    made = ffd.evaluate(table, "fraud", **{"score": SCORES} | settings)
    assert max(map(len, made.to_text(details=True).splitlines())) <= 78 and made.to_html()
    data = made.to_dict()
    return data, {each["code"]: each["text"] for each in data["findings"]}


def recall(table, name):
    return (table[name][table["true_fraud"] == 1] >= 0.5).mean()


def test_young_rows_are_left_out_by_the_measured_delay_but_still_count_as_alerts():
    data, said = judged(ONLY_YOUNG, **YOUNG, alerts_per_day=50, threshold=0.5)
    age, model = data["labels"]["mature_after_days"], data["models"]["champion"]
    assert age == pytest.approx(lognorm(0.6, scale=25).ppf(0.9), abs=7)
    young = (LOG["time"].max().floor("D") - LOG["time"].dt.floor("D")).dt.days < age
    assert (data["labels"]["young_rows"], data["rows"]) == (young.sum(), (~young).sum())
    assert model["recall"] == pytest.approx(recall(LOG[~young], "champion"), abs=0.01)
    assert model["daily"]["mean_alerts"] == (LOG["champion"] >= 0.5).sum() / 180
    assert "young_labels" not in said and "young_labels" in judged(ONLY_YOUNG, time="time")[1]
    known = judged(
        ONLY_YOUNG.assign(fraud=ONLY_YOUNG["fraud"].mask(young)), time="time", delay_days=age
    )
    assert known[0]["models"]["champion"]["tp"] == model["tp"]


def test_a_capacity_counts_the_young_rows_alerts():
    table = ONLY_YOUNG.assign(champion=LOG["champion"] + 0.2 * (LOG.index > 27_000))
    model = judged(table, time="time", delay_days=50, alerts_per_day=5)[0]["models"]["champion"]
    assert 890 <= (table["champion"] >= model["threshold"]).sum() <= 900


def test_a_later_day_of_reading_leaves_fewer_rows_young():
    data, _ = judged(ONLY_YOUNG, time="time", delay_days=30, as_of="2026-08-02")
    assert data["labels"]["young_rows"] == 0


@pytest.mark.parametrize(
    ("table", "settings", "cause"),
    [
        (ffd.simulated_log(40), YOUNG | DECLINED, "too short to tell"),
        (LOG, YOUNG, "old enough have no label"),
        (ONLY_YOUNG, {"time": "time", "delay_days": 400}, "none can be judged"),
        (ONLY_YOUNG.assign(reported_at=LOG["time"] - pd.Timedelta("2D")), YOUNG, "before they"),
        (ONLY_YOUNG, YOUNG | {"as_of": "01/02/2026"}, "not like 2026-03-31"),
        (ONLY_YOUNG, {"time": "time", "reported_at": "amount"}, "must hold dates"),
    ],
)
def test_what_cannot_be_told_is_refused(table, settings, cause):
    with pytest.raises(ffd.InputError, match=cause):
        judged(table, **settings)


@pytest.mark.parametrize("cell", [None, 0, 1])
def test_each_figure_is_a_range_that_holds_the_truth_whatever_a_declines_cell_says(cell):
    table = ONLY_DECLINES.assign(fraud=ONLY_DECLINES["fraud"].mask(IS_DECLINED, cell))
    data, _ = judged(table, **DECLINED, amount="amount", review_cost=5, threshold=0.5, by="action")
    truth, _ = judged(
        LOG.assign(fraud=LOG["true_fraud"]), amount="amount", review_cost=5, threshold=0.5
    )
    assert data["labels"]["declined_rows"] == IS_DECLINED.sum()
    for name in SCORES:
        model = data["models"][name]
        assert model["recall"] is None and model["alerts"] == truth["models"][name]["alerts"]
        for metric in ("tp", "recall", "precision", "net_saving"):
            low, high = model["bounds"][metric]
            assert low - 1e-9 <= truth["models"][name][metric] <= high + 1e-9
    low, high = data["pairs"][0]["recall_bounds"]
    assert low < recall(LOG, "champion") - recall(LOG, "challenger") < high


def blind(passed_declines):
    """The challenger catches 30 frauds more among the labelled, and would pass some declines."""
    cells = [
        (1, 1, 1, 100),
        (1, 0, 1, 30),
        (0, 0, 0, 3000),
        (None, 1, 1, 40),
        (None, 1, 0, passed_declines),
    ]
    table = pd.DataFrame(cells, columns=["fraud", *SCORES, "rows"])
    return table.loc[table.index.repeat(table["rows"])]


def test_a_winner_must_win_whatever_the_declines_were():
    data, said = judged(blind(120), declined="fraud IS NULL")
    assert data["best"] is data["pairs"][0]["winner"] is None
    assert data["pairs"][0]["break_even"] == 30 / 120
    assert said["break_even"].startswith('"challenger"')
    assert "unless more than 25% of these 120 declines were fraud" in said["break_even"]
    assert "in 160 declines" in said["let_through"]
    assert judged(blind(3), declined="fraud IS NULL")[0]["best"] == "challenger"


def test_the_stop_at_empty_labels_offers_declined_and_that_advice_works(tmp_path):
    blind(120).to_csv(path := tmp_path / "log.csv", index=False)
    command = "evaluate", path, "--label", "fraud", "--score", *SCORES
    advice = refusal(*command).split("add ")[1].split(". If")[0]
    assert report(*command, *shlex.split(advice))["labels"]["declined_rows"] == 160


@pytest.mark.parametrize("where", ["fraud IS NOT NULL", "action <> 'decline'", "fraud IN (0, 1)"])
def test_leaving_out_declines_names_no_winner(where):
    data, said = judged(ONLY_DECLINES, where=where)
    assert data["best"] is None and "--declined" in said["empty_labels"]
    assert [pair["winner"] for pair in data["pairs"]] == [None]


def test_labels_that_are_empty_by_chance_may_be_left_out():
    table = LOG.assign(fraud=LOG["true_fraud"].mask(LOG.index % 50 == 0))
    assert judged(table, where="fraud IS NOT NULL")[0]["best"] == "challenger"


def test_declines_coded_as_genuine_raise_a_question():
    assert "top_rows_genuine" in judged(ONLY_DECLINES.fillna({"fraud": 0}))[1]
    assert not {"top_rows_genuine", "young_labels"} & set(
        judged(LOG.assign(fraud=LOG["true_fraud"]), time="time")[1]
    )


@pytest.mark.parametrize("weight_of_a_decline", [0, 1])
def test_a_sample_that_was_let_through_stands_for_the_declines(weight_of_a_decline):
    through = IS_DECLINED & (LOG.index % 4 == 0)
    table = ONLY_DECLINES.assign(
        fraud=ONLY_DECLINES["fraud"].mask(through, LOG["true_fraud"]),
        weight=np.select([through, IS_DECLINED], [4, weight_of_a_decline], 1),
    )
    data, _ = judged(table, declined="fraud IS NULL", weight="weight")
    assert data["models"]["champion"]["recall"] == pytest.approx(recall(LOG, "champion"), abs=0.02)


def test_weights_of_sampled_genuine_rows_do_not_stand_for_declines():
    table = ONLY_DECLINES.assign(weight=np.where(ONLY_DECLINES["fraud"].fillna(1) == 0, 2, 1))
    assert (
        judged(table, **DECLINED, weight="weight")[0]["labels"]["declined_rows"]
        == IS_DECLINED.sum()
    )


def test_a_rule_that_declines_is_not_retired_for_want_of_labels():
    rules = pd.DataFrame({"name": ["block", "noise"], "rule": ["champion >= 0.95", "amount < 9"]})
    data, _ = judged(
        ONLY_DECLINES, score=(), rules=rules, **DECLINED, amount="amount", review_cost=5
    )
    assert data["best"] is None and data["rule_set"]["selected"] == ["block"]


def test_the_share_of_the_saving_from_cards_already_caught_matches_pandas():
    table = ffd.simulate(600, 60)
    made = ffd.evaluate(
        table,
        "fraud",
        rules="amount > 80",
        amount="amount",
        review_cost=1,
        card="card",
        time="time",
    )
    alerts = table.query("amount > 80")
    first = alerts["card"].map(alerts.query("fraud == 1").groupby("card")["time"].min())
    saved = alerts["amount"] * alerts["fraud"] - 1
    assert f"{saved[alerts['time'] > first].sum() / saved.sum():.0%} comes from cards" in " ".join(
        made.verdict
    )


def test_a_tie_says_how_many_more_frauds_would_end_it():
    table = ffd.simulated_log(recalls=(0.65, 0.65))[:5000]
    data, said = judged(table.assign(fraud=table["true_fraud"]), time="time")
    caught = data["pairs"][0]["frauds_caught"]
    discordant = (caught["only_first"] + caught["only_second"]) / data["frauds"]
    more = float(f"{ffd.frauds_to_compare(0.05, discordant) - data['frauds']:.2g}")
    assert f"5 points would take about {more:,.0f} more frauds" in said["more_days"]


@pytest.mark.parametrize(("gap", "discordant"), [(0.05, 0.2), (0.1, 0.15), (0.03, 0.3)])
def test_the_frauds_to_compare_give_an_exact_sign_test_its_power(gap, discordant):
    apart = np.arange((frauds := ffd.frauds_to_compare(gap, discordant)) + 1)
    wins = binom.sf(binom.isf(0.025, apart, 0.5), apart, (1 + gap / discordant) / 2)
    assert 0.79 < binom.pmf(apart, frauds, discordant) @ wins < 0.9


def test_fishers_test_matches_scipy():
    expected = fisher_exact([[12, 28], [30, 270]], alternative="greater").pvalue
    assert _fisher(12, 40, 30, 300) == pytest.approx(expected)


def test_more_comparisons_stretch_what_lies_outside_the_bounds_and_not_the_gap_between_them():
    stretch = norm.ppf(1 - 0.025 / 10) / norm.ppf(0.975)
    expected = (0.3, 0.7, 0.3 - 0.1 * stretch, 0.7 + 0.05 * stretch)
    assert Span(least=0.3, most=0.7, low=0.2, high=0.75).widened(10) == pytest.approx(expected)

import numpy as np
import pandas as pd
import pytest

import ffd
from support.samples import scored_table

TABLE = scored_table()
PRICED = {"amount": "amount", "review_cost": 5}


def models(table=TABLE, score="strong", **settings):
    return ffd.evaluate(table, "fraud", score=score, **settings).to_dict()["models"]


def test_a_fixed_threshold_is_priced():
    alerted = TABLE[TABLE["strong"] >= 0.3]
    model = models(threshold=0.3, **PRICED)["strong"]
    assert model["net_saving"] == pytest.approx((alerted["amount"] * alerted["fraud"] - 5).sum())


@pytest.mark.parametrize("given", [[0.3, "60%"], {"weak": 0.6, "strong": 0.3}])
def test_each_score_takes_its_own_threshold(given):
    found = models(score=["strong", "weak"], threshold=given)
    assert [each["threshold"] for each in found.values()] == [0.3, 0.6]


def test_a_saved_threshold_is_used_unless_another_is_given():
    table = TABLE.assign(strong_threshold=0.37)
    assert models(table)["strong"]["alerts"] == (TABLE["strong"] >= 0.37).sum()
    assert models(table, threshold=0.6)["strong"]["threshold"] == 0.6
    assert models(table, threshold="saved", **PRICED)["strong"]["threshold"] == 0.37


@pytest.mark.parametrize(
    "goal", [{"min_recall": 0.8}, {"min_precision": 0.7}, {"max_fpr": 0.01}, PRICED], ids=str
)
def test_with_a_time_each_fifth_is_judged_by_a_threshold_from_the_rows_before_it(goal):
    model = models(TABLE.sample(frac=1, random_state=0), time="when", **goal)["strong"]
    caught = 0
    for start in range(800, 4000, 800):
        threshold, fifth = models(TABLE[:start], **goal)["strong"]["threshold"], TABLE[start:][:800]
        caught += fifth["fraud"][fifth["strong"] >= threshold].sum()
    whole = models(**goal)["strong"]
    assert (model["tp"], model["tp"] + model["fn"]) == (caught, TABLE["fraud"][800:].sum())
    assert (model["threshold"], model["roc_auc"]) == (whole["threshold"], whole["roc_auc"])


def test_walking_forward_a_budget_is_for_the_rows_that_judge():
    model = models(time="when", alerts=80)["strong"]
    # The threshold to use next is set on all five fifths, of which four judge.
    assert (TABLE["strong"] >= model["threshold"]).sum() == 100
    assert model["within_limits"] and model["broken_limits"] == {}


def test_rows_that_tie_at_the_earliest_time_still_choose():
    table = TABLE.assign(when=np.where(TABLE.index < 3600, 1, 2))
    report = ffd.evaluate(table, "fraud", score="strong", time="when", **PRICED).to_dict()
    assert (report["rows"], report["decision"]["method"]) == (400, "walking_forward")


def test_a_daily_budget_is_met_on_whole_days_and_stray_days_add_nothing():
    model = models(time="when", alerts_per_day=6)["strong"]
    assert (TABLE["strong"] >= model["threshold"]).sum() == 6 * 40
    strays = TABLE[:8].assign(when=pd.date_range("2025-01-01", periods=8, freq="30D"), strong=0)
    table = pd.concat([strays, TABLE])
    assert models(table, time="when", alerts_per_day=6)["strong"]["threshold"] == model["threshold"]


def test_a_reversed_score_is_read_and_shown_on_its_own_scale():
    for given, turned in (({"threshold": 0.3}, {"threshold": 0.7}), (PRICED, PRICED)):
        plain = models(**given)["strong"]
        model = models(score="backwards", reverse="backwards", **turned)["backwards"]
        assert model["threshold"] == pytest.approx(1 - plain["threshold"])
        assert (model["tp"], model["roc_auc"]) == (plain["tp"], plain["roc_auc"])
        assert model["alerts"] == (TABLE["backwards"] <= model["threshold_rounded"]).sum()


def test_settings_may_be_written_as_text():
    assert models(min_recall="80%", amount="amount", review_cost="5") == models(
        min_recall=0.8, **PRICED
    )


def test_the_least_precision_keeps_the_most_frauds():
    tried = [(TABLE["fraud"][TABLE["strong"] >= t]) for t in TABLE["strong"].nlargest(600)]
    most = max(alerted.sum() for alerted in tried if alerted.mean() >= 0.6)
    model = models(min_precision=0.6)["strong"]
    assert (model["tp"], model["precision"] >= 0.6) == (most, True)


def test_other_thresholds_surround_the_one_in_use():
    rows = models(threshold=0.6)["strong"]["threshold_table"]
    assert [row["chosen"] for row in rows] == [False] * 3 + [True] + [False] * 3
    assert [row["alerts"] for row in rows] == [
        (TABLE["strong"] >= r["threshold"]).sum() for r in rows
    ]


def test_three_bands_match_pandas():
    model = models(threshold=0.3, decline_at=0.8, decline_cost=20, **PRICED)["strong"]
    band = np.select(
        [TABLE["strong"] >= 0.8, TABLE["strong"] >= 0.3], ["decline", "review"], "approve"
    )
    for name, rows in TABLE.groupby(band):
        found, value = model["bands"][name], rows.groupby("fraud")["amount"].sum()
        assert (found["rows"], found["frauds"]) == (len(rows), rows["fraud"].sum())
        assert (found["genuine_value"], found["fraud_value"]) == pytest.approx(
            (value.get(0, 0), value[1])
        )
    stopped = (TABLE["amount"] * TABLE["fraud"])[band != "approve"].sum()
    costs = 5 * (band == "review").sum() + 20 * ((band == "decline") & (TABLE["fraud"] == 0)).sum()
    assert model["band_saving"] == pytest.approx(stopped - costs)


def test_rows_left_out_are_counted():
    report = ffd.evaluate(TABLE, "fraud", score="strong", where="channel = 'web'").to_dict()
    web = (TABLE["channel"] == "web").sum()
    assert (report["rows"], report["source"]["rows_left_out"]) == (web, len(TABLE) - web)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"threshold": 50}, "write --threshold 50%"),
        ({"threshold": "50%", "score": "amount"}, "without the % sign"),
        ({"threshold": [0.1, 0.2]}, "one for each"),
        ({"threshold": "saved"}, "no saved threshold"),
        ({"threshold": 0.5, "alerts": 9}, "not allowed with"),
        ({"decline_at": 0.2}, "must be the higher one"),
        ({"decline_cost": 9}, "needs --review-cost"),
        ({"every": "week"}, "needs --time"),
        ({"every": "week", "time": "amount"}, "must hold dates"),
        ({"weight": "backwards", "by": "fraud"}, "is the label"),
        ({"min_recall": "most"}, "not a number"),
        ({"reverse": "weak"}, "also be given to --score"),
        ({"as_of": "2026-01-01"}, "needs --reported-at"),
        ({"rules": "amount > 9", "count": "card", "amount": "amount"}, "total of a group"),
    ],
)
def test_settings_that_cannot_be_meant_are_refused(settings, cause):
    with pytest.raises(ffd.InputError, match=cause):
        models(**settings)


@pytest.mark.parametrize("sharing", [0, 1], ids=["rows_differ", "a_card_goes_one_way"])
def test_a_days_interval_by_card_covers_the_true_rates(sharing):
    random, cards = np.random.default_rng(3), 24_000
    card = np.repeat(np.arange(cards), random.geometric(0.5, cards))
    fraud = (random.random(cards) < 0.1)[card]
    chance = random.random(cards)[card] if sharing else random.random(len(card))
    table = pd.DataFrame({"fraud": fraud, "flag": chance < np.where(fraud, 0.8, 0.05)})
    table["card"], table["when"] = card, (20_000 + card % 300).astype("datetime64[D]")
    named = {"prediction": "flag", "time": "when", "card": "card", "every": "day"}
    days = ffd.evaluate(table, "fraud", **named).to_dict()["periods"].values()
    for name, truth in (("recall", 0.8), ("false_positive_rate", 0.05), ("precision", 0.64)):
        low, high = np.array([day["models"]["flag"]["intervals"][name] for day in days], float).T
        assert ((low <= truth) & (truth <= high)).mean() >= 0.93, name
        assert np.nanmean(high - low) < 0.6

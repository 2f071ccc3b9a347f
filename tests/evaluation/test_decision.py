"""The decision against a search of every threshold and subset, and its claims in simulation."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import ffd
from ffd.evaluation.request import Request
from ffd.evaluation.sample import Sample
from ffd.inputs.rows import Rows
from ffd.reports.drawing import Bars, Grid
from ffd.reports.report import report_on
from support import problems

ROWS, DAYS = 300, 10
LIMITS = {
    "alerts": (20, 60, 250),
    "alerts_per_day": (3, 8),
    "min_recall": (0.3, 0.8),
    "min_precision": (0.3, 0.7),
    "max_fpr": (0.02, 0.2),
    "review_cost": (1, 10, 60),
}
RECOMMENDING = {"use", "finds_fraud", "tie", "keep", "hold", "no_alerts"}


def problem(seed):
    random = np.random.default_rng(seed)
    fraud = random.random(ROWS) < 0.15
    signals = [random.choice([0, 1.5, 3]) * fraud + random.normal(size=ROWS) for _ in range(7)]
    scores, rules = random.choice([(1, 0), (2, 0), (0, 1), (1, 1), (0, 3), (1, 3), (0, 5)])
    settings = {
        name: random.choice(each).item() for name, each in LIMITS.items() if random.random() < 0.3
    }
    is_timed = "alerts_per_day" in settings or random.random() < 0.2
    days = (
        np.datetime64("2026-03-01") + (np.arange(ROWS) * DAYS // ROWS).astype("m8[D]")
        if is_timed
        else None
    )
    sample = Sample(
        Rows(fraud, random.lognormal(4, 1, ROWS).round() * fraud),
        {f"s{n}": (1 / (1 + np.exp(1 - signals[n]))).round(2) for n in range(scores)},
        {f"r{n}": signals[2 + n] > random.uniform(0.5, 2.5) for n in range(rules)},
        days,
        days,
    )
    named = {"score": list(sample.scores), "prediction": list(sample.decisions)}
    named |= {"is_rule_set": rules > 1, "time": "day" if is_timed else None}
    return sample, Request(label="fraud", amount="amount", **named, **settings)


def merit(alert, sample, request, rows):
    """Whether it is allowed, and then the objective. `rows` is how many `alerts` is for."""
    fraud, limits = sample.rows.fraud, request.policy.limits
    caught, alerts = (alert & fraud).sum(), alert.sum()
    allowed = (
        alerts <= limits.get("alerts", np.inf) * ROWS / rows
        and alerts <= limits.get("alerts_per_day", np.inf) * DAYS
        and caught >= limits.get("min_recall", 0) * fraud.sum() - 1e-9
        and caught >= limits.get("min_precision", 0) * alerts - 1e-9
        and alerts - caught <= limits.get("max_fpr", 1) * (~fraud).sum() + 1e-9
    )
    if request.review_cost is not None:
        return allowed, sample.rows.amounts[alert].sum() - request.review_cost * alerts
    if "min_recall" in limits:
        return allowed, -alerts
    return allowed, caught if limits else round(5 * caught / (4 * fraud.sum() + alerts), 12)


@pytest.mark.parametrize("seed", range(150))
def test_the_choice_is_the_best_allowed_and_every_part_agrees_with_it(seed):
    sample, request = problem(seed)
    report = report_on(sample, request)
    data, rules = report.to_dict(), list(sample.decisions)
    models, audit = data["models"], data.get("rule_set")

    def of(alert):
        return merit(alert, sample, request, data["rows"])

    for name in data["order"]:
        model, options = models[name], []
        if name in sample.scores:
            scores = sample.scores[name]
            alert = scores >= (np.inf if model["threshold"] is None else model["threshold"])
            if model["threshold_origin"] == "chosen":
                options = [scores >= cut for cut in (np.inf, *np.unique(scores))]
        elif audit:
            alert = sample.any_of(audit["selected"])
            subsets = [some for size in range(len(rules) + 1) for some in combinations(rules, size)]
            options = (
                [] if audit["advice"] in ("hold", "retire_all") else map(sample.any_of, subsets)
            )
        else:
            alert = sample.decisions[name]
        best = max(map(of, options), default=(False, 0))
        assert of(alert) == best or not best[0]
        if not (audit and name == audit["model"] and audit["advice"] == "retire_all"):
            assert of(alert)[0] or not model["within_limits"]
            if sample.times is None and alert.any():
                assert model["within_limits"] == of(alert)[0]

    sign = -1 if data["decided_by"] == "alert_rate" else 1
    merits = [
        (models[n]["within_limits"], sign * models[n]["expected"]["estimate"])
        for n in data["order"]
    ]
    assert merits == sorted(merits, reverse=True)
    codes = {each["code"] for each in data["findings"]}
    assert data["verdict"] == [each["text"] for each in data["findings"]]
    assert data["best"] == (data["order"][0] if codes & RECOMMENDING else None)
    if data["best"]:
        trivial = data["decision"]["trivial"]
        assert merits[0][0] and (not trivial or merits[0][1] > sign * trivial["value"])
    sections = report._sections()
    parts = [part for section in sections for part in section.parts]
    shown = [data["titles"].get(name, name) for name in data["order"]]
    table = next(part for part in parts if isinstance(part, Grid))
    assert [row[0] for row in table.rows[: len(shown)]] == shown
    assert all([bar.name for bar in part.bars] == shown for part in parts if isinstance(part, Bars))
    if audit:
        groups = {p.caption: {row[0] for row in p.rows} for p in parts if isinstance(p, Grid)}
        is_advice = audit["advice"] != "none"
        assert groups.get("Keep", set()) == set(audit["selected"] * is_advice)
        assert groups.get("Retire", set()) == set(rules * is_advice) - set(audit["selected"])
        assert ("retire" in codes) == (audit["advice"] == "keep" and "Retire" in groups)
    assert report.to_html() and report.to_text(details=True)


@pytest.mark.parametrize("seed", range(25))
def test_the_order_of_the_rows_changes_nothing(seed):
    sample, request = problem(seed)
    order = np.random.default_rng(seed).permutation(ROWS)
    times = None if sample.times is None else sample.times[order]
    columns = (
        {name: each[order] for name, each in kind.items()}
        for kind in (sample.scores, sample.decisions)
    )
    shuffled = Sample(sample.rows[order], *columns, times, times)
    assert report_on(shuffled, request).to_text(True) == report_on(sample, request).to_text(True)


@pytest.mark.parametrize(
    "limits", [{"min_recall": 0.6}, {"min_precision": 0.5}, {"max_fpr": 0.03, "alerts": 150}, {}]
)
def test_a_set_too_large_to_search_still_keeps_the_limits(limits):
    random = np.random.default_rng(0)
    fraud = random.random(3000) < 0.06
    hits = {f"r{n}": random.random(3000) < np.where(fraud, n / 300, 0.003) for n in range(40)}
    table = pd.DataFrame(hits | {"fraud": fraud})
    data = ffd.evaluate(table, "fraud", prediction=list(hits), **limits).to_dict()
    assert not data["rule_set"]["exact"] and data["best"] == "Kept rules"
    assert (
        min(int(name[1:]) for name in data["rule_set"]["selected"]) > 2 or "min_precision" in limits
    )


def test_compare_decides_by_the_same_limits_and_prices():
    table = ffd.simulated_features(600, 60)
    policy = ffd.Policy("review_cost", 1, alerts=10)
    settings = {
        "time": "time",
        "amount": "amount",
        "models": ["naive_bayes", "logistic_regression"],
    }
    result = ffd.compare(table, "fraud", policy=policy, **settings)
    for name, rows in result.validation.items():
        curve = rows.curve()
        best = curve.net_saving(1)[curve.alerts <= 10 * rows.rows / len(result.y_true)].max(
            initial=0
        )
        assert rows.at(result.thresholds[name]).net_saving(1) == pytest.approx(best)
    budget = ffd.compare(table, "fraud", policy=ffd.Policy("alerts", 10), **settings)
    assert budget.report().to_dict()["decided_by"] == "recall"


def test_the_saving_to_expect_is_near_the_truth_and_its_intervals_hold_it():
    bias, money, share = problems.saving_to_expect(75, sets=120)
    assert abs(bias) < 3 and min(money, share) >= 0.93


@pytest.mark.parametrize("kind", [{"scores": 3}, {"rules": 12}], ids=str)
def test_noise_is_seldom_recommended(kind):
    assert problems.noise_recommended(60, review_cost=1.5, **kind) <= 0.05


def test_walking_forward_finds_a_real_gap_twice_as_often_as_the_last_fifth():
    walking, last_fifth = problems.gaps_found(75, 50, (3, 1.5))
    assert walking >= max(2 * last_fifth, 0.2)


@pytest.mark.parametrize(
    "judged",
    [
        {"score": ["s"]},
        {"score": ["s"], "decline_cost": 10},
        {"prediction": ["wide", "middling", "narrow"], "alerts": 1000},
    ],
    ids=["a threshold", "two cuts", "a subset"],
)
def test_a_table_of_counts_expects_the_saving_that_its_rows_do(judged):
    def expected(table, **counted):
        found = ffd.evaluate(table, "y", amount="a", review_cost=5, **judged, **counted).to_dict()
        return found["models"][found["order"][0]]["expected"]["estimate"]

    random = np.random.default_rng(0)
    fraud = random.random(6000) < 0.025
    margins = random.normal(size=(4, 6000)) + 1.8 * fraud
    rows = pd.DataFrame({"y": fraud, "s": (1 / (1 + np.exp(2 - 1.5 * margins[0]))).round(1)})
    rows[["wide", "middling", "narrow"]] = margins[1:].T > [0.5, 1.8, 2.5]
    rows["a"] = random.lognormal(4, 0.7, 6000).round(2)
    keys = ["y", *judged.get("score", ()), *judged.get("prediction", ())]
    groups = rows.groupby(keys, as_index=False).agg(n=("a", "size"), a=("a", "sum"))
    assert expected(groups, count="n") == pytest.approx(expected(rows), rel=0.1)
    assert expected(groups[::-1], count="n") == pytest.approx(expected(groups, count="n"))

"""`RuleSet` against plain counting over the rows, and against trying every subset."""

from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, strategies as st

import ffd
from ffd.rules import search


@st.composite
def tables(draw):
    """Few rows and rules, so that twins, ties, refunds and idle rules are common."""
    rows = draw(st.integers(1, 12))

    def column(values):
        return np.array(draw(st.lists(values, min_size=rows, max_size=rows)))

    hits = [column(st.booleans()) for _ in range(draw(st.integers(1, 5)))]
    hits += [hits[0].copy()] * draw(st.integers(0, 2))
    counts = column(st.integers(0, 3))
    counts[0] += 1
    amounts = column(st.sampled_from([-4, 0, 2, 5, 9, 40])) * (counts > 0)
    return column(st.booleans()), {f"r{n}": hit for n, hit in enumerate(hits)}, amounts, counts


def union(hits, names):
    return np.any([np.zeros_like(next(iter(hits.values()))), *map(hits.get, names)], axis=0)


def merit(table, names, cost):
    fraud, hits, amounts, counts = table
    alert = union(hits, names)
    alerts = counts[alert].sum()
    caught = (counts if cost is None else amounts)[alert & fraud].sum()
    return caught - (cost or 0) * alerts, -alerts, -len(names)


def overlapping(seed, rules, rows=3000):
    """Thresholds on pairs of a few noisy signals, as hand-written rules are."""
    random = np.random.default_rng(seed)
    fraud = random.random(rows) < 0.05
    signals = random.normal(size=(8, rows)) + fraud * random.uniform(0.3, 1.8, (8, 1))
    hits = {}
    for rule in range(rules):
        pair = signals[random.choice(8, 2, replace=False)]
        hits[f"r{rule}"] = (pair > random.uniform(0.5, 2.4, (2, 1))).all(axis=0)
    return fraud, hits, random.lognormal(3, 1, rows).round(2), np.ones(rows, int)


def rule_set(table):
    return ffd.RuleSet(*table[:3], counts=table[3])


@given(tables())
def test_each_rule_adds_what_the_set_would_lose_without_it(table):
    fraud, hits, amounts, counts = table
    for name, found in rule_set(table).to_dict(review_cost=3).items():
        others = [other for other in hits if other != name]
        unique, seen = hits[name] & ~union(hits, others), hits[name] & (counts > 0)
        assert found == {
            "alerts": counts[hits[name]].sum(),
            "frauds": counts[hits[name] & fraud].sum(),
            "value": amounts[hits[name] & fraud].sum(),
            "saving": merit(table, [name], 3)[0],
            "unique_alerts": counts[unique].sum(),
            "unique_frauds": counts[unique & fraud].sum(),
            "unique_value": amounts[unique & fraud].sum(),
            "added_saving": merit(table, hits, 3)[0] - merit(table, others, 3)[0],
            "inside": [other for other in others if seen.any() and hits[other][seen].all()],
        }


@given(tables(), st.sampled_from([None, 0, 2, 5]), st.none() | st.integers(0, 12))
def test_the_choice_is_the_best_of_all_subsets(table, cost, budget):
    hits = table[1]
    subsets = [names for size in range(len(hits) + 1) for names in combinations(hits, size)]
    merits = [merit(table, names, cost) for names in subsets]
    chosen = rule_set(table).choose(cost, budget)
    assert chosen.exact
    assert merit(table, chosen.keep, cost) == max(
        each for each in merits if budget is None or -each[1] <= budget
    )
    assert sorted(chosen.keep + chosen.retire) == sorted(hits)
    alert = union(hits, chosen.keep).astype(float)
    assert chosen.outcome == ffd.Ranking(table[0], alert, table[2], counts=table[3]).at(1)


@pytest.mark.parametrize("exact_rules", [20, 0], ids=["exact", "quick"])
def test_of_twins_that_each_add_nothing_the_first_is_kept(monkeypatch, exact_rules):
    monkeypatch.setattr(search, "EXACT_RULES", exact_rules)
    hits = {"old": [1, 1, 0, 0], "copy": [1, 1, 0, 0], "noise": [0, 0, 0, 1]}
    rules = ffd.RuleSet([1, 1, 0, 0], hits, [50, 50, 9, 9])
    assert rules.to_frame(5).added_saving.tolist() == [0, 0, -5]
    assert rules.to_frame().inside.tolist() == ["copy", "old", ""]
    assert rules.choose(5)[:2] == (["old"], ["copy", "noise"])


@given(tables(), st.sampled_from([None, 0, 2]), st.none() | st.integers(0, 12))
def test_no_single_change_improves_the_quick_choice(table, cost, budget):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "EXACT_RULES", 0)
        chosen = rule_set(table).choose(cost, budget)
    ours = merit(table, chosen.keep, cost)
    assert budget is None or -ours[1] <= budget
    for drop in (None, *chosen.keep):
        for add in (None, *chosen.retire):
            other = merit(table, {*chosen.keep, add} - {drop, None}, cost)
            assert other <= ours or (budget is not None and -other[1] > budget)


@pytest.mark.parametrize(("cost", "budget"), [(5, None), (None, 120), (5, 120)])
def test_the_quick_choice_comes_close_to_the_best(monkeypatch, cost, budget):
    cases = [overlapping(seed, 16) for seed in range(20)]
    best = [merit(each, rule_set(each).choose(cost, budget).keep, cost)[0] for each in cases]
    monkeypatch.setattr(search, "EXACT_RULES", 0)
    quick = [rule_set(each).choose(cost, budget) for each in cases]
    assert not any(chosen.exact for chosen in quick)
    shares = [merit(each, c.keep, cost)[0] for each, c in zip(cases, quick, strict=True)]
    shares = np.divide(shares, best)
    assert shares.mean() > 0.99 and shares.min() > 0.94


def test_five_hundred_rules_are_audited_and_one_more_is_refused():
    table = fraud, hits, _, _ = overlapping(0, 500)
    rules, depth = rule_set(table), np.sum(list(hits.values()), axis=0)
    audit = rules.to_frame()
    assert audit.unique_alerts.tolist() == [(hit & (depth == 1)).sum() for hit in hits.values()]
    shared = (matrix := np.array(list(hits.values()), float)) @ matrix.T
    around = ((shared == shared.diagonal()[:, None]).sum(axis=1) - 1) * matrix.any(axis=1)
    assert [len(rule["inside"]) for rule in rules.to_dict().values()] == around.tolist()
    chosen = rules.choose(alerts=150)
    assert not chosen.exact
    assert chosen.outcome.alerts == union(hits, chosen.keep).sum() <= 150
    with pytest.raises(ffd.InputError, match="500"):
        ffd.RuleSet(fraud, {**hits, "more": fraud})


def test_patterns_that_share_a_sorting_key_are_still_told_apart(monkeypatch):
    table = overlapping(0, 100)
    expected = rule_set(table)
    monkeypatch.setattr(search, "SPREAD", np.uint64(0))
    rules = rule_set(table)
    assert len(rules._patterns) > len(expected._patterns)
    assert (rules.to_dict(2), rules.steps()) == (expected.to_dict(2), expected.steps())


def test_rules_that_cannot_help_do_not_count_against_the_exact_search():
    fraud, hits, amounts, _ = overlapping(1, 12)
    idle = {f"idle {name}": hit & ~fraud for name, hit in hits.items()}
    twins = {f"twin {name}": hit for name, hit in hits.items()}
    chosen = ffd.RuleSet(fraud, hits | idle | twins, amounts).choose(5)
    assert chosen.exact and chosen.keep == ffd.RuleSet(fraud, hits, amounts).choose(5).keep


@given(tables())
def test_each_step_adds_the_rule_with_the_most_precise_new_alerts(table):
    hits, added = table[1], []

    def rate(name):
        (tp, alerts, _), before = merit(table, [*added, name], None), merit(table, added, None)
        return (tp - before[0]) / max(before[1] - alerts, 1)

    for name, alerts, frauds in rule_set(table).steps(first="r0"):
        assert rate(name) == max(map(rate, hits)) if added else name == "r0"
        added.append(name)
        assert (frauds, -alerts) == merit(table, added, None)[:2]
    assert sorted(added) == sorted(hits)


def test_a_weight_stands_for_copies_of_its_row():
    fraud, hits, amounts, _ = overlapping(2, 6)
    weights = np.where(fraud, 1, 3)
    weighted = ffd.RuleSet(fraud, hits, amounts, weights=weights)
    copies = pd.DataFrame(hits).loc[np.arange(len(fraud)).repeat(weights)]
    copied = ffd.RuleSet(fraud.repeat(weights), copies, amounts.repeat(weights))
    pd.testing.assert_frame_equal(weighted.to_frame(2), copied.to_frame(2), check_dtype=False)
    assert weighted.choose(2, 200).keep == copied.choose(2, 200).keep
    assert weighted.outcome().weighted


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_hits_may_be_a_frame_and_spelled_in_words(kind):
    hits = kind({"a": ["yes", "no", "yes"], "b": [0, 1, 0]})
    rules = ffd.RuleSet(["bad", "ok", "ok"], hits, positive="bad")
    assert rules.outcome("a") == ffd.Confusion(tp=1, fp=1, fn=0, tn=1)
    assert "2 rules" in repr(rules) and "3 alerts" in repr(rules)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ffd.RuleSet([1, 0], {}), "from 1 to"),
        (lambda: ffd.RuleSet([1, 0], [[1, 0]]), "must map"),
        (lambda: ffd.RuleSet([1, 0], {"short": [1]}), "'short' has 1"),
        (lambda: ffd.RuleSet([1, 0], {"score": [0.3, 0.6]}), "'score'"),
        (lambda: ffd.RuleSet([1, 0], {"gap": [1, None]}), "'gap' is empty"),
        (lambda: ffd.RuleSet([1, 0], {1: [1, 0], "1": [1, 0]}), "two rules"),
        (lambda: ffd.RuleSet(pd.Series([1, 0]), pd.DataFrame({"a": [1, 0]})[::-1]), "orders"),
        (lambda: ffd.RuleSet([1, 0], {"a": [1, 0]}).choose(5), "amounts="),
        (lambda: ffd.RuleSet([1, 0], {"a": [1, 0]}).choose(alerts=-1), "0 or more"),
        (lambda: ffd.RuleSet([1, 0], {"large": [1, 0]}).outcome("larg"), "'large'"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ffd.InputError, match=cause):
        call()


def test_a_rule_with_no_false_alerts_is_kept_under_a_ceiling_without_a_warning(monkeypatch):
    monkeypatch.setattr(search, "EXACT_RULES", 0)
    table = pd.DataFrame({"fraud": np.arange(100) < 20, "row": np.arange(100)})
    rule_set = ffd.RuleSet(table["fraud"], {"clean": table.row < 10, "wide": table.row < 90})
    assert rule_set._best(ffd.Policy("max_fpr", 0.1), np.inf) == (["clean"], False)


def test_of_subsets_that_flag_the_same_rows_the_one_with_fewer_rules_is_kept():
    hits = {"first": [1, 0, 0], "second": [0, 1, 0], "both": [1, 1, 0]}
    assert ffd.RuleSet([1, 1, 0], hits).choose().keep == ["both"]

"""Audit 100 rules on 285,000 rows in memory, and choose among them within a budget of alerts."""

import numpy as np
import polars as pl
from iguanas.metrics import compute_metrics
from iguanas.rule_combination import combine_rules_budgeted

import ffd
from benchmarks.measure import duration, in_turns, ratio

ROWS, RULES, FRAUD_RATE = 285_000, 100, 0.0017


def overlapping_rules():
    """Cuts on pairs of twenty signals. No seed is set, so no run can have been tuned to."""
    random = np.random.default_rng()
    fraud = random.random(ROWS) < FRAUD_RATE
    signals = random.normal(size=(20, ROWS)) + fraud * random.uniform(0.5, 2.5, (20, 1))
    hits = {}
    for rule in range(RULES):
        pair = signals[random.choice(20, 2, replace=False)]
        hits[f"rule_{rule}"] = (pair > random.uniform(1.2, 2.8, (2, 1))).all(axis=0)
    return fraud, hits


def measure(fraud, hits, budget):
    """Each is given the columns in its own form, and may keep as many rules as it likes."""
    frame, labels = pl.DataFrame(hits), pl.Series(fraud)

    def ours():
        rules = ffd.RuleSet(fraud, hits)
        return rules.to_dict(), rules.choose(alerts=budget)

    def theirs():
        chosen = combine_rules_budgeted(frame, labels, budget / ROWS, max_rules=RULES)
        return compute_metrics(frame, labels), chosen.to_series()

    (audit, chosen), (metrics, alerts) = ours(), theirs()
    assert [rule["frauds"] for rule in audit.values()] == metrics["TP"].to_list()
    caught = (alerts & labels).sum()
    assert not chosen.exact and chosen.outcome.alerts <= budget and chosen.outcome.tp >= caught
    return *in_turns(ours, theirs, rounds=3), chosen.outcome.tp, caught


def rows():
    """The peer's time depends on how many rules it happens to keep, so we take several sets."""
    sets = [overlapping_rules() for _ in range(8)]
    for budget in (1000, 5000):
        seconds, peer, *caught = np.mean([measure(*each, budget) for each in sets], axis=0)
        work = "Rules, {:,} alerts: {:.0f} frauds against {:.0f}".format(budget, *caught)
        yield [work, duration(seconds), duration(peer), *ratio(peer / seconds, 2)]

"""What chooses and what judges in a set of folds."""

import numpy as np
import pytest

from ffd.evaluation.folds import FOLDS, Folds
from ffd.evaluation.request import Request
from ffd.evaluation.sample import Sample
from ffd.inputs.rows import Rows

RANDOM, ROWS = np.random.default_rng(0), 2000
FRAUD, SCORES = RANDOM.random(ROWS) < 0.1, RANDOM.random(ROWS)
COUNTS, WEIGHTS = RANDOM.integers(1, 30, ROWS), np.where(FRAUD, 1, 20.0)


def steps(rows, **goal):
    request = Request(label="fraud", score=["s"], **goal)
    folds = Folds(Sample(rows, {"s": SCORES}), np.ones(ROWS, bool), request)
    found = list(folds.across(folds.repeats[0]))
    assert len(found) == FOLDS
    return found


@pytest.mark.parametrize("counts", [None, COUNTS], ids=["rows", "counts"])
@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["all", "sampled"])
def test_four_fifths_of_the_transactions_choose_with_four_fifths_of_the_budget(counts, weights):
    rows = Rows(FRAUD, counts=counts, weights=weights)
    found = steps(rows, alerts=500)
    assert (sum(step.judging for step in found) == 1).all()
    for step in found:
        assert step.rows.size == pytest.approx(0.8 * rows.size, rel=0.02)
        assert step.capacity == pytest.approx(400, rel=0.02)


@pytest.mark.parametrize("counts", [None, COUNTS], ids=["rows", "counts"])
def test_no_card_both_chooses_and_judges(counts):
    cards = np.arange(ROWS) % 300
    for step in steps(Rows(FRAUD, cards=cards, counts=counts)):
        assert set(cards[step.choosing]).isdisjoint(cards[step.judging])

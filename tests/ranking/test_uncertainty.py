from math import isnan

import numpy as np
import pytest
from scipy.stats import binomtest, bootstrap, gamma, norm, poisson, skew
from sklearn.metrics import average_precision_score, f1_score, roc_auc_score

import ffd
from ffd.ranking.bootstrap import draw
from support.samples import scored

ORACLES = {"average_precision": average_precision_score, "roc_auc": roc_auc_score}


def by_copying_rows(statistic, *columns):
    settings = {"paired": True, "vectorized": False, "method": "percentile", "rng": 0}
    return tuple(bootstrap(columns, statistic, n_resamples=600, **settings).confidence_interval)


def assert_close(ours, theirs):
    """Within the noise of a few hundred resamples."""
    assert ours == pytest.approx(theirs, abs=0.12 * np.ptp(theirs))


@pytest.mark.parametrize("metric", ORACLES)
@pytest.mark.parametrize(("rate", "decimals"), [(0.04, 9), (0.04, 0), (0.3, 9)])
def test_intervals_match_scipys_bootstrap(metric, rate, decimals):
    y, score = scored(2500, rate, gap=1.5)
    score = score.round(decimals)
    ours = ffd.Ranking(y, score).interval(metric, resamples=4000)
    assert_close(ours, by_copying_rows(ORACLES[metric], y, score))


@pytest.mark.parametrize("rate", [0.04, 0.3])
@pytest.mark.parametrize("metric", ["average_precision", "f1"])
def test_paired_differences_match_scipys_bootstrap(metric, rate):
    y, first = scored(2500, rate)
    second = first + np.random.default_rng(5).normal(0, 0.6, len(y))
    oracle = ORACLES.get(metric, lambda y, score: f1_score(y, score >= 1.5))
    gap = ffd.Ranking(y, first).difference(ffd.Ranking(y, second), metric, thresholds=(1.5, 1.5))
    assert gap.estimate == pytest.approx(oracle(y, first) - oracle(y, second), abs=1e-12)
    expected = by_copying_rows(lambda y, a, b: oracle(y, a) - oracle(y, b), y, first, second)
    assert_close((gap.low, gap.high), expected)


def test_a_model_ties_with_itself_and_more_comparisons_widen_the_gap():
    y, score = scored()
    ranking, other = ffd.Ranking(y, score), ffd.Ranking(y, score.round())
    assert ranking.difference(ranking) == (0, 0, 0)
    one, many = (ranking.difference(other, comparisons=count) for count in (1, 15))
    assert many.low < one.low < one.high < many.high


@pytest.mark.parametrize("metric", ["average_precision", "recall"])
def test_copies_of_a_card_add_no_certainty(metric):
    y, score = scored(2000, 0.05)
    single = ffd.Ranking(y, score).interval(metric, threshold=2)
    copies = y.repeat(9), score.repeat(9)
    by_card = ffd.Ranking(*copies, cards=np.arange(2000).repeat(9)).interval(metric, threshold=2)
    assert_close(by_card, single)
    assert np.ptp(ffd.Ranking(*copies).interval(metric, threshold=2)) < np.ptp(single) / 2


def test_total_interval_matches_scipys_bootstrap():
    values = np.random.default_rng(0).lognormal(0, 1, 2000).round(1)
    assert_close(ffd.total_interval(values), by_copying_rows(np.sum, values))


def test_one_class_gives_undefined_intervals():
    ranking = ffd.Ranking([0, 0], [0.1, 0.2])
    assert all(map(isnan, (*ranking.interval("roc_auc"), *ranking.difference(ranking))))


def test_pairing_needs_the_same_unchanged_rows():
    y, score = scored()
    with pytest.raises(ffd.InputError, match="same rows"):
        ffd.Ranking(y, score).difference(ffd.Ranking(y[::-1], score))
    first = ffd.Ranking(y, score)
    score += 1
    with pytest.raises(ffd.InputError, match="was changed"):
        first.difference(ffd.Ranking(y, -score))


@pytest.mark.parametrize(("only_first", "only_second"), [(3, 0), (4, 0), (7, 0), (6, 2), (12, 2)])
def test_a_lead_of_a_few_frauds_is_clear_when_mcnemars_test_says_so(only_first, only_second):
    sizes = [60, only_first, only_second, 20, 1000]
    y, first, second = np.repeat([[1, 1, 1, 1, 0], [1, 1, 0, 0, 0], [1, 0, 1, 0, 0]], sizes, axis=1)
    gap = ffd.Ranking(y, first).difference(ffd.Ranking(y, second), "recall", thresholds=(1, 1))
    assert gap.clear == (binomtest(only_first, only_first + only_second).pvalue < 0.05)


@pytest.mark.parametrize(("frauds", "cards"), [(1, None), (20, np.arange(100) // 10)])
def test_a_few_frauds_or_cards_claim_no_certainty(frauds, cards):
    y, score = np.arange(100) < frauds, np.arange(100.0)
    perfect, worst = (ffd.Ranking(y, side, cards=cards) for side in (-score, score))
    assert perfect.interval("average_precision") == (0, 1)
    assert not perfect.difference(worst).clear


def test_a_perfect_sample_does_not_prove_a_perfect_model():
    low, high = ffd.Ranking(np.arange(100) >= 90, np.arange(100)).interval("average_precision")
    assert low < 0.95 < high == 1


def test_each_bin_is_drawn_an_independent_poisson_number_of_times():
    sizes, resamples = np.tile([1, 1, 0, 1, 2.5, 3, 64, 65], 15), 40_000
    drawn = np.hstack(list(draw(sizes, resamples, seed=0)))
    assert drawn.shape == (len(sizes), resamples)
    for size in np.unique(sizes):
        counts = drawn[sizes == size].round().astype(int).ravel()
        shares = np.bincount(counts) / len(counts)
        assert shares == pytest.approx(poisson.pmf(np.arange(len(shares)), size), abs=0.002)
    together = np.corrcoef(drawn[sizes > 0])
    assert together == pytest.approx(np.eye(len(together)), abs=0.025)
    assert drawn[sizes == 1].sum(axis=0).var() == pytest.approx((sizes == 1).sum(), rel=0.03)


@pytest.mark.parametrize("size", [65, 100.5, 5000])
def test_a_large_bin_has_poissons_mean_spread_and_skew(size):
    drawn = np.hstack(list(draw(np.full(50, size), 40_000, seed=0))).ravel()
    assert drawn.mean() == pytest.approx(size, abs=3 * np.sqrt(size / len(drawn)))
    assert drawn.var() == pytest.approx(size, rel=0.005)
    assert skew(drawn) == pytest.approx(size**-0.5, abs=0.006)


def test_counts_give_a_mean_the_interval_of_the_rows_that_they_stand_for():
    y, score = scored(20_000, 0.1)
    chance = (1 / (1 + np.exp(2 - score))).round(1)
    (labels, chances), counts = np.unique([y, chance], axis=1, return_counts=True)
    ours = ffd.Ranking(labels, chances, counts=counts).interval("brier_score")
    assert_close(ours, by_copying_rows(np.mean, (chance - y) ** 2))


def test_frauds_that_were_summed_may_have_been_one_large_fraud():
    y, score = scored(4000, 0.2)
    amounts = np.random.default_rng(0).uniform(50, 100, len(y))
    summed, single = (
        ffd.Ranking(y, score, amounts=amounts, counts=counts).interval("value_caught", threshold=1)
        for counts in (np.full(len(y), 9), None)
    )
    assert_close(summed, single)


def test_more_comparisons_widen_a_gap_by_bonferronis_rule():
    y, score = scored()
    ranking, other = ffd.Ranking(y, score), ffd.Ranking(y, score.round())
    one, many = (ranking.difference(other, comparisons=count) for count in (1, 15))
    stretch = norm.isf(0.025 / 15) / norm.isf(0.025)
    assert many.high - many.low == pytest.approx((one.high - one.low) * stretch)


def test_the_level_sets_the_bootstraps_width():
    ranking = ffd.Ranking(*scored(2500, 0.3, gap=1.5))
    half, usual = (np.ptp(ranking.interval("roc_auc", 4000, level=level)) for level in (0.5, 0.95))
    assert half / usual == pytest.approx(norm.isf(0.25) / norm.isf(0.025), rel=0.1)


def test_a_total_of_equal_frauds_reaches_as_high_as_the_exact_poisson_interval():
    values = np.append(np.ones(6), np.zeros(5000))
    high = ffd.total_interval(values, stakes=np.ones(6), resamples=20_000).high
    assert high == pytest.approx(gamma.isf(0.025, 6 + 1), rel=0.05)


def test_copies_of_a_card_add_no_certainty_to_a_mean():
    y, score = scored(2000, 0.1)
    chance = 1 / (1 + np.exp(2 - score))
    copies = ffd.Ranking(y.repeat(9), chance.repeat(9), cards=np.arange(2000).repeat(9))
    assert_close(copies.interval("brier_score"), ffd.Ranking(y, chance).interval("brier_score"))


def test_a_score_of_pure_noise_seldom_proves_a_ks_above_zero():
    random, y = np.random.default_rng(0), np.arange(600) < 60
    lows = [ffd.Ranking(y, random.random(600)).interval("ks", 200).low for _ in range(40)]
    assert np.count_nonzero(lows) <= 4


def test_an_interval_stays_centred_when_frauds_share_bins():
    y, score = scored(400_000, 0.5, gap=1)
    ranking = ffd.Ranking(y, score)
    low, high = ranking.interval("roc_auc")
    assert (low + high) / 2 == pytest.approx(roc_auc_score(y, score), abs=0.1 * (high - low))


@pytest.mark.parametrize("caught", [1, 10, 19])
def test_cards_never_make_an_interval_narrower_than_wilsons(caught):
    rows = np.arange(200)
    ranking = ffd.Ranking(rows < 20, rows < caught, cards=rows)
    low, high = ranking.interval("recall", threshold=1)
    wilson = binomtest(caught, 20).proportion_ci(method="wilson")
    assert low <= wilson.low + 1e-12
    assert high >= wilson.high - 1e-12

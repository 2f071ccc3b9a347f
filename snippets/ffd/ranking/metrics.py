"""Every metric of scores, defined once, for one sample or for many resamples at a time."""

import re
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ffd.confusion.registry import Metric, Terms, defined, metric
from ffd.inputs import arrays
from ffd.inputs.arrays import Flags, Floats, Ints
from ffd.inputs.errors import InputError
from ffd.inputs.rows import Rows
from ffd.ranking.table import ScoreTable, Steps

MAX_DAYS = 3660
_TINY = 1e-300


class Parts(NamedTuple):
    """What each row adds to a metric, and the most that one more fraud could add."""

    of_rows: Floats
    most: float


def measure(table: ScoreTable, of: Metric, threshold: float | None, **settings: Any) -> float:
    if of.needs_threshold:
        if threshold is None:
            raise InputError(f"{of.name} depends on a threshold: pass one.")
        return float(table.at(threshold).measure(of.name, **settings))
    if of.kind == "scores":
        return float(defined(of({**settings, "steps": table.steps})))
    # Sorted, so that the order of the rows cannot change even the rounding.
    return float(np.sort(parts(table, of, settings).of_rows).sum())


def parts(table: ScoreTable, of: Metric, settings: dict[str, Any]) -> Parts:
    return Parts(*of({**settings, "rows": table.rows, "scores": table.scores}))


@metric("Average precision", "AP", kind="scores", names=("AP", "PR-AUC", "AUPRC"))
def average_precision(steps: Steps) -> Any:
    """The mean, over frauds, of the precision at that fraud's score. NaN without frauds."""
    return steps.mean_over_frauds(steps.caught / np.maximum(steps.caught + steps.flagged, _TINY))


@metric("ROC-AUC", "ROC-AUC", kind="scores", names=("AUC", "AUROC", "c-statistic"), by_rank=True)
def roc_auc(steps: Steps) -> Any:
    """The chance that a fraud outscores a genuine row, a tie counting half. Needs both."""
    beaten = steps.genuine - (steps.flagged + steps.above) / 2
    return steps.mean_over_frauds(beaten) / steps.genuine


@metric("Gini coefficient", "Gini", kind="scores", names=("Somers' D",), lowest=-1, by_rank=True)
def gini(roc_auc: Any) -> Any:
    """ROC-AUC, stretched so that chance is 0. A score that runs backwards is below 0."""
    return 2 * roc_auc - 1


def _ks_optimism(value: float, noise: float) -> float:
    # The worst case: the frauds that KS does not separate look just like genuine rows, so that
    # luck picks the best threshold among them. The factor is set by simulating that case.
    return float(1.2 * noise * np.sqrt(1 - value))


@metric("KS statistic", "KS", kind="scores", names=("Kolmogorov-Smirnov",), optimism=_ks_optimism)
def ks(steps: Steps) -> Any:
    """The largest gap between recall and the false positive rate, over all thresholds.

    As in SciPy's `ks_2samp`, a gap counts either way: a score that runs backwards has the same KS.
    """
    frauds, genuine = steps.stretches()
    return np.abs(frauds / frauds[-1] - genuine / genuine[-1]).max(axis=0)


def _partial_area_terms(steps: Steps, max_fpr: float) -> Terms:
    return Terms(steps.frauds, _standardised(0, max_fpr), 1)


@metric("Partial ROC-AUC", kind="scores", names=("pAUC",), terms=_partial_area_terms)
def partial_roc_auc(steps: Steps, max_fpr: float) -> Any:
    """The area under the ROC curve up to this false positive rate, scaled as in scikit-learn.

    Chance is 0.5 and a perfect ranking is 1.
    """
    _require_some(max_fpr, "the false positive rate")
    recall, rates = (running / running[-1] for running in steps.stretches())
    taken = _share_within(rates, max_fpr)
    heights = recall[:-1] + np.diff(recall, axis=0) * taken / 2
    return _standardised((heights * np.diff(rates, axis=0) * taken).sum(axis=0), max_fpr)


def _top_k_terms(_: Steps, k: int) -> Terms:
    return Terms(k, 0, 1)


@metric("Precision@k", kind="scores", names=("P@k", "top-k precision"), terms=_top_k_terms)
def precision_at(steps: Steps, k: int) -> Any:
    """The share of fraud among the `k` highest scores. A tie at the cut counts pro rata."""
    rows = steps.frauds + steps.genuine
    if np.ndim(rows) == 0 and not (1 <= k <= rows and k == int(k)):
        raise InputError(f"k must be a whole number from 1 to {rows:,.0f} (all rows), not {k}.")
    return _frauds_in_top(steps, k) / k


def _lift_terms(steps: Steps, share: float) -> Terms:
    # A short queue can at best be all fraud, and a long one can at best hold every fraud.
    rows = steps.frauds + steps.genuine
    fewer, more = sorted((share * rows, steps.frauds))
    return Terms(fewer, 0, rows / more)


@metric("Lift", kind="scores", names=("cumulative lift",), highest=None, terms=_lift_terms)
def lift_at(steps: Steps, share: float) -> Any:
    """Precision in this top share of the rows, over the fraud rate. A tie counts pro rata."""
    _require_some(share, "the share of rows")
    return _frauds_in_top(steps, share * (steps.frauds + steps.genuine)) / steps.frauds / share


@metric("Recall at an FPR", kind="scores", names=("TPR at FPR", "recall@FPR"))
def recall_at_fpr(steps: Steps, max_fpr: float) -> Any:
    """The best recall that a real threshold gives within this false positive rate."""
    arrays.require_share(max_fpr, "the false positive rate")
    frauds, genuine = steps.stretches()
    rates = genuine / steps.genuine
    taken = _share_within(rates, max_fpr)
    taken[1::2] = rates[2::2] <= max_fpr  # no threshold can split a tie
    caught = (np.diff(frauds, axis=0) * taken).sum(axis=0)
    return np.where(steps.genuine > 0, caught / steps.frauds, np.nan)


@metric("Brier score", kind="rows", names=("mean squared error",), better="lower")
def brier_score(rows: Rows, scores: Floats) -> Parts:
    """The mean squared gap between score and label. Scores must be probabilities."""
    gaps = arrays.probabilities(scores, "y_score") - rows.fraud
    return Parts(rows.shares * gaps**2, rows.one_fraud / rows.size)


@metric("Log loss", kind="rows", names=("cross-entropy",), better="lower", highest=None)
def log_loss(rows: Rows, scores: Floats) -> Parts:
    """The mean of -ln(the probability given to what happened). Scores must be probabilities.

    It is infinite if a fraud scored exactly 0, or a genuine row exactly 1. scikit-learn clips
    such a score instead. There is no interval if any score is 0 or 1, since one more such row
    could make it infinite.
    """
    chance, shares = arrays.probabilities(scores, "y_score"), rows.shares
    counted, if_fraud, if_genuine = shares > 0, -np.log(chance), -np.log1p(-chance)
    losses = np.where(counted, np.where(rows.fraud, if_fraud, if_genuine), 0)
    # A loss has no ceiling. An unseen row is taken to cost as much as the dearest seen, or as a
    # typical row of either class would with the other label.
    flipped = [
        np.average(loss[chosen], weights=shares[chosen])
        for loss, chosen in ((if_fraud, counted & ~rows.fraud), (if_genuine, counted & rows.fraud))
        if chosen.any()
    ]
    return Parts(shares * losses, max(losses.max(), *flipped) * rows.one_fraud / rows.size)


@metric("Card precision@k", kind="rows", names=("CP@k",))
def card_precision_at(rows: Rows, scores: Floats, k: int, days: ArrayLike) -> Parts:
    """The daily mean share of compromised cards among the `k` most suspicious. Needs cards.

    `days` holds each row's day, as dates, times or whole numbers. A card takes its highest score
    of the day, and a card that was caught is left out of later days.
    """
    if rows.cards is None:
        raise InputError("card precision needs each row's card: pass cards= to Ranking.")
    day = _whole_days(days)
    arrays.require_count(k, "k")
    arrays.same_length(y_score=scores, days=day)
    arrays.same_order(y_true=rows, days=days)
    if rows.weights is not None:
        raise InputError("card precision needs every card, so it cannot use sampled rows.")
    return _card_credits(rows.fraud, scores, rows.cards, day, k)


def _frauds_in_top(steps: Steps, rows: Any) -> Any:
    frauds, genuine = steps.stretches()
    return (np.diff(frauds, axis=0) * _share_within(frauds + genuine, rows)).sum(axis=0)


def _standardised(area: Any, max_fpr: float) -> Any:
    """McClish's scale, on which the area under the diagonal is 0.5 and the whole strip is 1."""
    chance = max_fpr**2 / 2
    return (1 + (area - chance) / (max_fpr - chance)) / 2


def _require_some(share: float, name: str) -> None:
    arrays.require_share(share, name)
    if not share:
        raise InputError(f"{name} must be above 0.")


def _share_within(running: Any, limit: float) -> Any:
    """How much of each stretch of a running total fits under a limit."""
    start, length = running[:-1], np.diff(running, axis=0)
    return np.where(start + length <= limit, 1, np.clip((limit - start) / (length + _TINY), 0, 1))


def _whole_days(days: ArrayLike) -> Ints:
    """Number the days from 0. A time belongs to its date as written."""
    values = arrays.column(days, "days")
    if values.dtype.kind == "M":
        values = values.astype("datetime64[D]")
    elif values.dtype.kind in "OUT":
        values = np.array([_without_clock(value) for value in values], dtype=object)
    day = arrays.groups(values, "days")
    is_fractional = values.dtype.kind == "f" and (values % 1).any()
    if is_fractional or day.max() >= min(MAX_DAYS, max(100, len(day) / 2)):
        raise InputError(
            f"days holds {day.max() + 1:,} different values, which look like times. Pass dates, "
            "or whole day numbers such as seconds // 86400."
        )
    return day


def _card_credits(fraud: Flags, scores: Floats, card: Ints, day: Ints, k: int) -> Parts:
    # Cards tied at the cut share the places left. A compromised card that was checked with some
    # chance stays in later days with the remaining chance, so no order of rows or cards decides.
    # A day with fewer than `k` cards checks them all, and one with none is left out.
    cards = int(card.max()) + 1
    card_days = day.astype(np.int64) * cards + card
    keys, first_row, place = np.unique(card_days, return_index=True, return_inverse=True)
    highest = np.full(len(keys), -np.inf)
    np.maximum.at(highest, place, scores.astype(float))
    compromised = np.bincount(place, fraud) > 0
    at_large, credits, checked = np.ones(cards), np.zeros(len(fraud)), []
    for today in np.split(np.arange(len(keys)), np.flatnonzero(np.diff(keys // cards)) + 1):
        seen = keys[today] % cards
        rank = np.unique(-highest[today], return_inverse=True)[1]
        tied = np.bincount(rank, at_large[seen])
        taken = np.clip(k - (tied.cumsum() - tied), 0, tied)
        chance = np.divide(taken, tied, out=np.zeros_like(taken), where=tied > 0)
        caught = chance[rank] * at_large[seen] * compromised[today]
        at_large[seen] -= caught
        if taken.any():
            checked.append(taken.sum())
            credits[first_row[today]] = caught / checked[-1]
    return Parts(credits / len(checked), float(1 / sum(checked)))


def _without_clock(value: object) -> object:
    if isinstance(value, date | str):
        return re.sub(r"[ T]\d{1,2}:\d\d.*", "", str(value))
    return value

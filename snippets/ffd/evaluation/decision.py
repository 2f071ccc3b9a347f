"""The one decision: what the limits allow, what the objective prefers, and how sure that is."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from math import comb, inf, isnan, log
from typing import Literal, cast

import numpy as np

from ffd.confusion.registry import REGISTRY
from ffd.evaluation.actions import Actions, Span, estimates, overlap, share_saved, worlds
from ffd.evaluation.candidates import Candidate
from ffd.evaluation.folds import Folds
from ffd.evaluation.labels import with_declines
from ffd.evaluation.request import Request
from ffd.evaluation.result import Advice, Number, Pair, Trivial
from ffd.evaluation.sample import Sample
from ffd.evaluation.slices import RISK, log_likelihood_ratio
from ffd.ranking.bootstrap import MIN_FRAUDS

logger = logging.getLogger(__name__)

WEAK_ROC_AUC = 0.65
ALWAYS_COMPARED = ("recall", "precision", "f1")
LIMITED = frozendict(min_recall="recall", min_precision="precision", max_fpr="false_positive_rate")
type Standing = Literal["no_skill", "trivial", "unproven", "undecided", "use"]


def objective(request: Request, *, ranks: bool = False) -> str:
    """The measure that decides. `ranks` says that every candidate is a score."""
    if request.decline_cost is not None:
        return "band_saving"
    if request.has_goal:
        return request.policy.objective
    return "average_precision" if ranks else "f2"


def direction(measure: str) -> int:
    return -1 if measure == "alert_rate" else 1


class Contest:
    def __init__(self, candidates: Mapping[str, Candidate], folds: Folds) -> None:
        self.candidates, self.folds, self.request = candidates, folds, folds.request
        self.by = objective(self.request, ranks=all(c.final.ranking for c in candidates.values()))
        self.is_money = REGISTRY[self.by].unit == "money"
        self.broken = {name: broken_limits(each, folds, name) for name, each in candidates.items()}
        self.expected = {n: estimate(self.by, folds, each.tried) for n, each in candidates.items()}
        self.order = sorted(candidates, key=self._merit, reverse=True)
        self.leader = self.order[0]

    @cached_property
    def pairs(self) -> list[Pair]:
        """The leader against each other. Two alone keep the order that they were given in."""
        if len(self.candidates) == 2:
            return [self._pair(*self.candidates)]
        return [self._pair(self.leader, name) for name in self.candidates if name != self.leader]

    @cached_property
    def tied(self) -> list[str]:
        """The allowed rivals that the leader does not clearly beat."""
        beaten = [p for p in self.pairs if p["winner"] == self.leader]
        out = {self.leader, *(p["first"] for p in beaten), *(p["second"] for p in beaten)}
        return [name for name in self.order if name not in out and not self.broken[name]]

    def advice(self) -> Advice:
        leader = self.candidates[self.leader]
        if not (leader.counted.outcome.frauds and leader.counted.outcome.genuine):
            return "one_class"
        if all(map(self.runs_backwards, self.candidates.values())):
            return "reverse"
        if self.broken[self.leader]:
            return "over_limits"
        if (standing := self.standing(self.leader)) != "use":
            return standing
        if is_near_chance(leader.final) and not self.is_money:
            return "near_chance"
        if not leader.final.outcome.alerts:
            return "no_alerts"
        return "use" if not self.tied else "tie" if leader.counted.unknown is None else "undecided"

    def standing(self, name: str) -> Standing:
        """How a candidate does against the trivial policies, whatever the declines were."""
        found = {self._standing(name, each) for (each,) in worlds(self.candidates[name].tried)}
        if len(found) == 1:
            return found.pop()
        return "undecided" if "use" in found else "unproven"

    def trivial(self, actions: Actions) -> tuple[Trivial, Actions] | None:
        """The best allowed way to flag rows blindly, if there is one."""
        terms, outcome = self.request.policy.terms, actions.outcome
        is_precise = outcome.frauds >= terms.get("min_precision", 0) * outcome.rows
        least, most = terms.get("min_recall", 0), terms.get("max_fpr", 1) if is_precise else 0
        room = min(most, self.folds.capacity() / self.folds.everyone.rows.size)
        options = [(least, 0), (room, 0)] if least <= room else []
        if self.request.decline_cost is not None and most == 1:
            options.append((1, 1))
        found: list[tuple[Trivial, Actions]] = []
        for rate, declined in options:
            blind = replace(actions, chances=(rate, declined), leeway=None)
            value = blind.mean(self.by, self.request)
            each = Trivial(policy="random" if rate else "nothing", value=value)
            if rate == 1:
                each["policy"] = "decline" if declined else "everything"
            found.append((each, blind))
        return max(found, key=lambda each: direction(self.by) * each[0]["value"], default=None)

    def sure(self, actions: Actions, metric: str) -> Span:
        """An estimate that allows for having tried every candidate."""
        return estimate(metric, self.folds, actions).widened(len(self.candidates))

    def runs_backwards(self, each: Candidate) -> bool:
        return each.final.ranked_by("roc_auc") < 0.5 and self.sure(each.final, "roc_auc").high < 0.5

    def _standing(self, name: str, tried: Actions) -> Standing:
        if self.by == "average_precision":
            rate, precision = tried.outcome.frauds / tried.outcome.rows, self.expected[name]
            if not precision.least > rate + 1e-12:
                return "no_skill"
            # Resampling flatters average precision near chance, so half the fraud rate is added.
            is_clear = precision.widened(len(self.candidates)).side(1.5 * rate) > 0
            return "use" if is_clear or self.sure(tried, "roc_auc").side(0.5) > 0 else "unproven"
        best, value = self.trivial(tried), tried.mean(self.by, self.request)
        is_behind = best and not direction(self.by) * (value - best[0]["value"]) > 1e-9
        if not (self.is_money and best):
            if self._has_skill(tried):
                return "trivial" if is_behind else "use"
            return "no_skill" if is_behind or not tried.outcome.mcc > 0 else "unproven"
        if is_behind:
            return "trivial"
        if best[0]["policy"] == "nothing":
            lead = share_saved(tried, self.request)
        else:
            lead = estimate(self.by, self.folds, tried, best[1])
        return "use" if lead.widened(len(self.candidates)).side() > 0 else "unproven"

    def _has_skill(self, actions: Actions) -> bool:
        outcome = actions.outcome
        if outcome.frauds < MIN_FRAUDS or not self.sure(actions, "mcc").low > 0:
            return False
        # Wilson's interval alone would take one lucky catch in a hundred alerts for skill.
        shares = np.array([outcome.recall, outcome.false_positive_rate])
        evidence = log_likelihood_ratio(shares, np.array([outcome.frauds, outcome.genuine]))
        return evidence > log(len(self.candidates) / RISK)

    def _merit(self, name: str) -> tuple[bool, float, float]:
        value = direction(self.by) * self.expected[name].middle
        fewer = 0 if self.by == "average_precision" else -self.candidates[name].final.outcome.alerts
        return not self.broken[name], -inf if isnan(value) else value, fewer

    def _pair(self, first: str, second: str) -> Pair:
        logger.info("comparing %s with %s", first, second)
        one, two, by = self.candidates[first], self.candidates[second], self.by
        # Every pair counts, shown or not, since the leader was picked by looking at them all.
        comparisons = comb(len(self.candidates), 2)
        gaps = estimates(ALWAYS_COMPARED, [one.counted, two.counted], self.request, comparisons)
        if one.final.ranking and two.final.ranking and by != "average_precision":
            finals = [one.final, two.final]
            gaps |= estimates(["average_precision"], finals, self.request, comparisons)
        gaps |= estimates([by], [one.tried, two.tried], self.request, comparisons)
        winner = None
        if side := direction(by) * gaps[by].side():
            ahead, sides = (first, (one, two)) if side > 0 else (second, (two, one))
            # A lead over the whole time is worth little if it has turned into a clear loss.
            winner = None if self.broken[ahead] or behind_lately(*sides, by, self.folds) else ahead
        pair = {"first": first, "second": second, "winner": winner, "comparisons": comparisons}
        shown = {name: {**gap.to_dict(), "clear": gap.side() != 0} for name, gap in gaps.items()}
        found = {**pair, "differences": shown, **overlap(one.counted, two.counted)}
        return with_declines(cast(Pair, found), one.counted, two.counted)


def estimate(metric: str, folds: Folds, *sides: Actions) -> Span:
    return estimates([metric], sides, folds.request)[metric]


def behind_lately(one: Candidate, two: Candidate, by: str, folds: Folds) -> bool:
    """Whether what the first would do next is clearly worse on the latest fifth of the rows."""
    if folds.latest is None:
        return False
    rows = folds.sample.rows[folds.latest]
    sides = (each.final.on(rows, folds.latest) for each in (one, two))
    return direction(by) * estimate(by, folds, *sides).side() < 0


def broken_limits(each: Candidate, folds: Folds, name: str = "") -> dict[str, Number]:
    """The limits that a candidate cannot keep, each with the value that it reaches."""
    found = missed_limits(each.final, each.in_use.reviews, folds.everyone, folds)
    if validated := folds.sample.validated.get(name):
        found = {limit: found.get(limit) for limit in validated.broken}
    # A floor that is met where it was chosen is missed on half of all new rows, but not clearly.
    for limit, floor in folds.request.policy.limits.items():
        if limit in ("min_recall", "min_precision"):
            reached = estimate(LIMITED[limit], folds, each.counted)
            found |= {limit: reached.most} if reached.side(floor) < 0 else {}
    return found


def missed_limits(done: Actions, reviews: float, on: Sample, folds: Folds) -> dict[str, Number]:
    """The limits that are not kept by some actions, which need these reviews on these rows."""
    policy, found = folds.request.policy, dict[str, Number]()
    reached = {"alerts": reviews * folds.budget_rows / on.rows.size}
    reached["alerts_per_day"] = reviews / (len(on.working_days) or 1)
    for (world,) in worlds(done) if policy.limits else ():
        reached |= {limit: world.outcome.measure(metric) for limit, metric in LIMITED.items()}
        found |= {limit: reached[limit] for limit in policy.broken(reached)}
    return found


def is_near_chance(actions: Actions) -> bool:
    is_weak = 0.5 < actions.ranked_by("roc_auc") < WEAK_ROC_AUC
    rate = actions.outcome.frauds / actions.outcome.rows
    return is_weak and actions.ranked_by("average_precision") < 2 * rate

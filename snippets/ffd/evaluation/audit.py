"""Audit the rules and predictions as one set, and choose the subset to keep."""

from typing import Any, cast

import numpy as np

from ffd.evaluation import decision, result
from ffd.evaluation.actions import Actions, counts_of, measured, overlap
from ffd.evaluation.candidates import Candidate
from ffd.evaluation.folds import FOLDS, Folds
from ffd.evaluation.result import Added, Audit, Beside, Estimate, Model, SetOnRows, unranked
from ffd.evaluation.sample import Sample
from ffd.inputs.arrays import Flags
from ffd.rules.rule_set import RuleSet

QUICK_RULES = 14
"""With more, one set of folds is used, since each fold is a long search."""


class Auditor:
    """`kept` is the subset as a candidate, and `name` its name if it is one in the report."""

    def __init__(self, folds: Folds) -> None:
        self._folds, self._request, everyone = folds, folds.request, folds.everyone
        self._rules = RuleSet._of(everyone.rows, everyone.decisions)
        self._names, self._policy = self._rules.names, folds.request.policy
        self._keep, self._exact = self._rules._best(self._policy, folds.capacity(), folds.mature)
        self._whole = Candidate.of_rules(self._names, folds)
        self.kept, self._holds = Candidate.of_rules(self._keep, folds), False
        # Running every rule is no choice, so needs no folds.
        if not np.array_equal(self.kept.in_use.alerts, self._whole.in_use.alerts):
            self.kept = self.kept.tested(self._held_out(), folds)
            self._holds = not folds.sample.rows.fraud.any() or self._retiring_loses()
        if self._holds:
            self._keep, self.kept = self._names, self._whole
        self.name = "Kept rules" if folds.request.set_is_a_candidate else ""
        while self.name and self.name in (*everyone.scores, *everyone.decisions):
            self.name = f"{self.name} (together)"

    def audit(
        self, reported: Sample, contest: decision.Contest, *, is_biased: bool
    ) -> tuple[Audit, dict[str, Model]]:
        """The audit on the report's rows, and each rule's counts if it is no candidate."""
        folds, cost, rules = self._folds, self._request.review_cost, self._rules
        if reported is not folds.everyone:
            rules = RuleSet._of(reported.rows, reported.decisions)
        own = contest if self.name else decision.Contest({"": self.kept}, folds)
        kept, advice = own.candidates[self.name], self._advice(own, is_biased)
        judged = folds.sample if kept.counted.rows is folds.sample.rows else folds.judged
        selected = [] if advice == "retire_all" else self._keep
        added, audited = rules._added_to(selected, cost), rules.to_dict(cost).items()
        each = {n: {"added_saving": None, **rule, "added_to_kept": added[n]} for n, rule in audited}
        found = Audit(
            advice=advice,
            model=self.name or None,
            selected=selected,
            exact=self._exact,
            budget=self._request.alerts,
            all=self._on(reported)["all"],
            rules=cast(Any, each),
            judged=self._on(judged, kept.counted),
            earlier=self._on(folds.sample[~folds.later]) if folds.walks else None,
            retiring=self._retiring(),
            steps=[{"rule": n, "alerts": a, "frauds": f} for n, a, f in rules.steps(selected)],
            beside={n: self._beside(reported, contest.candidates[n]) for n in reported.scores},
        )
        alone = self._names if self.name else []
        return found, {n: unranked(counts_of(rules.outcome(n), self._request)) for n in alone}

    def _advice(self, own: decision.Contest, is_biased: bool) -> result.SetAdvice:
        tried = own.candidates[self.name].tried
        if is_biased or not tried.rows.fraud.any():
            return "none"
        standing, trivial = own.standing(self.name), own.trivial(tried)
        pays_nothing = standing == "trivial" and trivial and trivial[0]["policy"] == "nothing"
        if standing == "no_skill" or pays_nothing or not self._keep:
            return "retire_all"
        if standing != "use" or own.broken[self.name]:
            return "none"
        return "hold" if self._holds else "keep"

    def _held_out(self) -> list[Any]:
        folds = self._folds

        def alerts(choosing: Any, judging: Flags, capacity: float) -> Flags:
            labelled = folds.mature.astype(choosing.dtype)
            labelled[folds.mature] = choosing
            # A ceiling needs no fraud's label, so every row can inform it, except a future one.
            counted = labelled if folds.walks else None
            keep, _ = self._rules._best(self._policy, capacity, labelled, counted)
            return judging & folds.sample.any_of(keep)

        if folds.walks:
            sets = [[(step.choosing, step.judging, step.capacity) for step in folds.forward]]
        else:
            repeats = folds.repeats[: 3 if len(self._names) <= QUICK_RULES else 1]
            held_out = ([fold == number for number in range(FOLDS)] for fold in repeats)
            sets = [[(folds.choosing(j), j, folds.capacity()) for j in each] for each in held_out]
        return [np.any([alerts(*step) for step in steps], axis=0) for steps in sets]

    def _retiring_loses(self) -> bool:
        """Whether the whole set is allowed, and did clearly better over all or of late."""
        folds, by = self._folds, decision.objective(self._request)
        if decision.broken_limits(self._whole, folds):
            return False
        gap = decision.estimate(by, folds, self.kept.tried, self._whole.judged_later(folds).tried)
        has_lost = decision.direction(by) * gap.side() < 0
        return has_lost or decision.behind_lately(self.kept, self._whole, by, folds)

    def _retiring(self) -> Estimate | None:
        """How the money changes if only the kept rules run, unless no alert would change."""
        whole, cost = self._whole.judged_later(self._folds).counted, self._request.review_cost
        if whole.rows.amounts is None or self.kept.tried is self.kept.final:
            return None
        measure = "value_caught" if cost is None else "net_saving"
        sides = self.kept.tried, self.kept.counted
        gap, seen = (decision.estimate(measure, self._folds, side, whole) for side in sides)
        # Fewer rules cannot catch more.
        most = 0 if cost is None and (whole.rows.amounts >= 0).all() else np.inf
        high = float(np.minimum(np.maximum(gap.high, seen.high), most))
        gap = gap._replace(low=float(np.minimum(gap.low, seen.low)), high=high)
        return {**gap.to_dict(), "measure": measure, "clear": gap.side() != 0}

    def _on(self, sample: Sample, kept: Actions | None = None) -> SetOnRows:
        whole = Actions.of_rules(sample, self._names)
        sides = {"all": whole, "selected": kept or Actions.of_rules(sample, self._keep)}
        found = {key: {"net_saving": None} | measured(s, self._request) for key, s in sides.items()}
        silent = [name for name, hits in sample.decisions.items() if not hits.any()]
        totals = {"rows": sample.rows.size, "frauds": whole.outcome.frauds, "silent": silent}
        return cast(SetOnRows, {**totals, **found})

    def _beside(self, sample: Sample, score: Candidate) -> Beside:
        """What the rules flag beside a score, and what they add to it."""

        def added(names: list[str]) -> Added:
            outcome = Actions.of(sample.rows, sample.any_of(names) & ~score.counted.alerts).outcome
            found = Added(alerts=outcome.alerts, frauds=outcome.tp)
            if self._request.review_cost is not None:
                found["saving"] = outcome.net_saving(self._request.review_cost)
            return found

        both = overlap(Actions.of_rules(sample, self._names), score.counted)
        return Beside(**both, added_by_all=added(self._names), added_by_kept=added(self._keep))

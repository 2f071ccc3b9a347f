"""Give each score its threshold: the one named, the one saved, or one that the policy chooses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf, isnan, sqrt

import numpy as np

from ffd.confusion.intervals import Interval, z_score
from ffd.evaluation.actions import DECLINE, REVIEW, Actions
from ffd.evaluation.folds import FOLDS, Folds, Step
from ffd.evaluation.request import Cut, Request, as_number, flag
from ffd.evaluation.result import Origin
from ffd.evaluation.sample import Sample
from ffd.inputs.arrays import Flags, Floats, Ints
from ffd.inputs.errors import InputError, quoted
from ffd.ranking.policy import Options, Policy, best_cuts
from ffd.ranking.table import ScoreTable

SAVED = "saved"


@dataclass(frozen=True)
class Candidate:
    """A score, a prediction, a rule or the kept rules."""

    in_use: Actions
    """What to use next, on every row, young ones too."""
    final: Actions
    """The same on the mature rows."""
    counted: Actions
    """What the report counts: `final`, or when walking forward, what was done at the time."""
    tried: Actions
    """The same rows as `counted`, each under a choice that it had no part in."""
    origin: Origin | None = None
    note: str | None = None

    @classmethod
    def unchosen(cls, in_use: Actions, folds: Folds) -> Candidate:
        final = in_use.on(folds.sample.rows, folds.mature)
        return cls(in_use, final, final, final)

    @classmethod
    def of_rules(cls, names: Sequence[str], folds: Folds) -> Candidate:
        return cls.unchosen(Actions.of_rules(folds.everyone, names), folds)

    def tested(self, repeats: Sequence[Ints], folds: Folds) -> Candidate:
        """With each mature row's action under the choices that were made without it."""
        judged, done = folds.judged, np.array(repeats)[:, folds.later]
        caught = np.count_nonzero(done[:, judged.rows.fraud], axis=1)
        tried = Actions.of(judged.rows, done[np.abs(caught - caught.mean()).argmin()])
        ranking = self.final.on(judged.rows, folds.later).ranking
        decline_at = None if self.final.decline_at is None else DECLINE
        tried = replace(tried, decline_at=decline_at, ranking=ranking, unknown=judged.declined)
        if len(done) > 1:
            declined = 0 if decline_at is None else (done == DECLINE).mean(axis=0)
            tried = replace(tried, chances=((done >= REVIEW).mean(axis=0), declined))
        return replace(self, counted=tried if folds.walks else self.final, tried=tried)

    def judged_later(self, folds: Folds) -> Candidate:
        if self.counted.rows is folds.judged.rows:
            return self
        later = self.final.on(folds.judged.rows, folds.later)
        return replace(self, counted=later, tried=replace(later, leeway=self.tried.leeway))


def of_score(name: str, folds: Folds) -> Candidate:
    everyone, request = folds.everyone, folds.request
    table = ScoreTable(everyone.rows, everyone.scores[name])
    decline_at = request.cuts("decline_at").get(name)
    if decline_at is not None:
        decline_at = _typed_cut(decline_at, "decline_at", name, table.scores, request)
    ranking = table if everyone.declined is None else None
    actions = Actions(table, inf, decline_at, ranking, everyone.declined)
    if given := _given(name, folds.sample, request):
        threshold, origin, note = given
        found = Candidate.unchosen(replace(actions, threshold=threshold), folds)
    else:
        goal = "the best two cuts" if _chooses_bands(request) else request.policy
        found, origin, note = _chosen(actions, folds), "chosen", f"chosen for {goal}."
    if origin in ("chosen", "validation") and request.policy.objective == "alert_rate":
        leeway = _leeway(found.final.table, request.policy.terms["min_recall"])
        found = replace(found, tried=replace(found.tried, leeway=leeway))
    return replace(found, origin=origin, note=note)


def _given(name: str, sample: Sample, request: Request) -> tuple[float, Origin, str] | None:
    """The threshold, where it came from and a note on that, unless one has to be chosen."""
    cut, saved = request.cuts("threshold").get(name), sample.saved_thresholds.get(name)
    scores, sign, column = sample.scores[name], request.sign(name), f"column {quoted(name)}"
    if validated := sample.validated.get(name):
        return validated.threshold, "validation", validated.note
    if cut not in (None, SAVED):
        threshold = _typed_cut(cut, "threshold", name, scores, request)
        return threshold, "fixed", f"{Policy('threshold', sign * threshold)}."
    if cut is None and request.has_goal:
        return None
    if saved is not None and isnan(saved):
        raise InputError(f"the saved threshold of {column} is not one number. Pass --threshold.")
    if saved is not None:
        return sign * saved, "saved", "saved in the file."
    if cut == SAVED:
        raise InputError(f"{column} has no saved threshold: a column named like SCORE_threshold.")
    if sample.decisions and sample.rows.fraud.any():  # at 0.5, it could lose to a poor rule
        return None
    if not _are_shares(sign * scores):
        raise InputError(
            f"{_span(name, sign * scores)}, so the default threshold of 0.5 does not apply. "
            "Pass --threshold, --alerts, --min-recall, --max-fpr or --review-cost."
        )
    return sign * 0.5, "default", "0.5, the default."


def _typed_cut(cut: Cut, keyword: str, name: str, scores: Floats, request: Request) -> float:
    """A cut such as 0.5 or "50%". One on another scale than the scores would flag all or none."""
    sign, text, option = request.sign(name), str(cut).strip(), flag(keyword)
    value, are_shares = as_number(cut, option), _are_shares(sign * scores)
    if 1 < value < inf and are_shares:
        raise InputError(
            f"column {quoted(name)} runs from 0 to 1, so {option} {text} is beyond every score. If "
            f"you mean a percentage, write {option} {text.removesuffix('%')}%. To flag nothing, "
            f"write {sign * inf}."
        )
    if text.endswith("%") and not are_shares:
        raise InputError(f"{_span(name, sign * scores)}, so write {option} without the % sign.")
    return sign * value


def _are_shares(scores: Floats) -> bool:
    return bool(0 <= scores.min() <= scores.max() <= 1)


def _span(name: str, scores: Floats) -> str:
    return f"column {quoted(name)} runs from {scores.min():g} to {scores.max():g}"


def _chooses_bands(request: Request) -> bool:
    return request.decline_cost is not None and request.decline_at is None


def _chosen(everyone: Actions, folds: Folds) -> Candidate:
    request, policy = folds.request, folds.request.policy
    table = everyone.on(folds.sample.rows, folds.mature).table
    # A ceiling counts alerts, which needs no fraud's label, so every row can inform it.
    lowest = policy.lowest(everyone.table, folds.capacity())

    def cuts(table: ScoreTable, capacity: float, lowest: float) -> tuple[float, float | None]:
        if _chooses_bands(request):
            assert request.review_cost is not None and request.decline_cost is not None
            return best_cuts(table, request.review_cost, request.decline_cost, capacity)
        found, decline_at = policy.choose_from(table, lowest), everyone.decline_at
        # A chosen threshold can land above the cut for declining, which leaves no reviews.
        return found if decline_at is None else min(found, decline_at), decline_at

    def acted(steps: Iterable[Step]) -> Ints:
        done = np.zeros(len(table.scores), np.int8)
        for step in steps:
            past = ScoreTable(step.rows, table.scores[step.choosing])
            for cut in cuts(past, step.capacity, policy.lowest(past, step.capacity)):
                done += step.judging & table.alerts(cut) if cut is not None else 0
        return done

    threshold, decline_at = cuts(table, folds.capacity(folds.sample), lowest)
    found = Candidate.unchosen(replace(everyone, threshold=threshold, decline_at=decline_at), folds)
    if folds.walks:
        return found.tested([acted(folds.forward)], folds)
    if policy.fills_its_ceiling:
        return found
    if (is_grouped := table.rows.counts is not None) or _chooses_bands(request):
        repeats = folds.repeats if is_grouped else folds.repeats[:3]
        return found.tested([acted(folds.across(fold)) for fold in repeats], folds)
    declines = found.final.declines * np.int8(DECLINE)
    alerts = _cross_fitted(table, folds, lowest)
    return found.tested([np.maximum(each, declines) for each in alerts], folds)


def _cross_fitted(table: ScoreTable, folds: Folds, lowest: float) -> list[Flags]:
    """Each row's alert in each set of folds. The rows are binned once, and never sorted again."""
    rows, levels = table.rows, np.append(inf, table.fraud_scores)
    levels = levels[levels >= lowest]
    level = (-levels).searchsorted(-table.scores).astype(np.int32)
    cells, frauds, found = level * FOLDS, np.flatnonzero(rows.fraud), []

    def without_each(fold: Ints, chosen: Ints | slice, sizes: Floats | None) -> Floats:
        """Running totals at each level and then over all rows, with each fold left out in turn."""
        sizes = None if sizes is None else sizes[chosen]
        totals = np.bincount(cells[chosen] + fold[chosen], sizes, (len(levels) + 1) * FOLDS)
        running = totals.reshape(-1, FOLDS).cumsum(axis=0).T
        return np.asarray(running.sum(axis=0) - running)

    for fold in folds.repeats:
        caught, value = (without_each(fold, frauds, sizes) for sizes in (rows.mass, rows.values))
        alerts = without_each(fold, slice(None), rows.mass)
        totals = zip(caught[:, :-1], alerts[:, :-1], value[:, :-1], caught[:, -1], strict=True)
        chosen = [folds.request.policy.best(Options(*each), True)[0] for each in totals]
        found.append(level <= np.array(chosen, np.int32)[fold])
    return found


def _leeway(table: ScoreTable, floor: float) -> Interval:
    frauds = max(table.rows.independent_frauds, 1)
    margin = z_score(0.95) * sqrt(floor * (1 - floor) / frauds) + 1 / frauds
    low, high = (
        table.at(Policy("min_recall", max(recall, 0)).choose(table)).alert_rate if recall < 1 else 1
        for recall in (floor - margin, floor + margin)
    )
    return Interval(low, high)

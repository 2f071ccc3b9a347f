"""From a `Sample` and a `Request` to a `Result`."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from ffd._version import __version__
from ffd.evaluation import labels, slices
from ffd.evaluation.actions import Actions, measured, share_saved
from ffd.evaluation.audit import Auditor
from ffd.evaluation.candidates import Candidate, of_score
from ffd.evaluation.decision import Contest, is_near_chance, missed_limits
from ffd.evaluation.folds import Folds
from ffd.evaluation.request import Request
from ffd.evaluation.result import AtThreshold, Decision, Model, Result, Sign, json_ready, unranked
from ffd.evaluation.sample import Sample
from ffd.inputs.arrays import Coded
from ffd.inputs.rows import RESAMPLED_SHARE
from ffd.ranking.bootstrap import MIN_FRAUDS
from ffd.ranking.policy import band_totals
from ffd.ranking.table import ScoreTable

log = logging.getLogger(__name__)

FEW_FRAUDS = 30
"""With fewer, the interval of a recall near a half is over 33 points wide."""

LARGE_RATIO = 1.5
"""Errors that have lately grown by less than this do not open the verdict."""

OTHER_ALERT_VOLUMES = (0.25, 0.5, 0.75, 1.5, 2, 4)
CURVE_POINTS = 60
_AT_A_THRESHOLD = (
    *("tp", "fp", "fn", "tn", "alerts", "recall", "precision", "false_positive_rate"),
    *("value_caught", "value_recall", "net_saving"),
)


def judge(sample: Sample, request: Request) -> Result:
    everyone, mature, about_labels = labels.settled(sample, request)
    folds = Folds(everyone, mature, request)
    candidates = {name: of_score(name, folds) for name in everyone.scores}
    auditor = Auditor(folds) if request.is_audited else None
    if auditor and auditor.name:
        candidates[auditor.name] = auditor.kept
    else:
        candidates |= {name: Candidate.of_rules([name], folds) for name in everyone.decisions}
    is_tested = any(each.tried.table is not each.final.table for each in candidates.values())
    if walks := folds.walks and (is_tested or request.set_is_a_candidate):
        candidates = {name: each.judged_later(folds) for name, each in candidates.items()}
    reported, contest = folds.judged if walks else folds.sample, Contest(candidates, folds)
    signs, leader = list(_signs(contest)), candidates[contest.leader]
    is_biased = any(sign["code"] == "empty_labels" for sign in signs)
    advice = "biased_labels" if is_biased else contest.advice()
    if advice in ("tie", "undecided") and contest.tied:
        pair = next(p for p in contest.pairs if contest.tied[0] in (p["first"], p["second"]))
        signs += labels.what_would_settle(pair, leader.counted, len(reported.working_days))
    trivial = None if contest.by == "average_precision" else contest.trivial(leader.tried)
    models = {name: _model(name, contest, reported) for name in candidates}
    nothing = measured(Actions.of_rules(reported, []), request)
    result = Result(
        best=contest.leader if advice in ("use", "tie", "no_alerts") else None,
        version=__version__,
        settings=request.settings,
        **_totals(reported, request),
        titles={name: title for name, title in everyone.titles.items() if name in candidates},
        decided_by=contest.by,
        order=contest.order,
        decision=Decision(
            advice=advice,
            tied=contest.tied,
            trivial=trivial[0] if trivial else None,
            method="walking_forward" if walks else "cross_fitting" if is_tested else None,
        ),
        signs=signs,
        models={name: each for name, each in models.items() if name not in everyone.baselines},
        baselines={"flag_nothing": cast(Model, {"threshold": None, **nothing})},
        pairs=[{**pair, "winner": None} if is_biased else pair for pair in contest.pairs],
    )
    result["baselines"] |= {name: models[name] for name in everyone.baselines}
    result |= {"labels": about_labels} if about_labels else {}
    result |= _slices(contest, reported)
    if auditor:
        result["rule_set"], each_rule = auditor.audit(reported, contest, is_biased=is_biased)
        result["models"] |= each_rule
        if auditor.name and result["rule_set"]["advice"] in ("retire_all", "none"):
            result["titles"][auditor.name] = "The best subset"
    return cast(Result, json_ready(result))


def _totals(sample: Sample, request: Request) -> Result:
    rows, settings = sample.rows, request.settings
    frauds = rows.total(sample.known_frauds)
    found = Result(rows=rows.size, frauds=frauds, source=sample.source)
    if (units := rows.units[0]) is not None:
        found["fraud_value"] = int(units[sample.known_frauds].sum()) / rows.units[1]
    if len(days := sample.working_days):
        found["dates"], found["days"] = (str(days[0]), str(days[-1])), len(days)
    how = "assume independent rows" if rows.cards is None else "resample whole cards"
    found["notes"] = [*sample.notes, f"Intervals are 95% and {how}."]
    if rows.weights is not None:
        found["notes"] += [f"Counts are weighted estimates, from the {len(rows):,} rows seen."]
    repeated = ("review_cost", "decline_cost", "alerts_per_day")
    return found | cast(Result, {name: settings[name] for name in repeated if name in settings})


def _model(name: str, contest: Contest, reported: Sample) -> Model:
    log.info("measuring %s", name)
    candidate, folds, request = contest.candidates[name], contest.folds, contest.request
    final, counted, sign = candidate.final, candidate.counted, request.sign(name)
    model = unranked(measured(counted, request, None, ranking=final.ranking))
    model["within_limits"], model["broken_limits"] = not contest.broken[name], contest.broken[name]
    model["missed_limits"] = missed_limits(counted, counted.reviews, reported, folds)
    model["expected"] = contest.expected[name].to_dict()
    if final.ranking:
        model["threshold_table"] = _threshold_table(final, sign, request)
        curve = final.ranking.curve(final.ranking.some_fraud_scores(CURVE_POINTS))
        model["curve"] = {m: curve.measure(m).round(4).tolist() for m in ("recall", "precision")}
    if contest.is_money:
        # Folds shrink the part of the largest frauds, which the high end must allow for.
        high, seen = model["expected"]["high"], model["intervals"][contest.by][1]
        model["expected"]["high"] = None if high is None or seen is None else max(high, seen)
        model["expected_share"] = share_saved(candidate.tried, request).to_dict()
    if candidate.origin:
        model["threshold"], model["reversed"] = sign * final.threshold, sign < 0
        model["threshold_note"], model["threshold_origin"] = candidate.note, candidate.origin
        is_chosen = candidate.origin in ("chosen", "validation")
        shown = _short(final.threshold, candidate.in_use.table) if is_chosen else final.threshold
        model["threshold_rounded"] = sign * shown
    if days := len(folds.everyone.working_days):
        model["alerts_a_day"] = candidate.in_use.outcome.alerts / days
    if final.decline_at is not None and counted.decline_at is not None:
        model["decline_at"] = sign * final.decline_at
        model["bands"] = band_totals(counted.table, counted.threshold, counted.decline_at)
    if request.alerts_per_day:
        if not folds.mature.all():  # young rows fill the queue, but cannot show its precision
            counted, reported = replace(candidate.in_use, ranking=None), folds.everyone
        model["daily"] = slices.daily(counted, reported, request.alerts_per_day)
    return model


def _threshold_table(actions: Actions, sign: int, request: Request) -> list[AtThreshold]:
    """The threshold in use, among others that raise fewer and more alerts."""
    table, outcome = actions.table, actions.outcome
    budgets = np.multiply(OTHER_ALERT_VOLUMES, outcome.alerts or outcome.frauds)
    top = [each.scores[-int(budgets[-1]) - 1 :] for each in (table.frauds, table.genuine)]
    curve = table.curve(np.union1d(*top)[::-1])
    places = np.unique(curve.alerts.searchsorted(budgets, side="right")) - 1
    levels = {curve.alerts[at]: _short(curve.thresholds[at], table) for at in places[places >= 0]}
    levels[outcome.alerts] = actions.threshold
    values = table.curve(ordered := sorted(levels.values(), reverse=True)).to_dict(**request.prices)
    return [
        cast(AtThreshold, {"threshold": sign * level, "chosen": level == actions.threshold})
        | cast(AtThreshold, {key: values[key][row] for key in _AT_A_THRESHOLD if key in values})
        for row, level in enumerate(ordered)
    ]


def _short(threshold: float, table: ScoreTable) -> float:
    """The shortest number that raises the same alerts, so that it can be typed in again."""
    rounded = [float(f"{threshold:.{digits}g}") for digits in range(3, 18)]
    alerts = table.curve(rounded).alerts
    return rounded[np.argmax(alerts == alerts[-1])]


def _slices(contest: Contest, reported: Sample) -> Result:
    found, folds, request = Result(), contest.folds, contest.request
    counted = {name: each.counted for name, each in contest.candidates.items()}
    final = {name: each.final for name, each in contest.candidates.items()}
    leader = {contest.leader: final[contest.leader]}
    if segments := reported.segments.items():
        found["segments"] = {by: slices.by_value(counted, each, request) for by, each in segments}
        found["weak_segments"] = slices.weaknesses(counted, reported.segments)
    if folds.latest is not None:
        if reported is not folds.sample:
            found["latest"] = slices.of_rows(counted, folds.latest[folds.later], request)
        halves = {"fifth": Coded(["earlier", "latest"], folds.latest.astype(np.int8))}
        weak = (each for each in slices.weaknesses(leader, halves) if each["segment"] == "latest")
        found["weak_latest"] = [each for each in weak if (each["ratio"]["low"] or 0) > LARGE_RATIO]
    if folds.sample.days is not None:
        found["every"] = every = request.every or slices.period_length(folds.sample.working_days)
        periods = slices.periods(folds.sample.days, every)
        found["periods"] = slices.by_value(final, periods, request, every)
        found["weak_periods"] = slices.weaknesses(leader, {every: periods})
    return found


def _signs(contest: Contest) -> Iterator[Sign]:
    folds, request, candidates = contest.folds, contest.request, contest.candidates
    sample, rows, leader = folds.sample, folds.sample.rows, candidates[contest.leader]
    for name in contest.order:
        each = candidates[name]
        silences = list(slices.silence(name, each.in_use, folds.everyone))
        yield from silences or labels.questions(name, candidates, folds)
        if sample.left_out:
            yield from labels.gathered_in_alerts(name, each, sample.left_out)
        if contest.runs_backwards(each):
            yield Sign(code="runs_backwards", model=name, value=each.final.ranked_by("roc_auc"))
        elif not each.origin and contest.sure(each.final, "mcc").high < 0:
            yield Sign(code="worse_than_chance", model=name)
        if name in sample.saved_thresholds and each.origin == "chosen":
            yield Sign(code="saved_set_aside", model=name)
    if is_near_chance(leader.final):
        yield Sign(code="weak_score", value=leader.final.ranked_by("roc_auc"))
    rate = rows.total(sample.known_frauds) / sample.rows.size
    if rate > RESAMPLED_SHARE and len(rows) >= 100 and not request.true_rate:
        yield Sign(code="resampled", value=rate)
    if (evidence := leader.counted.rows.independent_frauds) < FEW_FRAUDS:
        yield Sign(code="few_frauds" if rows.cards is None else "few_cards", count=evidence)
    if sample.likely_card:
        yield Sign(code="likely_card", column=sample.likely_card)
    if folds.latest is not None and folds.fifths is not None:
        for code, part in (("no_early_fraud", folds.fifths == 0), ("no_late_fraud", folds.latest)):
            due = rows.independent_frauds * rows.total(part) / rows.total(~part)
            if due >= MIN_FRAUDS / 2 and not rows.fraud[part].any():
                yield Sign(code=code)
    if rows.cards is not None and sample.times is not None and sample.declined is None:
        # A card that was blocked at its first catch could pay no more.
        caught = leader.final.alerts & rows.fraud
        first = np.full(rows.cards.max() + 1, sample.times.max())
        np.minimum.at(first, rows.cards[caught], sample.times[caught])
        later = sample.times > first[rows.cards]
        repeats = rows.total(later & caught)
        if repeats and contest.is_money and (saved := leader.final.savings(request)).sum() > 0:
            share = round(float(saved[later].sum() / saved.sum()), 9)
            yield Sign(code="repeat_saving", count=repeats, value=share)
        elif repeats:
            yield Sign(code="repeat_frauds", count=repeats, other=rows.total(caught))

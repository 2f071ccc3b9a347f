"""Labels that are not there yet: young rows, declined payments, and the signs of either."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil, exp, lgamma, sqrt
from typing import Any

import numpy as np

from ffd.confusion.intervals import frauds_to_compare, z_score
from ffd.evaluation.actions import Actions, flagged_by
from ffd.evaluation.candidates import Candidate
from ffd.evaluation.folds import Folds
from ffd.evaluation.request import Request
from ffd.evaluation.result import Labels, Pair, Sign
from ffd.evaluation.sample import Sample
from ffd.inputs.arrays import Flags, Floats, Ints
from ffd.inputs.errors import InputError, quoted
from ffd.ranking.bootstrap import MIN_FRAUDS

REVIEW_DAYS = 2
"""A label this quick comes from a review, and says nothing of how long a miss stays hidden."""

MATURE_SHARE, KNOWN_SHARE = 0.9, 0.8
"""A row is judged once the first share of labels has arrived. The second must have arrived by half
the log's length, or the log cannot show where the delays end."""

SHORTEST_LOG = 30
STATED_GAPS = (0.05, 0.02, 0.01)


def settled(sample: Sample, request: Request) -> tuple[Sample, Flags, Labels | None]:
    """The rows, those of them that are old enough to judge, and what their labels lack."""
    sample = _without_represented_declines(sample)
    mature = np.ones(len(sample.rows), bool)
    labels = Labels(declined_rows=0, mature_after_days=None, young_rows=0)
    if request.waits_for_labels:
        ages, age = _ages(sample, request), ceil(request.delay_days or 0)
        if request.reported_at:
            arrived = _arrived_by_day(sample, ages)
            age = max(age, int(np.argmax(arrived >= MATURE_SHARE)))
            labels["arrived_by_day"] = arrived.round(4).tolist()
        if not (mature := ages >= age).any():
            raise InputError(f"no row is {age:,} days old yet, so none can be judged.")
        labels["mature_after_days"], labels["young_rows"] = age, sample.rows.total(~mature)
    if sample.unlabelled is not None and (empty := np.count_nonzero(sample.unlabelled & mature)):
        raise InputError(
            f"rows that are old enough have no label ({empty:,} in all). If they were declined, "
            "say which with --declined. If an empty label means genuine, fill it in."
        )
    if sample.declined is not None:
        labels["declined_rows"] = sample.rows.total(sample.declined & mature)
    return sample, mature, labels if request.declined or request.waits_for_labels else None


def _ages(sample: Sample, request: Request) -> Ints:
    assert sample.days is not None
    today: Any = sample.days.max()
    if sample.reported is not None:
        today = np.fmax(today, np.fmax.reduce(sample.reported))
    if request.as_of is not None:
        try:
            today = np.datetime64(str(request.as_of)[:10], "D")
        except ValueError:
            raise InputError(f"--as-of {quoted(request.as_of)} is not like 2026-03-31.") from None
    return np.asarray((today - sample.days).astype(int))


def _arrived_by_day(sample: Sample, ages: Ints) -> Floats:
    """Lynden-Bell's estimate, which allows for the long delays that a young row cannot show."""
    assert sample.days is not None and sample.reported is not None
    known = sample.rows.fraud & ~np.isnat(sample.reported)
    delays, age = (sample.reported - sample.days)[known].astype(int), ages[known]
    if early := np.count_nonzero(delays < 0):
        raise InputError(f"{early:,} frauds were reported before they happened. Check the dates.")
    oldest, seen = max(int(ages.max()), 0), delays <= age
    if np.count_nonzero(late := seen & (delays > REVIEW_DAYS)) >= MIN_FRAUDS:
        seen = late
    elif oldest < SHORTEST_LOG:
        seen = np.zeros_like(seen)
    reports, ended = (np.bincount(days[seen], minlength=oldest + 1) for days in (delays, age))
    could_be_seen = reports.cumsum() - (ended.cumsum() - ended)
    earlier = 1 - reports / np.maximum(could_be_seen, 1)
    arrived = np.append(earlier[:0:-1].cumprod()[::-1], 1)
    if np.count_nonzero(seen) < MIN_FRAUDS or arrived[oldest // 2] < KNOWN_SHARE:
        raise InputError(
            f"the log covers {oldest + 1:,} days, with {np.count_nonzero(known):,} dated reports, "
            "which is too short to tell how long labels take. Use a longer log. If you know the "
            "delay, give --delay-days in place of --reported-at."
        )
    return np.asarray(arrived)


def _without_represented_declines(sample: Sample) -> Sample:
    """A weighted sample that was let through already stands for the declines that were not."""
    rows, declined = sample.rows, sample.declined
    if declined is None or rows.weights is None or not (rows.fraud & ~declined).any():
        return sample
    # Sampling of genuine rows leaves the frauds alone, so heavy frauds were let through.
    frauds = rows.weights[rows.fraud & ~declined]
    drawn = rows.weights[~declined & np.isin(rows.weights, frauds[frauds > frauds.min()])]
    stood_for, noise = (drawn - 1).sum(), sqrt(drawn @ np.maximum(drawn - 1, 0))
    if not len(drawn) or abs(stood_for - rows.total(declined)) > 3 * noise:
        return sample
    note = (
        f"The {len(drawn):,} weighted rows that were let through stand for the "
        f"{rows.total(declined):,.0f} declines, which are left out so as not to count twice."
    )
    return replace(sample[~declined], declined=None).noting(note)


def with_declines(pair: Pair, first: Actions, second: Actions) -> Pair:
    """Add the bounds of the gap in recall, and the share of fraud among declines that ends it."""
    if first.unknown is None:
        return pair
    recall, caught = pair["differences"]["recall"], pair["frauds_caught"]
    declines = flagged_by(first, second, first.unknown)
    lead = caught["only_first"] - caught["only_second"]
    against = declines["only_second" if lead > 0 else "only_first"]
    pair["declines"], pair["recall_bounds"] = declines, (recall["low"], recall["high"])
    pair["break_even"] = abs(lead) / against if against and lead else None
    return pair


def what_would_settle(pair: Pair, actions: Actions, days: int) -> Iterator[Sign]:
    """How many declines to let through, or how many more frauds to wait for."""
    caught, rows, z = pair["frauds_caught"], actions.rows, z_score(0.95)
    apart, frauds = caught["only_first"] + caught["only_second"], actions.outcome.frauds
    declines = pair.get("declines", {})
    one_sided = declines.get("only_first", 0) + declines.get("only_second", 0)
    if one_sided > sqrt(apart):  # the declines leave more open than chance does
        # Planned as if half the declines were fraud, for a margin that enough of them can reach.
        x, y = one_sided / 2, declines["both"] / 2
        total = frauds - x - y
        gap = (abs(caught["only_first"] - caught["only_second"]) - x) / total
        spread = max((apart + x) / total - gap**2, 0)
        margin = max(0.05, ceil(150 * z * sqrt(spread / total)) / 100)
        room = total**2 * (margin / z) ** 2 - total * spread
        share = 1 / (1 + room / (x * (1 + gap) ** 2 + y * gap**2))
        declined = sum(declines.values())
        yield Sign(code="let_through", count=ceil(share * declined), other=declined, value=margin)
        return
    for gap in STATED_GAPS if apart else ():
        needed = frauds_to_compare(gap, max(apart / frauds, gap)) * rows.one_fraud
        if (more := float(f"{needed - frauds:.2g}")) > frauds / 4:
            code = "more_days" if days else "more_frauds"
            yield Sign(code=code, count=more, value=gap, other=ceil(more * days / frauds))
            return


def gathered_in_alerts(name: str, candidate: Candidate, empty: Sample) -> Iterator[Sign]:
    """Empty labels that are over twice as common among a candidate's alerts."""
    actions = candidate.in_use
    if name in empty.scores:
        hits = empty.scores[name] >= actions.threshold
    else:
        hits = empty.any_of([name] if name in empty.decisions else list(empty.decisions))
    inside, outside = int(hits.sum()), int((~hits).sum())
    flagged, passed = inside + int(actions.alerts.sum()), outside + int((~actions.alerts).sum())
    is_twice = inside * passed > 2 * outside * flagged
    if is_twice and _fisher(inside, flagged, outside, passed) < 0.001:
        yield Sign(code="empty_labels", model=name, count=inside, other=len(hits))


def questions(name: str, candidates: Mapping[str, Candidate], folds: Folds) -> Iterator[Sign]:
    """Weaker signs of declines coded as genuine, and of young labels."""
    sample, request = folds.sample, folds.request
    rows, alerts = sample.rows, candidates[name].final.alerts
    if name in sample.scores and not request.declined and rows.fraud.any() and rows.mass is None:
        scores = sample.scores[name]
        above = scores > scores[rows.fraud].max()
        if (top := int(np.count_nonzero(above))) >= 10 and (others := len(rows) - top):
            cut = np.partition(scores[~above], max(others - top, 0))[max(others - top, 0)]
            below = ~above & (scores >= cut)
            # Of rows that tie at the cut, only a fair part lies within as many rows again.
            found = rows[below].independent_frauds * min(1, top / np.count_nonzero(below))
            # Declined frauds would look suspicious to another model too.
            rivals = [c.final.alerts[above].mean() for n, c in candidates.items() if n != name]
            if found > 7 and max(rivals, default=1) >= 0.05:
                yield Sign(code="top_rows_genuine", model=name, count=top)
    if sample.times is None or request.waits_for_labels:
        return
    known = sample.known_frauds
    middle, late = np.quantile(sample.times, [0.5, 0.9], method="lower")
    early, recent = ~alerts[known & (sample.times < middle)], ~alerts[known & (sample.times > late)]
    has_fallen = len(early) and len(recent) and 2 * recent.mean() < early.mean()
    if has_fallen and _fisher(int(early.sum()), len(early), int(recent.sum()), len(recent)) < 0.01:
        yield Sign(code="young_labels", model=name, value=recent.mean(), other=early.mean())


def _fisher(hits: int, size: int, other_hits: int, other_size: int) -> float:
    """The chance that the first group would hold this many of the hits, or more."""

    def ways(n: int, k: int) -> float:
        return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)

    total = hits + other_hits
    every_way, shares = ways(size + other_size, total), range(hits, min(size, total) + 1)
    return sum(exp(ways(size, k) + ways(other_size, total - k) - every_way) for k in shares)

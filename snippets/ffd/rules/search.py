"""Reduce rows to their patterns of hits, and find the subset of rules that a policy likes best."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial, reduce
from itertools import batched
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ffd.confusion.money import net_saving
from ffd.inputs.arrays import SPREAD, Flags, Floats, Ints
from ffd.ranking.policy import ROUNDING, Options, Policy

EXACT_RULES = 20
"""Every subset of this many rules is tried. Each further rule would double the time."""


class Problem:
    """What each pattern gains and how many alerts it raises, once any kept rule flags it."""

    def __init__(self, patterns: Patterns, gains: Floats, alerts: Floats, budget: float) -> None:
        self.patterns, self.gains, self.alerts, self.budget = patterns, gains, alerts, budget
        self.slack = ROUNDING * float(np.abs(gains).sum()), ROUNDING * float(alerts.sum())
        self.alone = np.stack([patterns.by_rule(gains), patterns.by_rule(alerts)])

    def pick(self, gains: Floats, alerts: Floats, sizes: Floats) -> int:
        """The place of the best of some subsets, given their totals. The first wins a tie."""
        gain_slack, alert_slack = self.slack
        places = np.flatnonzero(alerts <= self.budget + alert_slack)
        places = places[gains[places] >= gains[places].max() - gain_slack]
        places = places[alerts[places] <= alerts[places].min() + alert_slack]
        return int(places[sizes[places].argmin()])


def best_subset(
    patterns: Patterns, policy: Policy, each: Options, ceilings: Sequence[tuple[Floats, float]]
) -> tuple[list[int], bool]:
    """The rules to keep, and whether no other subset can be better.

    `each` holds every pattern's totals. A ceiling is what each pattern uses up, and the limit.
    Among equals it takes the fewest alerts, and then the fewest rules.
    """
    has_floor = "min_recall" in policy.terms or "min_precision" in policy.terms
    gains = each.caught
    if "review_cost" in policy.terms and not has_floor:
        gains = net_saving(each.value, each.alerts, policy.terms["review_cost"])
    problems = [Problem(patterns, gains, *limit) for limit in ceilings or [(each.alerts, np.inf)]]
    rules = _worth_trying(problems[0])

    def best(total: Any, sizes: Ints) -> int:
        fits = np.ones(len(sizes), bool)
        for used, limit in ceilings:
            fits &= total(used) <= limit + ROUNDING * used.sum()
        value = None if each.value is None else total(each.value)
        options = Options(total(each.caught), total(each.alerts), value, each.frauds)
        places = policy.best(options, fits)
        return int(places[sizes[places].argmin()])

    if len(rules) <= EXACT_RULES:
        sizes = np.bitwise_count(np.arange(1 << len(rules)))
        found = best(partial(_of_each_subset, patterns, rules), sizes)
        return [rule for bit, rule in enumerate(rules) if found >> bit & 1], True
    # Too many to try: take the best start of a few promising lists of rules.
    lists = [_climb(problem, rules) for problem in problems]
    if has_floor or policy.objective == "f_beta" or len(problems) > 1:
        lists.append(list(in_order(Problem(patterns, each.caught, each.alerts, np.inf), rules)))
    starts = [(order, size) for order in lists for size in range(len(order) + 1)]

    def of_each_start(values: Floats) -> Floats:
        return np.concatenate([patterns.running(order, values) for order in lists])

    order, size = starts[best(of_each_start, np.array([size for _, size in starts]))]
    return sorted(order[:size]), False


def in_order(problem: Problem, *groups: Sequence[int]) -> Iterator[int]:
    """Each group's rules in turn, always taking the one that adds most gain for each alert."""
    cover = _Cover(problem)
    for group in groups:
        left = list(group)
        while left:
            gains, alerts = cover.added[:, left]
            rule = left.pop(int((gains / np.maximum(alerts, 1e-9)).argmax()))
            cover.switch(rule)
            yield rule


def _worth_trying(problem: Problem) -> list[int]:
    """Not the rules that can gain nothing or break the budget alone, nor the later of twins."""
    limit, firsts = problem.budget + problem.slack[1], dict[bytes, int]()
    for rule, own in enumerate(problem.patterns.of_rule):
        if problem.alone[1, rule] <= limit and (problem.gains[own] > 0).any():
            firsts.setdefault(own.tobytes(), rule)
    return list(firsts.values())


def _of_each_subset(patterns: Patterns, rules: list[int], values: Floats) -> Floats:
    """The subset-sum transform. A subset, as a binary number, misses what is in its complement."""
    codes = np.zeros(len(patterns), np.intp)
    for bit, rule in enumerate(rules):
        codes[patterns.of_rule[rule]] += 1 << bit
    within = np.bincount(codes, values, 1 << len(rules)).astype(float, copy=False)
    for bit in range(len(rules)):
        halves = within.reshape(-1, 2, 1 << bit)
        halves[:, 1] += halves[:, 0]
    return np.asarray(within[-1] - within[::-1])


def _climb(problem: Problem, rules: list[int]) -> list[int]:
    """Start from a few plausible subsets, and improve each by one change at a time."""
    allowed = np.isin(np.arange(problem.patterns.rules), rules)
    found = []
    for start in ("largest gain", "gain for each alert", "all"):
        cover = _Cover(problem)
        if start != "all":
            cover.fill(allowed, by_rate=start != "largest gain")
        elif problem.alerts[problem.patterns.covered(rules)].sum() <= problem.budget:
            for rule in rules:
                cover.switch(rule)
        else:
            continue
        while cover.improve(allowed):
            pass
        found.append((*cover.total, cover.kept.sum(), np.flatnonzero(cover.kept).tolist()))
    *totals, subsets = zip(*found, strict=True)
    return list(subsets[problem.pick(*map(np.array, totals))])


class _Cover:
    """A subset that knows what adding, dropping or swapping any rule would change.

    `_shared[:, owner, rule]` holds the gain and the alerts of that rule's patterns which only the
    kept rule `owner` flags. Two more owners follow the rules: nobody, and several.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem, self._patterns, self._slack = problem, problem.patterns, problem.slack
        # As one complex number, a pattern's gain and alerts move in one step.
        self._values = problem.gains + 1j * problem.alerts
        rules = self._patterns.rules
        self.kept, self.total = np.zeros(rules, bool), np.zeros(2)
        # Where one kept rule flags a pattern, the sum of their numbers is that rule.
        self._depth, self._sums = np.zeros((2, len(self._patterns)), np.intp)
        self._owners = np.full(len(self._patterns), rules)
        self._cells = np.zeros((rules + 2) * rules, complex)
        self._shared = self._cells.view(float).reshape(rules + 2, rules, 2).transpose(2, 0, 1)
        self.added = self._shared[:, rules]
        self.added += problem.alone

    def switch(self, rule: int) -> None:
        """Keep a rule that is not kept, or drop one that is."""
        own, step = self._patterns.of_rule[rule], -1 if self.kept[rule] else 1
        self.total += self.added[:, rule] - self._shared[:, rule, rule]
        self.kept[rule] ^= True
        self._depth[own] = depths = self._depth[own] + step
        self._sums[own] = sums = self._sums[own] + step * rule
        count, before = len(self.kept), self._owners[own]
        # A pattern's owner is the one kept rule that flags it, or else nobody or several.
        self._owners[own] = after = np.where(depths == 1, sums, count + (depths > 1))
        changed = (before != after).nonzero()[0]
        rules, sizes = self._patterns.rules_in(changing := own[changed])
        moved = self._values[changing].repeat(sizes)
        np.subtract.at(self._cells, (before[changed] * count).repeat(sizes) + rules, moved)
        np.add.at(self._cells, (after[changed] * count).repeat(sizes) + rules, moved)

    def fill(self, allowed: Flags, *, by_rate: bool) -> None:
        """Add the most promising rule that fits, until none gains."""
        while True:
            gains, alerts = self.added
            fits = self.total[1] + alerts <= self._problem.budget + self._slack[1]
            rules = (allowed & fits & (gains > self._slack[0])).nonzero()[0]
            if not len(rules):
                return
            with np.errstate(divide="ignore"):  # a rule that uses none of the budget comes first
                promise = gains[rules] / (alerts[rules] if by_rate else 1)
            self.switch(rules[np.lexsort((alerts[rules], -promise))[0]])

    def improve(self, allowed: Flags) -> bool:
        """Make the best single addition, removal or swap, if any is better than no change."""
        kept, spare = np.flatnonzero(self.kept), np.flatnonzero(allowed & ~self.kept)
        # The first row drops no rule, and the first column adds none.
        totals = np.zeros((3, len(kept) + 1, len(spare) + 1))
        totals[:2] += self.total[:, None, None]
        totals[:2, 1:] -= self._shared[:, kept, kept][:, :, None]
        totals[:2, :, 1:] += self.added[:, None, spare]
        totals[:2, 1:, 1:] += self._shared.take(kept, axis=1).take(spare, axis=2)
        totals[2, 1:] -= 1
        totals[2, :, 1:] += 1
        drop, add = divmod(self._problem.pick(*totals.reshape(3, -1)), len(spare) + 1)
        for place, rules in ((drop, kept), (add, spare)):
            if place:
                self.switch(int(rules[place - 1]))
        return bool(drop or add)


class Patterns:
    """Each combination of rules that fires on some row. Rows that no rule flags have none.

    `rows` lists the flagged rows, pattern by pattern. `of_rule` lists each rule's patterns.
    """

    def __init__(self, rules: int, hits: Iterable[Flags]) -> None:
        self.rules = rules
        flagged, words = _as_bits(hits)
        # Equal patterns have equal keys. Two that share a key are at worst listed more than once.
        order = reduce(lambda key, word: key * SPREAD + word, words).argsort()
        self.rows, words = flagged[order], words.take(order, axis=1)
        is_first = np.ones(len(order), bool)
        is_first[1:] = (words[:, 1:] != words[:, :-1]).any(axis=0)
        self.starts = np.flatnonzero(is_first)
        self._words = words.take(self.starts, axis=1)
        self.of_rule: list[Ints] = []
        for rule in range(self.rules):
            word, bit = divmod(rule, 64)
            self.of_rule.append(np.flatnonzero(self._words[word] & np.uint64(1 << bit) > 0))

    def __len__(self) -> int:
        return len(self.starts)

    def totals(self, values: NDArray[Any] | None, chosen: Flags) -> NDArray[Any]:
        """Each pattern's sum of a value over the chosen rows, or else their number."""
        taken = chosen[self.rows]
        sizes: NDArray[Any] = taken if values is None else taken * values[self.rows]
        return np.add.reduceat(sizes, self.starts)

    def by_rule(self, values: NDArray[Any]) -> NDArray[Any]:
        """Each rule's sum of a value that is given for each pattern."""
        patterns, starts, firing = self._in_turn
        sums = np.zeros(self.rules, values.dtype)
        sums[firing] = np.add.reduceat(values.take(patterns), starts)
        return sums

    def covered(self, rules: Sequence[int]) -> Flags:
        found = np.zeros(len(self), bool)
        for rule in rules:
            found[self.of_rule[rule]] = True
        return found

    def running(self, order: Sequence[int], values: NDArray[Any]) -> NDArray[Any]:
        """The total of a value for each pattern, from no rule on, as these are added in turn."""
        step = np.full(len(self), len(order) + 1)
        for place in reversed(range(len(order))):
            step[self.of_rule[order[place]]] = place + 1
        new = np.zeros(len(order) + 2, values.dtype)
        np.add.at(new, step, values)
        return new[:-1].cumsum()

    @cached_property
    def sizes(self) -> Ints:
        """How many rules fire in each pattern."""
        return np.asarray(np.bitwise_count(self._words).sum(axis=0, dtype=np.intp))

    def around(self, rule: int) -> list[int]:
        """The other rules that fire wherever this one does, if it ever does."""
        if not len(own := self.of_rule[rule]) or self.sizes[own].min() == 1:
            return []
        shared = np.bitwise_and.reduce(self._words.take(own, axis=1), axis=1)
        bits = np.unpackbits(shared.astype("<u8").view(np.uint8), bitorder="little")
        return [int(other) for other in np.flatnonzero(bits) if other != rule]

    def rules_in(self, patterns: Ints) -> tuple[Ints, Ints]:
        """The rules of each of these patterns in turn, as one list, and how many each has."""
        rules, starts = self._by_pattern
        sizes = self.sizes[patterns]
        shifts = (starts[patterns] - sizes.cumsum() + sizes).repeat(sizes)
        return rules[shifts + np.arange(len(shifts))], sizes

    @cached_property
    def _in_turn(self) -> tuple[Ints, Ints, Flags]:
        """`of_rule` as one list, where each rule that ever fires starts in it, and those rules."""
        sizes = np.array([len(patterns) for patterns in self.of_rule])
        return np.concatenate(self.of_rule), (sizes.cumsum() - sizes)[sizes > 0], sizes > 0

    @cached_property
    def _by_pattern(self) -> tuple[Ints, Ints]:
        rules, places = np.empty(self.sizes.sum(), np.int16), self.sizes.cumsum()
        for rule, patterns in enumerate(self.of_rule):
            places[patterns] -= 1
            rules[places[patterns]] = rule
        return rules, places


def _as_bits(hits: Iterable[Flags]) -> tuple[Ints, NDArray[np.uint64]]:
    """The rows that any rule flags, and each one's hits as the bits of a few words."""
    planes = []
    for eight in batched(hits, 8, strict=False):
        planes.append(plane := eight[-1].astype(np.uint8))
        for hit in reversed(eight[:-1]):
            plane += plane
            plane |= hit.view(np.uint8)
    flagged = np.flatnonzero(reduce(np.bitwise_or, planes) > 0)
    words = np.zeros((ceil(len(planes) / 8), len(flagged), 8), np.uint8)
    for number, plane in enumerate(planes):
        words[number // 8, :, number % 8] = plane.take(flagged)
    return flagged, words.view("<u8")[:, :, 0]

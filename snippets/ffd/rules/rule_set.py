"""`RuleSet`: what rules do together, what each adds to the others, and which to keep."""

from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from ffd.confusion.matrix import Confusion
from ffd.confusion.money import net_saving
from ffd.confusion.registry import Cells
from ffd.inputs import arrays
from ffd.inputs.arrays import Flags, Floats, listed, require_cost, same_length, same_order
from ffd.inputs.errors import InputError, quoted, unknown
from ffd.inputs.labels import as_alerts
from ffd.inputs.rows import Rows
from ffd.ranking.policy import Options, Policy
from ffd.rules import search

MOST_RULES = 500


class Subset(NamedTuple):
    """The rules to `keep` and to `retire`, and the `outcome` of the kept ones together.

    `exact` is true if no subset is better on these rows, and false if it is only a good one.
    """

    keep: list[str]
    retire: list[str]
    outcome: Confusion
    exact: bool


class RuleSet:
    """Rules that run side by side. A transaction is one alert, however many rules flag it.

    Args:
        hits: Each rule's name and its yes or no for each row, as a mapping or a frame. There may
            be up to 500 rules.
    """

    def __init__(
        self,
        y_true: ArrayLike,
        hits: Mapping[str, ArrayLike] | pd.DataFrame,
        amounts: ArrayLike | None = None,
        *,
        positive: object = None,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
    ) -> None:
        columns: Any = {"amounts": amounts, "counts": counts, "weights": weights}
        same_order(y_true=y_true, **columns)
        rows, flags = Rows.checked(y_true, positive=positive, **columns), {}
        for name, column in _named(hits):
            same_order(y_true=y_true, hits=column)
            if name in flags:
                raise InputError(f"two rules are named {quoted(name)}.")
            title = f"rule {quoted(name)}"
            flags[name] = arrays.column(column, title)
            if flags[name].dtype != bool or positive is not None:
                flags[name] = as_alerts(column, y_true, positive, title)
            same_length(y_true=rows, **{title: flags[name]})
        self._count(rows, flags)

    @classmethod
    def _of(cls, rows: Rows, hits: Mapping[str, Flags]) -> RuleSet:
        """From columns that are already checked."""
        rules = cls.__new__(cls)
        rules._count(rows, hits)
        return rules

    def _count(self, rows: Rows, hits: Mapping[str, Flags]) -> None:
        if not 0 < len(hits) <= MOST_RULES:
            raise InputError(f"a rule set takes from 1 to {MOST_RULES} rules, not {len(hits):,}.")
        if rows.mass is not None and not rows.mass.any():
            raise InputError("every count or weight is 0: there are no rows to evaluate.")
        self.names, self._rows = list(hits), rows
        counted = (hit if rows.mass is None else hit & (rows.mass > 0) for hit in hits.values())
        self._patterns = search.Patterns(len(hits), counted)
        units, self._scale = rows.units
        passed = np.ones(len(rows), bool)
        passed[self._patterns.rows] = False

        def totals(values: Any, kind: Flags) -> tuple[Any, Any]:
            """Each pattern's total, and that of the unflagged rows."""
            rest = np.count_nonzero(kind & passed) if values is None else values @ (kind & passed)
            return self._patterns.totals(values, kind), rest

        # In transactions and then in money, for frauds and then for genuine rows.
        self._totals = [
            [totals(values, kind) for kind in (rows.fraud, ~rows.fraud)]
            for values in ([rows.mass] if units is None else [rows.mass, units])
        ]

    def outcome(self, rules: str | Iterable[str] | None = None) -> Confusion:
        """The confusion matrix of some rules together.

        Args:
            rules: One name, or several. By default, all of them.
        """
        covered = self._patterns.covered(self._numbers(self.names if rules is None else rules))

        def cells(totals: Any, scale: float | None = None) -> Cells:
            found = [each @ covered for each, _ in totals]
            found += [each @ ~covered + rest for each, rest in totals]
            return Cells(*(cell.item() / scale if scale else cell.item() for cell in found))

        amounts = cells(self._totals[1], self._scale) if self._scale else None
        counts = cells(self._totals[0])._asdict()
        return Confusion(**counts, amounts=amounts, weighted=self._rows.weights is not None)

    def to_dict(self, review_cost: float | None = None) -> dict[str, dict[str, Any]]:
        """For each rule, what it does alone and what it adds to all the others.

        `alerts`, `frauds`, `value` and `saving` are the rule's own. `unique_alerts`,
        `unique_frauds`, `unique_value` and `added_saving` count only the rows that no other rule
        flags. `inside` lists the rules that flag every row that it flags.
        """
        self._check(review_cost)
        columns = self._sums(self._patterns.by_rule, review_cost)
        for key, values in self._by_rule(self._patterns.sizes == 1, review_cost).items():
            columns["added_saving" if key == "saving" else f"unique_{key}"] = values
        return {
            name: {key: values[rule].item() for key, values in columns.items()}
            | {"inside": [self.names[other] for other in self._patterns.around(rule)]}
            for rule, name in enumerate(self.names)
        }

    def to_frame(self, review_cost: float | None = None) -> pd.DataFrame:
        """`to_dict` as a row for each rule, with the names in `inside` joined by commas."""
        frame = pd.DataFrame.from_dict(self.to_dict(review_cost), "index").rename_axis("rule")
        return frame.assign(inside=frame["inside"].map(", ".join))

    def choose(self, review_cost: float | None = None, alerts: float | None = None) -> Subset:
        """The subset that saves most, or without a review cost, the one that catches most frauds.

        A tie goes to fewer alerts, then to fewer rules. Every subset is tried if at most 20
        different rules could help. Choose on earlier rows, and judge the choice on later ones.
        """
        self._check(review_cost)
        budget = inf if alerts is None else alerts
        policy = Policy._of({"review_cost": review_cost, "alerts": budget})
        keep, exact = self._best(policy, budget)
        retire = [name for name in self.names if name not in keep]
        return Subset(keep, retire, self.outcome(keep), exact)

    def steps(self, first: str | Iterable[str] = ()) -> list[tuple[str, float, float]]:
        """Each rule, with the alerts raised and the frauds caught once it is added to those before.

        The next rule is always the one that adds most frauds for each new alert.

        Args:
            first: Rules to add before any of the others.
        """
        early = sorted(set(self._numbers(first)))
        late = [rule for rule in range(len(self.names)) if rule not in early]
        totals = self._sums(lambda values: values.astype(float), None)
        problem = search.Problem(self._patterns, totals["frauds"], totals["alerts"], inf)
        order = list(search.in_order(problem, early, late))
        sums = self._sums(lambda values: self._patterns.running(order, values)[1:], None)
        names = [self.names[rule] for rule in order]
        return list(zip(names, sums["alerts"].tolist(), sums["frauds"].tolist(), strict=True))

    def __repr__(self) -> str:
        whole, rules = self.outcome(), len(self.names)
        idle = sum(not rule["unique_frauds"] for rule in self.to_dict().values())
        return (
            f"<RuleSet of {rules} rule{'s' * (rules > 1)}: {whole.tp:,.0f} of {whole.frauds:,.0f} "
            f"frauds caught in {whole.alerts:,.0f} alerts; {idle} with no fraud of their own>"
        )

    def _sums(self, total: Callable[[Any], Any], review_cost: float | None) -> dict[str, Any]:
        """`total` adds up a value that is given for each pattern."""
        frauds, genuine = (total(each) for each, _ in self._totals[0])
        sums = {"alerts": frauds + genuine, "frauds": frauds}
        if self._scale:
            sums["value"] = total(self._totals[1][0][0]) / self._scale
        if review_cost is not None:
            sums["saving"] = net_saving(sums["value"], sums["alerts"], review_cost)
        return sums

    def _by_rule(self, patterns: Flags, review_cost: float | None) -> dict[str, Any]:
        return self._sums(lambda values: self._patterns.by_rule(values * patterns), review_cost)

    def _best(
        self, policy: Policy, capacity: float, labelled: Any = None, counted: Any = None
    ) -> tuple[list[str], bool]:
        """The best subset on the `labelled` shares, within the ceilings on the `counted`."""
        rows, everyone = self._rows, np.ones(len(self._rows), bool)
        labelled, counted = (everyone if some is None else some for some in (labelled, counted))

        def totals(values: Any, chosen: Flags) -> Floats:
            return self._patterns.totals(values, chosen).astype(float)

        frauds, genuine = labelled * rows.fraud, counted & ~rows.fraud
        value = totals(rows.values, frauds) if "review_cost" in policy.terms else None
        caught, alerts = totals(rows.mass, frauds), totals(rows.mass, labelled)
        ceilings = [(totals(rows.mass, counted), capacity)] if capacity < inf else []
        if "max_fpr" in policy.terms:
            most = policy.terms["max_fpr"] * rows.total(genuine)
            ceilings.append((totals(rows.mass, genuine), most))
        each = Options(caught, alerts, value, rows.total(frauds))
        kept, exact = search.best_subset(self._patterns, policy, each, ceilings)
        return [self.names[rule] for rule in kept], exact

    def _added_to(self, kept: list[str], review_cost: float | None) -> dict[str, dict[str, Any]]:
        """For each rule, what the kept ones would lose without it, or gain with it."""
        depth = np.zeros(len(self._patterns), int)
        for rule in self._numbers(kept):
            depth[self._patterns.of_rule[rule]] += 1
        lost, gained = (self._by_rule(depth == times, review_cost) for times in (1, 0))
        sides = [(name, lost if name in kept else gained) for name in self.names]
        return {name: {k: side[k][n].item() for k in side} for n, (name, side) in enumerate(sides)}

    def _check(self, review_cost: float | None) -> None:
        if review_cost is not None:
            require_cost(review_cost, "the review cost")
            if not self._scale:
                raise InputError("a review cost needs each transaction's amount: pass amounts=.")

    def _numbers(self, rules: str | Iterable[str]) -> list[int]:
        numbers = {name: rule for rule, name in enumerate(self.names)}
        names = listed(rules)
        for name in names:
            if name not in numbers:
                raise unknown("rule", name, self.names)
        return [numbers[name] for name in names]


def _named(hits: Any) -> list[tuple[str, Any]]:
    if hasattr(hits, "get_columns"):
        return [(column.name, column) for column in hits.get_columns()]
    if not (isinstance(hits, Mapping) or hasattr(hits, "columns")):
        raise InputError("hits must map each rule's name to its alerts, or be a frame of them.")
    return [(str(name), column) for name, column in hits.items()]

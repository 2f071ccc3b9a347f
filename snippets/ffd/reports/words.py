"""How a report writes its numbers, names and terms."""

from collections.abc import Callable, Sequence
from typing import Any

from ffd.confusion.registry import REGISTRY
from ffd.evaluation.request import flag
from ffd.evaluation.result import Ends, Estimate, Measured, Model, Number, Result, metric
from ffd.inputs.errors import in_shell
from ffd.ranking import metrics, policy  # noqa: F401  # importing them registers their metrics

CENTS_BELOW = 1000
"""A report whose frauds are worth less than this shows cents."""

MEANINGS = frozendict(
    recall="the share of frauds that were caught",
    precision="the share of alerts that were fraud",
    false_positive_rate="the share of genuine transactions that were flagged",
    average_precision="a mark from 0 to 1 for putting frauds first",
    f2="a mark from 0 to 1 that favours recall over precision",
    net_saving="the fraud value caught, less the cost of reviewing every alert",
    band_saving="the fraud value stopped, less the cost of reviews and false declines",
    alert_rate="the share of all transactions that were flagged",
    value_recall="the share of the frauds' total amount that was caught",
)
TRIVIAL = frozendict(
    nothing="flagging nothing",
    everything="flagging everything",
    random="flagging at random",
    decline="declining everything",
)


def title(name: str) -> str:
    plain = {"tp": "Caught", "fp": "False alerts"}.get(name) or capital(name.replace("_", " "))
    return REGISTRY[name].title if name in REGISTRY else plain


def term(name: str) -> str:
    """A metric's title inside a sentence."""
    return title(name).lower() if title(name)[1:].islower() else title(name)


def explained(*names: str) -> str:
    return " ".join(f"{title(name)} is {MEANINGS[name]}." for name in names)


def count(value: float, noun: str = "") -> str:
    text = f"{value:z,.0f}"
    return f"{text} {noun}{'s' * (text != '1')}" if noun else text


def decimal(value: float | None, digits: int = 4) -> str:
    """More digits are added where these would pass a value off as exactly 0 or 1."""
    if value is None:
        return "undefined"
    while digits < 9 and round(value, digits) in (0, 1) and round(value, 9) not in (0, 1):
        digits += 1
    return f"{value:z,.{digits}f}"


def percent(value: float | None) -> str:
    """One decimal, or more where that would pass a share off as 0 or 100%."""
    if value is None:
        return "undefined"
    digits, distance = 1, 100 * min(abs(value), 10 * abs(1 - value))
    while digits < 7 and 1e-7 < distance < 10 ** (1 - digits):
        digits += 1
    return f"{value:z.{digits}%}"


def joined(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some(names: Sequence[str], most: int = 3, write: Callable[[str], str] = '"{}"'.format) -> str:
    more = [f"{len(names) - most} more"] if len(names) > most else []
    return joined([*map(write, names[:most]), *more])


def cut(threshold: Number) -> str:
    """Every digit, so that it can be typed in again."""
    return "none" if threshold is None else repr(threshold).removesuffix(".0")


def alert_rule(model: Model, key: str = "threshold_rounded") -> str:
    side = " or less" if model.get("reversed") else " or more"
    return "none" if (value := metric(model, key)) is None else cut(value) + side


def span(first: str, last: str) -> str:
    return f"on {first}" if first == last else f"from {first} to {last}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_typed(keyword: str, given: Any) -> str:
    """A setting as a flag. JSON holds an infinite threshold as None."""
    values = list(given.values()) if isinstance(given, dict) else given
    values = [] if given is True else values if isinstance(values, list) else [values]
    texts = ("inf" if v is None else cut(v) if isinstance(v, float) else str(v) for v in values)
    gap = " --where " if keyword == "where" else " "  # it takes one condition at a time
    return f"{flag(keyword)} {gap.join(map(in_shell, texts))}".strip()


class Writer:
    """Writes one result's names and numbers, so that its sums of money all look alike."""

    def __init__(self, result: Result) -> None:
        trained = {name: each for name, each in result["baselines"].items() if "intervals" in each}
        self.result, self.models = result, result["models"] | trained
        self.by = result.get("decided_by", "")
        self.is_money = bool(self.by) and REGISTRY[self.by].unit == "money"
        self._cents = 2 * (0 < result.get("fraud_value", 0) < CENTS_BELOW)

    def name(self, key: str) -> str:
        return self.result["titles"].get(key, f'"{key}"')

    def money(self, value: Number) -> str:
        return "undefined" if value is None else f"{value:z,.{self._cents}f}"

    def value(self, name: str, value: Number) -> str:
        """A metric, or else a count."""
        if name not in REGISTRY:
            return "undefined" if value is None else count(value)
        if REGISTRY[name].unit == "money":
            return self.money(value)
        is_share = REGISTRY[name].unit == "share" or REGISTRY[name].proportion
        return percent(value) if is_share else decimal(value, 3)

    def ends(self, name: str, ends: Ends) -> str:
        low, high = (self.value(name, end) for end in ends)
        return "no interval" if ends[0] is None else f"{low} to {high}"

    def of(self, measured: Measured, name: str) -> str:
        """Its value, or its range over what the declines could have been."""
        if bounds := measured.get("bounds", {}).get(name):
            return self.ends(name, bounds)
        return self.value(name, metric(measured, name))

    def point(self, name: str, found: Estimate) -> str:
        if "bounds" in found:
            return " to ".join(dict.fromkeys(self.value(name, end) for end in found["bounds"]))
        return self.value(name, found["estimate"])

    def estimate(self, name: str, found: Estimate, *, short: bool = False) -> str:
        if found["low"] is None:
            return f"{self.point(name, found)} (too few frauds for an interval)"
        ends = self.ends(name, (found["low"], found["high"]))
        return f"{self.point(name, found)} ({'' if short else '95% interval '}{ends})"

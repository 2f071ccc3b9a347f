"""A result as findings: what is going wrong now, what to use, and how far to trust that."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from ffd.evaluation.decision import LIMITED
from ffd.evaluation.result import Added, Audit, Estimate, Finding, Pair, Result, Sign, Weakness
from ffd.ranking.policy import LIMITS
from ffd.reports import words
from ffd.reports.words import Writer, count, percent

SENTENCES = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text())
MOST_NAMED, MOST_RULES_NAMED = 3, 8
GOING_WRONG_NOW = ("stopped", "no_late_fraud")

type Findings = Iterator[Finding]


class Verdict(Writer):
    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.decision, self.order = result["decision"], result["order"]
        self.advice, self.key = self.decision["advice"], self.order[0]
        self.leader, self.audit = self.models[self.key], result.get("rule_set")
        self.set_leads = bool(self.audit and self.audit["model"] == self.key)
        self.variant = "several" if self.order[1:] else "set" if self.set_leads else ""
        trivial = self.decision["trivial"]
        self.trivial = words.TRIVIAL[trivial["policy"]] if trivial else "chance"
        self.baseline = self.trivial if self.is_money else "chance"
        self.prices = f"at {result.get('review_cost', 0):,.15g} a review"
        if "decline_cost" in result:
            self.prices += f" and {result['decline_cost']:,.15g} a false decline"

    def findings(self) -> Findings:
        signs = self.result["signs"]
        if self.advice == "one_class":
            yield self._say("one_class", "every" if self.result["frauds"] else "no")
            return
        yield from self._signs([sign for sign in signs if sign["code"] in GOING_WRONG_NOW])
        if not any(sign["code"] == "stopped" for sign in signs):
            for weak in self.result.get("weak_latest", ()):
                yield self._weakness(weak, "in the latest fifth of the rows")
        yield self._advice()
        if self.advice not in ("reverse", "biased_labels"):
            yield from (*self._evidence(), *self._rivals(), *self._limits())
            yield from self._rules(self.audit) if self.audit else ()
            yield from (*self._in_use(), *self._weaknesses())
        yield from self._method()
        yield from self._signs([sign for sign in signs if sign["code"] not in GOING_WRONG_NOW])

    def _say(self, code: str, variant: str = "", key: str = "", **values: object) -> Finding:
        shared = {"name": self._called(key or self.key), "prices": self.prices}
        shared |= {"trivial": self.trivial, "measure": words.term(self.by)}
        values |= shared
        values |= {words.capital(name): words.capital(str(each)) for name, each in values.items()}
        sentence = SENTENCES.get(f"{code}:{variant}") or SENTENCES[code]
        return Finding(code=code, text=sentence.format_map(values))

    def _called(self, key: str) -> str:
        if self.audit and key == self.audit["model"]:
            return "the kept set" if self.audit["advice"] in ("keep", "hold") else "the best subset"
        return self.name(key)

    def _advice(self) -> Finding:
        code: str = self.advice
        name, tied = self._called(self.key), self.decision["tied"]
        trivial = self.decision["trivial"]
        if code == "use" and self.audit and self.set_leads:
            return self._say(self.audit["advice"], kept=_kept(self.audit))
        if code == "use" and not self.order[1:] and self.by in ("average_precision", "f2"):
            code = "finds_fraud"
        elif code == "trivial" and trivial and self.is_money:
            code = "nothing_pays" if trivial["policy"] == "nothing" else "trivial_pays"
        elif code == "undecided" and tied:
            code = "no_winner"
        threshold = ""
        if self.leader["threshold"] is not None:
            subject = name if tied else "it"
            threshold = f" Alert when {subject} scores {words.alert_rule(self.leader)}"
            if self.leader.get("decline_at") is not None:
                threshold += f", and decline at {words.alert_rule(self.leader, 'decline_at')}"
        worth = trivial and self.value(self.by, trivial["value"])
        does_save = bool(self.is_money and trivial and trivial["value"])
        plain = [key for key in self.order if not self.models[key].get("reversed")]
        return self._say(
            code,
            self.variant,
            first=f"{name} comes first, but" if self.order[1:] else name,
            baseline=self.baseline + f", which saves {worth}" * does_save,
            rivals=words.some(tied, 6, self._called),
            among=f" among {len(tied) + 1}" if tied[1:] else "",
            threshold=threshold and f"{threshold}.",
            trivial_value=worth,
            how=f"Add {words.as_typed('reverse', plain)}" if plain else "Leave out --reverse",
        )

    def _evidence(self) -> Findings:
        result, leader, expected = self.result, self.leader, self.leader["expected"]
        subject = "it" if self.advice == "use" and not self.set_leads else self._called(self.key)
        if "dates" in result:
            subject = f"{words.span(*result['dates'])}, {subject}"
        frauds = "frauds" if "bounds" in leader else f"of {count(result['frauds'], 'fraud')}"
        daily = ""
        if (alerts := leader.get("alerts_a_day")) is not None:
            daily = f" Expect about {float(f'{alerts:.2g}'):,.10g} alerts a day."
        caught = f"{self.of(leader, 'tp')} {frauds}"
        false = f"{self.of(leader, 'fp')} false alert{'s' * (leader['fp'] != 1)}"
        yield self._say("counts", subject=subject, caught=caught, false_alerts=false, daily=daily)
        clear = f" That is clearly better than {self.baseline}." if result["best"] else ""
        if not self.is_money:
            variant, meaning = "tested" if self.decision["method"] else "", words.MEANINGS[self.by]
            value = self.estimate(self.by, expected)
            yield self._say("expected", variant, meaning=meaning, value=value, clear=clear)
            return
        daily, value = "", self.point(self.by, expected)
        if result.get("days", 0) > 1 and expected["estimate"] is not None:
            daily = f", or {self.money(expected['estimate'] / result['days'])} a day"
        share = self.estimate("value_recall", leader["expected_share"])
        yield self._say("expected", "money", value=value, daily=daily, share=share, clear=clear)

    def _rivals(self) -> Findings:
        allowed = [key for key in self.order[1:] if self.models[key]["within_limits"]]
        baselines = [key for key in allowed if key in self.result["baselines"]]
        for rival in dict.fromkeys([*allowed[:1], *baselines]):
            pair, gap = self._gap(rival, self.by, turned=self.by == "alert_rate")
            state = "clear" if pair["winner"] == self.key else "unclear"
            if not pair["winner"] and (gap["low"] or 0) > 0:
                state = "lost" if gap["clear"] else "edge"
            role = "the baseline" if rival in baselines else "the next best"
            size = self.estimate(self.by, gap, short=True)
            yield self._say("gap", state, role=role, rival=self._called(rival), gap=size)
            if not pair["winner"] and (share := pair.get("break_even")) and share < 1:
                caught, declines = pair["frauds_caught"], pair["declines"]
                ahead, passed = pair["first"], count(declines["only_second"], "decline")
                if caught["only_first"] < caught["only_second"]:
                    ahead, passed = pair["second"], count(declines["only_first"], "decline")
                yield self._say("break_even", key=ahead, declines=passed, share=f"{share:.0%}")
        # Average precision ignores the thresholds, at which tied scores may still differ.
        for name in ("recall", "precision") if self.by == "average_precision" else ():
            gaps = {rival: self._gap(rival, name)[1] for rival in self.decision["tied"]}
            for side, sign in (("higher", 1), ("lower", -1)):
                ahead_of = [r for r, g in gaps.items() if g["clear"] and sign * (g["low"] or 0) > 0]
                if rivals := words.some(ahead_of, MOST_NAMED, self.name):
                    yield self._say("at_thresholds", side=side, metric=name, rivals=rivals)

    def _gap(self, rival: str, name: str, *, turned: bool = False) -> tuple[Pair, Estimate]:
        """The leader's value minus the rival's, or the reverse."""
        pair = next(p for p in self.result["pairs"] if rival in (p["first"], p["second"]))
        gap = pair["differences"][name]
        if (pair["first"] == self.key) != turned:
            return pair, gap
        ends = (gap["estimate"], gap["high"], gap["low"], *reversed(gap.get("bounds", ())))
        estimate, low, high, *bounds = (None if end is None else 0 - end for end in ends)
        gap = Estimate(estimate=estimate, low=low, high=high, clear=gap["clear"])
        return pair, {**gap, "bounds": (bounds[0], bounds[1])} if bounds else gap

    def _limits(self) -> Findings:
        broken = [key for key in self.order if not self.models[key]["within_limits"]][:MOST_NAMED]
        found = [("limit_broken", key, self.models[key]["broken_limits"]) for key in broken]
        if self.leader["within_limits"]:
            found.append(("goal_missed", self.key, self.leader["missed_limits"]))
        for code, key, limits in found:
            for limit, value in limits.items():
                reached = f"it raises {value or 0:,.1f}".removesuffix(".0")
                if limit in LIMITED:
                    reached = f"its {words.term(LIMITED[limit])} is {percent(value)}"
                is_score = self.models[key]["threshold_origin"] in ("chosen", "validation")
                variant = "unreachable" if value is None and is_score else ""
                wanted = LIMITS[limit].format(self.result["settings"][limit])
                yield self._say(code, variant, key, limit=wanted, reached=reached)

    def _rules(self, audit: Audit) -> Findings:
        retired = [name for name in audit["rules"] if name not in audit["selected"]]
        is_retiring = audit["advice"] == "keep" and retired
        if audit["advice"] != "none" and not (self.set_leads and self.advice != "tie"):
            yield self._say("subset", audit["advice"], kept=_kept(audit))
        if is_retiring:
            yield self._retire(audit, words.some(retired, MOST_RULES_NAMED))
        if audit["advice"] == "keep" and not audit["exact"]:
            yield self._say("not_exact")
        if silent := [name for name in audit["judged"]["silent"] if name in retired]:
            yield self._say("never_fired", rules=words.some(silent))
        for key in [key for key in self.order if key in audit["beside"]][:1]:
            beside = audit["beside"][key]
            added, by_kept = (self._added(beside[k]) for k in ("added_by_all", "added_by_kept"))
            by_kept = f" The kept set adds {by_kept}." if is_retiring else ""
            missed = count(beside["frauds_caught"]["only_second"], "fraud")
            yield self._say("beside_a_score", key=key, added=added, by_kept=by_kept, missed=missed)

    def _retire(self, audit: Audit, rules: str) -> Finding:
        whole, kept, missed, change = audit["judged"]["all"], audit["judged"]["selected"], "", ""
        if whole["tp"] is not None and kept["tp"] is not None:
            missed = f" and {count(whole['tp'] - kept['tp'], 'more fraud')} missed"
        if gap := audit["retiring"]:
            size = self.estimate(gap["measure"], gap)
            change = f" Expect the {words.term(gap['measure'])} to change by {size}."
            if self.is_money:
                change += " That change is clear." if gap["clear"] else " That may be chance."
        fewer = whole["alerts"] - kept["alerts"]
        values = {"rules": rules, "alerts": count(fewer, "fewer alert"), "missed": missed}
        return self._say("retire", "" if fewer else "idle", "", change=change, **values)

    def _added(self, added: Added) -> str:
        saving = f", for a net saving of {self.money(added['saving'])}" if "saving" in added else ""
        return f"{count(added['frauds'], 'fraud')} in {count(added['alerts'], 'alert')}{saving}"

    def _in_use(self) -> Findings:
        if bands := self.leader.get("bands"):
            declined, frauds = bands["decline"]["rows"], bands["decline"]["frauds"]
            sizes = {"declined": count(declined), "genuine": count(declined - frauds)}
            reviewed = count(bands["review"]["rows"], "transaction")
            yield self._say("bands", "" if declined else "none", "", reviewed=reviewed, **sizes)
            if "review_cost" in self.result and "decline_cost" not in self.result:
                yield self._say("unpriced")
        if daily := self.leader.get("daily"):
            most = count(self.result["alerts_per_day"], "review" if bands else "alert")
            over, days = daily["overflow"], count(daily["days"], "day")
            worst = max(over, key=over.__getitem__, default="")
            sizes = {"over": count(len(over)), "alerts": count(over.get(worst, 0)), "most": most}
            yield self._say("queue", "over" if over else "", "", days=days, worst=worst, **sizes)

    def _weaknesses(self) -> Findings:
        result, weak = self.result, self.result.get("weak_segments", [])
        for each in weak[:MOST_NAMED]:
            yield self._weakness(each, f'where {each["column"]} is "{each["segment"]}"')
        if weak[MOST_NAMED:]:
            yield self._say("more_weaknesses", more=len(weak) - MOST_NAMED)
        if "segments" in result and not weak:
            yield self._say("no_weakness", self.variant)
        if not any(sign["code"] in ("stopped", "paused") for sign in result["signs"]):
            for each in result.get("weak_periods", [])[:1]:
                when = "on" if result["every"] == "day" else f"in the {result['every']} from"
                yield self._weakness(each, f"{when} {each['segment']}")

    def _weakness(self, weak: Weakness, where: str) -> Finding:
        shares, ratio = (weak["value"], weak["elsewhere"]), weak["ratio"]
        here, other = (percent(1 - each if weak["metric"] == "recall" else each) for each in shares)
        times = f"at least {ratio['low']:,.1f} times as many"
        if ratio["estimate"] is not None:
            ends = f"95% interval {ratio['low']:,.1f} to {ratio['high']:,.1f}"
            times = f"{ratio['estimate']:,.1f} times as many ({ends})"
        values = {"where": where, "here": here, "elsewhere": other, "times": times}
        return self._say("weakness", weak["metric"], weak["model"], **values)

    def _method(self) -> Findings:
        labels, method = self.result.get("labels"), self.decision["method"]
        if labels and (age := labels["mature_after_days"]) is not None:
            young = count(labels["young_rows"], "younger row")
            yield self._say("young_rows", age=count(age, "day"), young=young)
        if labels and labels["declined_rows"]:
            declined = count(labels["declined_rows"], "declined row")
            yield self._say("declines", "chosen" if method or self.audit else "", declined=declined)
        if method:
            yield self._say(method)

    def _signs(self, signs: list[Sign]) -> Findings:
        for code in dict.fromkeys(sign["code"] for sign in signs):
            for sign in [sign for sign in signs if sign["code"] == code][:MOST_NAMED]:
                size, value = sign.get("count", 0), sign.get("value", 0)
                values: dict[str, object] = {**sign, "opposite": 1 - value, "share": percent(value)}
                values |= {"count": count(size), "points": count(100 * value, "point")}
                values |= {f"{noun}s": count(size, noun) for noun in ("day", "fraud", "card")}
                values |= {"dates": words.span(*sign["dates"])} if "dates" in sign else {}
                del values["code"]
                yield self._say(code, "", sign.get("model", ""), **values)


def _kept(audit: Audit) -> str:
    kept, rules = audit["selected"], len(audit["rules"])
    if len(kept) == rules:
        return {1: "the rule", 2: "both"}.get(rules, f"all {rules} rules")
    return f"{len(kept)} of the {rules} rules: {words.some(kept, MOST_RULES_NAMED)}"

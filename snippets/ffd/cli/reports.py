"""`ffd evaluate` and `ffd compare`: flags in, one call, and a report out."""

import json
import logging
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from inspect import signature
from typing import Any

from ffd.cli.progress import progress
from ffd.files.output import check_targets, write_table
from ffd.inputs.errors import InputError
from ffd.models import MODELS, TITLES
from ffd.ranking.policy import Policy, refuse_two_setters
from ffd.reports.report import evaluate
lazy from ffd.datasets.simulator import simulated_features
lazy from ffd.pipeline.compare import compare
lazy from ffd.pipeline.comparison import Comparison


def run(options: Namespace) -> None:
    check_targets(options.file, vars(options).get("save_scores"), options.html)
    with progress():
        if options.command == "evaluate":
            report = evaluate(options.file, **_keywords(options, evaluate))
        else:
            comparison = _compare(options)
            report = comparison.report(options.review_cost)
            if options.save_scores:
                write_table(options.save_scores, comparison.to_table())
    if options.html:
        report.to_html(options.html)
    as_json = json.dumps(report.to_dict(), indent=2) if options.json else None
    print(as_json or report.to_text(options.details))


def _keywords(options: Namespace, call: Callable[..., Any]) -> dict[str, Any]:
    """The flags that a call takes, each under its own name."""
    return {name: vars(options)[name] for name in signature(call).parameters if name in options}


def _compare(options: Namespace) -> Comparison:
    refuse_two_setters(vars(options))
    flags = _keywords(options, compare)
    flags |= {"policy": Policy._of(vars(options)), "progress": _show_progress}
    if options.file:
        if options.label is None:
            raise InputError("--label is needed: the column that says which rows are fraud.")
        return compare(options.file, **flags)
    if options.split == "random":
        raise InputError("simulated data is always split by time.")
    flags |= {"label": options.label or "fraud", "time": options.time or "time"}
    comparison = compare(simulated_features(seed=options.seed), **flags)
    return replace(comparison, source="simulated transactions")


def _show_progress(done: list[str]) -> None:
    bar = ("#" * len(done)).ljust(len(MODELS) + 1, ".")
    step = f"trained {TITLES[done[-1]]}" if done else "training six models and a baseline"
    if sys.stderr.isatty():
        logging.getLogger("ffd").info("[%s] %s", bar, step)
    else:
        print(f"[{bar}] {step}", file=sys.stderr, flush=True)

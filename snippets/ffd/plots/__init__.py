"""The figures that the pages use. Each draws on `ax`, or a new figure."""

from typing import NamedTuple

lazy from ffd.plots.figures import heatmap, heatmaps, outcome_legend, precision_recall, roc

__all__ = ["heatmap", "heatmaps", "outcome_legend", "precision_recall", "roc"]


class Look(NamedTuple):
    """An outcome's `name`, `colour` and Matplotlib `marker`. Never rely on the colour alone."""

    name: str
    colour: str
    marker: str


OUTCOMES = {
    "tp": Look("Caught", "#1f83c4", "o"),
    "fp": Look("False alert", "#e69f00", "^"),
    "fn": Look("Missed", "#d6336c", "X"),
    "tn": Look("Passed", "#a7b1bb", "s"),
}
"""The `name`, `colour` and `marker` of `"tp"`, `"fp"`, `"fn"` and `"tn"`. The four colours stay
distinct under red-green colour blindness."""

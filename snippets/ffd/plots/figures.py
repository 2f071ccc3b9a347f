"""Confusion matrices and curves, drawn with Matplotlib and seaborn."""

from collections.abc import Mapping
from itertools import cycle
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D

from ffd.confusion.matrix import Confusion
from ffd.inputs.arrays import Floats
from ffd.inputs.errors import InputError
from ffd.plots import OUTCOMES
from ffd.ranking.ranking import Ranking

type Rankings = Ranking | Mapping[str, Ranking]
type Points = tuple[Floats, Floats]

_CLASSES = ["Genuine", "Fraud"]
_DASHES = ("-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)), (0, (8, 3)))
_MAX_POINTS = 1000


def heatmap(confusion: Confusion, title: str = "", ax: Axes | None = None) -> Axes:
    """The confusion matrix. A cell is shaded by its share of its row, so rare fraud shows.

    Args:
        confusion: The four counts.
        title: Text above the matrix.
    """
    ax = ax or plt.subplots(figsize=(4.2, 3.4), layout="constrained")[1]
    counts = confusion.matrix
    cells = zip(("TN", "FP", "FN", "TP"), counts.ravel(), strict=True)
    labels = np.reshape([f"{count:,.0f}\n{name}" for name, count in cells], (2, 2))
    totals = counts.sum(axis=1, keepdims=True)
    shares, earlier = counts / np.where(totals, totals, 1), len(ax.texts)
    colours = {"cmap": "Blues", "vmin": -0.08, "vmax": 1, "cbar": False, "linewidths": 2}
    ticks = {"xticklabels": _CLASSES, "yticklabels": _CLASSES}
    sns.heatmap(shares, annot=labels, fmt="", ax=ax, **colours, **ticks)
    # Seaborn turns the text white on blues that are still too pale to read it against.
    for text, share in zip(ax.texts[earlier:], shares.ravel(), strict=True):
        text.set_color("white" if share > 0.67 else "#101418")
    ax.tick_params(length=0)
    ax.tick_params(axis="y", labelrotation=90)
    ax.set(xlabel="Predicted", ylabel="Actual")
    ax.set_title(title, parse_math=False)
    return ax


def heatmaps(confusions: Mapping[str, Confusion]) -> Figure:
    """Several titled matrices, two to a row."""
    rows, columns = ceil(len(confusions) / 2), min(len(confusions), 2)
    layout = ConstrainedLayoutEngine(hspace=0.08, wspace=0.06)
    figure = plt.figure(figsize=(3.2 * columns, 2.6 * rows), layout=layout)
    for place, (title, confusion) in enumerate(confusions.items(), 1):
        heatmap(confusion, title, figure.add_subplot(rows, columns, place))
    return figure


def precision_recall(rankings: Rankings, ax: Axes | None = None) -> Axes:
    """Precision against recall, as the steps whose area is average precision."""
    lines = {}
    for name, ranking in _named(rankings).items():
        curve = ranking.curve(ranking.table.some_fraud_scores(_MAX_POINTS))
        lines[name] = (np.append(0, curve.recall), np.append(curve.precision[:1], curve.precision))
    return _lines(lines, ax, "steps-pre", xlabel="Recall", ylabel="Precision")


def roc(rankings: Rankings, ax: Axes | None = None) -> Axes:
    """Recall against the false positive rate."""
    lines = {}
    for name, ranking in _named(rankings).items():
        scores = ranking.table.some_fraud_scores(_MAX_POINTS)
        corners = np.column_stack([np.nextafter(scores, np.inf), scores]).ravel()
        curve = ranking.curve(corners)
        lines[name] = (np.r_[0, curve.false_positive_rate, 1], np.r_[0, curve.recall, 1])
    return _lines(lines, ax, "default", xlabel="False positive rate", ylabel="Recall")


def outcome_legend(ax: Axes) -> None:
    """A key to the four outcomes' colours and markers, below the axes."""
    keys = [
        Line2D([], [], ls="", marker=marker, color=colour, ms=9, label=f"{name} ({cell.upper()})")
        for cell, (name, colour, marker) in OUTCOMES.items()
    ]
    ax.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)


def _named(rankings: Rankings) -> Mapping[str, Ranking]:
    if isinstance(rankings, Ranking):
        return {"Model": rankings}
    if not (isinstance(rankings, Mapping) and rankings):
        raise InputError("pass a Ranking, or a mapping from each name to its Ranking.")
    return rankings


def _lines(lines: Mapping[str, Points], ax: Axes | None, drawstyle: str, **labels: str) -> Axes:
    ax = ax or plt.subplots(figsize=(6.4, 4.6), layout="constrained")[1]
    drawn = [
        ax.plot(x[: len(y)], y, linestyle=dashes, drawstyle=drawstyle)[0]
        for (x, y), dashes in zip(lines.values(), cycle(_DASHES))
    ]
    columns = max(1, min(3, 50 // max(map(len, lines))))
    below: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.18)}
    legend = ax.legend(drawn, list(lines), ncols=columns, handlelength=3, **below)
    for text in legend.get_texts():
        text.set_parse_math(False)
    ax.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.03), **labels)
    ax.grid(True)
    return ax

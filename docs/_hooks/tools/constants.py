"""Print what every live tool takes from the library besides formulas, as JSON."""

import json

from matplotlib.markers import MarkerStyle

import ffd
from ffd.intervals import z_score


def outline(marker: str) -> str:
    """A Matplotlib marker as an SVG path, 10 units across."""
    style = MarkerStyle(marker)
    # Curves are flattened to the nearest unit, so draw large and then shrink.
    (corners,) = style.get_path().to_polygons(style.get_transform().frozen().scale(100, -100))
    return "M" + " ".join(f"{x / 10:.1f},{y / 10:.1f}" for x, y in corners) + "Z"  # type: ignore


outcomes = {
    cell: {"name": look.name, "colour": look.colour, "path": outline(look.marker)}
    for cell, look in ffd.OUTCOMES.items()
}
print(json.dumps({"OUTCOMES": outcomes, "MODELS": ffd.MODELS, "Z": z_score(0.95)}))

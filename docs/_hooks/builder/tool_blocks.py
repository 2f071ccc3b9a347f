"""The `tool` directive: a live tool, and the static figure that it replaces once it starts.

A tool called NAME has its markup in `_hooks/tools/NAME.html`, its script in
`assets/tools/NAME.js`, and its figure in `snippets/concepts/tool_NAME.py`. If it needs a table,
`_hooks/tools/NAME.py` prints that as JSON.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from builder import example_blocks, javascript, tool_markup
from builder.errors import BuildError
from builder.pages import Block, Draft
from builder.project import Example, Project

FOLDER = Path(__file__).parents[1] / "tools"


class Tool(NamedTuple):
    """A tool's title, what it does, and the alt text of its static figure."""

    title: str
    does: str
    figure: str


TOOLS = {
    "calculator": Tool(
        "Matrix calculator",
        "turns any four counts into every count metric and its interval",
        "Six metrics of the hundred customers, each with its 95% interval. Those that rest on "
        "the few frauds or alerts have the widest intervals.",
    ),
    "explorer": Tool(
        "Threshold explorer",
        "shows the outcomes and the money at each threshold of six models on the Kaggle card data",
        "XGBoost on the Kaggle test rows. As the number of alerts grows, recall rises and "
        "precision falls, and the net saving climbs to a peak before reviews eat it up.",
    ),
    "workbench": Tool(
        "Rule workbench",
        "shows what a change to a rule saves and what it loses",
        "The share of false alerts, frauds and fraud value that the Kaggle rule keeps as its "
        "amount floor rises. Both counts fall much faster than the value.",
    ),
}


def needs(project: Project, name: str) -> list[Example]:
    if name not in TOOLS:
        raise BuildError(f"unknown tool '{name}'. There are: {', '.join(TOOLS)}")
    paths = [path for path in (FOLDER / "constants.py", FOLDER / f"{name}.py") if path.exists()]
    programs = [Example(f"tools/{path.stem}", path, path.read_text("utf-8")) for path in paths]
    return programs + example_blocks.needs(project, f"concepts/tool_{name}")


def tool(draft: Draft, name: str, _: Sequence[str]) -> Block:
    title, does, figure = TOOLS[name]
    constants = json.loads(draft.results["tools/constants"].output)
    draft.publish("assets/tools/library.js", javascript.module(draft.project, constants))
    if table := draft.results.get(f"tools/{name}"):
        draft.publish(f"assets/tools/{name}.json", table.output)
    template = (FOLDER / f"{name}.html").read_text("utf-8")
    live = tool_markup.form(draft, name, title, template, constants)
    script = f'<script type="module" src="{draft.address(f"assets/tools/{name}.js")}"></script>'
    static = example_blocks.result_first(draft, f"concepts/tool_{name}", [figure])
    sentence = (
        f"In a browser that runs this site's scripts, the {title.lower()} {does}. Here is one case."
    )
    opening = f'{live}<aside class="tool-static" data-search-exclude="true"><p>{sentence}</p>'
    site = [draft.hold(opening), static.site, draft.hold(f"</aside>{script}")]
    return Block("\n\n".join(site), f"{sentence}\n\n{static.plain}")

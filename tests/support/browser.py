"""What the browser tests share: finding their programs, and comparing a page with the library."""

import math
import os
import re

import pytest

TOOL_PAGES = {
    "calculator": "concepts/confusion-matrix/",
    "explorer": "concepts/choosing-a-threshold/",
    "workbench": "concepts/false-positive-mantra/",
}


def required(path, advice):
    """A program or file that the test needs. CI must have it; elsewhere the test is skipped."""
    if not (path and os.access(path, os.R_OK)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return path


def open_tool(page, name, query=""):
    page.goto(TOOL_PAGES[name] + query)
    page.locator(f"#{name}").wait_for()
    return page.locator(f"#{name}")


def type_in(tool, **fields):
    for name, value in fields.items():
        tool.locator(f"[name={name}]").fill(str(value))


def shown(tool):
    """The text of each slot. Slots that share a name must agree."""
    pairs = tool.locator("[data-show]").evaluate_all(
        "slots => slots.map(slot => [slot.dataset.show, slot.textContent])"
    )
    assert len(set(map(tuple, pairs))) == len(dict(pairs))
    return dict(pairs)


def reads_as(text, value):
    """Whether the text is the value rounded to its last digit, or "undefined" for NaN."""
    if math.isnan(value) or text == "undefined":
        return math.isnan(value) and text == "undefined"
    digits = re.sub(r"[€,%]| : 1$", "", text).replace("−", "-")
    scaled = value * 100 if text.endswith("%") else value
    return abs(float(digits) - scaled) <= 0.500001 * 10 ** -len(digits.partition(".")[2])


def mismatches(texts, expected):
    return {
        name: (texts[name], value)
        for name, value in expected.items()
        if not reads_as(texts[name], value)
    }

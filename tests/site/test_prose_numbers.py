"""Every number in a page's prose must come from one of its examples, or be marked as cited.

`<!-- numbers from: models/leaderboard -->` adds another page's examples as a source.
`<!-- cited: 2015 249,433.39 -->` lists figures that no example can compute.
"""

import re
from decimal import Decimal

import pytest

from builder import notebooks
from builder.metric_blocks import HUNDRED_CUSTOMERS
from support import PROJECT, ROOT, printed

NUMBER = re.compile(r"(?<![\w.])(\d+(?:[,_]\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)(%?)")
NOT_PROSE = re.compile(
    r"^ *(`{3,}).*?^ *\1$|`[^`\n]*`|<!--.*?-->|<[^>\n]*>|\]\([^)]*\)|\{ ?[#.][^}]*\}"
    r"|\A---\n.*?\n---\n|^ *\d+\. |^--8<--|^ *::: [^|\n]*",
    re.DOTALL | re.MULTILINE,
)
ALWAYS_FINE = {"0", "1", "2", "95%", "100%"}
PAGES = {
    **{
        path.relative_to(ROOT / "docs").as_posix(): path.read_text("utf-8")
        for path in sorted((ROOT / "docs").rglob("*.md"))
    },
    **{
        each.name: f"::: example {each.name}\n{notebooks.prose(each)}"
        for each in PROJECT.notebooks()
    },
}


def numbers(text):
    return [(Decimal(re.sub("[,_]", "", digits)), sign) for digits, sign in NUMBER.findall(text)]


def evidence(page):
    names = re.findall(r"^ *::: (?:example|result) (\S+)", page, re.MULTILINE)
    names += " ".join(re.findall(r"<!-- numbers from: (.*?) -->", page)).split()
    texts = [
        re.sub(r"(?m)^\s*#.*", "", PROJECT.examples[name].source) + printed(name)
        for name in names
        if name in PROJECT.examples
    ]
    texts += re.findall(r"<!-- cited: (.*?) -->", page, re.DOTALL)
    if "::: recipes" in page:
        texts.append(str(HUNDRED_CUSTOMERS))
    return "\n".join(texts)


def unsupported(prose, source):
    """The numbers in the prose that are not a rounding of any in the source."""
    known = {value / 100 if sign else value for value, sign in numbers(source)}
    missing = []
    for value, sign in numbers(NOT_PROSE.sub(" ", prose)):
        slack = Decimal("0.5").scaleb(value.as_tuple().exponent)
        scale = 100 if sign else 1
        if f"{value}{sign}" not in ALWAYS_FINE and all(
            abs(fact * scale - value) > slack for fact in known
        ):
            missing.append(f"{value}{sign}")
    return missing


@pytest.mark.parametrize("name", PAGES)
def test_numbers_in_prose_come_from_examples(name):
    assert unsupported(PAGES[name], evidence(PAGES[name])) == []


def test_a_drifted_number_is_caught():
    output = "recall 0.6667 on 56962 rows"
    assert unsupported("Recall is 0.67, or 66.7%, on 56,962 rows.", output) == []
    assert unsupported("Recall is 0.68, or 66.6%, on 56,961 rows.", output) == [
        "0.68",
        "66.6%",
        "56961",
    ]


@pytest.mark.parametrize(
    ("claim", "part", "row", "least"),
    [
        ("about a tenth of the fastest peer's time", "evaluation", "0.17% fraud", 9),
        ("over 20 times faster", "six_models", "Whole command", 20),
    ],
)
def test_the_readme_repeats_the_published_speeds(claim, part, row, least):
    assert claim in " ".join((ROOT / "README.md").read_text("utf-8").split())
    table = (ROOT / f"docs/_measured/{part}.txt").read_text("utf-8")
    ratios = re.findall(rf"{row} .*\*\*([\d.]+)×", table)
    assert min(map(float, ratios)) > least

"""Copying, searching, loading and printing."""

import re

import pytest

from builder.definitions import definitions
from support import PROJECT


@pytest.mark.parametrize("path", ["reference/recall/", "concepts/confusion-matrix/"])
def test_the_copy_button_yields_the_executed_source(new_page, path):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(path, wait_until="networkidle")
    page.evaluate("document.querySelectorAll('.tool-static').forEach(part => part.hidden = false)")
    examples = page.locator("[data-example]").all()
    assert examples
    for example in examples:
        for fold in example.locator("summary").all():
            fold.click()
        example.locator("[data-md-type=copy]").click()
        source = PROJECT.examples[example.get_attribute("data-example")].source
        assert page.evaluate("navigator.clipboard.readText()") == source.removesuffix("\n")


def test_eighty_characters_fit_the_code_column(page):
    page.goto("reference/recall/")
    code = page.locator("[data-example] pre > code").first
    code.evaluate("code => code.textContent = 'x'.repeat(80)")
    assert code.evaluate("code => code.scrollWidth - code.clientWidth") == 0


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("sensitivity", "recall"),
        ("fall-out", "false-positive-rate"),
        ("PPV", "precision"),
        ("miss rate", "false-negative-rate"),
    ],
)
def test_another_name_finds_the_metric_first(page, address, words, path):
    page.goto(f"?q={words}")
    first = page.locator(".md-search-result__link").first.evaluate("link => link.href")
    assert re.split("[?#]", first)[0] == f"{address}reference/{path}/"


def test_the_heaviest_formula_page_loads_under_a_megabyte(page, site):
    def own_bytes(path):
        html = (site / path / "index.html").read_text("utf-8")
        figures = re.findall(r'class="only-light" src="([^"]+)"', html)
        return len(html) + sum((site / path / figure).stat().st_size for figure in figures)

    paths = [metric.page.removesuffix(".md") + "/" for metric in definitions(PROJECT).values()]
    responses = []
    page.context.on("response", lambda response: responses.append(response))
    page.set_viewport_size({"width": 1280, "height": 8000})  # tall enough to load every figure
    page.goto(max(paths, key=own_bytes), wait_until="networkidle")
    sizes = {each.url: int(each.headers["content-length"]) for each in responses}
    assert any(url.endswith("search_index.json") for url in sizes)
    assert sum(sizes.values()) < 1_000_000, sizes


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_metric_summary_prints_on_one_sheet(new_page, theme):
    page = new_page(color_scheme=theme)
    page.goto("reference/summary/", wait_until="networkidle")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1

"""Each built page on a phone. `new_page` also fails on a console error or another host."""

import re
from functools import cache
from itertools import filterfalse

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from support import PROJECT, ROOT, SITE
from support.browser import TOOL_PAGES
from support.built import pages

PAGES = sorted(
    path.relative_to(SITE).as_posix().removesuffix("index.html") or "./"
    for path in SITE.rglob("index.html")
)
STATES = [
    TOOL_PAGES["calculator"] + "?tp=123456789&fp=123456789012&fn=1&tn=999999999999",
    TOOL_PAGES["calculator"] + "?tp=ten&grid=none",
    TOOL_PAGES["explorer"] + "?capacity=20&cost=1000000",
    TOOL_PAGES["workbench"] + "?rule=own",
]
OPEN_EVERYTHING = """async () => {
  for (const folded of document.querySelectorAll(".md-content details")) folded.open = true;
  await Promise.all([...document.images].map((image) => {
    image.loading = "eager";
    return image.decode();
  }));
  await document.fonts.ready;
}"""
SWITCH_THEME = """async (scheme) => {
  document.querySelector(`input[data-md-color-scheme=${scheme}]`).click();
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  for (const animation of document.getAnimations()) animation.finish();
  return document.body.dataset.mdColorScheme;
}"""
AUDIT = """async ([part, options]) => {
  const lean = { resultTypes: ["violations"], selectors: false };
  const { violations } = await axe.run(part, { ...options, ...lean });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
UNCOLOURED = re.compile("p|[uo]l|li|em|strong|span|div|tr|tbody|m(?!ark)[a-z]*")
"""Tags that set no colour unless they have a class. Those with an m are the parts of a formula."""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def findings(page, scheme, part="html", **options):
    assert page.evaluate(SWITCH_THEME, scheme) == scheme
    return page.evaluate(AUDIT, [part, options])


def kinds_of_text(page):
    """Each way in which text is nested in styled elements, which alone decides its colours."""

    def styling(element):
        classes = (name for name in element.get("class", ()) if not name.startswith("language-"))
        colours = re.findall(r"[\w-]*color[^;]*", element.get("style", ""))
        return " ".join([element.name, *sorted(classes), *colours])

    holders = {id(text.parent): text.parent for text in page.strings if text.strip()}.values()
    nestings = (map(styling, [each, *each.parents]) for each in holders)
    return {frozenset(filterfalse(UNCOLOURED.fullmatch, each)) for each in nestings}


@cache
def one_page_of_each_kind():
    """A few pages that show every kind of text between them. Checking colours is slow."""
    kinds, chosen = {path: kinds_of_text(page) for path, page in pages().items()}, set()
    while unseen := kinds[path := max(kinds, key=lambda path: len(kinds[path]))]:
        chosen.add(f"{path}/")
        kinds = {path: each - unseen for path, each in kinds.items()}
    return chosen


@pytest.mark.parametrize("path", PAGES + STATES)
def test_a_page_is_sound_on_a_phone(new_page, axe, path):
    page, requested = new_page(375), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(path)
    tools = [name for name, home in TOOL_PAGES.items() if path.startswith(home)]
    for name in tools:
        page.locator(f"#{name}").wait_for()
    page.evaluate(OPEN_EVERYTHING)
    page.evaluate(axe)

    colourless = {rule: {"enabled": False} for rule in COLOUR_RULES}
    assert page.evaluate(AUDIT, [".md-content", {"rules": colourless}]) == []
    assert page.evaluate(OVERFLOW) == 0
    # A theme changes nothing but colours. A tool draws text that the built page does not hold.
    for scheme in ("default", "slate") if tools or path in one_page_of_each_kind() else ():
        assert findings(page, scheme, ".md-content", runOnly=COLOUR_RULES) == []
        assert page.evaluate(OVERFLOW) == 0

    files = {url.rpartition("/")[2] for url in requested if "/assets/tools/" in url}
    assert {file for file in files if file.endswith(".json")} <= {f"{t}.json" for t in tools}
    assert bool(files) == bool(tools)
    assert not any("/runtime/sql/" in url for url in requested)
    assert "your_file" in tools or not any("/runtime/python/" in url for url in requested)


@pytest.mark.parametrize(
    ("path", "width"),
    [("./", 375), ("./", 1280), ("./?q=recall", 1280), (TOOL_PAGES["explorer"], 1280)],
)
def test_the_header_menus_and_footer_are_accessible_too(new_page, axe, path, width):
    page = new_page(width)
    page.goto(path, wait_until="networkidle")
    page.evaluate(axe)
    assert findings(page, "default") + findings(page, "slate") == []


def test_on_a_phone_the_keyboard_reaches_the_menu_only_once_it_is_open(new_page):
    page = new_page(375)
    page.goto("reference/recall/", wait_until="networkidle")
    focus_is_in = "selector => Boolean(document.activeElement.closest(selector))"
    page.get_by_role("button", name="Menu").focus()
    for _ in range(8):
        page.keyboard.press("Tab")
        assert not page.evaluate(focus_is_in, ".md-sidebar--primary")
    page.reload(wait_until="networkidle")
    page.get_by_role("button", name="Menu").press("Enter")
    page.keyboard.press("Tab")
    assert page.evaluate(focus_is_in, ".md-sidebar--primary")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Menu", expanded=False)).to_be_focused()
    page.set_viewport_size({"width": 1280, "height": 900})
    expect(page.locator(".md-sidebar--primary")).not_to_have_attribute("inert", "")


def test_a_table_that_scrolls_sideways_takes_the_focus(page):
    page.goto("reference/summary/")
    page.add_style_tag(content=".md-typeset table { min-width: 200vw }")
    page.set_viewport_size({"width": 320, "height": 600})
    expect(page.locator(".md-typeset__scrollwrap").first).to_have_attribute("tabindex", "0")


def test_the_audit_finds_a_fault(page, axe):
    page.goto("reference/recall/")
    page.evaluate(axe)
    page.add_style_tag(content="h1 { color: #ddd !important }")
    assert [found.split(":")[0] for found in findings(page, "default")] == ["color-contrast"]


def test_text_in_a_new_setting_is_a_new_kind():
    def kinds(html):
        return kinds_of_text(BeautifulSoup(html, "html.parser"))

    link = "<a>text</a>"
    assert kinds(f"<p>{link}</p>") == kinds(f"<li>{link}</li>")
    settings = ["{}", "<th>{}</th>", '<p class="note">{}</p>', '<p style="color: red">{}</p>']
    assert len(set().union(*(kinds(each.format(link)) for each in settings))) == len(settings)


def test_no_page_is_left_out(site):
    written = [path for path in (ROOT / "docs").rglob("*.md") if "_hooks" not in path.parts]
    assert len(PAGES) == len(written) + len(PROJECT.notebooks())

"""Check every link, image and anchor in the built pages. MkDocs misses those in raw HTML."""

import posixpath
import re
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from builder.errors import BuildError
from builder.pages import Draft

_TARGET = re.compile(r"""<(?:a|img|script|link)\b[^<>]*?\s(?:href|src)=(["'])(.*?)\1""")


def check(site: Path, pages: list[tuple[Draft, str]]) -> None:
    """Raise if any page's content, given as HTML, points at something that the site lacks."""

    @cache
    def anchors(path: Path) -> set[str]:
        return set(map(unescape, re.findall(r'\sid="([^"]*)"', path.read_text("utf-8"))))

    faults = []
    for draft, html in pages:
        for _, target in _TARGET.findall(html):
            link = urlsplit(unescape(target))
            if link.scheme or link.netloc:
                continue
            relative = posixpath.join(posixpath.dirname(draft.url), unquote(link.path))
            relative = posixpath.normpath(relative if link.path else draft.url)
            path = site / relative / "index.html" if (site / relative).is_dir() else site / relative
            anchor = unquote(link.fragment)
            if relative.startswith(("/", "..")) or not path.is_file():
                faults.append(draft.source.fault(target, f"broken link to {target}"))
            elif anchor and path.suffix == ".html" and anchor not in anchors(path):
                faults.append(draft.source.fault(f"#{anchor}", f"broken link to {target}"))
    if faults:
        raise BuildError("\n".join(map(str, faults)))

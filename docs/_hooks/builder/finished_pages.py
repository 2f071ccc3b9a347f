"""A page as the build leaves it, and the cache that spares making it again."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from builder.project import Project
from builder.running import write_whole
from builder.search import Entry


@dataclass
class Finished:
    """All that one page adds to the site. `key` is a digest of all that it was made from."""

    key: str
    url: str = ""
    html: str = ""
    plain: str = ""
    files: dict[str, str | bytes] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    title: str = ""
    contents: Any = None
    """Its table of contents, which only the theme reads."""
    in_theme: dict[str, str] = field(default_factory=dict)
    """The whole HTML file, under a digest of the menus in it, which name the other pages."""


def read(project: Project, uri: str, key: str) -> Finished | None:
    """The page from an earlier build, if it was made from the same things."""
    path = _path(project, uri)
    earlier, _, page = path.read_bytes().partition(b"\n") if path.exists() else (b"", b"", b"")
    # The key is checked first, since other versions of the builder pickle other classes.
    return pickle.loads(page) if earlier == key.encode() else None


def write(project: Project, uri: str, page: Finished) -> None:
    write_whole(_path(project, uri), f"{page.key}\n".encode() + pickle.dumps(page))


def _path(project: Project, uri: str) -> Path:
    return project.cache / "pages" / f"{uri}.pickle"

"""A digest of everything that can change what an example prints or draws, or what a page shows."""

import sys
from collections.abc import Iterable
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from builder.project import Example, Project

BUILDER = Path(__file__).parent
_first_seen: list[str] = []


class Fingerprints:
    """It reads each file once, so it serves one build."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def of(self, example: Example) -> str:
        library = self._library if example.uses_library else ""
        return digest([example.language, example.source, self._platform, library])

    def of_everything_but_the_example(self) -> str:
        return digest([self._platform, self._library])

    def of_the_builder(self) -> str:
        """`make serve` runs the code that it started with, even once that is edited or upgraded."""
        now = digest([self._platform, of_files(BUILDER.parent.rglob("*"), BUILDER.parent)])
        _first_seen[:] = _first_seen or [now]
        return digest([*_first_seen, now, self._library])

    @cached_property
    def _library(self) -> str:
        return of_files(self._project.library.rglob("*"), self._project.library)

    @cached_property
    def _platform(self) -> str:
        # A package's metadata folder is named for its version, so no file needs opening.
        packages = [info.name for entry in sys.path for info in Path(entry).glob("*.dist-info")]
        runner = of_files([*BUILDER.glob("runtime/*"), BUILDER / "running.py"], BUILDER)
        style = of_files(self._project.library.glob("*.mplstyle"), self._project.library)
        return digest([sys.version, *sorted(set(packages)), runner, style])


@lru_cache(maxsize=1)
def fingerprints_of(project: Project) -> Fingerprints:
    return Fingerprints(project)


def digest(parts: Iterable[str]) -> str:
    return sha256("\0".join(parts).encode()).hexdigest()


def of_files(paths: Iterable[Path], root: Path) -> str:
    names = sorted(path.relative_to(root) for path in paths if path.is_file())
    return digest(
        f"{name} {sha256((root / name).read_bytes()).hexdigest()}"
        for name in names
        if not {"__pycache__", "_site"} & set(name.parts)
    )

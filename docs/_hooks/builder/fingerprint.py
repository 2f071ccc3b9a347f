"""A digest of everything that can change what an example prints or draws."""

import sys
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from builder.project import Example, Project

BUILDER = Path(__file__).parent


class Fingerprints:
    """Make a new one for each build, since it reads each file once."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def of(self, example: Example) -> str:
        library = self._library if example.uses_library else ""
        return _digest([example.language, example.source, self._platform, library])

    def of_everything_but_the_example(self) -> str:
        return _digest([self._platform, self._library])

    @cached_property
    def _library(self) -> str:
        return _files(self._project.library.rglob("*"), self._project.library)

    @cached_property
    def _platform(self) -> str:
        # A package's metadata folder is named for its version, so no file needs opening.
        packages = [info.name for entry in sys.path for info in Path(entry).glob("*.dist-info")]
        runner = _files([*BUILDER.glob("runtime/*"), BUILDER / "running.py"], BUILDER)
        style = _files(self._project.library.glob("*.mplstyle"), self._project.library)
        return _digest([sys.version, *sorted(set(packages)), runner, style])


def _digest(parts: Iterable[str]) -> str:
    return sha256("\0".join(parts).encode()).hexdigest()


def _files(paths: Iterable[Path], root: Path) -> str:
    names = sorted(path.relative_to(root) for path in paths if path.is_file())
    return _digest(
        f"{name} {sha256((root / name).read_bytes()).hexdigest()}"
        for name in names
        if not {"__pycache__", "_site"} & set(name.parts)
    )

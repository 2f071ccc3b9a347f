"""Each page as plain Markdown, and the `llms.txt` that lists them."""

import re

from markdown import Markdown
from pymdownx.snippets import SnippetMissingError

from builder.pages import Draft, Source
from builder.project import Project


def path_of(uri: str) -> str:
    return re.sub(r"\.py$", ".md", uri)


def prose(draft: Draft, markdown: str) -> str:
    """Fill in the includes, and point links to notebooks at their Markdown."""
    markdown = re.sub(r"(\]\([\w./-]+)\.py([#)])", r"\1.md\2", markdown)
    return with_includes(draft.project, draft.source, markdown)


def with_includes(project: Project, source: Source, markdown: str) -> str:
    if "8<" not in markdown:
        return markdown
    settings = {"base_path": project.include_paths, "check_paths": True}
    reader = Markdown(
        extensions=["pymdownx.snippets"], extension_configs={"pymdownx.snippets": settings}
    )
    try:
        lines = reader.preprocessors["snippet"].run(markdown.split("\n"))
    except SnippetMissingError as error:
        path = re.search(r"'(.*?)'", str(error))
        raise source.fault(path[1] if path else "8<", f"missing include: {error}") from None
    return "\n".join(lines)


def index(name: str, description: str, pages: dict[str, str]) -> str:
    sections: dict[str, list[str]] = {}
    for path, markdown in pages.items():
        title = re.search(r"^# ([^{\n]+)", markdown, re.MULTILINE)
        section = path.split("/")[0] if "/" in path else "overview"
        sections.setdefault(section, []).append(
            f"- [{title[1].strip() if title else path}]({path})"
        )
    lists = [f"## {section.title()}\n\n" + "\n".join(links) for section, links in sections.items()]
    return "\n\n".join([f"# {name}", f"> {description}", *lists]) + "\n"

"""The names by which the site's search should find a page first."""

from builder.definitions import definitions
from builder.project import Project


def tags(project: Project, uri: str, title: str) -> list[str]:
    """The page's title and, for a metric, its other names.

    The search ranks single words, so "miss rate" would lead to any heading that holds "rate".
    Tags outrank headings, which is why the title has to be one too. A metric's title counts
    twice, so that "recall" leads to its own page before others that mention it.
    """
    metrics = [metric for metric in definitions(project).values() if metric.page == uri]
    return [title, *(name for metric in metrics for name in (title, *metric.facts.names))]

"""The one error that stops a build."""


class BuildError(Exception):
    """A fault in an example or a page. The message starts with the file and line."""

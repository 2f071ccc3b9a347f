"""The only file that knows MkDocs: it hands each build event to `builder`."""

import atexit
import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from builder import notebooks, search
from builder.build import Build
from builder.errors import BuildError
from builder.fingerprint import of_files
from builder.pages import Source
from builder.project import Project

log = logging.getLogger("mkdocs.ffd")
warnings = CountHandler(level=logging.WARNING)
logging.getLogger(Page.__module__.partition(".")[0]).addHandler(warnings)  # or ProperDocs' log
atexit.register(gc.freeze)  # or a tenth of a rebuild goes on looking for garbage as it exits
build: Build


@contextmanager
def _reported() -> Iterator[None]:
    """MkDocs prints a PluginError without a traceback, and keeps serving after one."""
    try:
        yield
    except BuildError as error:
        raise PluginError(str(error)) from None


def on_config(config: MkDocsConfig) -> None:
    global build
    # Examples and kernels run in other folders, where a relative path would lead nowhere.
    root = Path(config.config_file_path).parent.resolve()
    project = Project(root, config.extra["example_time_limit"], config.site_url or "")
    build = Build(project, log.info)
    warnings.counts.clear()
    config.mdx_configs["pymdownx.snippets"]["base_path"] = project.include_paths


@event_priority(100)  # before mkdocs-jupyter looks for notebooks
def on_files(files: Files, config: MkDocsConfig) -> Files:
    snippets = build.project.snippets
    with _reported():
        examples = build.project.notebooks()
    for notebook in examples:
        path = notebook.path.relative_to(snippets).as_posix()
        files.append(File(path, str(snippets), config.site_dir, config.use_directory_urls))
    sources = [
        Source(Path(file.abs_src_path), file.src_uri)
        for file in files
        if file.abs_src_path
        and file.inclusion is not InclusionLevel.EXCLUDED
        and (file.is_documentation_page() or file.src_dir == str(snippets))
    ]
    with _reported():
        build.start(sources, _settings(files, config))
    if jupyter := config.plugins.get("mkdocs-jupyter"):
        jupyter.config["cache_dir"] = str(notebooks.cache_folder(build.project))
    return files


def _settings(files: Files, config: MkDocsConfig) -> str:
    """What MkDocs makes a page from, besides its Markdown."""
    with Path(config.config_file_path).open("rb") as file:
        written = yaml_load(file, get_yaml_loader(config=config))
    own_theme = [Path(config.theme.custom_dir)] if config.theme.custom_dir else []
    templates = [of_files(folder.rglob("*"), folder) for folder in own_theme]
    addresses = [(file.src_uri, file.url) for file in files]
    # A quiet build would hide a page's warnings from the next one.
    is_heard = log.isEnabledFor(logging.WARNING)
    return repr([written, config.site_url, config.theme.dirs, templates, addresses, is_heard])


@event_priority(-100)  # after mkdocs-jupyter has taken over the page's rendering
def on_pre_page(page: Page, config: MkDocsConfig, files: Files) -> Page:
    if earlier := build.reused.get(page.file.src_uri):
        page.title, page.toc, page.content = earlier.title, earlier.contents, ""
        page.render = lambda config, files: None  # type: ignore[method-assign]
    if earlier or not page.file.src_uri.endswith(".py"):
        return page
    execute = page.render

    def render(config: MkDocsConfig, files: Files) -> None:
        with _reported():
            with notebooks.kernel_settings(build.project, page.file.src_uri):
                execute(config, files)
            page.markdown = build.notebook(page.file.src_uri, page.url, page.content or "")
        Page.render(page, config, files)

    page.render = render  # type: ignore[method-assign]
    return page


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    if page.file.src_uri in build.reused or page.file.src_uri.endswith(".py"):
        return markdown
    with _reported():
        return build.markdown(page.file.src_uri, page.url, markdown)


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    page.meta["search"] = {"exclude": True}  # from the theme's index, which every page loads
    with _reported():
        return build.html(page.file.src_uri, html, str(page.title), page.toc)


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> Environment:
    (compiled := build.project.cache / "templates").mkdir(parents=True, exist_ok=True)
    env.bytecode_cache = FileSystemBytecodeCache(str(compiled))
    pages = {file.src_uri: file.page for file in files if file.page}
    nothing = env.from_string("")
    for uri in build.set_menus(repr([(page.title, page.meta) for page in pages.values()])):
        pages[uri].meta["template"] = nothing
    return env


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    return build.in_theme(page.file.src_uri, output)


def on_post_template(output: str, **_: object) -> str:
    return search.with_own_ranking(output)  # the 404 page


def on_post_build(config: MkDocsConfig) -> None:
    with _reported():
        build.finish(Path(config.site_dir), config.site_name, config.site_description or "")
    if not warnings.counts:  # a reused page would not repeat its warning
        build.keep_pages()

"""Run MkDocs in a process of its own, without paying for its imports each time."""

import multiprocessing
import os

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["mkdocs.__main__", "mkdocs.commands.build", "mkdocs_jupyter.plugin", "griffe", __name__]
)


def mkdocs(arguments, folder, variables, log):
    """The exit status. All that the command prints goes to the file `log`."""
    process = _FORKS.Process(target=_run, args=(arguments, folder, variables, log))
    process.start()
    process.join()
    return process.exitcode


def _run(arguments, folder, variables, log):
    from mkdocs.__main__ import cli

    os.chdir(folder)
    os.environ.update(variables)
    with log.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    cli(arguments)

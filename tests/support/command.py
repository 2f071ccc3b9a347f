"""Run the `ffd` command in this process."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from ffd.cli.main import main


def run(*arguments):
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(list(map(str, arguments)))
    return status, out.getvalue(), err.getvalue()


def text(*arguments):
    status, out, err = run(*arguments)
    assert status == 0, err
    return out


def report(*arguments):
    def not_json(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text(*arguments, "--json"), parse_constant=not_json)


def refusal(*arguments):
    """The message of a command that must fail in one line, with status 2 and no result."""
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert len(err.splitlines()) == 1, err
    return err


def counts(model):
    return model["tp"], model["fp"], model["fn"], model["tn"]

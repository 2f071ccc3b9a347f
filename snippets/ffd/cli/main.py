"""Run a subcommand, and turn bad input into one line and exit status 2."""

import atexit
import gc
import sys
from collections.abc import Sequence

from ffd.cli import process
from ffd.cli.arguments import parser
from ffd.inputs.errors import InputError, printable
lazy from ffd.cli import docs, reports


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = parser().parse_args(arguments)
        try:
            (docs.run if options.command == "docs" else reports.run)(options)
        except ModuleNotFoundError as error:
            extra = {"compare": "models", "docs": "docs"}.get(options.command, "all")
            raise InputError(
                f"ffd {options.command} needs {error.name}, which comes with the [{extra}] extra. "
                f'In a checkout of FFD: pip install ".[{extra}]"'
            ) from None
        sys.stdout.flush()
    except (InputError, ImportError, OSError) as error:
        message = " ".join(str(error).split()) if isinstance(error, ImportError) else str(error)
        print(f"ffd: error: {printable(message)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def run() -> None:
    # A short command makes few cycles, and looking for them costs a tenth of its time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Once it has freed a block this large, glibc reuses memory instead of mapping it afresh.
    bytes(30_000_000)
    process.outlive_readers()
    signals = process.unwind_on_signals()
    try:
        status = main()
    except BaseException:
        # A library that is interrupted may raise an error of its own, as DuckDB does.
        if not signals:
            raise
    sys.exit(128 + signals[0] if signals else status)

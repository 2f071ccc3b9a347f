"""Make the process safe to cut short: by a closed pipe, Ctrl-C, `kill` or a closed terminal."""

import os
import signal
import sys
from io import BufferedWriter, FileIO, TextIOWrapper
from threading import Timer
from types import FrameType
from typing import Any

from ffd.files import scratch

_SECONDS_TO_UNWIND = 1


class _Pipe(FileIO):
    """When the reader, such as `head`, has seen enough, the work goes on unseen."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def outlive_readers() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) and not stream.isatty():
            pipe = BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            setattr(sys, name, stream := TextIOWrapper(pipe, stream.encoding, line_buffering=True))
        if stream:
            stream.reconfigure(errors="backslashreplace")


def unwind_on_signals() -> list[int]:
    """Stop as for Ctrl-C, so that temporary files are removed. The list gets each signal."""
    received: list[int] = []

    def stop(number: int, _: FrameType | None) -> None:
        received.append(number)
        # Unwinding waits for any model that is being fitted, which can take minutes.
        deadline = Timer(_SECONDS_TO_UNWIND, _leave, [number])
        deadline.daemon = True
        deadline.start()
        if len(received) == 1:  # a second must not cut the cleaning up short
            raise KeyboardInterrupt

    for number in signal.Signals:
        is_stop = number.name in ("SIGINT", "SIGTERM", "SIGHUP")
        if is_stop and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)
    return received


def _leave(number: int) -> None:
    scratch.remove_all()
    os._exit(128 + number)

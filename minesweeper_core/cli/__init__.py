"""The `minesweeper` command. Its flags are public; its modules are not."""

import gc
import io
import sys
import warnings

import typer

from ..engine.errors import MinesweeperError, PlacementError, TooComplexError
from .commands import app_for
from .output.terminal import warn

JOB_FAILED, BAD_INPUT = 1, 2


def console() -> int:
    """The entry point. Modules live until exit, so the collector is spared looking at them."""
    gc.freeze()
    status = main()
    gc.freeze()
    return status


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and turn every error into one message and an exit status."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # Closed input is empty input.
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: warn(f"warning: {message}")
            arguments = sys.argv[1:] if arguments is None else arguments
            app = app_for(arguments)
            return int(app(arguments, prog_name="minesweeper", standalone_mode=False) or 0)
    except typer.TyperException as error:
        message = getattr(error, "format_message", error.__str__)()
        warn(f"error: {message} (see --help)")
        return BAD_INPUT
    except (PlacementError, TooComplexError, OSError) as error:
        warn(f"error: {error}")
        return JOB_FAILED
    except MinesweeperError as error:
        warn(f"error: {error}")
        return BAD_INPUT

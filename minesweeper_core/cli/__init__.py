"""The `minesweeper` command. Its flags are public; its modules are not."""

import errno
import gc
import sys
import warnings
from contextlib import suppress

from .. import MinesweeperError, PlacementError, TooComplexError
from .output import streams
from .output.refusal import closest_board
from .output.terminal import warn

JOB_FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

# If the arguments start with any flag but these, they are passed to the `play` command.
_OWN_FLAGS = ("--", "-h", "--help", "--version", "--install-completion", "--show-completion")


def console() -> int:
    """The entry point. Freezing the garbage collector's objects makes start and exit quicker."""
    if getattr(sys, "frozen", False):  # A bundled executable starts its workers by running itself.
        from multiprocessing import freeze_support

        freeze_support()
    gc.freeze()
    status = main()
    gc.freeze()
    return status


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and turn every error into one message and an exit status."""
    streams.prepare()
    _hide_leak_warnings()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: warn(f"warning: {message}")
            status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if streams.is_closed_pipe(error):
            return JOB_FAILED
        closed = error.errno == errno.EBADF and error.filename is None
        return _fail("standard output is closed" if closed else error, JOB_FAILED)
    except (PlacementError, TooComplexError) as error:
        return _fail(error, JOB_FAILED)
    except MinesweeperError as error:
        return _fail(f"{error}{_advice_on(error)}", BAD_INPUT, *closest_board(error))
    finally:
        streams.drop_unwritten()


def _hide_leak_warnings() -> None:
    """Stop multiprocessing's resource tracker from warning of killed workers' semaphores.

    Call this early: importing a bot or a policy may already start the tracker.
    """
    option = "ignore:resource_tracker"
    if option not in sys.warnoptions and not getattr(sys, "frozen", False):
        sys.warnoptions.append(option)


def _run(arguments: list[str]) -> int:
    # These imports are most of the start, so they come where Ctrl-C is already caught.
    import typer

    from .commands import app_for, completion

    if completion.is_asked_by_bash():
        return completion.answer_bash()
    if arguments and arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS:
        arguments = ["play", *arguments]
    try:
        # Left to read sys.argv itself, typer would expand `*` and `~` in boards on Windows.
        status = app_for(arguments)(arguments, prog_name="minesweeper", standalone_mode=False)
    except typer.TyperException as error:
        message = getattr(error, "format_message", error.__str__)()
        return _fail(f"{message} (see --help)", BAD_INPUT)
    return int(status or 0)


def _advice_on(error: MinesweeperError) -> str:
    """Text to append to an error's message, naming a command that would help, or "".

    It is added here because the `play` package knows nothing of the command line.
    """
    from ..play.store import NameTakenError, NoSuchGameError

    if isinstance(error, NameTakenError):
        return ": resume it, delete it with `minesweeper saves --delete`, or choose another name"
    return "; see `minesweeper stats --list`" if isinstance(error, NoSuchGameError) else ""


def _fail(cause: object, status: int, *more: str) -> int:
    with suppress(OSError):  # Standard error may be a closed pipe too.
        for line in f"error: {cause}", *more:
            warn(line)
    return status

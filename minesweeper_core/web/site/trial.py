"""A script that deals one board under a browser's limits, and reports anything that was missing.

It runs in an empty folder, with only the site's packages on its path. Its standard input has the
modules to do without, and the arguments of `new_game`.
"""

import builtins
import importlib
import json
import sys
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from minesweeper_core import load_tiling, new_game, watch_deals
from minesweeper_core.placement import members_of

_BEYOND_A_BROWSER = {
    "os.fork": "starts a process",
    "os.system": "starts a process",
    "subprocess.Popen": "starts a process",
    "socket.__new__": "opens a socket",
}
_MOST_REPORTS = 20  # Progress reports to wait for. By then, a slow deal has shown what it uses.


class _EnoughError(Exception):
    pass


def main() -> None:
    lacks, arguments = json.load(sys.stdin)
    _do_without(lacks)
    _confine([Path.cwd(), *(Path(folder).resolve() for folder in sys.path)])
    is_loaded = False
    try:
        members_of(arguments["policy"])
        load_tiling(arguments["tiling"])
        is_loaded = True
        _deal(arguments)
    except Exception as error:
        # Fail only if a plugin did not load, or needs something that a browser lacks. Any other
        # error, such as a missing option, would also happen outside a browser.
        if (lack := _lack_behind(error)) or not is_loaded:
            module = lack.name if isinstance(lack, ImportError) else None
            sys.exit("\n" + json.dumps([module, str(lack or error)]))


def _do_without(lacks: list[str]) -> None:
    """Make imports of the `lacks` modules fail, except from within the standard library."""
    # Only the standard library imports `_multiprocessing`, so the guard below would let it pass.
    vars(sys)["modules"]["_multiprocessing"] = None

    def guarded(do_import: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
        def import_unless_lacking(name: str, *arguments: Any, **keywords: Any) -> ModuleType:
            importer = sys._getframe(1).f_globals.get("__name__", "")  # noqa: SLF001
            is_own = importer.partition(".")[0] in sys.stdlib_module_names
            is_relative = len(arguments) > 3 and arguments[3]
            if name.partition(".")[0] in lacks and not (is_own or is_relative):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            return do_import(name, *arguments, **keywords)

        return import_unless_lacking

    vars(builtins)["__import__"] = guarded(builtins.__import__)
    vars(importlib)["import_module"] = guarded(importlib.import_module)


def _confine(folders: list[Path]) -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _BEYOND_A_BROWSER:
            raise OSError(f"it {_BEYOND_A_BROWSER[event]}")
        if event == "open" and isinstance(arguments[0], str | Path):
            file = Path(arguments[0]).resolve()
            is_missing = arguments[1] == "r" and not file.exists()
            if is_missing or not any(map(file.is_relative_to, folders)):
                raise FileNotFoundError(f"it opens {file.name!r}, which is in none of its packages")

    def refuse_thread(_thread: threading.Thread) -> None:
        raise OSError("it starts a thread")

    sys.addaudithook(audit)
    threading.Thread.start = refuse_thread  # type: ignore[method-assign, assignment]


def _deal(arguments: dict[str, Any]) -> None:
    reports = count()

    def watch(_share: float | None) -> None:
        if next(reports) > _MOST_REPORTS:
            raise _EnoughError

    game = new_game(**arguments)
    with watch_deals(watch):
        game.reveal(*game.suggested_start)


def _lack_behind(error: BaseException | None) -> BaseException | None:
    while error and not isinstance(error, ImportError | OSError):
        error = error.__cause__ or error.__context__
    return error


if __name__ == "__main__":
    main()

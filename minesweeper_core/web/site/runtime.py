"""The release of Pyodide that a site runs on."""

from pathlib import Path

from ... import MinesweeperError

VERSION = "314.0.8"
PYTHON = "3.14.2"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"

MARKERS = {
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_system": "Emscripten",
    "sys_platform": "emscripten",
    "python_full_version": PYTHON,
    "python_version": PYTHON.rpartition(".")[0],
}
"""What a requirement's conditions are tested against."""

LACKS = ("_multiprocessing", "curses", "dbm", "msvcrt", "tkinter", "turtle", "venv")
"""Modules of the standard library that it leaves out, and that no other one needs."""

_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def read_runtime(folder: Path) -> dict[str, bytes]:
    """The files that a browser loads, from the npm package."""
    for name in _FILES:
        if not (folder / name).is_file():
            raise MinesweeperError(
                f"{str(folder)!r} is not the runtime, for it has no {name}: run "
                f"`npm install pyodide@{VERSION}`, and give the folder node_modules/pyodide"
            )
    return {name: (folder / name).read_bytes() for name in _FILES}

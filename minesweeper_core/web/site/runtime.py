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

LACKS = (
    *("_multiprocessing", "_winapi", "curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt"),
    *("nt", "pwd", "readline", "resource", "syslog", "tkinter", "turtle", "venv"),
    *("winreg", "winsound"),
)
"""The modules of the standard library that this release of Pyodide leaves out."""

_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def read_runtime(folder: Path) -> dict[str, bytes]:
    """The files that a browser loads, from the npm package."""
    advice = f"run `npm install pyodide@{VERSION}`, and give the folder node_modules/pyodide"
    for name in _FILES:
        if not (folder / name).is_file():
            raise MinesweeperError(
                f"{str(folder)!r} is not the runtime, for it has no {name}: {advice}"
            )
    if f'"{VERSION}"'.encode() not in (folder / "pyodide.mjs").read_bytes():
        raise MinesweeperError(f"{str(folder)!r} is another release of the runtime: {advice}")
    return {name: (folder / name).read_bytes() for name in _FILES}

"""Writing a site into its folder. A list there tells which files are ours to replace."""

import json
from contextlib import suppress
from pathlib import Path

from ... import MinesweeperError

_LIST = "minesweeper-site.json"


def own_files(folder: Path) -> set[str]:
    """The files that an earlier `publish` wrote into the folder.

    Raises if the folder holds no site but is not empty. Hidden files do not count.
    """
    if not folder.exists() or (folder.is_dir() and not any(folder.glob("[!.]*"))):
        return set()
    with suppress(OSError, ValueError):
        match json.loads((folder / _LIST).read_bytes()):
            case {"files": list(paths)}:
                inside = folder.resolve()
                return {p for p in map(str, paths) if inside in (folder / p).resolve().parents}
    raise MinesweeperError(
        f"{str(folder)!r} holds something that `publish` did not write, and is left as it is: "
        "name a new or empty folder"
    )


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    """Replace the site in the folder, and keep any files that the author has added.

    An interrupted write can safely be run again.
    """
    before = own_files(folder)
    _write_list(folder, before | files.keys())
    write_files(folder, files)
    for stale in map(Path, before - files.keys()):
        (folder / stale).unlink(missing_ok=True)
        with suppress(OSError):  # Remove the file's parent folders, until one is not empty.
            for parent in stale.parents[:-1]:
                (folder / parent).rmdir()
    _write_list(folder, set(files))


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _write_list(folder: Path, paths: set[str]) -> None:
    write_files(folder, {_LIST: json.dumps({"files": sorted(paths)}, indent=2).encode()})

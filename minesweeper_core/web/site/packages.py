"""Gathering installed Python code, with all that it needs, as the files of a `site-packages`."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from importlib.util import find_spec
from itertools import groupby
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from ... import MinesweeperError
from ...placement import DISTRIBUTION
from ...series import imports_of, read_with_imports
from .runtime import MARKERS, PYTHON

Files: TypeAlias = dict[str, bytes]
"""File contents by path. Paths have forward slashes."""

_CORE = "minesweeper_core"
# The page reads replays with chardet. Our other dependencies serve terminals and processes.
_CORE_NEEDS = "pluggy", "chardet"
_NOT_FOR_THE_WORKER = f"{_CORE}/cli/", f"{_CORE}/web/page/"
_COMPILED = ".so", ".pyd", ".dll", ".dylib"
_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
_TEST = re.compile(r"(^|/)(tests?/|test_|conftest)")
_STUB = """from pathlib import Path

from minesweeper_core.series import load_module

plugin = load_module(Path(__file__).with_name("files") / {name!r})
"""


class UnfitError(MinesweeperError):
    """Some code cannot run in a browser. The message says why, and speaks of it as "it"."""


class Packages:
    """The Python code gathered for a site.

    The `add_` methods raise `UnfitError` for code that is compiled, or that is not installed.
    """

    def __init__(self) -> None:
        self.files: Files = {}
        self.entry_points: set[tuple[str, str, str]] = set()
        """For each plugin, the folder of its metadata, its group, and its line there."""
        self.passed_over: dict[str, UnfitError] = {}
        """Modules that are imported somewhere, perhaps to no purpose, and cannot be added."""
        self._seen: set[object] = {_CORE, *sys.stdlib_module_names}

    def add_core(self) -> None:
        files = _read(_files_of_module(_CORE))
        if f"{_CORE}/__init__.py" not in files:
            raise MinesweeperError("a frozen program has no source to publish: install it with pip")
        self.files |= {
            p: data for p, data in files.items() if not p.startswith(_NOT_FOR_THE_WORKER)
        }
        self._add_metadata(metadata.distribution(DISTRIBUTION))
        for name in _CORE_NEEDS:
            self._add_with_module(name, name)

    def add_installed_plugin(self, group: str, name: str, package: str) -> None:
        distribution = metadata.distribution(package)
        entry = distribution.entry_points.select(group=group)[name]
        self._add_with_module(package, entry.module.partition(".")[0])
        self.entry_points.add((_metadata_folder(distribution), group, f"{name} = {entry.value}"))

    def add_plugin_file(self, group: str, path: Path) -> None:
        """Add a file as a plugin under the file's name, which a visitor's settings can remember."""
        if not re.fullmatch(r"\w[^=]*", path.name):
            raise UnfitError("its name must start with a letter or digit, and hold no =")
        module = f"plugin_file_{path.name.encode().hex()}"
        self.files[f"{module}/__init__.py"] = _STUB.format(name=path.name).encode()
        self._add_beside(path, f"{module}/files")
        self.files[f"{module}-0.dist-info/METADATA"] = _heading(path.name, "0")
        self.entry_points.add((f"{module}-0.dist-info", group, f"{path.name} = {module}:plugin"))

    def update(self, other: "Packages") -> None:
        self.files |= other.files
        self.entry_points |= other.entry_points
        self.passed_over |= other.passed_over

    def site_packages(self) -> Files:
        """The files, and entry points for just the plugins that were added."""
        files = dict(self.files)
        for (folder, group), entries in groupby(sorted(self.entry_points), itemgetter(0, 1)):
            path, lines = f"{folder}/entry_points.txt", [line for *_, line in entries]
            files[path] = files.get(path, b"") + "\n".join([f"[{group}]", *lines, ""]).encode()
        return files

    def _add_with_module(self, package: str, module: str) -> None:
        self._add_distribution(package)
        is_listed = package != DISTRIBUTION and _installed_files(metadata.distribution(package))
        if not is_listed and module not in self._seen:
            self._add_module(module)

    def _add_distribution(self, name: str, extras: Iterable[str] = ()) -> None:
        key = canonicalize_name(name), frozenset(extras)
        if key in self._seen or key[0] == DISTRIBUTION:
            return
        self._seen.add(key)
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise UnfitError(f"it needs {name}, which is not installed") from None
        # Like pip, ignore an invalid Python requirement such as `>=3.5.*`.
        with suppress(InvalidSpecifier):
            if PYTHON not in SpecifierSet(
                str(distribution.metadata.json.get("requires_python", ""))
            ):
                raise UnfitError(f"it needs {name}, which is not for Python {PYTHON}")
        self.files |= (files := _read(_pure(name, _installed_files(distribution))))
        self._add_metadata(distribution)
        for need in _requirements(distribution):
            environments = (MARKERS | {"extra": extra} for extra in ("", *extras))
            is_needed = not need.marker or any(map(need.marker.evaluate, environments))
            if is_needed and canonicalize_name(need.name) != DISTRIBUTION:
                self._add_distribution(need.name, need.extras)
                if not _installed_files(metadata.distribution(need.name)):
                    # The dependency lists no files, so follow this package's imports to find it.
                    self._add_imported_by(files)

    def _add_metadata(self, distribution: metadata.Distribution) -> None:
        """Add licences and minimal metadata. The installed metadata could reveal local paths."""
        folder = _metadata_folder(distribution)
        self.files[f"{folder}/METADATA"] = _heading(distribution.name, distribution.version)
        for file in distribution.files or ():
            if file.parts[0].endswith(".dist-info") and _LICENCE.search(file.name):
                self.files[f"{folder}/licenses/{file.name}"] = file.read_binary()

    def _add_module(self, name: str) -> None:
        """Add a module whose files no installer has listed, as in an editable install."""
        self._seen.add(name)
        self.files |= (files := _read(_pure(name, _files_of_module(name))))
        self._add_imported_by(files)

    def _add_imported_by(self, files: Files) -> None:
        for path, source in files.items():
            if path.endswith(".py") and not _TEST.search(path):
                with suppress(SyntaxError, ValueError):  # The file may be a template, not Python.
                    for name in imports_of(source, path):
                        self._try_to_add(name)

    def _add_beside(self, path: Path, folder: str) -> None:
        """Add a plugin's file and its imports, from the same folder or else from installed code."""
        sources = read_with_imports(path)
        for file, source in sources.values():
            self.files[f"{folder}/{Path(file).name}"] = source
            for name in sorted(set(imports_of(source, file)) - sources.keys()):
                self._try_to_add(name)

    def _try_to_add(self, module: str) -> None:
        """Add an imported module if possible. Failure is no error: the import may be optional."""
        if module in self._seen:
            return
        self._seen.add(module)
        files, seen = dict(self.files), set(self._seen)
        try:
            for package in (packages := _providers(module)):
                self._add_distribution(package)
            if not packages:
                self._add_module(module)
        except UnfitError as error:
            self.files, self._seen, self.passed_over[module] = files, seen, error


def files_in(folder: Path) -> dict[str, Path]:
    files = (file for file in folder.rglob("*") if file.is_file())
    paths = {file.relative_to(folder).as_posix(): file for file in files}
    return {path: file for path, file in paths.items() if not _is_local(PurePosixPath(path))}


def _is_local(path: PurePosixPath) -> bool:
    """Whether a file belongs to this machine: it is hidden, outside the folder, or a cache."""
    is_hidden = any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    return is_hidden or path.is_absolute() or path.suffix in (".pyc", ".pth")


def _requirements(distribution: metadata.Distribution) -> Iterator[Requirement]:
    """A distribution's requirements, without those that cannot be parsed."""
    for line in distribution.requires or ():
        with suppress(InvalidRequirement):
            yield Requirement(line)


def _is_editable(distribution: metadata.Distribution) -> bool:
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    return bool(origin.get("dir_info", {}).get("editable"))


def _installed_files(distribution: metadata.Distribution) -> dict[str, Path]:
    """A distribution's code and data files. Empty if it is editable, or has no list of files."""
    is_listed = distribution.read_text("RECORD") and not _is_editable(distribution)
    files = distribution.files if is_listed else None
    return {
        file.as_posix(): Path(file.locate())
        for file in files or ()
        if not (_is_local(file) or file.parts[0].endswith(".dist-info"))
    }


def _providers(module: str) -> list[str]:
    """The distributions whose installers have listed the files of a top-level module."""
    listing = re.compile(rf"^{re.escape(module)}[./]", re.MULTILINE)
    found = (d for d in metadata.distributions() if listing.search(d.read_text("RECORD") or ""))
    return [distribution.name for distribution in found if _installed_files(distribution)]


def _metadata_folder(distribution: metadata.Distribution) -> str:
    name = canonicalize_name(distribution.name).replace("-", "_")
    return f"{name}-{distribution.version}.dist-info"


def _heading(name: str, version: str) -> bytes:
    return f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()


def _files_of_module(name: str) -> dict[str, Path]:
    spec = None if name == "__main__" else find_spec(name)
    if spec and spec.submodule_search_locations:
        folders = map(Path, spec.submodule_search_locations)
        return {f"{name}/{p}": file for folder in folders for p, file in files_in(folder).items()}
    if not (spec and spec.origin and (file := Path(spec.origin)).is_file()):
        raise UnfitError(f"it needs {name}, which is not installed")
    return {file.name: file}


def _pure(name: str, files: dict[str, Path]) -> dict[str, Path]:
    """The files without compiled modules. Raises if one has no Python source beside it."""
    compiled = [PurePosixPath(path) for path in files if path.endswith(_COMPILED)]
    for path in compiled:
        module = path.name.partition(".")[0]
        if str(path.with_name(f"{module}.py")) not in files and not module.endswith("__mypyc"):
            raise UnfitError(f"it needs {name}, which is not pure Python")
    return {path: file for path, file in files.items() if not path.endswith(_COMPILED)}


def _read(files: dict[str, Path]) -> Files:
    return {path: file.read_bytes() for path, file in files.items() if file.is_file()}

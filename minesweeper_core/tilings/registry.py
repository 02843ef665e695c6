"""From what a host writes for `tiling=` to the tiling that it means, loading only that one."""

import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ..discovery import (
    DISTRIBUTION,
    find_entry_points,
    import_plugin,
    label_of,
    name_taken,
    package_of,
    suggestion,
)
from ..engine.arguments import shown
from ..engine.errors import (
    InvalidArgumentError,
    MinesweeperError,
    PlacementError,
    UnknownTilingError,
)
from ..engine.geometry import Spec
from ..engine.tiling import SQUARE, Tiling
from .plugin import PluginTiling

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "minesweeper.tiling"

# The tilings loaded so far, by name. If two threads load one, the first to finish stands.
_loaded: dict[str, Tiling] = {SQUARE.name: SQUARE}
_files: dict[str, str] = {}


def load_tiling(tiling: object) -> Tiling:
    """The tiling with this registered name, or the one that a module or an object describes."""
    if isinstance(tiling, Tiling):
        return tiling
    if isinstance(tiling, str):
        return _loaded.get(tiling) or _load_name(tiling)
    if tiling is None or isinstance(tiling, int | float | bytes | list | dict):
        raise InvalidArgumentError(
            f"a tiling is a name, a module or an object with hooks, not {shown(tiling)}"
        )
    return _unregistered(_Same(id(tiling), tiling))


def register_file(module: ModuleType) -> Tiling:
    """Let the name of a module's file stand for its tiling in this process."""
    tiling = load_tiling(module)
    _loaded[tiling.name], _files[tiling.name] = tiling, str(module.__file__)
    return tiling


def tiling_files() -> dict[str, str]:
    """The path of each file that is registered in this process, by its name."""
    return _files.copy()


def with_its_plugin(spec: Spec) -> Spec:
    """Replace the spec's tiling with the registered one of that name, if it gives the same cells.

    A tiling that was read from a save has only one size, while its plugin can give others.
    """
    with suppress(MinesweeperError):
        if (live := replace(spec, tiling=load_tiling(spec.tiling.name))) == spec:
            return live
    return spec


def list_tilings() -> list[Tiling]:
    """Every registered tiling that can be used, by name. It warns of each that cannot."""
    tilings = []
    for claim in claims():
        if claim.tiling:
            tilings.append(claim.tiling)
        else:
            warnings.warn(str(claim.error), RuntimeWarning, stacklevel=2)
    return tilings


@dataclass(frozen=True, slots=True)
class Claim:
    """One package's claim to a name: its `tiling` if that can be used, else its `error`."""

    name: str
    package: str
    version: str
    tiling: Tiling | None
    error: str | None


def claims() -> list[Claim]:
    """A `Claim` for each registered tiling: those from files, then those from packages by name.

    This imports every registered tiling.
    """
    listed = [Claim(name, "", "", _loaded[name], None) for name in _files]
    for name, rivals in sorted(find_entry_points(GROUP).items()):
        for entry in rivals:
            origin = name, package_of(entry), entry.dist.version if entry.dist else ""
            try:
                listed.append(Claim(*origin, _load_entry(entry, rivals), None))
            except PlacementError as error:
                listed.append(Claim(*origin, None, str(error)))
    return listed


def _load_name(name: str) -> Tiling:
    entries = find_entry_points(GROUP)
    if not (rivals := entries.get(name)):
        hint = suggestion(name, entries)
        if name.endswith(".py"):
            hint = " A file is a tiling only for a command that is given it as one."
        raise UnknownTilingError(
            f"there is no tiling called {shown(name)}. "
            f"Installed: {', '.join(sorted(entries)) or 'none'}.{hint}"
        )
    tiling = _load_entry(rivals[0], rivals)
    for rival in rivals[1:]:
        warnings.warn(name_taken("tiling", rival), RuntimeWarning, stacklevel=3)
    return tiling


def _load_entry(entry: "EntryPoint", rivals: list["EntryPoint"]) -> Tiling:
    plugin = import_plugin("tiling", entry, rivals)
    if entry.name not in _loaded:
        built_in = package_of(entry) == DISTRIBUTION
        tiling = _Registered(plugin, entry.name, label_of("tiling", entry), built_in=built_in)
        _loaded.setdefault(entry.name, tiling)
    return _loaded[entry.name]


class _Registered(PluginTiling):
    def __reduce__(self) -> tuple[object, ...]:
        return load_tiling, (self.name,)


class _Unregistered(PluginTiling):
    """A tiling given as a module or an object, named after its file (`mine.py`) or its class."""

    def __init__(self, plugin: object) -> None:
        name = getattr(plugin, "__name__", type(plugin).__name__)
        if isinstance(plugin, ModuleType):
            from pathlib import Path  # Slow to import, and most hosts load no file.

            name = Path(getattr(plugin, "__file__", None) or f"{name}.py").name
        elif str(name).islower() and name in find_entry_points(GROUP):
            # A registered tiling has this name, and a saved board must not confuse the two.
            name = f"{name}-object"
        super().__init__(plugin, str(name))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Unregistered):
            return NotImplemented
        return self.name == other.name and (self._plugin == other._plugin) is True

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[object, ...]:
        plugin = self._plugin
        if isinstance(plugin, ModuleType) and sys.modules.get(plugin.__name__) is plugin:
            return _of_module, (plugin.__name__,)
        return load_tiling, (plugin,)


def _of_module(name: str) -> Tiling:
    return load_tiling(import_module(name))


@dataclass(frozen=True, slots=True)
class _Same:
    """A key for any plugin, hashable or not. It keeps the plugin alive, so the id stays its own."""

    identity: int
    plugin: object = field(compare=False)


@lru_cache(maxsize=16)
def _unregistered(key: _Same) -> Tiling:
    return _Unregistered(key.plugin)

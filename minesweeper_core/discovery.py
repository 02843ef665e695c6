"""Finding plugins through the entry points of installed packages, and naming their faults."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

import pluggy

from .engine.arguments import shown
from .engine.errors import PlacementError

if TYPE_CHECKING:
    from importlib.metadata import Distribution, EntryPoint

DISTRIBUTION = "minesweeper-core"
PROJECT = "minesweeper"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

# What a plugin's code may raise. `sys.exit()` in a plugin must not end its host.
FAULTS = (Exception, SystemExit)


def describe(error: BaseException) -> str:
    """A plugin's exception as short text, even if its `__str__` is broken too."""
    try:
        text = str(error)
    except FAULTS:
        text = "(its message cannot be shown)"
    return f"{type(error).__name__}: {text if len(text) <= 1000 else text[:997] + '...'}"


def suggestion(name: object, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest known name, if one is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(
        (name if isinstance(name, str) else shown(name)).lower(), list(known), n=1, cutoff=cutoff
    )
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def find_entry_points(group: str) -> dict[str, list["EntryPoint"]]:
    """The entry points that claim each name, a built-in first."""
    # Imported late: it is slow to import, and a bare `Game` needs no plugins.
    from importlib.metadata import distributions

    packages: dict[str, list[EntryPoint]] = {}
    for distribution in distributions():
        if entries := _entry_points_of(distribution, group):
            packages.setdefault(package_of(entries[0]), entries)  # A package may come twice.
    claims: dict[str, list[EntryPoint]] = {}
    for package in sorted(packages, key=lambda package: (package != DISTRIBUTION, package)):
        for entry in packages[package]:
            claims.setdefault(entry.name, []).append(entry)
    return claims


def _entry_points_of(distribution: "Distribution", group: str) -> list["EntryPoint"]:
    try:
        return list(distribution.entry_points.select(group=group))
    except (TypeError, ValueError):
        warnings.warn(
            f"the package {distribution.name} has a malformed entry_points.txt, so any plugin in "
            "it is not found: reinstall or uninstall it",
            RuntimeWarning,
            stacklevel=1,
        )
        return []


def import_plugin(kind: str, entry: "EntryPoint", rivals: list["EntryPoint"]) -> object:
    """Import an entry point's plugin. Raises `PlacementError` if it is broken or its name clashes.

    `kind` is "policy" or "tiling". `rivals` are all the entry points with the entry's name.
    """
    label = label_of(kind, entry)
    if len(rivals) > 1 and package_of(rivals[0]) != DISTRIBUTION:
        packages = " and ".join(package_of(rival) for rival in rivals)
        raise PlacementError(f"{label} cannot be used: {packages} claim that name; uninstall one")
    if entry is not rivals[0]:
        raise PlacementError(name_taken(kind, entry))
    try:
        return entry.load()
    except FAULTS as error:
        raise PlacementError(f"{label} is broken: importing it raised {describe(error)}") from error


def package_of(entry: "EntryPoint") -> str:
    return str(entry.dist.name) if entry.dist else "an unknown package"


def name_taken(kind: str, entry: "EntryPoint") -> str:
    label = label_of(kind, entry)
    return f"{label} is not used: that name is taken by a built-in; rename or uninstall it"


def label_of(kind: str, entry: "EntryPoint") -> str:
    return f"{kind} {entry.name!r} (from {package_of(entry)})"

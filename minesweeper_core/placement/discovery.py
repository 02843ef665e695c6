"""Finding policies through the entry points of installed packages."""

import warnings
from typing import TYPE_CHECKING

from ..engine.errors import PlacementError
from .policy import FAULTS, Policy, describe

if TYPE_CHECKING:
    from importlib.metadata import Distribution, EntryPoint

GROUP = "minesweeper.placement"
DISTRIBUTION = "minesweeper-core"


def find_entry_points() -> dict[str, list["EntryPoint"]]:
    """The entry points that claim each name, a built-in first."""
    # Slow to import, and a bare Game has no use for it.
    from importlib.metadata import distributions

    packages: dict[str, list[EntryPoint]] = {}
    for distribution in distributions():
        if entries := _entry_points_of(distribution):
            packages.setdefault(package_of(entries[0]), entries)  # A package may come twice.
    claims: dict[str, list[EntryPoint]] = {}
    for package in sorted(packages, key=lambda package: (package != DISTRIBUTION, package)):
        for entry in packages[package]:
            claims.setdefault(entry.name, []).append(entry)
    return claims


def _entry_points_of(distribution: "Distribution") -> list["EntryPoint"]:
    try:
        return list(distribution.entry_points.select(group=GROUP))
    except (TypeError, ValueError):
        warnings.warn(
            f"the package {distribution.name} has a malformed entry_points.txt, so any policy in "
            "it is not found: reinstall or uninstall it",
            RuntimeWarning,
            stacklevel=1,
        )
        return []


def load_entry_point(entry: "EntryPoint", rivals: list["EntryPoint"]) -> Policy:
    """`rivals` are all the entry points with the name of `entry`, which is one of them."""
    label = _label(entry)
    if len(rivals) > 1 and package_of(rivals[0]) != DISTRIBUTION:
        packages = " and ".join(package_of(rival) for rival in rivals)
        raise PlacementError(f"{label} cannot be used: {packages} claim that name; uninstall one")
    if entry is not rivals[0]:
        raise PlacementError(name_taken(entry))
    try:
        plugin = entry.load()
    except FAULTS as error:
        raise PlacementError(f"{label} is broken: importing it raised {describe(error)}") from error
    return Policy(plugin, entry.name, label)


def package_of(entry: "EntryPoint") -> str:
    return str(entry.dist.name) if entry.dist else "an unknown package"


def name_taken(entry: "EntryPoint") -> str:
    return f"{_label(entry)} is not used: that name is taken by a built-in; rename or uninstall it"


def _label(entry: "EntryPoint") -> str:
    return f"policy {entry.name!r} (from {package_of(entry)})"

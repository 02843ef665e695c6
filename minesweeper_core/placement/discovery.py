"""Finding policies through entry points."""

from typing import TYPE_CHECKING

from ..engine.errors import PlacementError
from .policy import FAULTS, Policy, describe

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "minesweeper.placement"
DISTRIBUTION = "minesweeper-core"


def find_claims() -> dict[str, list["EntryPoint"]]:
    """The entry points that claim each name, a built-in first."""
    # Slow to import, and a bare Game has no use for it.
    from importlib.metadata import entry_points

    claims: dict[str, list[EntryPoint]] = {}
    for claim in entry_points(group=GROUP):
        claims.setdefault(claim.name, []).append(claim)
    for rivals in claims.values():
        if len(rivals) > 1:
            rivals.sort(key=lambda claim: (package_of(claim) != DISTRIBUTION, package_of(claim)))
    return claims


def load_claim(claim: "EntryPoint", claims: list["EntryPoint"]) -> Policy:
    label = _label(claim)
    if len(claims) > 1 and package_of(claims[0]) != DISTRIBUTION:
        packages = " and ".join(package_of(rival) for rival in claims)
        raise PlacementError(f"{label} cannot be used: {packages} claim that name; uninstall one")
    if claim is not claims[0]:
        raise PlacementError(name_taken(claim))
    try:
        plugin = claim.load()
    except FAULTS as error:
        raise PlacementError(f"{label} is broken: importing it raised {describe(error)}") from error
    return Policy(plugin, claim.name, label)


def package_of(claim: "EntryPoint") -> str:
    return str(claim.dist.name) if claim.dist else "an unknown package"


def _label(claim: "EntryPoint") -> str:
    return f"policy {claim.name!r} (from {package_of(claim)})"


def name_taken(claim: "EntryPoint") -> str:
    return f"{_label(claim)} is not used: that name is taken by a built-in; rename or uninstall it"

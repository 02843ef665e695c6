"""Finding policies through entry points, and loading only the one that is asked for."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..engine.errors import PlacementError, UnknownPolicyError
from .hookspecs import PolicyInfo
from .options import suggestion
from .policy import FAULTS, Policy, describe

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "minesweeper.placement"
DISTRIBUTION = "minesweeper-core"

# The one thing that games share. Two threads may both load a policy, which does no harm.
_loaded: dict[str, Policy] = {}


@dataclass(frozen=True, slots=True)
class RegisteredPolicy:
    """One package's claim to a policy name: its `info` if it can be used, else its `error`."""

    name: str
    package: str
    version: str
    info: PolicyInfo | None
    error: str | None


def list_policies() -> list[RegisteredPolicy]:
    """Every registered policy, by name. This imports them all."""
    listed = []
    for name, claims in sorted(_claims().items()):
        for claim in claims:
            info, reason = None, None
            try:
                info = _load(claim, claims).info
            except PlacementError as error:
                reason = str(error)
            version = claim.dist.version if claim.dist else ""
            listed.append(RegisteredPolicy(name, _package(claim), version, info, reason))
    return listed


def load_policy(policy: object) -> Policy:
    """The policy with this registered name, or the one that this module or object implements."""
    if not isinstance(policy, str):
        if isinstance(policy, Policy):
            return policy
        if policy is None:
            raise UnknownPolicyError("a policy is a name, a module or an object, not None")
        return Policy(policy, f"policy {getattr(policy, '__name__', type(policy).__name__)!r}")
    if policy not in _loaded:
        claims = _claims()
        if policy not in claims:
            raise UnknownPolicyError(
                f"there is no policy called {policy!r}. Installed: "
                f"{', '.join(sorted(claims)) or 'none'}.{suggestion(policy, claims)}"
            )
        first, *rivals = claims[policy]
        loaded = _load(first, claims[policy])
        for rival in rivals:
            warnings.warn(_name_taken(rival), RuntimeWarning, stacklevel=2)
        _loaded[policy] = loaded
    return _loaded[policy]


def _claims() -> dict[str, list["EntryPoint"]]:
    """The entry points that claim each name, a built-in first."""
    from importlib.metadata import (
        entry_points,
    )  # Slow to import, and a bare Game has no use for it.

    claims: dict[str, list[EntryPoint]] = {}
    for claim in entry_points(group=GROUP):
        claims.setdefault(claim.name, []).append(claim)
    for rivals in claims.values():
        if len(rivals) > 1:
            rivals.sort(key=lambda claim: (_package(claim) != DISTRIBUTION, _package(claim)))
    return claims


def _load(claim: "EntryPoint", claims: list["EntryPoint"]) -> Policy:
    label = _label(claim)
    if len(claims) > 1 and _package(claims[0]) != DISTRIBUTION:
        packages = " and ".join(_package(rival) for rival in claims)
        raise PlacementError(f"{label} cannot be used: {packages} claim that name; uninstall one")
    if claim is not claims[0]:
        raise PlacementError(_name_taken(claim))
    try:
        plugin = claim.load()
    except FAULTS as error:
        raise PlacementError(f"{label} is broken: importing it raised {describe(error)}") from error
    return Policy(plugin, label, claim.name)


def _package(claim: "EntryPoint") -> str:
    return str(claim.dist.name) if claim.dist else "an unknown package"


def _label(claim: "EntryPoint") -> str:
    return f"policy {claim.name!r} (from {_package(claim)})"


def _name_taken(claim: "EntryPoint") -> str:
    return f"{_label(claim)} is not used: that name is taken by a built-in; rename or uninstall it"

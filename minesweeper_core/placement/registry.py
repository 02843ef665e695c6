"""From what a host writes for `policy=` to the policies that it means, loading only those."""

import copyreg
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import permutations
from typing import Any

from ..engine.errors import PlacementError, UnknownPolicyError
from .combination import Combination, can_lead, in_order
from .discovery import find_claims, load_claim, name_taken, package_of
from .hookspecs import PolicyInfo
from .options import read_fields, suggestion
from .policy import Policy

# The one thing that games share. Two threads may both load a policy, which does no harm.
_loaded: dict[str, list[Policy]] = {}


@dataclass(frozen=True, slots=True)
class RegisteredPolicy:
    """One package's claim to a policy name: its `info` if it can be used, else its `error`."""

    name: str
    package: str
    version: str
    info: PolicyInfo | None
    error: str | None
    _: KW_ONLY
    places: bool = False
    judges: bool = False
    varies: bool = False


def list_policies() -> list[RegisteredPolicy]:
    """Every registered policy, by name. This imports them all."""
    listed = []
    for name, claims in sorted(find_claims().items()):
        for claim in claims:
            origin = name, package_of(claim), claim.dist.version if claim.dist else ""
            try:
                policy = load_claim(claim, claims)
            except PlacementError as error:
                listed.append(RegisteredPolicy(*origin, None, str(error)))
            else:
                if len(claims) == 1:
                    policy = _loaded.setdefault(name, [policy])[0]
                listed.append(
                    RegisteredPolicy(
                        *origin,
                        policy.info,
                        None,
                        places=policy.places,
                        judges=policy.judges,
                        varies=policy.varies,
                    )
                )
    return listed


def policy_record(policy: RegisteredPolicy) -> dict[str, Any]:
    """A listing as plain dicts and lists."""
    info = policy.info
    return {
        "name": policy.name,
        "package": policy.package,
        "version": policy.version,
        "summary": info and info.summary,
        "no_guess": info and bool(info.no_guess),
        "needs_opening": info and bool(info.needs_opening),
        "given_layout": info and bool(info.given_layout),
        "places": policy.places,
        "judges": policy.judges,
        "varies": policy.varies,
        "options": [
            {"name": o.name, "takes": o.takes, "required": o.required, "default": o.default}
            for o in read_fields(info.options if info else None).values()
        ],
        "error": policy.error,
    }


def load_policy(policy: object) -> Policy | Combination:
    """What deals the boards for a name, names joined by `+`, a module, an object, or a list."""
    if isinstance(policy, Combination):
        return policy
    members = members_of(policy)
    if len(members) == 1 and members[0].places:
        return members[0]
    members = in_order(members)
    placer = members[0] if can_lead(members[0]) else members_of("random")[0]
    return Combination(members, placer, _joined_name(members))


def members_of(policy: object) -> list[Policy]:
    if isinstance(policy, str):
        return _loaded.get(policy) or _loaded.setdefault(policy, _find(policy))
    if isinstance(policy, Policy):
        return [policy]
    if type(policy) in (list, tuple) and isinstance(policy, Sequence) and policy:
        return [member for item in policy for member in members_of(item)]
    if policy is None or type(policy) in (list, tuple):
        raise UnknownPolicyError(
            f"a policy is a name, a module, an object or a list of them, not {policy}"
        )
    return [Policy(policy)]


def _find(text: str) -> list[Policy]:
    claims = find_claims()
    if text not in claims and "+" in text:
        return [member for name in _split(text, claims) for member in members_of(name)]
    if text not in claims:
        raise UnknownPolicyError(
            f"there is no policy called {text!r}. Installed: "
            f"{', '.join(sorted(claims)) or 'none'}.{suggestion(text, claims)}"
        )
    first, *rivals = claims[text]
    loaded = load_claim(first, claims[text])
    for rival in rivals:
        warnings.warn(name_taken(rival), RuntimeWarning, stacklevel=2)
    return [loaded]


def _split(text: str, registered: Collection[str]) -> Iterator[str]:
    """The names between the `+` signs. A registered name may itself hold one."""
    whole_names = "".join(f"{re.escape(name)}|" for name in sorted(registered, reverse=True))
    return (match[1] for match in re.finditer(rf"\+({whole_names}[^+]*)(?=\+|\Z)", f"+{text}"))


def _joined_name(members: list[Policy]) -> str | None:
    """A name that leads back to these members: in their own order, unless a policy has that one."""
    if any(member.name is None for member in members):
        return None
    for order in permutations(member.prefix for member in members):
        name = "+".join(order)
        if tuple(member.name for member in members_of(name)) == order:
            return name
    return None


def _info_of(name: str) -> PolicyInfo:
    return members_of(name)[0].info


def _reduce_info(info: PolicyInfo) -> Any:
    """A registered policy's info is pickled by name, since `examples` is often a lambda."""
    for policy, *_ in list(_loaded.values()):
        if policy.info is info:
            return _info_of, (policy.name,)
    return info.__reduce_ex__(2)


copyreg.pickle(PolicyInfo, _reduce_info)

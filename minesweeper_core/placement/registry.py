"""From what a host writes for `policy=` to the policies that it means, loading only those."""

import copyreg
import re
import warnings
from collections.abc import Sequence
from dataclasses import KW_ONLY, asdict, dataclass
from functools import lru_cache
from itertools import permutations
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..discovery import (
    find_entry_points,
    import_plugin,
    label_of,
    name_taken,
    package_of,
    suggestion,
)
from ..engine.errors import PlacementError, UnknownPolicyError
from .combination import Combination, in_order, placers_among
from .hookspecs import PolicyInfo
from .options import OptionField, read_fields
from .policy import Policy

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "minesweeper.placement"

# The members of each name that has worked. Two threads may both load a policy, which does no harm.
_loaded: dict[str, list[Policy]] = {}
# The combinations of the latest games, by the ids of what each was made from. An entry holds those
# objects too, so that no other can take their ids.
_recent: dict[tuple[int, ...], tuple[Combination, list[object]]] = {}
_MOST_RECENT = 16

_OTHER_NAMES = {"fair": "no-guess", "solvable": "no-guess", "uniform": "random"}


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
    weighs: bool = False
    repairs: bool = False
    fields: tuple[OptionField, ...] = ()

    @property
    def joins(self) -> bool:
        """Whether it can be combined with another policy that lays the mines."""
        return self.judges or (self.info is not None and not self.places)


def list_policies() -> list[RegisteredPolicy]:
    """Every registered policy, by name. This imports them all."""
    listed = [_listing(_loaded[name][0], "", "") for name in policy_files()]
    for name, rivals in find_entry_points(GROUP).items():
        for entry in rivals:
            origin = package_of(entry), entry.dist.version if entry.dist else ""
            try:
                policy = _load_entry(entry, rivals)
            except PlacementError as error:
                listed.append(RegisteredPolicy(name, *origin, None, str(error)))
            else:
                if len(rivals) == 1:
                    policy = _loaded.setdefault(name, [policy])[0]
                listed.append(_listing(policy, *origin))
    return sorted(listed, key=lambda policy: policy.name)


def _listing(policy: Policy, package: str, version: str) -> RegisteredPolicy:
    return RegisteredPolicy(
        policy.prefix,
        package,
        version,
        policy.info,
        None,
        places=policy.places,
        judges=policy.judges,
        varies=policy.varies,
        weighs=policy.weighs,
        repairs=policy.repairs,
        fields=tuple(option.field for option in policy.fields.values()),
    )


class FilePolicy(Policy):
    """A policy that is in no package. It goes by its file's name, such as `mine.py`."""

    def __init__(self, module: ModuleType) -> None:
        from pathlib import Path  # Slow to import, and most hosts load no file.

        self.path = str(module.__file__)
        super().__init__(module, Path(self.path).name)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return FilePolicy, (self.plugin,)


def register_file(module: ModuleType) -> str:
    """Let the name of a module's file stand for the module in this process. Returns the name."""
    policy = FilePolicy(module)
    for name, members in list(_loaded.items()):
        if any(member.name == policy.name for member in members):
            del _loaded[name]
    _loaded[policy.prefix] = [policy]
    return policy.prefix


def policy_files() -> dict[str, str]:
    """The path of each file that is registered in this process, by its name."""
    members = (member for members in list(_loaded.values()) for member in members)
    return {member.prefix: member.path for member in members if isinstance(member, FilePolicy)}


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
        "any_tiling": info and bool(info.any_tiling),
        "given_layout": info and bool(info.given_layout),
        "follows_weights": info and bool(info.follows_weights),
        "places": policy.places,
        "judges": policy.judges,
        "varies": policy.varies,
        "weighs": policy.weighs,
        "repairs": policy.repairs,
        "options": [
            {"name": o.name, "takes": o.takes, "required": o.required, "default": o.default}
            | {"help": o.field.help}
            for o in read_fields(info.options if info else None).values()
        ],
        "fields": [asdict(field) | {"choices": list(field.choices)} for field in policy.fields],
        "error": policy.error,
    }


def load_policy(policy: object) -> Combination:
    """What deals the boards for a name, names joined by `+`, a module, an object, or a list."""
    if isinstance(policy, Combination):
        return policy
    named = members_of(policy)
    members = in_order(named)
    placers = placers_among(members) or members_of("random")
    is_registered = all(member.name is not None for member in members)
    name = _joined_name(tuple(members)) if is_registered else None
    combination = Combination(members, placers, name)
    if isinstance(policy, str):
        _loaded[policy] = named
    return combination


def recall_policy(policy: object) -> Combination:
    """`load_policy` for game after game. A module or an object that has changed is loaded again."""
    if isinstance(policy, Combination):
        return policy
    parts = _parts_of(policy)
    if (known := _recent.get(key := tuple(map(id, parts)))) is None:
        if len(_recent) >= _MOST_RECENT:
            _recent.clear()
        known = _recent[key] = load_policy(policy), parts
    return known[0]


def _parts_of(policy: Any) -> list[object]:
    if isinstance(policy, str):
        return [*members_of(policy)]
    if type(policy) in (list, tuple):
        return [part for item in policy for part in _parts_of(item)]
    return [policy, *getattr(policy, "__dict__", {}).values(), *vars(type(policy)).values()]


def members_of(policy: object) -> list[Policy]:
    """The policies that a `policy=` argument names, whether or not they can be combined."""
    if isinstance(policy, str):
        return _loaded.get(policy) or [_load_name(name) for name in _names_in(policy)]
    if isinstance(policy, Policy):
        return [policy]
    if type(policy) in (list, tuple) and isinstance(policy, Sequence) and policy:
        return [member for item in policy for member in members_of(item)]
    if policy is None or type(policy) in (list, tuple):
        raise UnknownPolicyError(
            f"a policy is a name, a module, an object or a list of them, not {policy}"
        )
    return [Policy(policy)]


def _names_in(text: str) -> list[str]:
    """Split text into policy names at each `+`, except where a registered name holds the `+`."""
    if "+" not in text:
        return [text]
    registered = reversed(_registered_names())
    whole_names = "".join(f"{re.escape(name)}|" for name in registered)
    return re.findall(rf"\+({whole_names}[^+]*)(?=\+|\Z)", f"+{text}")


def _registered_names() -> list[str]:
    return sorted([*find_entry_points(GROUP), *policy_files()])


def _load_name(name: str) -> Policy:
    if name not in _loaded:
        if not (rivals := find_entry_points(GROUP).get(name)):
            raise _unknown(name)
        policy = _load_entry(rivals[0], rivals)
        for rival in rivals[1:]:
            warnings.warn(name_taken("policy", rival), RuntimeWarning, stacklevel=2)
        _loaded.setdefault(name, [policy])
    return _loaded[name][0]


def _load_entry(entry: "EntryPoint", rivals: list["EntryPoint"]) -> Policy:
    return Policy(import_plugin("policy", entry, rivals), entry.name, label_of("policy", entry))


def _unknown(name: str) -> UnknownPolicyError:
    known = _registered_names()
    hint = suggestion(_OTHER_NAMES.get(name.lower(), name), known)
    if name.endswith(".py"):
        hint = " A file is a policy only for a command that is given it as one."
    return UnknownPolicyError(
        f"there is no policy called {name!r}. Installed: {', '.join(known) or 'none'}.{hint}"
    )


@lru_cache(maxsize=64)  # Searching the installed packages is slow.
def _joined_name(members: tuple[Policy, ...]) -> str | None:
    """The members' names joined by `+`, reordered if a single policy already has that name."""
    for order in permutations(members):
        names = [member.prefix for member in order]
        if _names_in(name := "+".join(names)) == names:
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

"""One or more policies as one: who places, who repairs, who weighs and who judges."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..engine.errors import InvalidOptionError
from .hookspecs import PolicyInfo
from .options import split_by_member
from .policy import Policy


def _must_place(member: Policy) -> bool:
    """Whether a member has to be the placer: it cannot judge, or it deals one given layout."""
    return member.places and bool(member.info.given_layout or not member.judges)


def _may_place(member: Policy) -> bool:
    """Whether a member may be a combination's placer. A no-guess member that judges may not."""
    return _must_place(member) or (member.places and not member.info.no_guess)


def _rank(member: Policy) -> tuple[bool, ...]:
    """A member's rank as a placer: the lower, the stronger its claim to lay the mines."""
    yields = member.places and bool(member.info.prefers_judging)
    return not _must_place(member), not _may_place(member), not member.places, yields


def in_order(members: Sequence[Policy]) -> list[Policy]:
    """The members in one fixed order, however they were named."""
    for name, times in Counter(member.prefix for member in members).items():
        if times > 1:
            raise InvalidOptionError(f"the policy {name!r} is named twice")
    return sorted(members, key=lambda member: (_rank(member), member.prefix))


def placers_among(members: list[Policy]) -> list[Policy]:
    """The members with the strongest claim to lay the mines. With none, `random` lays them."""
    _refuse_several(list(filter(_must_place, members)), "must lay the mines itself")
    able = [m for m in members if _may_place(m) or (m.places and len(members) == 1)]
    if weigher := next((member for member in members if member.weighs), None):
        for member in filter(_must_place, able):
            if not member.info.follows_weights:
                raise InvalidOptionError(
                    f"{member.label} must lay the mines itself, but does not say follows_weights, "
                    f"so it cannot be combined with the weights of {weigher.label}"
                )
        able = [member for member in able if member.info.follows_weights]
    return [member for member in able if _rank(member) == _rank(able[0])]


def _refuse_several(rivals: list[Policy], job: str) -> None:
    if len(rivals) > 1:
        raise InvalidOptionError(
            f"the policies {' and '.join(repr(rival.prefix) for rival in rivals)} cannot be "
            f"combined: each {job}, so choose one of them"
        )


class Combination:
    """The members of a policy in their roles. A lone policy is a combination of one."""

    def __init__(self, members: list[Policy], placers: list[Policy], name: str | None) -> None:
        self.members = members
        """The named policies. If none of them places, `random` does, and is not listed here."""
        self.placer, *self.other_placers = placers
        self.name = name
        joined = "+".join(member.prefix for member in members)
        self.label = members[0].label if len(members) == 1 else f"policy {joined!r}"
        self.weighers = [member for member in members if member.weighs]
        # A placer's own boards need judging only where another member has had a say in them.
        self.judges = [member for member in members if member.judges and members != placers[:1]]
        repairers = [m for m in members if m.repairs and (m is self.placer or not m.places)]
        _refuse_several(repairers, "repairs the first click in its own way")
        self.repairer = repairers[0] if repairers else self.placer
        given_layout = self.placer.info.given_layout
        self.needing_opening = [m for m in members if m.info.needs_opening and not given_layout]
        self.info = PolicyInfo(
            no_guess=any(member.info.no_guess for member in members),
            needs_opening=bool(self.needing_opening),
            given_layout=given_layout,
        )
        self.last_plan: tuple[object, Any] | None = None
        """The cache of `plan_for`: a kind of board, and its plan."""

    def key(self, member: Policy, option: str) -> str:
        """An option's name in a setup or a save, unique even if a member gains options."""
        return f"{member.prefix}.{option}" if len(self.members) > 1 else option

    def share_out(self, given: Mapping[str, object]) -> dict[Policy, dict[str, object]]:
        """Each member's options, given or implied by other members. The placer comes first."""
        by_name = split_by_member(given, {m.prefix: m.fields for m in self.members}, self.label)
        for member in self.members:
            for key, value in member.implied_options(by_name[member.prefix]).items():
                other, _, option = key.rpartition(".")
                if other in by_name and by_name[other].get(option) is None:
                    by_name[other][option] = value
        return {self.placer: {}} | {member: by_name[member.prefix] for member in self.members}

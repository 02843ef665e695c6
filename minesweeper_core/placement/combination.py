"""Several policies as one: a placer lays the mines, and every judge must accept them."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ..engine.errors import InvalidOptionError, UnsupportedBoardError
from ..engine.geometry import Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick, cells_to_keep_clear, room_beside_an_opening
from .hookspecs import PlacementRequest, PolicyInfo
from .options import split_by_member
from .policy import Policy
from .search import Jury, Search, judge_given_layout


def must_be_placer(member: Policy) -> bool:
    """A member that cannot judge, or has one layout, has no effect unless it is the placer."""
    return member.places and bool(member.info.given_layout or not member.judges)


def can_be_placer(member: Policy) -> bool:
    """Whether a member may be the placer. A no-guess policy that can judge does that instead."""
    return must_be_placer(member) or (member.places and not member.info.no_guess)


def placer_first(members: list[Policy]) -> list[Policy]:
    """The members in one fixed order, however they were named. The placer, if any, is first."""
    for name, times in Counter(member.prefix for member in members).items():
        if times > 1:
            raise InvalidOptionError(f"the policy {name!r} is named twice")
    ordered = sorted(
        members, key=lambda m: (not must_be_placer(m), not can_be_placer(m), not m.places, m.prefix)
    )
    if len(placers := [repr(member.prefix) for member in ordered if must_be_placer(member)]) > 1:
        raise InvalidOptionError(
            f"the policies {' and '.join(placers)} cannot be combined: "
            "each must lay the mines itself, so choose one of them"
        )
    return ordered


class Combination:
    """It stands in for a `Policy`. Its options object maps each member to that member's options."""

    def __init__(self, members: list[Policy], placer: Policy, name: str | None) -> None:
        self.members = members
        """Those that were named. For judges alone, the placer is `random` and not among them."""
        self.placer = placer
        self.name = name
        self.label = f"policy {'+'.join(member.prefix for member in members)!r}"
        self.most_steps: int | None = None
        """Cuts the search short, which changes no board that it still finds."""
        self._given_layout = placer.info.given_layout
        self._needing_opening = [
            m for m in members if m.info.needs_opening and not self._given_layout
        ]
        self.needs_opening = bool(self._needing_opening)
        self.info = PolicyInfo(
            no_guess=any(member.info.no_guess for member in members),
            given_layout=self._given_layout,
        )

    def _key(self, member: Policy, option: str) -> str:
        """An option's name in a setup or a save, unique even if a member gains options."""
        return f"{member.prefix}.{option}" if len(self.members) > 1 else option

    def accept(
        self, spec: Spec, given: Mapping[str, object], first_click: FirstClick
    ) -> tuple[dict[str, object], dict[Policy, Any]]:
        by_member = split_by_member(given, {m.prefix: m.fields for m in self.members}, self.label)
        if self._needing_opening:
            first_click = "opening"
            self._check_room(spec)
        self._add_implied(by_member)
        values: dict[str, object] = {}
        options = {}
        for member in dict.fromkeys([self.placer, *self.members]):
            its_own = by_member[member.prefix] if member in self.members else {}
            placer = None if member is self.placer else self.placer.info
            converted, options[member] = member.accept(spec, its_own, first_click, placer)
            values |= {self._key(member, option): value for option, value in converted.items()}
        return values, options

    def _add_implied(self, by_member: dict[str, dict[str, object]]) -> None:
        for member in self.members:
            for key, value in member.implied_options(by_member[member.prefix]).items():
                other, _, option = key.rpartition(".")
                if other in by_member and by_member[other].get(option) is None:
                    by_member[other][option] = value

    def _check_room(self, spec: Spec) -> None:
        if spec.mines > (room := room_beside_an_opening(spec)):
            raise UnsupportedBoardError(
                f"{self._needing_opening[0].label} needs an opening, which leaves room for {room} "
                f"mines on {spec.width}x{spec.height}, not {spec.mines}: use fewer mines or a "
                "larger board"
            )

    def request_for(self, member: Policy, request: PlacementRequest) -> PlacementRequest:
        """The request as one member gets it. Only the search reports progress."""
        spec, click, keep_clear = request.spec, request.click, request.keep_clear
        if self._needing_opening:
            keep_clear = cells_to_keep_clear(spec, "opening", click)
        return PlacementRequest(spec, click, keep_clear, request.options[member], request.rng)

    def judge_first_draw(self, request: PlacementRequest) -> dict[str, bool]:
        """Whether each judge, by its name, accepts the first layout that the placer gives."""
        draw = self.placer.place if self._given_layout else self.placer.deal
        rejecting = self._jury(request).rejecting(draw(self.request_for(self.placer, request)))
        return {member.prefix: member not in rejecting for member in self.members if member.judges}

    def _jury(self, request: PlacementRequest) -> Jury:
        return Jury({m: self.request_for(m, request) for m in self.members if m.judges})

    def deal(self, request: PlacementRequest) -> Layout:
        jury = self._jury(request)
        placers_request = self.request_for(self.placer, request)
        if self._given_layout:
            return judge_given_layout(self.placer, placers_request, jury)
        return Search(
            self.placer, placers_request, jury, self.most_steps, request.report_progress
        ).run()

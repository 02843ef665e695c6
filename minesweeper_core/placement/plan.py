"""A combination that has accepted a board and its options, and deals that board for any click."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from ..engine.errors import InvalidOptionError, UnsupportedBoardError
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import (
    FirstClick,
    a_mine_among,
    cells_to_keep_clear,
    centre_of,
    room_beside_an_opening,
)
from ..engine.tiling import SQUARE
from .combination import Combination
from .forced_cells import ForcedCells
from .hookspecs import PlacementRequest
from .jury import Jury
from .placer import Placer
from .policy import Policy
from .refusals import given_layout_has_a_mine, given_layout_is_rejected
from .search import Search
from .weights import NO_WEIGHTS, multiply


class Plan:
    """A combination, ready to deal one kind of board from any click.

    The constructor raises for whatever can be refused before the first click.
    """

    def __init__(
        self, policy: Combination, spec: Spec, given: Mapping[str, object], first_click: FirstClick
    ) -> None:
        self.policy, self.spec = policy, spec
        self.first_click: FirstClick = "opening" if policy.needing_opening else first_click
        self.values: dict[str, object] = {}
        """The options that the caller or another member set, by their keys in `game.setup`."""
        self.options: dict[Policy, Any] = {}
        for member, its_own in policy.share_out(given).items():
            values, self.options[member] = member.read_options(its_own, spec.tiling)
            self.values |= {policy.key(member, key): value for key, value in values.items()}
        self._check_promises()
        self._check_room()
        self.weights = NO_WEIGHTS
        self._forced: ForcedCells | None = None
        if policy.weighers:
            self._weigh()
        for member, options in self.options.items():
            placer = None if member is policy.placer else policy.placer.info
            member.check_board(spec, options, self.first_click, placer, self.weights)
        self.placer = Placer(
            policy.placer, policy.repairer, self.options[policy.repairer], self._forced
        )

    def _check_promises(self) -> None:
        for member in self.policy.members if self.spec.tiling is not SQUARE else ():
            if member.info.no_guess and not member.info.any_tiling:
                raise UnsupportedBoardError(
                    f"{member.label} promises no_guess, but does not say any_tiling, so it is not "
                    f"used on the tiling {self.spec.tiling}"
                )

    def _check_room(self) -> None:
        spec, needing = self.spec, self.policy.needing_opening
        if needing and spec.mines > (room := room_beside_an_opening(spec)):
            raise UnsupportedBoardError(
                f"{needing[0].label} needs an opening, which leaves room for {room} mines on "
                f"{spec.width}x{spec.height}, not {spec.mines}: use fewer mines or a larger board"
            )

    def _weigh(self) -> None:
        spec, weighers, placer = self.spec, self.policy.weighers, self.policy.placer
        factors = [(m.label, table) for m in weighers for table in m.weigh(spec, self.options[m])]
        self.weights = multiply(spec, factors)
        owners = dict.fromkeys([*weighers, placer] if placer.links else weighers)
        names = " and ".join(owner.label for owner in owners)
        self._forced = ForcedCells(spec, self.weights, self.first_click, self.linked, names)

    def linked(self, cells: Iterable[Position]) -> frozenset[Position]:
        """These cells, and those that the placer mines together with one of them."""
        placer = self.policy.placer
        return placer.linked(self.spec, self.options[placer], cells)

    def suggested_start(self) -> Position:
        return self._forced.best_start if self._forced else centre_of(self.spec)

    def request(
        self, click: Position, keep_clear: frozenset[Position], rng: Random
    ) -> PlacementRequest:
        """The request that the placer gets for a click."""
        if self.policy.needing_opening:
            keep_clear = cells_to_keep_clear(self.spec, "opening", click)
        if self._forced:
            self._forced.check_click(click, keep_clear)
        options = self.options[self.policy.placer]
        return PlacementRequest(self.spec, click, keep_clear, options, rng, weights=self.weights)

    def jury(self, request: PlacementRequest, judges: Iterable[Policy]) -> Jury:
        return Jury({judge: replace(request, options=self.options[judge]) for judge in judges})

    def deal(self, request: PlacementRequest, most_steps: int | None = None) -> Layout:
        """Deal a layout for the request.

        `most_steps` limits the search. A board found within the limit is the same as without it.
        """
        if not self.policy.judges:
            return self.placer.draw(request)
        jury = self.jury(request, self.policy.judges)
        if self.policy.info.given_layout:
            return self._whole_or_not_at_all(request, jury)
        try:
            return Search(self.placer, request, jury, most_steps).run()
        except UnsupportedBoardError:
            with suppress(UnsupportedBoardError, InvalidOptionError):
                if self.policy.other_placers:
                    return self._deal_by_the_next_placer(request, most_steps)
            raise

    def _whole_or_not_at_all(self, request: PlacementRequest, jury: Jury) -> Layout:
        layout = self.placer.place(request)
        if mined := a_mine_among(layout, request.keep_clear):
            raise given_layout_has_a_mine(self.policy.placer, mined)
        if jury.rejecting(layout):
            raise given_layout_is_rejected(self.policy.placer, request, jury, layout)
        return layout

    def _deal_by_the_next_placer(self, request: PlacementRequest, most_steps: int | None) -> Layout:
        """Deal with the next member that has an equal claim to lay the mines.

        Such members take turns, so their names do not decide what is dealt.
        """
        policy = Combination(self.policy.members, self.policy.other_placers, self.policy.name)
        plan = Plan(policy, self.spec, self.values, self.first_click)
        return plan.deal(replace(request, options=plan.options[policy.placer]), most_steps)


def plan_for(
    policy: Combination, spec: Spec, given: Mapping[str, object], first_click: FirstClick
) -> Plan:
    """A `Plan`. Bots deal one kind of board often, so one without options or weights is reused."""
    if given or policy.weighers:
        return Plan(policy, spec, given, first_click)
    kind, last = (spec, first_click), policy.last_plan
    if last is None or last[0] != kind:
        last = policy.last_plan = kind, Plan(policy, spec, given, first_click)
    plan: Plan = last[1]
    return plan

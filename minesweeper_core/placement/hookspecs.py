"""The hooks of a placement policy. A hook may leave out any argument that it does not need."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from ..discovery import PROJECT, hookspec
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick
from .weights import NO_WEIGHTS, Weights


def _unwatched(share: float | None) -> None:
    pass


@dataclass(frozen=True)
class PlacementRequest:
    """All that a board may depend on."""

    spec: Spec
    click: Position
    keep_clear: frozenset[Position]
    """The cells that must have no mine.

    They are the clicked cell, and its neighbours too if `first_click` is "opening" or any member
    sets `needs_opening`.
    """
    options: Any
    """An instance of the policy's options class, or None if it has none."""
    rng: Random
    """A new generator from the game's seed, shared by a deal's hooks. A judge must not use it."""
    report_progress: Callable[[float | None], None] = field(
        default=_unwatched, compare=False, repr=False
    )
    """A policy that searches may call this with the share of its budget that is spent, 0 to 1."""
    _: KW_ONLY
    weights: Weights = field(default_factory=lambda: NO_WEIGHTS, hash=False, repr=False)
    """A mapping from cells to the product of all members' weights. An unlisted cell gives 1."""
    focus: Position | None = None
    """For `vary_layout`: a cell that a judge found at fault. Change something on or beside it."""

    @cached_property
    def allowed_cells(self) -> tuple[Position, ...]:
        """The cells outside `keep_clear`, in row order."""
        cells = (Position(x, y) for y in range(self.spec.height) for x in range(self.spec.width))
        return tuple(cell for cell in cells if cell not in self.keep_clear)


def quiet_copy(request: PlacementRequest, rng: Random) -> PlacementRequest:
    """The request for a hook inside a search, where only the search itself reports progress."""
    return replace(request, rng=rng, report_progress=_unwatched)


@dataclass(frozen=True, slots=True)
class PolicyInfo:
    """What a policy says of itself."""

    summary: str = ""
    options: type | None = None
    """A frozen dataclass, with a field for each option, explained by its `metadata["help"]`."""
    no_guess: bool = False
    """A promise that logic alone clears every board from its click. The contract verifies it."""
    examples: Callable[[Spec], Iterable[Mapping[str, object]]] | None = None
    """The options for the contract to try on a board. Without it, the defaults are tried."""
    _: KW_ONLY
    needs_opening: bool = False
    """Every member keeps the click's neighbours clear too."""
    given_layout: bool = False
    """It deals one layout, as `fixed` does. In a combination, that is accepted or refused whole."""
    implies: Callable[[Any], Mapping[str, object]] | None = None
    """A function from this policy's options to the options that it needs other policies to have.

    It may return `{"no-guess.level": "hard"}`, for example. An entry applies only if the policy
    that it names is in the combination, and the option is otherwise unset.
    """
    follows_weights: bool = False
    """Its placing, repairing and varying obey `request.weights`."""
    prefers_judging: bool = False
    """It places and judges, and leaves the placing to any other member that can do it."""
    any_tiling: bool = False
    """Its promises hold on every tiling. Without this, `no_guess` is believed only of squares."""


class Hooks:
    """A plugin may implement a hook without `firstresult` several times, and all of them count."""

    @hookspec
    def weigh_cells(self, spec: Spec, options: Any) -> Mapping[tuple[int, int], float] | None:
        """Return how likely cells are to be mines: 0 is never, 1 as usual and `math.inf` always.

        An unlisted cell weighs 1. The weights of all members multiply.
        """

    @hookspec(firstresult=True)
    def place_mines(self, request: PlacementRequest) -> Layout | Iterable[tuple[int, int]] | None:
        """Return exactly `request.spec.mines` distinct mines.

        Draw only from `request.rng`. Raise `UnsupportedBoardError` if there is no such board.
        """

    @hookspec(firstresult=True)
    def repair_first_click(
        self, request: PlacementRequest, layout: Layout
    ) -> Layout | Iterable[tuple[int, int]] | None:
        """Return all the mines again, none of them in `request.keep_clear`.

        Called only if `layout` has a mine there. Return None for the default repair, which
        moves each such mine to an allowed cell that has none, drawn by weight.
        """

    @hookspec
    def judge_layout(
        self, request: PlacementRequest, layout: Layout
    ) -> int | Iterable[tuple[int, int]] | None:
        """Return the cells at fault, or an estimate of how many mines must move.

        To accept the layout, return no cells, or 0. Do not use `request.rng`. Raising
        `TooComplexError` rejects only this layout, and the search goes on.
        """

    @hookspec(firstresult=True)
    def vary_layout(
        self, request: PlacementRequest, layout: Layout
    ) -> Layout | Iterable[tuple[int, int]] | None:
        """Return all the mines after one small random change, or unchanged if there is none.

        Keep the count, `request.keep_clear` and whatever `place_mines` builds in that no judge
        checks. Keep its bias too: a changed board should look like one that `place_mines` drew.
        So if that favours some cells, draw a mine's new cell by the same weights.
        If there is a `request.focus`, a change on or beside it helps most.
        """

    @hookspec(firstresult=True)
    def link_cells(
        self, spec: Spec, options: Any, cell: Position
    ) -> Iterable[tuple[int, int]] | None:
        """Return the cells that `place_mines` always mines with `cell`, such as its mirror images.

        A first click on any of these cells keeps them all safe, even if one weighs `math.inf`.
        """

    @hookspec
    def check_board(
        self,
        spec: Spec,
        options: Any,
        first_click: FirstClick,
        placer: PolicyInfo | None,
        weights: Weights,
    ) -> None:
        """Raise `UnsupportedBoardError` if the board cannot be served from every click.

        `placer` describes the policy that lays the mines, if this one does not.
        """

    @hookspec(firstresult=True)
    def describe_policy(self) -> PolicyInfo | None:
        """Return the policy's summary, options and promises."""


HOOK_NAMES = tuple(name for name in vars(Hooks) if not name.startswith("_"))
FIRST_RESULT_HOOKS = tuple(
    name for name in HOOK_NAMES if getattr(vars(Hooks)[name], f"{PROJECT}_spec")["firstresult"]
)

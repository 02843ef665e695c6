"""How a game is made, and what it demands of whoever lays its mines."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

from .arguments import shown
from .errors import InvalidBoardError, InvalidOptionError, PlacementError
from .geometry import Position, Spec, graph_of
from .layout import Layout
from .strategies import RevealStrategy
from .tiling import SQUARE, Tiling

FirstClick: TypeAlias = Literal["safe", "opening"]
Place: TypeAlias = Callable[[Position, frozenset[Position]], Layout]


@dataclass(frozen=True, slots=True)
class Setup:
    """How a game was made. Each field is the `new_game` argument of the same name."""

    policy: str | None
    """None unless the policy was chosen by a registered name."""
    options: Mapping[str, str] = field(hash=False)
    seed: str | None
    first_click: FirstClick
    reveal: RevealStrategy
    tiling: Tiling = SQUARE


class Dealer(ABC):
    """A `place` function that can say where its boards come from, for `Game.setup`."""

    policy: str | None
    seed: str | None

    @abstractmethod
    def options(self) -> dict[str, str]: ...

    @abstractmethod
    def __call__(self, click: Position, keep_clear: frozenset[Position]) -> Layout: ...

    def suggested_start(self, spec: Spec) -> Position:
        return centre_of(spec)


def centre_of(spec: Spec) -> Position:
    return Position(spec.width // 2, spec.height // 2)


def room_beside_an_opening(spec: Spec) -> int:
    """The most mines that leave any click and its neighbours clear."""
    return spec.width * spec.height - 1 - graph_of(spec).most_neighbours


def check_first_click(spec: Spec, first_click: FirstClick) -> None:
    if not isinstance(first_click, str) or first_click not in ("safe", "opening"):
        raise InvalidOptionError(
            f"the first-click rule is 'safe' or 'opening', not {shown(first_click)}"
        )
    if first_click == "opening" and spec.mines > (room := room_beside_an_opening(spec)):
        raise InvalidBoardError(
            f"an opening leaves room for {room} mines on a {spec.width}x{spec.height} board, "
            f"not {spec.mines}: use fewer mines, or the first-click rule 'safe'"
        )


def cells_to_keep_clear(
    spec: Spec, first_click: FirstClick, click: Position
) -> frozenset[Position]:
    return _opening(spec, click) if first_click == "opening" else frozenset((click,))


@lru_cache(maxsize=8)  # Cached, as the games of a series share a first click.
def _opening(spec: Spec, click: Position) -> frozenset[Position]:
    return frozenset((click, *spec.neighbours(*click)))


def a_mine_among(layout: Layout, positions: frozenset[Position]) -> Position | None:
    """Any one of `positions` that holds a mine, or None. They must all be on the board."""
    cells, width = bytes(layout), layout.spec.width
    for position in positions:
        if cells[position.y * width + position.x]:
            return position
    return None


def check_layout(layout: object, spec: Spec, keep_clear: frozenset[Position]) -> Layout:
    """Return the layout if it matches `spec` and has no mine in `keep_clear`.

    Otherwise raise `PlacementError`. This check is why the first reveal never loses.
    """
    if not isinstance(layout, Layout):
        raise PlacementError(f"the placement gave {type(layout).__name__}, not a Layout")
    if layout.spec is not spec and layout.spec != spec:
        raise PlacementError(f"the placement gave a {layout.spec} board, not {spec}")
    if mined := a_mine_among(layout, keep_clear):
        x, y = mined
        raise PlacementError(f"the placement left a mine at ({x},{y}), which must stay clear")
    return layout

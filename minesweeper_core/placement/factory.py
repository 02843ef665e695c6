"""Making a game whose mines a policy lays."""

from collections.abc import Iterable, Mapping

from ..engine.game import Game
from ..engine.geometry import spec_of
from ..engine.layout import Layout, on_tiling
from ..engine.setup import FirstClick
from ..engine.strategies import RevealStrategy, flood
from ..tilings import load_tiling
from .dealers import LayoutDealer, PolicyDealer


def new_game(
    width: int,
    height: int,
    mines: int,
    *,
    policy: object = "random",
    seed: int | str | None = None,
    options: Mapping[str, object] | None = None,
    first_click: FirstClick = "safe",
    reveal: RevealStrategy = flood,
    tiling: object = "square",
) -> Game:
    """A fresh game. Its mines are laid at the first reveal.

    `policy` is a registered name, or a module or object with the hooks. To combine policies, join
    their names with `+`, or give a list. Without a `seed`, one is drawn from the operating system.
    `first_click="opening"` clears the click's neighbours too. `tiling` is as for `load_tiling`.
    """
    spec = spec_of(width, height, mines, load_tiling(tiling))
    dealer = PolicyDealer(spec, policy, seed, options, first_click)
    return Game(spec, dealer, first_click=first_click, reveal=reveal)


def fixed_game(
    layout: Layout | str,
    *,
    first_click: FirstClick = "safe",
    reveal: RevealStrategy = flood,
    opened: Iterable[tuple[int, int]] = (),
    tiling: object = None,
) -> Game:
    """A game on a given layout. A mine under the first click still moves.

    With `opened`, it starts with exactly those safe cells open, and then no mine ever moves.
    Rows of text are squares, unless a `tiling` is given.
    """
    layout = on_tiling(layout, None if tiling is None else load_tiling(tiling))
    dealer = LayoutDealer(layout, first_click)
    return Game(layout.spec, dealer, first_click=first_click, reveal=reveal, opened=opened)

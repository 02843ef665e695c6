"""Making a game whose mines a policy lays."""

import os
from collections.abc import Mapping
from operator import index
from random import Random
from typing import Any

from ..engine.arguments import shown
from ..engine.errors import InvalidOptionError
from ..engine.game import Game
from ..engine.geometry import Position, Spec, spec_of
from ..engine.layout import Layout
from ..engine.setup import Dealer, FirstClick, a_mine_among, check_first_click
from ..engine.strategies import RevealStrategy, flood
from .hookspecs import PlacementRequest
from .options import as_text
from .registry import load_policy, portable


class PolicyDealer(Dealer):
    """Deals a policy's board for one seed. It keeps no state, so copies of a game share it."""

    seed: str
    _options: Any

    def __init__(
        self,
        spec: Spec,
        policy: object,
        seed: int | str | None,
        options: Mapping[str, object] | None,
        first_click: FirstClick,
    ) -> None:
        check_first_click(spec, first_click)
        if not (options is None or isinstance(options, Mapping)):
            raise InvalidOptionError(
                f"options are a mapping of names to values, not {shown(options)}"
            )
        self.seed = seed_text(seed)
        self.loaded = load_policy(policy)
        self.policy = self.loaded.name
        self._spec = spec
        self._first_click = first_click
        self._given, self._options = self.loaded.accept(spec, options or {}, first_click)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        policy = portable(self.loaded)
        return type(self), (self._spec, policy, self.seed, self.options(), self._first_click)

    def options(self) -> dict[str, str]:
        return {name: as_text(value) for name, value in self._given.items()}

    def request(self, click: Position, keep_clear: frozenset[Position]) -> PlacementRequest:
        rng = Random(self.seed.encode(errors="surrogatepass"))
        return PlacementRequest(self._spec, click, keep_clear, self._options, rng)

    def __call__(self, click: Position, keep_clear: frozenset[Position]) -> Layout:
        return self.loaded.deal(self.request(click, keep_clear))


class LayoutDealer(Dealer):
    """The `fixed` policy, which is loaded only if a mine has to move. Most such games need none."""

    policy = "fixed"

    def __init__(self, layout: Layout, first_click: FirstClick) -> None:
        self.seed = seed_text(None)
        self._layout = layout
        self._first_click = first_click

    def options(self) -> dict[str, str]:
        return {"layout": as_text(self._layout)}

    def __call__(self, click: Position, keep_clear: frozenset[Position]) -> Layout:
        layout = self._layout
        if not a_mine_among(layout, keep_clear):
            return layout
        options = {"layout": layout}
        dealer = PolicyDealer(layout.spec, self.policy, self.seed, options, self._first_click)
        return dealer(click, keep_clear)


def seed_text(seed: Any) -> str:
    if seed is None:
        return os.urandom(8).hex()
    try:
        if not isinstance(seed, bool):
            return str(seed if isinstance(seed, int | str) else index(seed))
    except (TypeError, ValueError):
        pass
    raise InvalidOptionError(f"a seed is an int or a str, not {shown(seed)}")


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
) -> Game:
    """A fresh game. Its mines are laid at the first reveal.

    `policy` is a registered name, or a module or object with the hooks. To combine policies, join
    their names with `+`, or give a list. Without a `seed`, one is drawn from the operating system.
    `first_click="opening"` clears the click's neighbours too.
    """
    spec = spec_of(width, height, mines)
    dealer = PolicyDealer(spec, policy, seed, options, first_click)
    return Game(spec, dealer, first_click=first_click, reveal=reveal)


def fixed_game(
    layout: Layout | str, *, first_click: FirstClick = "safe", reveal: RevealStrategy = flood
) -> Game:
    """A game on a given layout. A mine under the first click still moves."""
    if not isinstance(layout, Layout):
        layout = Layout.from_text(layout)
    dealer = LayoutDealer(layout, first_click)
    return Game(layout.spec, dealer, first_click=first_click, reveal=reveal)

"""What a game calls for its mines, when a policy lays them."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from operator import index
from random import Random
from types import ModuleType
from typing import Any

from ..engine.arguments import shown
from ..engine.errors import InvalidOptionError, MinesweeperError, UnknownPolicyError
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import Dealer, FirstClick, a_mine_among, centre_of, check_first_click
from .combination import Combination
from .hookspecs import PlacementRequest
from .options import as_text
from .plan import plan_for
from .registry import FilePolicy, recall_policy
from .watching import watched


class PolicyDealer(Dealer):
    """Deals a policy's board for one seed. It keeps no state, so copies of a game share it."""

    seed: str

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
        self.loaded = recall_policy(policy)
        self.policy = self.loaded.name
        self._spec = spec
        self._first_click = first_click
        self.plan = plan_for(self.loaded, spec, options or {}, first_click)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        deal = self._spec, portable(self.loaded), self.seed, self.options(), self._first_click
        return DeferredDealer, (self.policy, *deal)

    def options(self) -> dict[str, str]:
        return {name: as_text(value) for name, value in self.plan.values.items()}

    def suggested_start(self, spec: Spec) -> Position:
        return self.plan.suggested_start()

    def request(self, click: Position, keep_clear: frozenset[Position]) -> PlacementRequest:
        return self.plan.request(click, keep_clear, self._rng())

    def _rng(self) -> Random:
        return Random(self.seed.encode(errors="surrogatepass"))

    def __call__(self, click: Position, keep_clear: frozenset[Position]) -> Layout:
        return watched(self.plan.deal, self.request(click, keep_clear))


class DeferredDealer(Dealer):
    """A `PolicyDealer` out of a pickle or a save. It loads no policy until it has to deal.

    So a started game opens without its plugin, and a plugin that refers to its game can be pickled.
    """

    def __init__(
        self,
        name: str | None,
        spec: Spec,
        members: list[object],
        seed: str,
        options: dict[str, str],
        first_click: FirstClick,
    ) -> None:
        self.policy, self.seed = name, seed
        self._spec, self._members = spec, members
        self._options, self._first_click = options, first_click

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_members": list(map(_by_name, self._members))}

    def options(self) -> dict[str, str]:
        return self._options.copy()

    def suggested_start(self, spec: Spec) -> Position:
        with suppress(MinesweeperError):  # A saved game must load without its plugin.
            return self.load().suggested_start(spec)
        return centre_of(spec)

    def load(self) -> PolicyDealer:
        if not self._members:
            raise UnknownPolicyError(
                "this game's policy was not a registered one, so it cannot deal again: "
                "redo the first reveal"
            )
        return PolicyDealer(self._spec, self._members, self.seed, self._options, self._first_click)

    def __call__(self, click: Position, keep_clear: frozenset[Position]) -> Layout:
        return self.load()(click, keep_clear)


class _ModuleByName:
    def __init__(self, name: str) -> None:
        self._name = name

    def __reduce__(self) -> tuple[object, ...]:
        return import_module, (self._name,)


def portable(policy: Combination) -> list[object]:
    """A form of the policy that unpickles as a `policy=` argument. Installed members go by name."""
    return [
        member if isinstance(member, FilePolicy) else member.name or _by_name(member.plugin)
        for member in policy.members
    ]


def _by_name(plugin: object) -> object:
    """For an imported module, a stand-in that pickles as its name. Other plugins are unchanged."""
    if isinstance(plugin, ModuleType) and sys.modules.get(plugin.__name__) is plugin:
        return _ModuleByName(plugin.__name__)
    return plugin


class LayoutDealer(Dealer):
    """Deals a given layout. The `fixed` policy is loaded only if a mine has to move."""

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

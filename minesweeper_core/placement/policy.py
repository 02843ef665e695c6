"""One loaded policy: calling its hooks, and checking all that they return or raise."""

from collections.abc import Iterable, Mapping
from itertools import islice
from operator import index
from typing import Any

import pluggy

from ..engine.arguments import shown
from ..engine.errors import (
    InvalidBoardError,
    InvalidOptionError,
    OutOfBoundsError,
    PlacementError,
    TooComplexError,
    UnsupportedBoardError,
)
from ..engine.geometry import Position, Spec
from ..engine.grid import find_all
from ..engine.layout import Layout
from ..engine.setup import FirstClick, a_mine_among
from .hookspecs import HOOK_NAMES, PROJECT, Hooks, PlacementRequest, PolicyInfo
from .options import convert_all, read_fields, split_by_member, suggestion

# What a policy's code may raise. `sys.exit()` in a plugin must not end its host.
FAULTS = (Exception, SystemExit)

_MINE, _RESERVED = 1, 2

# A policy that places may have plain functions with these names, since 1.0 had no such hooks.
_COMBINING_HOOKS = ("judge_layout", "vary_layout")


def describe(error: BaseException) -> str:
    """A plugin's exception as short text, even if its `__str__` is broken too."""
    try:
        text = str(error)
    except FAULTS:
        text = "(its message cannot be shown)"
    return f"{type(error).__name__}: {text if len(text) <= 1000 else text[:997] + '...'}"


class Policy:
    """Every fault of the plugin leaves here as a `PlacementError` that names it."""

    def __init__(self, plugin: object, name: str | None = None, label: str = "") -> None:
        self.plugin = plugin
        self.name = name
        """None unless the policy was found by a registered name."""
        self.prefix = name or str(getattr(plugin, "__name__", type(plugin).__name__))
        """What stands before the dot in the long form of its options."""
        self.label = label or f"policy {self.prefix!r}"
        self._hooks = self._register(plugin)
        self.places = "place_mines" in self._hooks
        self.judges = "judge_layout" in self._hooks
        self.varies = self.places and "vary_layout" in self._hooks
        info = self._call("describe_policy")
        self.info: PolicyInfo = PolicyInfo() if info is None else info
        if not isinstance(self.info, PolicyInfo) or not isinstance(self.info.summary, str):
            raise self.fault(f"describe_policy returned {info!r:.80}, not a valid PolicyInfo")
        try:
            self.fields = read_fields(self.info.options)
        except FAULTS as error:
            raise self.fault(f"its options cannot be read: {error}") from error
        # Bots ask for one kind of board over and over. Options are frozen, so games may share them.
        self._last_accepted: tuple[Spec, FirstClick, object] | None = None

    @property
    def members(self) -> list["Policy"]:
        return [self]

    @property
    def needs_opening(self) -> bool:
        return bool(self.info.needs_opening)

    def _register(self, plugin: object) -> dict[str, pluggy.HookCaller]:
        if isinstance(plugin, type):
            raise self.fault("it is a class; give a module or an instance")
        manager = pluggy.PluginManager(PROJECT)
        manager.add_hookspecs(Hooks)
        try:
            manager.register(plugin)
            hooks = {hook.name: hook for hook in manager.get_hookcallers(plugin) or ()}
        except FAULTS as error:
            raise self.fault(f"its hooks cannot be registered: {error}") from error
        try:
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            unknown = min(name for name in hooks if name not in HOOK_NAMES)
            raise self.fault(
                f"there is no hook called {unknown!r}.{suggestion(unknown, HOOK_NAMES)}"
            ) from error
        unmarked = (name for name in HOOK_NAMES if callable(getattr(plugin, name, None)))
        self.unmarked_hooks = [name for name in unmarked if name not in hooks]
        for name in self.unmarked_hooks:
            if name not in _COMBINING_HOOKS or "place_mines" not in hooks:
                raise self.fault(f"{name} is not marked with @hookimpl")
        if "place_mines" not in hooks and "judge_layout" not in hooks:
            raise self.fault("it has no place_mines or judge_layout marked with @hookimpl")
        return hooks

    def fault(self, what: str) -> PlacementError:
        return PlacementError(f"{self.label} is broken: {what}")

    def _call(self, hook: str, **arguments: object) -> Any:
        if hook not in self._hooks:
            return None
        try:
            return self._hooks[hook](**arguments)
        except UnsupportedBoardError as error:
            if hook == "describe_policy":
                raise self.fault("describe_policy refused a board, but is given none") from None
            if hook == "judge_layout":
                raise UnsupportedBoardError(f"{self.label} cannot judge: {error}") from error
            raise
        except FAULTS as error:
            if hook == "judge_layout" and isinstance(error, TooComplexError):
                raise
            raise self.fault(f"{hook} raised {describe(error)}") from error

    def accept(
        self,
        spec: Spec,
        given: Mapping[str, object],
        first_click: FirstClick,
        placer: PolicyInfo | None = None,
    ) -> tuple[dict[str, object], Any]:
        """The given options converted, and the options object, if the policy takes the board."""
        last, is_default = self._last_accepted, not given and placer is None
        if is_default and last and last[:2] == (spec, first_click):
            return {}, last[2]
        values, options = self.read_options(given)
        self._call(
            "check_board", spec=spec, options=options, first_click=first_click, placer=placer
        )
        if is_default:
            self._last_accepted = spec, first_click, options
        return values, options

    def read_options(self, given: Mapping[str, object]) -> tuple[dict[str, object], Any]:
        """The given options converted, and the options object."""
        if given:
            given = split_by_member(given, {self.prefix: self.fields}, self.label)[self.prefix]
        values = convert_all(self.fields, given, self.label)
        return values, self.make_options(values)

    def implied_options(self, given: Mapping[str, object]) -> dict[str, object]:
        """What it needs of the other members of a combination, by `member.key`."""
        if self.info.implies is None:
            return {}
        _, options = self.read_options(given)
        try:
            return {str(key): value for key, value in self.info.implies(options).items()}
        except FAULTS as error:
            raise self.fault(f"implies raised {describe(error)}") from error

    def make_options(self, values: dict[str, object]) -> object:
        try:
            return self.info.options(**values) if self.info.options else None
        except UnsupportedBoardError:
            raise
        except ValueError as error:
            raise InvalidOptionError(f"{self.label} refuses its options: {error}") from error
        except FAULTS as error:
            raise self.fault(f"its options class raised {describe(error)}") from error

    def deal(self, request: PlacementRequest) -> Layout:
        """Place the mines, and repair the first click if it needs it."""
        layout = self.place(request)
        return self.repair(request, layout) if a_mine_among(layout, request.keep_clear) else layout

    def place(self, request: PlacementRequest) -> Layout:
        return self._as_layout("place_mines", request.spec, self.propose(request))

    def propose(self, request: PlacementRequest) -> Layout | list[Position]:
        """What `place_mines` gives, before its count and positions are checked."""
        return self._collect(
            "place_mines", request.spec, self._call("place_mines", request=request)
        )

    def repair(self, request: PlacementRequest, layout: Layout) -> Layout:
        repaired = self._call("repair_first_click", request=request, layout=layout)
        if repaired is None:
            return _default_repair(request, layout)
        return self._as_clear_layout("repair_first_click", request, repaired)

    def vary(self, request: PlacementRequest, layout: Layout) -> Layout:
        varied = self._call("vary_layout", request=request, layout=layout)
        return self._as_clear_layout("vary_layout", request, varied)

    def judge(self, request: PlacementRequest, layout: Layout) -> int:
        """The layout's distance from acceptable. May raise `TooComplexError`."""
        distance = self._call("judge_layout", request=request, layout=layout)
        try:
            if not isinstance(distance, bool) and index(distance) >= 0:
                return index(distance)
        except FAULTS:
            pass
        raise self.fault(
            f"judge_layout returned {shown(distance)}, not a distance: "
            "return the int 0 to accept a layout, or else how far off it is"
        )

    def _as_clear_layout(self, hook: str, request: PlacementRequest, result: object) -> Layout:
        layout = self._as_layout(hook, request.spec, self._collect(hook, request.spec, result))
        if mined := a_mine_among(layout, request.keep_clear):
            x, y = mined
            raise self.fault(f"{hook} left a mine at ({x},{y}), which must stay clear")
        return layout

    def _collect(self, hook: str, spec: Spec, result: object) -> Layout | list[Position]:
        if isinstance(result, Layout):
            return result
        wanted = "a Layout or (x, y) pairs of ints"
        if not isinstance(result, Iterable) or isinstance(result, str | bytes):
            raise self.fault(f"{hook} returned {shown(result)}, not {wanted}")
        try:
            # One more than is due shows a surplus, and stops an endless iterator.
            items = list(islice(result, spec.mines + 1))
        except UnsupportedBoardError:
            raise
        except FAULTS as error:
            raise self.fault(f"{hook} raised {describe(error)}") from error
        positions = []
        for item in items:
            try:
                x, y = item
                positions.append(Position(index(x), index(y)))
            except FAULTS as error:
                raise self.fault(f"{hook} gave {shown(item)} as a mine: give {wanted}") from error
        return positions

    def _as_layout(self, hook: str, spec: Spec, mines: Layout | list[Position]) -> Layout:
        if isinstance(mines, Layout):
            if mines.spec is not spec and mines.spec != spec:
                raise self.fault(f"{hook} gave a {mines.spec} board, not {spec}")
            return mines
        if len(mines) != spec.mines:
            count = f"more than {spec.mines}" if len(mines) > spec.mines else len(mines)
            raise self.fault(f"{hook} gave {count} mines for a {spec} board")
        try:
            return Layout(spec.width, spec.height, mines)
        except (InvalidBoardError, OutOfBoundsError) as error:
            raise self.fault(f"in what {hook} gave, {error}") from error


def _default_repair(request: PlacementRequest, layout: Layout) -> Layout:
    """Move each mine in `keep_clear` to a uniformly drawn allowed cell that has none.

    A uniform layout stays uniform among those that keep the cells clear. Seeds depend on these
    draws, so they use only `random()`, whose stream Python keeps from version to version.
    """
    cells = bytearray(bytes(layout))
    clear = [y * layout.width + x for x, y in request.keep_clear]
    moving = sum(cells[cell] for cell in clear)
    for cell in clear:
        cells[cell] = _RESERVED
    crowded = cells.count(0) * 16 < len(cells)
    targets = list(find_all(cells, 0)) if crowded else range(len(cells))
    while moving:
        target = targets[int(request.rng.random() * len(targets))]
        if not cells[target]:
            cells[target] = _MINE
            moving -= 1
    for cell in clear:
        cells[cell] = 0
    return Layout.from_bytes(layout.width, layout.height, cells)

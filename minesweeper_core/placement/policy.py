"""One loaded policy, behind a guard that trusts nothing it does."""

from collections.abc import Iterable, Mapping
from itertools import islice
from operator import index
from typing import Any

import pluggy

from ..engine.errors import (
    InvalidBoardError,
    InvalidOptionError,
    OutOfBoundsError,
    PlacementError,
    UnsupportedBoardError,
)
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick, a_mine_among
from .hookspecs import HOOK_NAMES, PROJECT, Hooks, PlacementRequest, PolicyInfo
from .options import convert_all, read_fields, suggestion
from .repair import move_mines_away

# What a policy's code may raise. `sys.exit()` in a plugin must not end its host.
FAULTS = (Exception, SystemExit)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


class Policy:
    """Every fault of the plugin leaves here as a `PlacementError` that names it."""

    def __init__(self, plugin: object, label: str, name: str | None = None) -> None:
        self.label = label
        self.name = name
        self._hooks = self._register(plugin)
        info = self._call("describe_policy")
        self.info: PolicyInfo = PolicyInfo() if info is None else info
        if not isinstance(self.info, PolicyInfo) or not isinstance(self.info.summary, str):
            raise self._fault(f"describe_policy returned {info!r:.80}, not a valid PolicyInfo")
        try:
            self.fields = read_fields(self.info.options)
        except FAULTS as error:
            raise self._fault(f"its options cannot be read: {error}") from error
        # Bots ask for one kind of board over and over. Options are frozen, so games may share them.
        self._last_accepted: tuple[Spec, FirstClick, object] | None = None

    def _register(self, plugin: object) -> dict[str, pluggy.HookCaller]:
        if isinstance(plugin, type):
            raise self._fault("it is a class; give a module or an instance")
        manager = pluggy.PluginManager(PROJECT)
        manager.add_hookspecs(Hooks)
        try:
            manager.register(plugin)
        except FAULTS as error:
            raise self._fault(f"its hooks cannot be registered: {error}") from error
        hooks = {hook.name: hook for hook in manager.get_hookcallers(plugin) or ()}
        try:
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            unknown = min(name for name in hooks if name not in HOOK_NAMES)
            raise self._fault(
                f"there is no hook called {unknown!r}.{suggestion(unknown, HOOK_NAMES)}"
            ) from error
        for name in HOOK_NAMES:
            if name not in hooks and callable(getattr(plugin, name, None)):
                raise self._fault(f"{name} is not marked with @hookimpl")
        if "place_mines" not in hooks:
            raise self._fault("it has no place_mines marked with @hookimpl")
        return hooks

    def _fault(self, what: str) -> PlacementError:
        return PlacementError(f"{self.label} is broken: {what}")

    def _call(self, hook: str, **arguments: object) -> Any:
        if hook not in self._hooks:
            return None
        try:
            return self._hooks[hook](**arguments)
        except UnsupportedBoardError:
            if hook == "describe_policy":
                raise self._fault("describe_policy refused a board, but is given none") from None
            raise
        except FAULTS as error:
            raise self._fault(f"{hook} raised {describe(error)}") from error

    def accept(
        self, spec: Spec, given: Mapping[str, object], first_click: FirstClick
    ) -> tuple[dict[str, object], Any]:
        """The given options converted, and the options object, if the policy takes the board."""
        last = self._last_accepted
        if not given and last and last[0] is spec and last[1] == first_click:
            return {}, last[2]
        values = convert_all(self.fields, given, self.label)
        options = self._make_options(values)
        self._call("check_board", spec=spec, options=options, first_click=first_click)
        if not given:
            self._last_accepted = spec, first_click, options
        return values, options

    def _make_options(self, values: dict[str, object]) -> object:
        try:
            return self.info.options(**values) if self.info.options else None
        except UnsupportedBoardError:
            raise
        except ValueError as error:
            raise InvalidOptionError(f"{self.label} refuses its options: {error}") from error
        except FAULTS as error:
            raise self._fault(f"its options class raised {describe(error)}") from error

    def deal(self, request: PlacementRequest) -> Layout:
        """Place the mines, and repair the first click if it needs it."""
        layout = self._as_layout("place_mines", request.spec, self.propose(request))
        return self.repair(request, layout) if a_mine_among(layout, request.keep_clear) else layout

    def propose(self, request: PlacementRequest) -> Layout | list[Position]:
        """What `place_mines` gives, not yet held against the board."""
        return self._collect(
            "place_mines", request.spec, self._call("place_mines", request=request)
        )

    def repair(self, request: PlacementRequest, layout: Layout) -> Layout:
        hook = "repair_first_click"
        mended = self._call(hook, request=request, layout=layout)
        if mended is None:
            return move_mines_away(request, layout)
        layout = self._as_layout(hook, request.spec, self._collect(hook, request.spec, mended))
        if mined := a_mine_among(layout, request.keep_clear):
            x, y = mined
            raise self._fault(f"{hook} left a mine at ({x},{y}), which must stay clear")
        return layout

    def _collect(self, hook: str, spec: Spec, result: object) -> Layout | list[Position]:
        if isinstance(result, Layout):
            return result
        wanted = "a Layout or (x, y) pairs of ints"
        if not isinstance(result, Iterable) or isinstance(result, str | bytes):
            raise self._fault(f"{hook} returned {result!r:.80}, not {wanted}")
        try:
            # One more than is due shows a surplus, and stops an endless iterator.
            items = list(islice(result, spec.mines + 1))
        except UnsupportedBoardError:
            raise
        except FAULTS as error:
            raise self._fault(f"{hook} raised {describe(error)}") from error
        positions = []
        for item in items:
            try:
                x, y = item
                positions.append(Position(index(x), index(y)))
            except FAULTS as error:
                raise self._fault(f"{hook} gave {item!r:.80} as a mine: give {wanted}") from error
        return positions

    def _as_layout(self, hook: str, spec: Spec, mines: Layout | list[Position]) -> Layout:
        if isinstance(mines, Layout):
            if mines.spec is not spec and mines.spec != spec:
                raise self._fault(f"{hook} gave a {mines.spec} board, not {spec}")
            return mines
        if len(mines) != spec.mines:
            count = f"more than {spec.mines}" if len(mines) > spec.mines else len(mines)
            raise self._fault(f"{hook} gave {count} mines for a {spec} board")
        try:
            return Layout(spec.width, spec.height, mines)
        except (InvalidBoardError, OutOfBoundsError) as error:
            raise self._fault(f"in what {hook} gave, {error}") from error

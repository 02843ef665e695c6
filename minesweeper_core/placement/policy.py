"""One loaded policy: calling its hooks, and checking all that they return or raise."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from typing import Any, TypeVar

import pluggy

from ..discovery import FAULTS, PROJECT, describe, suggestion
from ..engine.errors import (
    InvalidOptionError,
    PlacementError,
    TooComplexError,
    UnsupportedBoardError,
)
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick, a_mine_among
from ..engine.tiling import SQUARE, Tiling
from ..tilings import hookspecs as tiling_hookspecs
from .hookspecs import HOOK_NAMES, Hooks, PlacementRequest, PolicyInfo
from .options import convert_all, read_fields, split_by_member
from .results import (
    BadResultError,
    Verdict,
    read_cells,
    read_layout,
    read_mines,
    read_verdict,
    read_weights,
)
from .weights import Weights

Read = TypeVar("Read")

_MAIN_HOOKS = ("place_mines", "weigh_cells", "judge_layout", "repair_first_click")


class Policy:
    """A loaded plugin. Each of its faults is raised as a `PlacementError` that names the plugin."""

    def __init__(self, plugin: object, name: str | None = None, label: str = "") -> None:
        self.plugin = plugin
        self.name = name
        """None unless the policy was found by a registered name."""
        self.prefix = name or str(getattr(plugin, "__name__", type(plugin).__name__))
        """What stands before the dot in `policy.option`."""
        self.label = label or f"policy {self.prefix!r}"
        self.hooks = self._register(plugin)
        """The implementations of each marked hook, in the order in which they are called."""
        self.places = "place_mines" in self.hooks
        self.weighs = "weigh_cells" in self.hooks
        self.judges = "judge_layout" in self.hooks
        self.repairs = "repair_first_click" in self.hooks
        self.varies = self.places and "vary_layout" in self.hooks
        self.links = self.places and "link_cells" in self.hooks
        self.joins = self.judges or not self.places
        """Whether it can be combined with another policy that lays the mines."""
        info = self._first("describe_policy")
        self.info: PolicyInfo = PolicyInfo() if info is None else info
        if not isinstance(self.info, PolicyInfo) or not isinstance(self.info.summary, str):
            raise self.fault(f"describe_policy returned {info!r:.80}, not a valid PolicyInfo")
        try:
            self.fields = read_fields(self.info.options)
        except FAULTS as error:
            raise self.fault(f"its options cannot be read: {error}") from error

    def _register(self, plugin: object) -> dict[str, list[pluggy.HookImpl]]:
        if isinstance(plugin, type):
            raise self.fault("it is a class; give a module or an instance")
        manager = pluggy.PluginManager(PROJECT)
        manager.add_hookspecs(Hooks)
        manager.add_hookspecs(tiling_hookspecs.Hooks)  # One plugin may be a tiling too.
        try:
            manager.register(plugin)
            callers = manager.get_hookcallers(plugin) or ()
            hooks = {
                caller.name: caller.get_hookimpls()[::-1]
                for caller in callers
                if caller.name not in tiling_hookspecs.HOOK_NAMES
            }
        except FAULTS as error:
            raise self.fault(f"its hooks cannot be registered: {error}") from error
        try:
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            unknown = min(name for name in hooks if name not in HOOK_NAMES)
            raise self.fault(
                f"there is no hook called {unknown!r}.{suggestion(unknown, HOOK_NAMES)}"
            ) from error
        for name in HOOK_NAMES:
            if name not in hooks and callable(getattr(plugin, name, None)):
                raise self.fault(f"{name} is not marked with @hookimpl")
            if any(each.wrapper or each.hookwrapper for each in hooks.get(name, ())):
                raise self.fault(
                    f"its {name} is a wrapper, and no policy can wrap the hooks of another: "
                    "weigh, judge or repair instead"
                )
        if hooks.keys().isdisjoint(_MAIN_HOOKS):
            *some, last = _MAIN_HOOKS
            raise self.fault(f"it has no {', '.join(some)} or {last} marked with @hookimpl")
        return hooks

    def fault(self, what: str) -> PlacementError:
        return PlacementError(f"{self.label} is broken: {what}")

    def _each(self, hook: str, read: Callable[[Any], Read], **arguments: object) -> list[Read]:
        """Every implementation's result. Pluggy's own call would hide a forgotten `return`."""
        return [self._call(hook, each, read, arguments) for each in self.hooks.get(hook, ())]

    def _first(
        self, hook: str, read: Callable[[Any], Any] = lambda result: result, **arguments: object
    ) -> Any:
        """The first result that is not None, if there is one."""
        for each in self.hooks.get(hook, ()):
            result = self._call(hook, each, partial(_unless_none, read), arguments)
            if result is not None:
                return result
        return None

    def _call(
        self,
        hook: str,
        implementation: pluggy.HookImpl,
        read: Callable[[Any], Read],
        arguments: Mapping[str, object],
    ) -> Read:
        """Call one implementation of a hook, and pass its result through `read`.

        Errors in both are caught alike, since a generator's code runs only as it is read.
        """
        needed = [arguments[name] for name in implementation.argnames]
        optional = {key: arguments[key] for key in implementation.kwargnames if key in arguments}
        try:
            return read(implementation.function(*needed, **optional))
        except BadResultError as error:
            raise self.fault(f"{hook} {error}") from error.__cause__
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

    def read_options(
        self, given: Mapping[str, object], tiling: Tiling = SQUARE
    ) -> tuple[dict[str, object], Any]:
        """The given options converted, and the options object."""
        given = split_by_member(given, {self.prefix: self.fields}, self.label)[self.prefix]
        values = convert_all(self.fields, given, self.label, tiling)
        return values, self.make_options(values)

    def implied_options(self, given: Mapping[str, object]) -> dict[str, object]:
        """The options that this policy needs of a combination's other members, by `member.key`."""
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

    def check_board(
        self,
        spec: Spec,
        options: object,
        first_click: FirstClick,
        placer: PolicyInfo | None,
        weights: Weights,
    ) -> None:
        board = {"spec": spec, "first_click": first_click, "placer": placer, "weights": weights}
        self._each("check_board", lambda _: None, options=options, **board)

    def weigh(self, spec: Spec, options: object) -> list[dict[int, float]]:
        return self._each("weigh_cells", partial(read_weights, spec), spec=spec, options=options)

    def linked(self, spec: Spec, options: object, cells: Iterable[Position]) -> frozenset[Position]:
        """These cells, and those that are mined together with one of them."""
        given = frozenset(cells)
        ask = partial(self._first, "link_cells", partial(read_cells, spec), spec=spec)
        return given.union(*(ask(options=options, cell=cell) or () for cell in given if self.links))

    def propose(self, request: PlacementRequest) -> Layout | list[Position]:
        """What `place_mines` gives, before its count and positions are checked."""
        return self._required("place_mines", partial(read_mines, request.spec), request=request)

    def place(self, request: PlacementRequest) -> Layout:
        return self._required("place_mines", partial(read_layout, request.spec), request=request)

    def repair(self, request: PlacementRequest, layout: Layout) -> Layout | None:
        """The mines from `repair_first_click`, or None to ask for the default repair."""
        read = partial(_read_clear_layout, request)
        repaired: Layout | None = self._first(
            "repair_first_click", read, request=request, layout=layout
        )
        return repaired

    def vary(self, request: PlacementRequest, layout: Layout) -> Layout:
        read = partial(_read_clear_layout, request)
        return self._required("vary_layout", read, request=request, layout=layout)

    def judge(self, request: PlacementRequest, layout: Layout) -> Verdict:
        """The policy's verdict on a layout. May raise `TooComplexError`."""
        read = partial(read_verdict, request.spec)
        return reduce(
            Verdict.plus, self._each("judge_layout", read, request=request, layout=layout)
        )

    def _required(self, hook: str, read: Callable[[Any], Read], **arguments: object) -> Read:
        mines: Read | None = self._first(hook, read, **arguments)
        if mines is None:
            raise self.fault(f"{hook} returned None, not a Layout or (x, y) pairs of ints")
        return mines


def _unless_none(read: Callable[[Any], Read], result: object) -> Read | None:
    return None if result is None else read(result)


def _read_clear_layout(request: PlacementRequest, result: object) -> Layout:
    layout = read_layout(request.spec, result)
    if mined := a_mine_among(layout, request.keep_clear):
        raise BadResultError(f"left a mine at ({mined.x},{mined.y}), which must stay clear")
    return layout

"""A tiling that a plugin's hooks describe."""

from itertools import islice
from operator import index
from typing import Any

import pluggy

from ..discovery import FAULTS, PROJECT, describe, suggestion
from ..engine.arguments import shown
from ..engine.errors import InvalidBoardError, PlacementError, UnsupportedBoardError
from ..engine.graph import MOST_NEIGHBOURS
from ..engine.tiling import Outline, Tiles, Tiling, checked_tiles
from .hookspecs import HOOK_NAMES, Hooks
from .polygons import as_outline, joined, sharing_a_corner

# A hook that lists more neighbours than this for one cell, on the board or not, is running away.
_MOST_LISTED = 1000


class PluginTiling(Tiling):
    """Every fault of the plugin leaves here as a `PlacementError` that names it."""

    def __init__(
        self, plugin: object, name: str, label: str = "", *, built_in: bool = False
    ) -> None:
        summary = plugin.__doc__ if isinstance(plugin.__doc__, str) else ""
        super().__init__(name, summary.strip().partition("\n")[0], built_in=built_in)
        self._plugin, self._label = plugin, label or f"tiling {name!r}"
        self._hooks = self._register(plugin)

    def _register(self, plugin: object) -> dict[str, pluggy.HookCaller]:
        """Register the tiling hooks alone, since the plugin may be a policy too."""
        if isinstance(plugin, type):
            raise self._fault("it is a class; give a module or an instance")
        manager = pluggy.PluginManager(PROJECT)
        manager.add_hookspecs(Hooks)
        try:
            manager.register(plugin)
            hooks = {hook.name: hook for hook in manager.get_hookcallers(plugin) or ()}
        except FAULTS as error:
            raise self._fault(f"its hooks cannot be registered: {error}") from error
        for name in HOOK_NAMES:
            if name not in hooks and callable(getattr(plugin, name, None)):
                raise self._fault(f"{name} is not marked with @hookimpl")
            if name in hooks and len(hooks[name].get_hookimpls()) > 1:
                raise self._fault(f"it has two {name} hooks")
        for name in sorted(hooks.keys() - HOOK_NAMES):
            if near := suggestion(name, HOOK_NAMES, cutoff=0.75):
                raise self._fault(f"there is no hook called {name!r}.{near}")
        if hooks.keys().isdisjoint(HOOK_NAMES):
            raise self._fault("it has no outline_cells or find_neighbours marked with @hookimpl")
        return hooks

    def _fault(self, what: str) -> PlacementError:
        return PlacementError(f"{self._label} is broken: {what}")

    def _listed(self, hook: str, most: int, **arguments: int) -> list[Any]:
        """A hook's result as a list. Reading it here catches the errors of a generator too."""
        try:
            answer = self._hooks[hook](**arguments)
            items = None if answer is None else list(islice(answer, most + 1))
        except UnsupportedBoardError:
            raise
        except FAULTS as error:
            raise self._fault(f"{hook} raised {describe(error)}") from error
        if items is None:
            raise self._fault(f"{hook} returned None")
        if len(items) > most:
            raise self._fault(f"{hook} gave more than {most:,} items")
        return items

    def _build(self, width: int, height: int) -> Tiles:
        outlines = self._outlines(width, height) if "outline_cells" in self._hooks else None
        if outlines and "find_neighbours" not in self._hooks:
            cells = [(x, y) for y in range(height) for x in range(width)]
            meeting = sharing_a_corner(outlines, MOST_NEIGHBOURS)
            neighbours = [[cells[place] for place in places] for places in meeting]
        else:
            neighbours = [
                self._neighbours(width, height, x, y) for y in range(height) for x in range(width)
            ]
        try:
            return checked_tiles(self.name, width, height, neighbours, outlines)
        except InvalidBoardError as error:
            raise self._fault(f"on {width}x{height}, {error}") from None

    def _outlines(self, width: int, height: int) -> tuple[Outline, ...]:
        polygons = self._listed("outline_cells", width * height, width=width, height=height)
        if len(polygons) != width * height:
            raise self._fault(
                f"outline_cells gave {len(polygons):,} polygons for a {width}x{height} board, "
                f"which has {width * height:,} cells"
            )
        try:
            return joined([as_outline(polygon) for polygon in polygons])
        except FAULTS as error:
            raise self._fault(f"in outline_cells, {error}") from error

    def _neighbours(self, width: int, height: int, x: int, y: int) -> list[tuple[int, int]]:
        listed = self._listed("find_neighbours", _MOST_LISTED, width=width, height=height, x=x, y=y)
        try:
            cells = [(index(i), index(j)) for i, j in listed]
        except FAULTS:
            raise self._fault(
                f"find_neighbours gave {shown(listed)} for ({x},{y}), "
                "not (x, y) pairs of whole numbers"
            ) from None
        return [(i, j) for i, j in cells if 0 <= i < width and 0 <= j < height]

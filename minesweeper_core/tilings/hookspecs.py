"""The hooks of a tiling. Either is enough, and a hook may leave out any argument.

A hook gives the same answer whenever it is asked, and raises `UnsupportedBoardError` for a size
that it cannot tile.
"""

from collections.abc import Iterable

from ..discovery import hookspec


class Hooks:
    @hookspec(firstresult=True)
    def outline_cells(
        self, width: int, height: int
    ) -> Iterable[Iterable[tuple[float, float]]] | None:
        """Return a polygon for each cell, in row order: its corners, in order round it.

        As for cells, y grows downward. Without this hook, the cells are unit squares.
        """

    @hookspec(firstresult=True)
    def find_neighbours(
        self, width: int, height: int, x: int, y: int
    ) -> Iterable[tuple[int, int]] | None:
        """Return the neighbours of (x, y). Those off the board are dropped, and so are repeats.

        Without this hook, they are the cells that share a corner with (x, y).
        """


HOOK_NAMES = tuple(name for name in vars(Hooks) if not name.startswith("_"))

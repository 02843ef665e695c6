"""How far local reasoning gets on a known layout, for the whole board at once.

Seeds depend on this module. `no-guess` draws random bits straight into these sets, so the stride
must stay `width + 2`, and it keeps the first board accepted, so the rules must decide exactly the
cells that they decide today. Only their speed may change.
"""

from collections.abc import Iterable

from ...engine.arguments import pair, several, whole
from ...engine.errors import InvalidBoardError
from ...engine.geometry import off_board, plain_size
from ...engine.grid import FROM_DIGITS, TO_DIGITS, separate_rows
from ...engine.layout import Layout
from .deduction import deduce


def as_bits(rows: bytes) -> int:
    """The set of the cells that hold 1, in rows of a byte a cell with a newline between them."""
    return int(rows.translate(TO_DIGITS).replace(b"\n", b"00")[::-1], 2)


class Checker:
    """The constraint checker for one size of board. It keeps no state between calls.

    A set of cells is an int, in which (x, y) is bit `y * stride + x`. Two spare bits part the
    rows, so a shift by up to two columns never lands in another row.
    """

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height = plain_size(width, height)
        self.stride = width + 2
        self.board = int(("00" + "1" * width) * height, 2)
        """The set of all cells."""

    def bits(self, cells: Layout | Iterable[tuple[int, int]]) -> int:
        """The set of these positions, or of a layout's mines."""
        if isinstance(cells, Layout):
            spec = cells.spec
            if spec.width != self._width or spec.height != self._height:
                raise InvalidBoardError(
                    f"the layout is {spec}, but the checker is {self._width}x{self._height}"
                )
            return as_bits(separate_rows(bytes(cells), self._width, b"\n"))
        bits = 0
        for cell in several(cells, "cells"):
            x, y = pair(cell, "a cell")
            if not (0 <= x < self._width and 0 <= y < self._height):
                raise off_board(self._width, self._height, x, y)
            bits |= 1 << (y * self.stride + x)
        return bits

    def layout(self, mines: int) -> Layout:
        """The layout with this set of mines."""
        digits = bin(whole(mines, "mines") & self.board | 1 << self.stride * self._height)[:2:-1]
        cells = bytearray(digits.encode().translate(FROM_DIGITS))
        del cells[self._width + 1 :: self.stride]
        del cells[self._width :: self.stride - 1]
        return Layout.from_bytes(self._width, self._height, cells)

    def around(self, cells: int) -> int:
        """These cells and their neighbours."""
        if type(cells) is not int:
            cells = whole(cells, "cells")
        cells |= cells << 1 | cells >> 1
        return (cells | cells << self.stride | cells >> self.stride) & self.board

    def undecided(self, mines: int, hidden: int, *, pairs: bool = True) -> int:
        """The cells of `hidden` that are still undecided when the rules stick; 0 if none are.

        The cells outside `hidden` count as known: open if safe, found if mines. So start with
        all but the click, and resume with an earlier result. Without `pairs`, the rules read
        one clue at a time.
        """
        if type(mines) is not int or type(hidden) is not int:
            mines, hidden = whole(mines, "mines"), whole(hidden, "hidden")
        unfound, safe = deduce(self.stride, self.board, mines, hidden, pairs=pairs)
        # With no mine unfound the rest is safe, and with no safe cell left the game is won.
        return unfound | safe if unfound and safe else 0

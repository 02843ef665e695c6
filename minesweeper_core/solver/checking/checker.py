"""How far local reasoning gets on a known layout, for the whole board at once.

Seeds depend on this module. `no-guess` draws random bits straight into these sets, so the stride
must stay `width + 2`, and it keeps the first board accepted, so the rules must decide exactly the
cells that they decide today. Only their speed may change.

The layout is known, so no rule needs to count: each is a test that some set is empty. Beside
each rule stands what a player sees in the same case, which shows that it uses no secret.
"""

from collections.abc import Iterable

from ...engine.arguments import pair, several, whole
from ...engine.errors import InvalidBoardError
from ...engine.geometry import off_board, plain_size
from ...engine.grid import FROM_DIGITS, TO_DIGITS, separate_rows
from ...engine.layout import Layout

# Every way for a later clue to share a neighbour with an earlier one.
_OFFSETS = [(dx, dy) for dy in range(3) for dx in range(-2, 3) if dy or dx > 0]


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


def deduce(stride: int, readable: int, mines: int, hidden: int, *, pairs: bool) -> tuple[int, int]:
    """The mines and the safe cells of `hidden` that stay undecided.

    Only the numbers on `readable` cells are used. It stops as soon as either set is empty.
    """
    unfound = hidden & mines
    safe = hidden ^ unfound
    readable ^= readable & mines
    clues = readable ^ (readable & hidden)
    frontier = None  # The clues beside an undecided safe cell, until another cell opens.
    while unfound and safe:
        # Each neighbourhood is written out, as this loop is where generation spends its time.
        # A clue beside no unfound mine is satisfied, so its other neighbours are safe.
        near = unfound | unfound << 1 | unfound >> 1
        satisfied = readable ^ (readable & (near | near << stride | near >> stride))
        near = clues & satisfied
        while near:
            near |= near << 1 | near >> 1
            if not (opened := safe & (near | near << stride | near >> stride)):
                break
            safe ^= opened
            near, frontier = opened & satisfied, None
        if frontier is None:
            # A clue beside no undecided safe cell needs all its neighbours, so they are mines.
            clues = readable ^ (readable & safe)
            near = safe | safe << 1 | safe >> 1
            frontier = clues & (near | near << stride | near >> stride)
            near = clues ^ frontier
            near |= near << 1 | near >> 1
            if found := unfound & (near | near << stride | near >> stride):
                unfound ^= found
                continue
        decided = pairs and (
            _side_by_side(stride, frontier, unfound, safe)
            or _all_pairs(stride, frontier, unfound, safe)
        )
        if not decided:
            break
        unfound ^= unfound & decided
        if opened := safe & decided:
            safe ^= opened
            clues, frontier = clues | opened & readable, None
    return unfound, safe


# The pair rule, for clues A and B. If the cells that only A sees hold no undecided safe cell,
# and those that only B sees no unfound mine, then the first are mines and the second safe.
# A player sees the same case as: A needs more mines than B by as many cells as only A sees.


def _side_by_side(stride: int, clues: int, unfound: int, safe: int) -> int:
    """The commonest pairs, which share an edge: each alone sees a line of three cells."""
    decided = 0
    for along, across in ((1, stride), (stride, 1)):
        safe_line = safe | safe << across | safe >> across
        mine_line = unfound | unfound << across | unfound >> across
        firsts = clues & clues >> along
        blocked = (safe_line << along | mine_line >> 2 * along) & (
            mine_line << along | safe_line >> 2 * along
        )
        firsts ^= firsts & blocked
        lines = firsts >> along | firsts << 2 * along
        decided |= lines | lines << across | lines >> across
    return decided & (unfound | safe)


def _all_pairs(stride: int, clues: int, unfound: int, safe: int) -> int:
    """All pairs that share a neighbour.

    What only A sees is some of its three columns and some of its three rows, so the lists here
    have an entry for each distance to B along one axis, from -2 to 2.
    """
    no_safe_x, no_safe_y = _without(safe, clues, 1, stride), _without(safe, clues, stride, 1)
    no_mine_x, no_mine_y = _without(unfound, clues, 1, stride), _without(unfound, clues, stride, 1)
    columns, rows = [0] * 5, [0] * 5
    for dx, dy in _OFFSETS:
        offset = dy * stride + dx
        if firsts := (
            no_safe_x[dx] & no_safe_y[dy] & (no_mine_x[-dx] & no_mine_y[-dy]) >> offset
            | no_mine_x[dx] & no_mine_y[dy] & (no_safe_x[-dx] & no_safe_y[-dy]) >> offset
        ):
            seconds = firsts << offset
            columns[dx] |= firsts
            rows[dy] |= firsts
            columns[-dx] |= seconds
            rows[-dy] |= seconds
    return (_unshared(columns, 1, stride) | _unshared(rows, stride, 1)) & (unfound | safe)


def _without(cells: int, clues: int, along: int, across: int) -> tuple[int, ...]:
    """By distance to a partner, the clues with none of `cells` in the lines that it cannot see."""
    lines = cells | cells << across | cells >> across
    middle = clues ^ (clues & lines)
    behind = clues ^ (clues & lines << along)
    ahead = clues ^ (clues & lines >> along)
    return clues, behind, behind & middle, ahead & middle, ahead


def _unshared(clues: list[int], along: int, across: int) -> int:
    """From clues by distance to a partner, the cells in the lines that it cannot see."""
    lines = (clues[1] | clues[2]) >> along | clues[2] | clues[-2] | (clues[-1] | clues[-2]) << along
    return lines | lines << across | lines >> across

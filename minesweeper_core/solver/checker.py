"""How far local reasoning gets on a known layout, for the whole board at once.

The layout is known, so no rule needs to count: each is a test that some set is empty. Beside
each rule stands what a player sees in the same case, which is why the checker does not peek.
"""

from collections.abc import Iterable

from ..engine.geometry import check_size, off_board
from ..engine.layout import Layout

_AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


def _only_first_sees(dx: int, dy: int) -> tuple[int, ...]:
    """Which of a cell's neighbours do not touch the cell (dx, dy) away from it."""
    return tuple(i for i, (x, y) in enumerate(_AROUND) if max(abs(x - dx), abs(y - dy)) > 1)


# Every way for two clues to share a neighbour, other than side by side.
_DISTANT_PAIRS = [
    (dx, dy, _only_first_sees(dx, dy), _only_first_sees(-dx, -dy))
    for dy in range(-2, 3)
    for dx in range(-2, 3)
    if abs(dx) + abs(dy) > 1
]


class Checker:
    """The constraint checker for one size of board. It keeps no state between calls.

    A set of cells is an int, in which (x, y) is bit `y * stride + x`. Two spare bits part the
    rows, so a shift by up to two columns never lands in another row.
    """

    def __init__(self, width: int, height: int) -> None:
        check_size(width, height)
        self._width = width
        self._height = height
        self.stride = width + 2
        self.board = int(("00" + "1" * width) * height, 2)
        """The set of all cells."""
        self._steps = [y * self.stride + x for x, y in _AROUND]

    def bits(self, cells: Layout | Iterable[tuple[int, int]]) -> int:
        """The set of these positions, or of a layout's mines."""
        if isinstance(cells, Layout) and (cells.width, cells.height) == (self._width, self._height):
            digits, width = bytes(cells).translate(_TO_DIGITS), self._width
            rows = [digits[start : start + width] for start in range(0, len(digits), width)]
            return int(b"00".join(rows)[::-1], 2)
        bits = 0
        for x, y in cells.mines if isinstance(cells, Layout) else cells:
            if not (0 <= x < self._width and 0 <= y < self._height):
                raise off_board(self._width, self._height, x, y)
            bits |= 1 << (y * self.stride + x)
        return bits

    def layout(self, mines: int) -> Layout:
        digits = f"{mines:0{self.stride * self._height}b}"[::-1]
        cells = bytearray(digits, "ascii").translate(_FROM_DIGITS)
        del cells[self._width + 1 :: self.stride]
        del cells[self._width :: self.stride - 1]
        return Layout.from_bytes(self._width, self._height, cells)

    def around(self, cells: int) -> int:
        """These cells and their neighbours."""
        cells |= cells << 1 | cells >> 1
        return (cells | cells << self.stride | cells >> self.stride) & self.board

    def undecided(self, mines: int, hidden: int, *, pairs: bool = True) -> int:
        """The cells of `hidden` that are still undecided when the rules stick; 0 if none are.

        The cells outside `hidden` count as known: open if safe, found if mines. So start with
        all but the click, and resume with an earlier result. Without `pairs`, the rules read
        one clue at a time.
        """
        stride = self.stride
        unfound = hidden & mines
        safe = hidden ^ unfound
        clues = self.board ^ (hidden | mines)
        # With no mine unfound the rest is safe, and with no safe cell left the game is won.
        while unfound and safe:
            # `around` is written out, as this loop is where generation spends its time.
            # A clue beside no unfound mine is satisfied, so its other neighbours are safe.
            near = unfound | unfound << 1 | unfound >> 1
            near = clues ^ (clues & (near | near << stride | near >> stride))
            near |= near << 1 | near >> 1
            opened = safe & (near | near << stride | near >> stride)
            if opened:
                safe ^= opened
                clues |= opened
            # A clue beside no undecided safe cell needs all its neighbours, so they are mines.
            near = safe | safe << 1 | safe >> 1
            near = clues ^ (clues & (near | near << stride | near >> stride))
            near |= near << 1 | near >> 1
            found = unfound & (near | near << stride | near >> stride)
            if found:
                unfound ^= found
            elif not opened:
                decided = pairs and (
                    self._side_by_side(clues, unfound, safe)
                    or self._distant_pairs(clues, unfound, safe)
                )
                if not decided:
                    return unfound | safe
                opened = safe & decided
                safe ^= opened
                clues |= opened
                unfound ^= unfound & decided
        return 0

    # The pair rule, for clues A and B. If the cells that only A sees hold no undecided safe cell,
    # and those that only B sees no unfound mine, then the first are mines and the second safe.
    # A player sees the same case as: A needs more mines than B by as many cells as only A sees.

    def _side_by_side(self, clues: int, unfound: int, safe: int) -> int:
        """The pair rule for clues that share an edge: each alone sees a line of three cells."""
        decided = 0
        for along, across in ((1, self.stride), (self.stride, 1)):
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

    def _distant_pairs(self, clues: int, unfound: int, safe: int) -> int:
        clues &= self.around(safe)
        sees_safe = [clues & _shift(safe, -step) for step in self._steps]
        sees_mine = [clues & _shift(unfound, -step) for step in self._steps]
        decided = 0
        for dx, dy, only_a, only_b in _DISTANT_PAIRS:
            offset = dy * self.stride + dx
            blocked = 0
            for neighbour in only_a:
                blocked |= sees_safe[neighbour]
            if not (a := clues ^ blocked):
                continue
            blocked = 0
            for neighbour in only_b:
                blocked |= sees_mine[neighbour]
            if b := _shift(a, offset) & (clues ^ blocked):
                a = _shift(b, -offset)
                for neighbour in only_a:
                    decided |= _shift(a & sees_mine[neighbour], self._steps[neighbour])
                for neighbour in only_b:
                    decided |= _shift(b & sees_safe[neighbour], self._steps[neighbour])
        return decided


def _shift(cells: int, by: int) -> int:
    return cells << by if by >= 0 else cells >> -by

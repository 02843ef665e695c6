"""How far local reasoning gets on a known layout, for the whole board at once.

The layout is known, so no rule needs to count: each is a test that some set is empty. Beside
each rule stands what a player sees in the same case, which is why the checker does not peek.

Seeds depend on this module. `no-guess` draws random bits straight into these sets, so the stride
must stay `width + 2`, and it keeps the first board accepted, so the rules must decide exactly the
cells that they decide today. Only their speed may change.
"""

from collections.abc import Iterable

from ..engine.errors import InvalidBoardError
from ..engine.geometry import check_size, off_board
from ..engine.grid import FROM_DIGITS, TO_DIGITS
from ..engine.layout import Layout

_AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]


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
        self._pairs = [(dy * self.stride + dx, a, b) for dx, dy, a, b in _DISTANT_PAIRS]

    def bits(self, cells: Layout | Iterable[tuple[int, int]]) -> int:
        """The set of these positions, or of a layout's mines."""
        if isinstance(cells, Layout):
            if (cells.width, cells.height) != (self._width, self._height):
                raise InvalidBoardError(
                    f"the layout is {cells.spec}, but the checker is {self._width}x{self._height}"
                )
            digits, width = bytes(cells).translate(TO_DIGITS), self._width
            rows = [digits[start : start + width] for start in range(0, len(digits), width)]
            return int(b"00".join(rows)[::-1], 2)
        bits = 0
        for x, y in cells:
            if not (0 <= x < self._width and 0 <= y < self._height):
                raise off_board(self._width, self._height, x, y)
            bits |= 1 << (y * self.stride + x)
        return bits

    def layout(self, mines: int) -> Layout:
        """The layout with this set of mines."""
        digits = bin(mines & self.board | 1 << self.stride * self._height)[:2:-1]
        cells = bytearray(digits.encode().translate(FROM_DIGITS))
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
        stride, board = self.stride, self.board
        unfound = hidden & mines
        safe = hidden ^ unfound
        clues = board ^ (hidden | mines)
        # With no mine unfound the rest is safe, and with no safe cell left the game is won.
        while unfound and safe:
            # `around` is written out, as this loop is where generation spends its time.
            # A clue beside no unfound mine is satisfied, so its other neighbours are safe.
            near = unfound | unfound << 1 | unfound >> 1
            calm = board ^ (near | near << stride | near >> stride)
            near = clues & calm
            while near:
                near |= near << 1 | near >> 1
                opened = safe & (near | near << stride | near >> stride)
                safe ^= opened
                clues |= opened
                near = opened & calm
            # A clue beside no undecided safe cell needs all its neighbours, so they are mines.
            near = safe | safe << 1 | safe >> 1
            near = clues ^ (clues & (near | near << stride | near >> stride))
            near |= near << 1 | near >> 1
            found = unfound & (near | near << stride | near >> stride)
            if found:
                unfound ^= found
            elif safe:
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
        """The pair rule for all other clues that share a neighbour.

        Shifting up by `reach` and down again by more or less moves a set in either direction.
        """
        reach, steps = 2 * self.stride + 2, self._steps
        clues &= self.around(safe)
        safe, unfound = safe << reach, unfound << reach
        sees_safe = [clues & safe >> reach + step for step in steps]
        sees_mine = [clues & unfound >> reach + step for step in steps]
        decided = 0
        for offset, only_a, only_b in self._pairs:
            blocked = 0
            for neighbour in only_a:
                blocked |= sees_safe[neighbour]
            if not (b := clues & (clues ^ blocked) << reach + offset >> reach):
                continue
            blocked = 0
            for neighbour in only_b:
                blocked |= sees_mine[neighbour]
            if b := b ^ (b & blocked):
                a = b << reach >> reach + offset
                for neighbour in only_a:
                    decided |= (a & sees_mine[neighbour]) << reach + steps[neighbour]
                for neighbour in only_b:
                    decided |= (b & sees_safe[neighbour]) << reach + steps[neighbour]
        return decided >> reach

"""The frontier cut into independent groups, and each group into the stages of its count.

The count is dynamic programming along the frontier, a box of cells at each stage. A state is one
integer. Its low bits hold the mines used so far, the next four a tally for what-ifs, and above
them is a five-bit lane for each half-done clue, holding the mines that the clue still needs.
A lane's top bit, its guard, is set if the need falls below 0 or, once `slack` is added, exceeds
the cells left to it. So a finished clue's lane is 0 in every state, and free for another clue.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import comb
from typing import NamedTuple

from .budget import Budget
from .clues import Clue

CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]
TALLY = 1 << 24
_FIRST_LANE, _LANE, _GUARD = TALLY << 4, 5, 16
_WIDE = 1 << 256

# The clues that a box of cells touches, by their places in a list.
_Box = tuple[int, ...]


class Stage(NamedTuple):
    """A box: cells that touch the same clues, so that only their number of mines matters."""

    cells: Sequence[int]
    choices: list[tuple[int, int]]
    """Each number of mines, and the ways to place them."""
    start: int = 0
    per_mine: int = 1
    """A choice adds `start + mines * per_mine` to the state."""
    slack: int = 0
    guards: int = 0


class Plan(NamedTuple):
    """Clues that share no cell with any others, and the stages that count them."""

    clues: list[Clue]
    stages: list[Stage]


def closing(amount: int) -> Stage:
    """A stage without cells that takes `amount` off the state."""
    return Stage((), CHOICES[0], -amount)


def plans(clues: Sequence[Clue], budget: Budget) -> Iterator[Plan]:
    """A plan for each independent group.

    Counting costs more the more clues are half done, so the next clue to finish is always the
    one with the fewest boxes left, and of those the one that was begun first.
    """
    cells_of, boxes_of = _boxes(clues)
    left = list(map(len, boxes_of))
    lane, age = [0] * len(clues), [0] * len(clues)  # A lane is known by its lowest bit.
    for first in sorted(range(len(clues)), key=left.__getitem__):
        if not left[first]:
            continue
        begun: list[Clue] = []
        stages, waiting = [], [(0, 0, first)]
        free, next_lane, slack = [_FIRST_LANE], _FIRST_LANE << _LANE, 0
        while waiting:
            finishing = heappop(waiting)[2]
            if not left[finishing]:
                continue
            if next_lane > _WIDE:  # Such stages fill the memory long before they are counted.
                budget.spend(next_lane.bit_length() // 32)
            for box in boxes_of[finishing]:
                if not (cells := cells_of.pop(box, None)):
                    continue
                needs = lanes = 0
                for number in box:
                    if not lane[number]:
                        if not free:
                            free.append(next_lane)
                            next_lane <<= _LANE
                        lane[number], age[number] = free.pop(), len(begun)
                        begun.append(clue := clues[number])
                        needs += clue.need * lane[number]
                        slack += (_GUARD - 1 - len(clue.cells)) * lane[number]
                    lanes += lane[number]
                slack += len(cells) * lanes
                choices = CHOICES[len(cells)]
                stages.append(Stage(cells, choices, needs, 1 - lanes, slack, lanes * _GUARD))
                for number in box:
                    left[number] -= 1
                    if not left[number]:
                        free.append(lane[number])
                        slack -= (_GUARD - 1) * lane[number]
                    elif number != finishing:
                        heappush(waiting, (left[number], age[number], number))
        yield Plan(begun, stages)


def _boxes(clues: Sequence[Clue]) -> tuple[dict[_Box, list[int]], list[list[_Box]]]:
    """The cells of each box, and the boxes of each clue."""
    touching: dict[int, _Box] = {}
    for number, clue in enumerate(clues):
        alone = (number,)
        for cell in clue.cells:
            touching[cell] = touching[cell] + alone if cell in touching else alone
    cells_of: dict[_Box, list[int]] = {}
    boxes_of: list[list[_Box]] = [[] for _ in clues]
    for cell, box in touching.items():
        if box in cells_of:
            cells_of[box].append(cell)
        else:
            cells_of[box] = [cell]
            for number in box:
                boxes_of[number].append(box)
    return cells_of, boxes_of

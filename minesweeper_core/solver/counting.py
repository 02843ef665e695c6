"""Counting the ways to meet a group of clues, without listing them."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from math import comb
from typing import NamedTuple

from ..engine.errors import TooComplexError
from .clues import Clue

STEP_BUDGET = 4_000_000

_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]
_LANE, _GUARD = 5, 16


class Budget:
    """Steps left to spend. Steps, not seconds, so that every machine gives the same answer."""

    def __init__(self, steps: int = STEP_BUDGET) -> None:
        self._steps = self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooComplexError(
                f"counting this position takes more than {self._steps:,} steps: "
                "too many clues depend on one another; open more cells first"
            )


class UnmetClueError(Exception):
    """No arrangement meets the clue at index `args[0]` together with those before it."""


class Box(NamedTuple):
    """Cells that touch the same clues, and so are alike: only their number of mines matters."""

    clues: tuple[int, ...]
    cells: list[int]


def independent_groups(clues: Sequence[Clue]) -> Iterator[list[Box]]:
    """The boxes of each set of clues that shares no cell with the others, along the frontier.

    Counting costs more the more clues are half done, so the next clue to finish is always the
    one with the fewest boxes left, and of those the one that was begun first.
    """
    touching: dict[int, tuple[int, ...]] = {}
    for number, clue in enumerate(clues):
        for cell in clue.cells:
            touching[cell] = (*touching[cell], number) if cell in touching else (number,)
    alike: dict[tuple[int, ...], list[int]] = {}
    for cell, numbers in touching.items():
        alike.setdefault(numbers, []).append(cell)
    boxes_of: list[list[tuple[int, ...]]] = [[] for _ in clues]
    for numbers in alike:
        for number in numbers:
            boxes_of[number].append(numbers)

    left = [len(boxes) for boxes in boxes_of]
    begun: dict[int, int] = {}
    for first in sorted(range(len(clues)), key=left.__getitem__):
        if not left[first]:
            continue
        group, waiting = [], [(0, 0, first)]
        while waiting:
            finishing = heappop(waiting)[2]
            if not left[finishing]:
                continue
            for numbers in boxes_of[finishing]:
                if cells := alike.pop(numbers, None):
                    group.append(Box(numbers, cells))
                    for number in numbers:
                        left[number] -= 1
                        age = begun.setdefault(number, len(begun))
                        if left[number] and number != finishing:
                            heappush(waiting, (left[number], age, number))
        yield group


class Group:
    """The arrangements of one independent group, by dynamic programming over its boxes.

    A state is one integer: the mines used so far in its low bits, and above them a five-bit
    lane for each half-done clue, holding the mines that the clue still needs. A lane's top bit
    is set if its need falls below 0 or, once `slack` is added, exceeds the cells left to it.
    A finished clue's lane is therefore 0 in every state, and is free for another clue.
    """

    def __init__(self, clues: Sequence[Clue], boxes: list[Box], budget: Budget) -> None:
        self.boxes = boxes
        self._steps: list[tuple[dict[int, int], list[tuple[int, int, int]]]] = []
        next_lane = (8 * len(boxes)).bit_length()
        free_lanes: list[int] = []
        lanes: dict[int, int] = {}
        room: dict[int, int] = {}
        states = {0: 1}
        for numbers, cells in boxes:
            size = len(cells)
            needs = units = slack = 0
            finished = []
            for number in numbers:
                if number not in lanes:
                    if not free_lanes:
                        free_lanes.append(next_lane)
                        next_lane += _LANE
                    lanes[number] = free_lanes.pop()
                    room[number] = len(clues[number].cells)
                    needs += clues[number].need << lanes[number]
                lane = lanes[number]
                room[number] = left = room[number] - size
                units += 1 << lane
                slack += (_GUARD - 1 - left) << lane
                if not left:
                    finished.append(lane)
            free_lanes += finished
            guards = units * _GUARD
            moves = [(needs + mines * (1 - units), ways, mines) for mines, ways in _CHOICES[size]]
            # Long groups have long numbers, which cost more.
            budget.spend(len(states) * (size + 1) * (1 + len(self._steps) // 500))
            self._steps.append((states, moves))
            states = _advance(states, moves, slack, guards)
            if not states:
                raise UnmetClueError(clues[min(numbers, key=room.__getitem__)].at)
        self.ways = states
        """How many arrangements there are with each total of mines."""

    def mines_in_boxes(self, weights: Mapping[int, int]) -> list[int]:
        """For each box, its mines summed over all arrangements, each weighted by its total."""
        sums = []
        ahead = weights
        for states, moves in reversed(self._steps):
            behind: dict[int, int] = {}
            in_box = 0
            for change, ways, mines in moves:
                reaching = 0
                for state, count in states.items():
                    if weight := ahead.get(state + change):
                        behind[state] = behind.get(state, 0) + weight * ways
                        reaching += count * weight
                in_box += reaching * ways * mines
            sums.append(in_box)
            ahead = behind
        return sums[::-1]


def _advance(
    states: dict[int, int], moves: list[tuple[int, int, int]], slack: int, guards: int
) -> dict[int, int]:
    following: dict[int, int] = {}
    for change, ways, _ in moves:
        for state, count in states.items():
            state += change
            if not (state | state + slack) & guards:
                following[state] = following.get(state, 0) + count * ways
    return following

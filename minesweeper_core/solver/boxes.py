"""The frontier cut into independent groups, each in a good order for counting."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from .clues import Clue

# Some clues, by their places in a list, and the cells that touch just those.
Box = tuple[tuple[int, ...], list[int]]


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
                    group.append((numbers, cells))
                    for number in numbers:
                        left[number] -= 1
                        age = begun.setdefault(number, len(begun))
                        if left[number] and number != finishing:
                            heappush(waiting, (left[number], age, number))
        yield group

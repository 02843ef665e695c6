"""Puzzles by backtracking and by trying every case, with none of the library's reasoning."""

from itertools import combinations, product

from tests.oracles import around
from tests.tilings.boards import graph_of


def hidden(puzzle):
    cells = ((x, y) for y in range(puzzle.height) for x in range(puzzle.width))
    return [cell for cell in cells if cell not in puzzle.clues]


def constraints(puzzle):
    size = puzzle.width, puzzle.height, graph_of(puzzle)
    cells = set(hidden(puzzle))
    return [(around(cell, *size) & cells, number) for cell, number in puzzle.clues.items()]


def layouts(puzzle):
    """Each set of mines that fits."""
    cells, rules = hidden(puzzle), constraints(puzzle)
    if puzzle.mines is not None:
        rules.append((set(cells), puzzle.mines))

    def extend(mines, depth):
        rest = set(cells[depth:])
        if all(0 <= number - len(seen & mines) <= len(seen & rest) for seen, number in rules):
            if not rest:
                yield mines
            else:
                yield from extend(mines, depth + 1)
                yield from extend(mines | {cells[depth]}, depth + 1)

    return extend(frozenset(), 0)


def proved(rules, known):
    """The further cells that are the same in every way to meet these rules."""
    ways = [{}]
    for seen, number in rules:
        free = [cell for cell in seen if cell not in known and cell not in ways[0]]
        tries = (
            way | dict(zip(free, values, strict=True))
            for way in ways
            for values in product((0, 1), repeat=len(free))
        )
        ways = [way for way in tries if sum(way.get(c, known.get(c)) for c in seen) == number]
    return {cell: mine for cell, mine in ways[0].items() if all(w[cell] == mine for w in ways)}


def known_by(puzzle, at_once):
    """What follows from so many clues at a time, and from the total as the last step."""
    known, cells, rules = {}, hidden(puzzle), constraints(puzzle)
    while True:
        before = len(known)
        live = [rule for rule in rules if rule[0] - known.keys()]
        for rule in live:
            known |= proved([rule], known)
        if at_once == 2 and len(known) == before:
            for one, other in combinations(live, 2):
                if (one[0] & other[0]) - known.keys():
                    known |= proved([one, other], known)
        rest, found = [cell for cell in cells if cell not in known], sum(known.values())
        if puzzle.mines in (found, found + len(rest)):
            return known | dict.fromkeys(rest, int(puzzle.mines > found))
        if len(known) == before:
            return known


def level(puzzle):
    """The level of a puzzle that has one solution."""
    for name, at_once in ("easy", 1), ("medium", 2):
        if len(known_by(puzzle, at_once)) == len(hidden(puzzle)):
            return name
    return "hard"

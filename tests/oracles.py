"""Slow, plain models to test against. They share no code with the library.

A `size` is a width and a height. For a board that is not of squares, it has a third item: each
cell's neighbours. `tests.tilings.boards` works those out for itself.
"""

from collections import Counter
from itertools import combinations, permutations

from hypothesis import strategies as st

from minesweeper_core import Layout


def all_cells(width, height, graph=None):
    return [(x, y) for y in range(height) for x in range(width)]


def around(cell, width, height, graph=None):
    if graph:
        return set(graph[cell])
    x, y = cell
    near = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {cell}
    return {(i, j) for i, j in near if 0 <= i < width and 0 <= j < height}


def cascade(start, mines, barred, *size):
    """The cells that a flood opens."""
    opened, todo = set(), [start]
    while todo:
        cell = todo.pop()
        if cell not in opened and cell not in barred:
            opened.add(cell)
            if not around(cell, *size) & mines:
                todo += around(cell, *size)
    return opened


@st.composite
def layouts(draw, max_width=5, max_height=4, max_density=1.0):
    width, height = draw(st.integers(1, max_width)), draw(st.integers(1, max_height))
    most = min(width * height - 1, int(max_density * width * height))
    rng = draw(st.randoms(use_true_random=True))
    return Layout(width, height, rng.sample(all_cells(width, height), rng.randint(0, most)))


def clues_of(mines, opened, *size):
    return {cell: len(around(cell, *size) & mines) for cell in opened}


def fitting_layouts(clues, count, *size):
    """Every set of `count` mines that gives these numbers."""
    hidden = [cell for cell in all_cells(*size) if cell not in clues]
    needs = [(around(cell, *size), number) for cell, number in clues.items()]
    choices = map(set, combinations(hidden, count))
    return [mines for mines in choices if all(len(near & mines) == n for near, n in needs)]


def solvable_by_brute_force(layout, start, graph=None):
    size, mines, opened = (layout.width, layout.height, graph), set(layout.mines), {start}
    while len(opened) + len(mines) < layout.width * layout.height:
        fitting = fitting_layouts(clues_of(mines, opened, *size), len(mines), *size)
        safe = set(all_cells(*size)) - opened - set().union(*fitting)
        if not safe:
            return False
        opened |= safe
    return True


def undecided_by_a_player(layout, start, pairs, graph=None):
    """What is left when one clue, or two, say no more. It learns only the numbers it opens."""
    size = layout.width, layout.height, graph
    numbers, found = clues_of(layout.mines, [start], *size), set()
    while True:
        unknown = set(all_cells(*size)) - set(numbers) - found
        if len(found) == layout.spec.mines or len(unknown) + len(found) == layout.spec.mines:
            return set()
        needs = [
            (around(cell, *size) & unknown, number - len(around(cell, *size) & found))
            for cell, number in numbers.items()
            if around(cell, *size) & unknown
        ]
        safe = set().union(*(cells for cells, need in needs if need == 0))
        mines = set().union(*(cells for cells, need in needs if need == len(cells)))
        if pairs and not safe and not mines:
            for (a, need_a), (b, need_b) in permutations(needs, 2):
                if need_a - need_b == len(a - b):
                    mines |= a - b
                    safe |= b - a
        if not safe and not mines:
            return unknown
        found |= mines
        numbers |= clues_of(layout.mines, safe, *size)


def looks_uniform(samples, outcomes):
    """A chi-squared test, five standard deviations wide."""
    counts, expected = Counter(samples), len(samples) / len(outcomes)
    chi_squared = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    freedom = len(outcomes) - 1
    return set(counts) <= set(outcomes) and chi_squared < freedom + 5 * (2 * freedom) ** 0.5

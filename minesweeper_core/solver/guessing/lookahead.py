"""Choosing a guess by looking two moves ahead.

A guess scores its chance to survive, less the danger that it leaves. For each number that it may
show, that danger is a blend of the risks of the best few cells to open next. A dead cell, one
that can show only one number, teaches nothing, and so counts neither as a guess nor as a next move.

The weights were tuned by playing Expert games.
"""

from itertools import chain, islice, repeat
from math import fsum
from operator import mul

from ...engine.graph import lanes_of
from ..counting.budget import Budget
from ..counting.exact_count import ExactCount, PossibleNumbers
from .fifty_fifties import FiftyFifties

_NEXT_MOVES = (0.65, 0.35, 0.22)  # What the risks of the three safest next moves weigh.
_RISK = 0.12  # The extra weight of a guess's own risk.
_AVERTED = 0.9  # The weight of the chance to avert a later 50/50.

# A cell is scored only if its chance of being safe is at least this share of the safest
# candidate's. The shares are for cells that touch a clue, and for cells that do not.
_FRONTIER_SHARE, _INTERIOR_SHARE = 0.8, 0.97
_SMALL_INTERIOR, _MOST_CANDIDATES = 30, 500


def best_scoring(count: ExactCount, fifty_fifties: FiftyFifties, budget: Budget) -> int | None:
    """The best guess in a position with no safe cell; None if every candidate is dead."""
    frontier = sorted((risk, c) for c, risk in count.risks.items() if count.undecided_around(c))
    interior = [(count.interior_risk, cell) for cell in _promising_interior(count)]
    flags_last = count.grid.flags_last
    candidates = sorted(frontier + interior, key=lambda pair: (pair[0], flags_last(pair[1])))
    best, best_score, best_safety = None, 0.0, 0.0
    for risk, cell in candidates[:_MOST_CANDIDATES]:
        safety = 1 - risk
        if safety < best_safety * _FRONTIER_SHARE:
            break
        if safety < best_safety * _INTERIOR_SHARE and cell not in count.group_of:
            continue
        ceiling = (safety + _AVERTED * fifty_fifties.loss_averted(cell)) * (1 - _RISK * risk)
        if ceiling <= best_score:
            continue
        numbers = count.possible_numbers(cell, budget)
        if len(numbers.shares) < 2:
            continue
        best_safety = best_safety or safety
        score, total = ceiling, sum(numbers.shares.values())
        for number in sorted(numbers.shares, key=numbers.shares.__getitem__, reverse=True):
            budget.spend(sum(map(len, numbers.groups[number].layers)))
            danger = _danger(_next_risks(count, cell, numbers, number, frontier))
            score -= ceiling * danger * (numbers.shares[number] / total)
            if score <= best_score + 1e-9:
                break
        else:
            best, best_score = cell, score
    return best


def _promising_interior(count: ExactCount) -> list[int]:
    """The cells in corners and pockets, and those just beyond the frontier."""
    interior = count.interior()
    if len(interior) < _SMALL_INTERIOR:
        return interior
    grid, graph = count.grid, count.grid.graph
    # For each cell, how many of it and its neighbours are undecided.
    crowds = graph.unpack(graph.sums(lanes_of(count.undecided)))
    # On squares, take only the cells two steps from a clue along its row or column.
    if graph.is_square:
        straight = -graph.stride, -1, 1, graph.stride
        beyond = {c + step for c in count.group_of for step in straight if grid.is_clue(c - step)}
    else:
        beyond = {cell + step for cell in count.group_of for step in graph.steps(cell)}
    pocket = 4 if graph.is_square else min([crowds[cell] for cell in interior])
    return [cell for cell in interior if cell in beyond or crowds[cell] <= pocket]


def _next_risks(
    count: ExactCount,
    cell: int,
    numbers: PossibleNumbers,
    number: int,
    before: list[tuple[float, int]],
) -> list[float]:
    """The least risks of live cells once `cell` shows a number.

    Cells that it does not touch keep the risks that they had `before`. The mine count does move
    those a little, but recounting them wins no more games.
    """
    risks = numbers.risks(number)
    risks[cell] = 0.0
    undecided, steps = count.undecided, count.grid.graph.steps
    live = [count.interior_risk] * min(numbers.interior, len(_NEXT_MOVES))
    live += islice((risk for risk, other in before if other not in risks), len(_NEXT_MOVES))
    wanted = len(live) + len(_NEXT_MOVES)
    for other in sorted(risks, key=risks.__getitem__):
        if len(live) == wanted or risks[other] == 1:
            break
        if other != cell:
            for step in steps(other):
                if undecided[other + step] and 0 < risks.get(other + step, 0.5) < 1:
                    live.append(risks[other])
                    break
    return sorted(live)


def _danger(risks: list[float]) -> float:
    """The weighted sum of the next moves' risks.

    A list that is too short is padded with its last risk, and an empty list with 0.5.
    """
    padded = chain(risks, repeat(risks[-1] if risks else 0.5))
    return fsum(map(mul, _NEXT_MOVES, padded))

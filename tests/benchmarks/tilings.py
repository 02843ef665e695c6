"""Each built-in tiling beside squares: fair boards, exact odds, and building the cells."""

import itertools
from functools import partial
from statistics import median

from minesweeper_core import Spec, list_tilings
from minesweeper_core.engine.tiling import built_afresh
from minesweeper_core.solver import analyze

from ..players import deal, played_positions
from .timing import allocated, cpu, heading, in_turns, ms, row

ROUNDS, BOARDS = 10, 30
SEEDS = itertools.count()


def fair_board(tiling):
    Spec(30, 16, 99, tiling=tiling)
    fair = partial(deal, 30, 16, 99, policy="no-guess", tiling=tiling)
    return lambda: cpu(lambda: [fair(seed=next(SEEDS)) for _ in range(BOARDS)]) / BOARDS


def odds(tiling):
    views = [view for seed in range(10) for view in played_positions(seed, tiling=tiling)]
    views = [view for view in views if 95 <= 480 - bytes(view).count(9) <= 286]
    return lambda: median(cpu(lambda v=view: analyze(v).probabilities()) for view in views)


def peak_megabytes(tiling, side):
    _, peak = allocated(partial(built_afresh, tiling, side, side))
    return f"{peak / 1e6:.0f}"


def main():
    tilings = {tiling.name: tiling for tiling in list_tilings() if tiling.built_in}
    fair = in_turns({name: fair_board(tiling) for name, tiling in tilings.items()}, ROUNDS)
    exact = in_turns({name: odds(tiling) for name, tiling in tilings.items()}, ROUNDS)
    heading("Tiling", "Fair board, ms", "Ratio", "Odds, ms", "Ratio")
    for name in tilings:
        columns = [(ms(t[name]), f"{t[name] / t['square']:.1f}") for t in (fair, exact)]
        row(name, *columns[0], *columns[1])
    print()
    heading("Building", "64x64, ms", "256x256, ms", "64x64, MB at most", "256x256, MB")
    for name in "torus", "hex", "penrose":
        times = [ms(cpu(partial(built_afresh, tilings[name], side, side))) for side in (64, 256)]
        row(name, *times, *(peak_megabytes(tilings[name], side) for side in (64, 256)))

"""Making puzzles beside a bare sketch, and solving them beside OR-Tools' CP-SAT."""

import itertools
import random
from functools import partial

from minesweeper_core import Spec, View, new_game
from minesweeper_core.puzzles import as_view, make_puzzle, solve
from minesweeper_core.solver import analyze

from .timing import cpu, heading, in_turns, ms, row

SIZE = 10, 10, 25
LEVELS = "easy", "medium", "hard"
ROUNDS = 30


def sketch(seed):
    """Take clues away in random order, with `layout_count == 1` as the only test."""
    game = new_game(*SIZE, seed=seed)
    game.reveal(0, 0)
    layout, width = game.layout, SIZE[0]
    cells = bytearray(
        9 if mine else layout.adjacent(index % width, index // width)
        for index, mine in enumerate(bytes(layout))
    )
    clues = [index for index, code in enumerate(cells) if code != 9]
    random.Random(seed).shuffle(clues)
    for index in clues:
        number, cells[index] = cells[index], 9
        if analyze(View.from_bytes(*SIZE, cells)).layout_count != 1:
            cells[index] = number
    return cells


def cp_sat(puzzle):
    """How many layouts fit, by a model with one worker, which is its quickest at this size."""
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        count = 0

        def on_solution_callback(self):
            self.count += 1

    model, spec = cp_model.CpModel(), Spec(puzzle.width, puzzle.height, 0)
    cells = itertools.product(range(puzzle.width), range(puzzle.height))
    mines = {cell: model.new_bool_var("") for cell in cells if cell not in puzzle.clues}
    for cell, number in puzzle.clues.items():
        model.add(sum(mines[near] for near in spec.neighbours(*cell) if near in mines) == number)
    if puzzle.mines is not None:
        model.add(sum(mines.values()) == puzzle.mines)
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(model, counter)
    return counter.count


def each_seed(make):
    seeds = itertools.count()
    return lambda: cpu(lambda: make(next(seeds)))


def main():
    kinds = {
        f"{level}, {'with' if total else 'without'} its total": (
            lambda seed, level=level, total=total: make_puzzle(
                *SIZE, seed=seed, level=level, total=total
            )
        )
        for total in (True, False)
        for level in LEVELS
    }
    heading("Making a 10x10/25 puzzle", "CPU, ms", "Times the sketch")
    makers = {"the sketch": sketch, **kinds}
    times = in_turns({name: each_seed(make) for name, make in makers.items()}, ROUNDS)
    for name, time in times.items():
        row(name, ms(time), f"{time / times['the sketch']:.2f}")

    print()
    heading("Proving one solution", "`solve`, ms", "CP-SAT, ms", "Ratio")
    for name, make in kinds.items():
        puzzles = list(map(make, range(10)))
        assert {cp_sat(puzzle) for puzzle in puzzles} == {1}
        solvers = {
            solver: lambda s=solver, p=puzzles: cpu(lambda: list(map(s, p))) / len(p)
            for solver in (solve, cp_sat)
        }
        ours, theirs = in_turns(solvers, 5).values()
        row(name, ms(ours), ms(theirs), f"{ours / theirs:.2f}")

    print()
    heading("A large puzzle", "`solve`, ms", "`analyze`, ms")
    for size in (25, 25, 156), (79, 79, 1560):
        puzzle = make_puzzle(*size, seed=4)
        times = cpu(partial(solve, puzzle)), cpu(partial(analyze, as_view(puzzle)))
        row(Spec(*size), *map(ms, times))

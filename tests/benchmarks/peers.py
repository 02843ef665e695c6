"""Our time beside that of ms-toollib (Rust) and Tatham's Mines (C), on the same work."""

import itertools
import os
import resource
import shutil
import subprocess
from statistics import median

import ms_toollib

from minesweeper_core import fixed_game, new_game
from minesweeper_core.solver import analyze

from ..players import cells, deal, played_positions, safe_cells
from .timing import cpu, heading, in_turns, ms, row

TATHAM = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))

# Width, height, mines, options, and the boards in a round for us and for the peers.
NO_GUESS = [
    (9, 9, 10, {}, 500, 500),
    (16, 16, 40, {}, 300, 100),
    (30, 16, 99, {}, 60, 25),
    (30, 16, 99, {"method": "repair"}, 120, 25),
    (30, 16, 130, {}, 50, 15),
    (30, 16, 170, {}, 30, 6),
    (30, 16, 200, {}, 30, 6),
    (100, 100, 2000, {}, 10, 1),
]
ROUNDS = 20
SEEDS = itertools.count()


def as_rows(layout):
    """ms-toollib's board: row before column, -1 for a mine."""
    rows = [
        [-mine for mine in bytes(layout)[y * layout.width :][: layout.width]]
        for y in range(layout.height)
    ]
    return ms_toollib.cal_board_numbers(rows)


def as_view_rows(view):
    width, codes = view.spec.width, [10 if code > 8 else code for code in bytes(view)]
    return [codes[start : start + width] for start in range(0, len(codes), width)]


def tatham(width, height, mines, count):
    """CPU seconds a board, less the start of the process."""

    def run(parameters, boards):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(
            [TATHAM, "--generate", str(boards), parameters], check=True, capture_output=True
        )
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return (run(f"{width}x{height}n{mines}#{next(SEEDS)}", count) - run("9x9n10#1", 1)) / count


def no_guess(width, height, mines, options, ours, theirs):
    x, y = width // 2, height // 2

    def generate():
        for seed in itertools.islice(SEEDS, ours):
            new_game(width, height, mines, policy="no-guess", seed=seed, options=options).reveal(
                x, y
            )

    def toollib(lay):
        return lambda: (
            cpu(lambda: [lay(height, width, mines, y, x) for _ in range(theirs)]) / theirs
        )

    measures = {
        "ours": lambda: cpu(generate) / ours,
        "adjust": toollib(ms_toollib.laymine_solvable_adjust),
    }
    if mines < 100:  # Beyond that, drawing does not finish.
        measures["draw"] = toollib(ms_toollib.laymine_solvable)
    if TATHAM and mines == 200:  # Seconds a board, and far from the fastest: once will do.
        once = tatham(width, height, mines, 3)
        measures["tatham"] = lambda: once
    elif TATHAM:
        measures["tatham"] = lambda: tatham(width, height, mines, theirs)
    times = in_turns(measures, ROUNDS)
    return times["ours"], min(times["adjust"], times.get("draw", 1e9)), times.get("tatham")


def clicks(games):
    """The mean time to create each game on its layout and make its clicks."""
    for_peer = [(as_rows(layout), [(y, x) for x, y in moves]) for layout, moves in games]

    def ours():
        for layout, moves in games:
            game = fixed_game(layout)
            for x, y in moves:
                game.reveal(x, y)

    def theirs():
        for rows, moves in for_peer:
            board = ms_toollib.MinesweeperBoard(rows)
            for move in moves:
                board.step("lc", move)
                board.step("lr", move)

    times = in_turns({"ours": lambda: cpu(ours), "theirs": lambda: cpu(theirs)}, ROUNDS)
    return times["ours"] / len(games), times["theirs"] / len(games), None


def probabilities():
    """From the position to the chance of every hidden cell, a quarter to three quarters open."""
    views = [view for seed in range(30) for view in played_positions(seed)]
    views = [view for view in views if 95 <= 480 - bytes(view).count(9) <= 286]
    hidden = [
        [c for c, code in zip(cells(v.spec), bytes(v), strict=True) if code == 9] for v in views
    ]
    for_peer = [as_view_rows(view) for view in views]

    def ours(view, asked):
        analysis = analyze(view)
        return [analysis.probability(x, y) for x, y in asked]

    def theirs(rows):
        return ms_toollib.cal_probability_onboard(rows, 99)

    times = in_turns(
        {
            "ours": lambda: median(
                cpu(lambda p=p: ours(*p)) for p in zip(views, hidden, strict=True)
            ),
            "theirs": lambda: median(cpu(lambda rows=rows: theirs(rows)) for rows in for_peer),
        },
        ROUNDS,
    )
    return times["ours"], times["theirs"], None


def report(work, times):
    ours, *peers = times
    ratio = ours / min(time for time in peers if time)
    row(work, *(ms(time) if time else "" for time in times), f"{ratio:.2f}")


def main():
    if not TATHAM:
        print("Skipped Tatham's Mines: sgt-mines is not installed (Debian: sgt-puzzles).\n")
    heading("Work", "Ours, ms", "ms-toollib", "Tatham", "Ratio")
    for width, height, mines, options, ours, theirs in NO_GUESS:
        work = f"no-guess {width}x{height}/{mines}" + ", repair" * bool(options)
        report(work, no_guess(width, height, mines, options, ours, theirs))
    layouts = [deal(30, 16, 99, seed=seed) for seed in range(200)]
    games = [(layout, safe_cells(layout)) for layout in layouts]
    report("Expert game, 381 safe cells clicked", clicks(games))
    large = [(deal(1000, 1000, 10_000, seed=1, first_click="opening"), [(500, 500)])]
    report("1000x1000/10,000, creation and flood", clicks(large))
    report("exact probabilities, mid-game Expert", probabilities())

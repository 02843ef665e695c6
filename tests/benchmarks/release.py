"""Work on squares, beside the last release. `BASELINE` names another commit, and `ROWS` some rows.

Each version runs this file in a process of its own, and the two take turns.
"""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from io import BytesIO
from pathlib import Path
from statistics import median

from minesweeper_core import Layout, Reveal, bots, fixed_game, new_game, solver
from minesweeper_core.puzzles import make_puzzle, solve

BASELINE = os.environ.get("BASELINE", "d0514a5")  # Release 1.2.
ROOT = Path(__file__).parents[2]
ROUNDS = 15


def played(width, height, mines, seed=1, **how):
    game = new_game(width, height, mines, seed=seed, **how)
    game.reveal(width // 2, height // 2)
    return game


def dealing(boards, *size, **how):
    return lambda: [played(*size, seed, **how) for seed in range(boards)]


@cache
def layouts():
    return [played(30, 16, 99, seed, policy="no-guess").layout for seed in range(30)]


@cache
def safe_cells():
    cells = [(x, y) for y in range(16) for x in range(30)]
    return [[cell for cell in cells if not layout.is_mine(*cell)] for layout in layouts()]


@cache
def views():
    found = []
    for seed in range(12):
        game = played(30, 16, 99, seed, first_click="opening")
        while not game.is_over:
            found.append(game.view())
            for action in bots.least_risk(found[-1])[:12]:
                game.apply(action)
    return found


@cache
def stuck_views():
    return [view for view in views() if not solver.analyze(view).safe]


@cache
def large(side, mines):
    return played(side, side, mines, first_click="opening")


@cache
def winding():
    rows = enumerate(range(3, 315, 4))
    return Layout(316, 316, [(x + 3 * (n % 2), y) for n, y in rows for x in range(313)])


@cache
def puzzles():
    return [make_puzzle(10, 10, 25, seed=seed, level="hard") for seed in range(5)]


def click_through():
    for layout, cells in zip(layouts(), safe_cells(), strict=True):
        game = fixed_game(layout)
        for x, y in cells:
            game.reveal(x, y)


def on_each(function, things):
    return lambda: [function(thing) for thing in things()]


def making(level):
    return lambda: [make_puzzle(10, 10, 25, seed=seed, level=level) for seed in range(4)]


WORK = {
    "random 9x9/10": dealing(1000, 9, 9, 10),
    "no-guess 9x9/10": dealing(500, 9, 9, 10, policy="no-guess"),
    "no-guess 16x16/40": dealing(300, 16, 16, 40, policy="no-guess"),
    "no-guess 30x16/99": dealing(80, 30, 16, 99, policy="no-guess"),
    "no-guess 30x16/170": dealing(25, 30, 16, 170, policy="no-guess"),
    "no-guess 100x100/2000": dealing(10, 100, 100, 2000, policy="no-guess"),
    "no-guess 6553x1": dealing(1, 6553, 1, 1310, policy="no-guess"),
    "no-guess, hard": dealing(5, 30, 16, 99, policy="no-guess", options={"level": "hard"}),
    "symmetric+no-guess": dealing(40, 30, 16, 98, policy="symmetric+no-guess"),
    "spread+no-guess": dealing(15, 30, 16, 99, policy="spread+no-guess"),
    "no-guess+3bv": dealing(2, 30, 16, 99, policy="no-guess+3bv", options={"max": 100}),
    "no-guess+pattern": dealing(8, 9, 9, 10, policy="no-guess+pattern"),
    "Expert game, each safe cell clicked": click_through,
    "1000x1000/10,000, creation and flood": dealing(1, 1000, 1000, 10_000, first_click="opening"),
    "exact odds": on_each(lambda view: solver.analyze(view).probabilities(), views),
    "analyze 1000x1000": lambda: solver.analyze(large(1000, 50_000).view()),
    "hint": on_each(solver.hint, views),
    "hint 1000x1000": lambda: solver.hint(large(1000, 50_000).view()),
    "best_guess": on_each(solver.best_guess, stuck_views),
    "walkthrough": lambda: [solver.walkthrough(one, [(15, 8)]) for one in layouts()[:5]],
    "review": lambda: solver.review(layouts()[0], [Reveal(*c) for c in safe_cells()[0]]),
    "grade": on_each(lambda layout: solver.grade(layout, (15, 8)), layouts),
    "grade of a serpentine": lambda: solver.grade(winding(), (0, 0)),
    "3BV": on_each(solver.three_bv, lambda: layouts() * 20),
    "ZiNi": on_each(solver.zini, layouts),
    "ZiNi 300x300": lambda: solver.zini(large(300, 9000).layout),
    "least_risk": lambda: bots.evaluate(bots.least_risk, 30, 16, 99, games=30),
    "lookahead": lambda: bots.evaluate(bots.lookahead, 30, 16, 99, games=15),
    "easy puzzle": making("easy"),
    "medium puzzle": making("medium"),
    "hard puzzle": making("hard"),
    "solving a puzzle": on_each(solve, lambda: puzzles() * 5),
}


def serve():
    """Time each piece of work that standard input names."""
    for line in sys.stdin:
        start = time.process_time()
        WORK[line.strip()]()
        print(time.process_time() - start, flush=True)


def start(root):
    path = os.pathsep.join([str(root), str(root / "plugins")])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-P", __file__]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **pipes)


def ask(process, name):
    print(name, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main():
    from .timing import heading, ms, row

    with ExitStack() as stack:
        old = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archive = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
        stack.enter_context(tarfile.open(fileobj=BytesIO(archive))).extractall(old, filter="data")
        versions = [stack.enter_context(start(root)) for root in (old, ROOT)]
        heading("Work", f"{BASELINE}, ms", "Now", "Ratio")
        for name in WORK:
            if any(part in name for part in os.environ.get("ROWS", "").split(",")):
                times = [[ask(process, name) for process in versions] for _ in range(ROUNDS)]
                before, now = map(median, zip(*times, strict=True))
                ratio = median(second / first for first, second in times)
                row(name, ms(before), ms(now), f"{ratio:.2f}")


if __name__ == "__main__":
    serve()

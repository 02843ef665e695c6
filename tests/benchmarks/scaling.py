"""How time and memory grow with the board, and how fast the command starts."""

import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from minesweeper_core import Layout, fixed_game, new_game
from minesweeper_core.play.store import PlayError
from minesweeper_core.solver import grade
from minesweeper_core.web.positions import read_form

from ..players import deal
from .timing import allocated, alone, cpu, heading, in_turns, ms, row


def scattered(side):
    def play():
        game = new_game(side, side, side * side // 100, seed=1, first_click="opening")
        return game.reveal(side // 2, side // 2)

    return play


def largest():
    return cpu(scattered(4096))


def winding(side, upright):
    """A corridor of zeros one cell wide that winds over the whole board."""
    walls = [
        (along, wall) if not upright else (wall, along)
        for turn, wall in enumerate(range(3, side - 1, 4))
        for along in (range(side - 3) if turn % 2 else range(3, side))
    ]
    return Layout(side, side, walls)


def serpentine(side, upright):
    layout = winding(side, upright)
    return lambda: fixed_game(layout).reveal(0, 0)


def move_cost(side):
    """The time and the bytes kept for one small move, on a board that is a third mines."""
    game = new_game(side, side, side * side // 3, seed=1)
    game.reveal(0, 0)
    near = [(x, y) for y in range(5, 30) for x in range(5, 30) if not game.layout.is_mine(x, y)]

    def play(twin):
        for x, y in near:
            twin.reveal(x, y)

    seconds = min(cpu(partial(play, game.copy())) for _ in range(5))
    kept, _ = allocated(partial(play, game))
    return seconds / len(near), kept / len(near)


def refusal_cost(size):
    """The time and the peak bytes of the page's analyser, on a grid that is too tall to show."""
    line = b"H," * 29 + b"H\n"
    grid = line * (size // len(line))

    def read():
        with suppress(PlayError):
            read_form(grid, 1, "", "")

    _, peak = allocated(read)
    return cpu(read), peak


def start_up():
    command = [Path(sys.executable).with_name("minesweeper"), "generate"]
    times = []
    for _ in range(21):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return median(times)


def level_cost(level):
    how = {"policy": "no-guess", "options": {"level": level}}
    return cpu(lambda: [deal(30, 16, 99, seed=seed, **how) for seed in range(100)]) / 100


def main():
    heading("Measure", "Result")
    seconds, megabytes = alone(largest)
    row("4096x4096 at 1%, created and flooded", f"{megabytes:.0f} MB peak, {seconds:.1f} s")
    for name, make in {
        "1% mines": scattered,
        "serpentine, level": lambda side: serpentine(side, upright=False),
        "serpentine, upright": lambda side: serpentine(side, upright=True),
    }.items():
        works = {side: make(side) for side in (200, 632, 2000)}
        small, medium, large = in_turns({s: partial(cpu, w) for s, w in works.items()}, 10).values()
        growth = f"x{medium / small:.1f}, x{large / medium:.1f}"
        row(
            f"{name}: 0.04, 0.4 and 4 million cells",
            f"{ms(small)}, {ms(medium)}, {ms(large)} ms ({growth})",
        )
    for side in (32, 4096):
        seconds, kept = move_cost(side)
        row(
            f"one reveal on {side}x{side}",
            f"{seconds * 1e6:.1f} µs, {kept:.0f} bytes kept for undo",
        )
    grades = [cpu(partial(grade, winding(side, False), (0, 0))) for side in (316, 632)]
    row("`grade` of a serpentine: 316x316 and 632x632", f"{', '.join(map(ms, grades))} ms")
    rows = [cpu(partial(deal, n, 1, n // 5, policy="no-guess", seed=1)) for n in (6553, 65536)]
    row("no-guess at 20%: 6553x1 and 65536x1", f"{', '.join(map(ms, rows))} ms")
    for size in (240_000, 2_400_000):
        seconds, peak = refusal_cost(size)
        row(f"the analyser refuses {size / 1e6} MB", f"{ms(seconds)} ms, {peak / 1e6:.0f} MB peak")
    row("`minesweeper generate`, median wall time", f"{start_up():.2f} s")
    for level in ("easy", "medium", "hard"):
        row(f"no-guess Expert, level={level}, mean of 100", f"{ms(level_cost(level))} ms")

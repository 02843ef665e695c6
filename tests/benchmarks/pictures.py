"""The largest pictures: their CPU time, and the memory of a process that does nothing else."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from minesweeper_core import new_game, pictures

from .timing import cpu, heading, ms, row


def draw(kind, odds):
    game = new_game(256, 256, 10_000, seed=1, first_click="opening")
    game.reveal(128, 128)
    thing = game.view() if odds else game.layout
    seconds = cpu(lambda: getattr(pictures, kind)(thing, odds=odds))
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    heading("256x256/10,000", "CPU, ms", "Peak memory, MB")
    for kind, odds in ("png", False), ("png", True), ("svg", False):
        # A spawned process would start with the peak memory of this one.
        with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
            seconds, megabytes = fresh.submit(draw, kind, odds).result()
        row(f"`{kind}` of {'the odds' if odds else 'the layout'}", ms(seconds), f"{megabytes:.0f}")

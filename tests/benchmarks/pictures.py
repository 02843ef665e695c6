"""The largest pictures: their CPU time, and the memory of a process that does nothing else."""

from minesweeper_core import new_game, pictures

from .timing import alone, cpu, heading, ms, row


def draw(kind, odds):
    game = new_game(256, 256, 10_000, seed=1, first_click="opening")
    game.reveal(128, 128)
    thing = game.view() if odds else game.layout
    return cpu(lambda: getattr(pictures, kind)(thing, odds=odds))


def main():
    heading("256x256/10,000", "CPU, ms", "Peak memory, MB")
    for kind, odds in ("png", False), ("png", True), ("svg", False):
        seconds, megabytes = alone(draw, kind, odds)
        row(f"`{kind}` of {'the odds' if odds else 'the layout'}", ms(seconds), f"{megabytes:.0f}")

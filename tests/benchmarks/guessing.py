"""What the bots, guesses and hints cost, beside a plain loop over `analyze`."""

import itertools
from statistics import median

from minesweeper_core import Reveal, new_game
from minesweeper_core.bots import evaluate, least_risk, lookahead
from minesweeper_core.solver import analyze, best_guess, hint

from ..players import cells, follow_hints, played_positions
from .timing import cpu, heading, in_turns, ms, row

EXPERT = 30, 16, 99
GAMES, ROUNDS = 25, 20


def plain_loop(view):
    analysis = analyze(view)
    if analysis.safe:
        return [Reveal(x, y) for x, y in analysis.safe]
    hidden = [cell for cell, code in zip(CELLS, bytes(view), strict=True) if code == 9]
    return Reveal(*min(hidden, key=lambda cell: analysis.probability(*cell)))


CELLS = cells(new_game(*EXPERT).spec)


def per_game(bot):
    seeds = itertools.count()
    return lambda: cpu(lambda: evaluate(bot, *EXPERT, games=GAMES, seed=next(seeds))) / GAMES


def main():
    heading("Work", "CPU, ms", "Times the plain loop")
    bots = {"a plain loop": plain_loop, "`least_risk`": least_risk, "`lookahead`": lookahead}
    times = in_turns({name: per_game(bot) for name, bot in bots.items()}, ROUNDS)
    for name, time in times.items():
        row(f"Expert game by {name}", ms(time), f"{time / times['a plain loop']:.2f}")

    views = [view for seed in range(200) for view in played_positions(seed)]
    guesses = [cpu(lambda v=view: best_guess(v)) for view in views if not analyze(view).safe]
    row(f"`best_guess` on Expert, median of {len(guesses)}", ms(median(guesses)), "")
    row("the slowest of those", ms(max(guesses)), "")

    games = [new_game(*EXPERT, policy="no-guess", seed=seed) for seed in range(20)]
    hinted = cpu(lambda: [follow_hints(game) for game in games]) / len(games)
    row("no-guess Expert game by `hint` alone", ms(hinted), "")

    large = new_game(1000, 1000, 50_000, seed=1, first_click="opening")
    large.reveal(500, 500)
    view = large.view()
    for solve in (analyze, hint):
        row(f"`{solve.__name__}` on 1000x1000/50,000", ms(cpu(lambda s=solve: s(view))), "")

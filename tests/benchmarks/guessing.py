"""What the bots, guesses, hints, drills and reviews cost."""

import itertools
from collections import Counter
from functools import partial
from random import Random
from statistics import mean, median

from minesweeper_core import Reveal, fixed_game, new_game
from minesweeper_core.bots import evaluate, least_risk, lookahead
from minesweeper_core.solver import analyze, best_guess, forgive, hint, review, walkthrough
from minesweeper_plugins import pattern

from ..players import cells, deal, follow_hints, played_positions, safe_cells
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
    for table in guesses_and_hints, forgiving, drills, reviews:
        table()
        print()


def guesses_and_hints():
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

    layouts = [game.layout for game in games]
    walked = cpu(lambda: [walkthrough(layout, [(15, 8)]) for layout in layouts]) / len(layouts)
    row("`walkthrough` of that board", ms(walked), "")

    large = new_game(1000, 1000, 50_000, seed=1, first_click="opening")
    large.reveal(500, 500)
    view = large.view()
    for solve in (analyze, hint):
        row(f"`{solve.__name__}` on 1000x1000/50,000", ms(cpu(lambda s=solve: s(view))), "")


def forgiving():
    """What `forgive` adds to a move of a player who never guesses needlessly."""
    heading("`forgive` on Expert", "Moves", "Adds, ms", "In calls of `analyze(view).safe`")
    for strict in False, True:
        times = {False: [], True: []}  # By whether the mines moved.
        for seed in range(10 if strict else 40):
            game, rng = new_game(*EXPERT, seed=seed), Random(seed)
            game.reveal(0, 0)
            while not game.is_over:
                moves = plain_loop(game.view())
                for move in moves if isinstance(moves, list) else [moves]:
                    if game.cell(move.x, move.y).adjacent is None:
                        twin, layout = game.copy(), game.layout
                        analysis = cpu(lambda twin=twin: analyze(twin.view()).safe)
                        added = cpu(partial(forgive, game, move, rng, strict=strict))
                        added -= cpu(partial(twin.apply, move))
                        times[game.layout != layout].append((added, analysis))
        rows = {"strict, any move" if strict else "any move": times[False] + times[True]}
        rows |= {} if strict else {"a move that is forgiven": times[True]}
        for name, pairs in rows.items():
            added, analysis = map(mean, zip(*pairs, strict=True))
            row(name, len(pairs), ms(added), f"{added / analysis:.2f}")


def drills():
    heading("Drill by `no-guess+pattern`, median ms", "Beginner", "Intermediate")
    for name in "1-1", "1-2", "1-2-1", "1-2-2-1", "group":
        drill = partial(deal, policy=["no-guess", pattern], options={"name": name})
        medians = [
            median(cpu(partial(drill, *spec, seed=seed)) for seed in range(21))
            for spec in ((9, 9, 10), (16, 16, 40))
        ]
        row(name, *map(ms, medians))


def reviews():
    """Won games at Expert's density, whose safe cells were clicked without any thought."""
    heading("`review`", "4,800 cells, ms", "48,000 cells, ms", "Ratio", "Unknown moves")
    for order in "in rows", "scattered":
        times, unknown = [], []
        for width, height in (80, 60), (240, 200):
            layout = deal(width, height, width * height * 99 // 480, seed=1, first_click="opening")
            clicks, game = safe_cells(layout), fixed_game(layout)
            if order == "scattered":
                Random(1).shuffle(clicks)
            for x, y in [(width // 2, height // 2), *clicks]:
                game.reveal(x, y)
            moves = []
            times.append(cpu(lambda g=game, m=moves: m.extend(review(g.layout, g.history))))
            unknown.append(f"{Counter(move.verdict for move in moves)['unknown']:,}")
        row(f"clicks {order}", *map(ms, times), f"{times[1] / times[0]:.1f}", " and ".join(unknown))

"""Reading and reviewing replays, and the figures of a board, beside ms-toollib.

ms-toollib ends the process on data that it cannot read, so it is given only sound files.
"""

import random
from functools import partial

import ms_toollib

from minesweeper_core import Flag, Layout, Reveal, fixed_game
from minesweeper_core.formats import read_replay
from minesweeper_core.play.played import Event, Played
from minesweeper_core.play.study.moments import moments_of
from minesweeper_core.play.study.recorded_games import recorded
from minesweeper_core.solver import analyze, hint, plainly_safe, review, three_bv, zini
from tests.formats.replays.files import avf, played
from tests.oracles import all_cells

from .timing import cpu, heading, in_turns, ms, row


def main():
    heading("Work", "Ours, ms", "Against", "Its ms", "Ratio")
    _reading()
    _reviewing()
    _figures()
    print()
    _undoing()
    print()
    heading("Board", "3BV, ms", "ZiNi, ms", "ZiNi, microseconds a cell")
    for side in (50, 150, 450):
        layout = _random_layout(random.Random(0), side, side, side * side // 5)
        seconds = cpu(partial(zini, layout))
        per_cell = f"{1e6 * seconds / side**2:.1f}"
        row(layout.spec, ms(cpu(partial(three_bv, layout))), ms(seconds), per_cell)


def _compare(work, ours, peer, theirs, count):
    times = in_turns({"ours": partial(cpu, ours), "theirs": partial(cpu, theirs)}, 7)
    ours, theirs = times["ours"] / count, times["theirs"] / count
    row(work, ms(ours), peer, ms(theirs), f"{ours / theirs:.2f}")


def _reading():
    # A real Expert game of 50 seconds has about 30 mouse moves for each click.
    files = [avf(played(seed, 30, 16, 99, moves=30, slips=0)) for seed in range(10)]

    def parsed(data):
        video = ms_toollib.AvfVideo(raw_data=data)
        video.parse()
        return video

    _compare(
        "Read an Expert AVF",
        lambda: [read_replay(data) for data in files],
        "ms-toollib `parse`",
        lambda: [parsed(data) for data in files],
        len(files),
    )
    _compare(
        "Read it and count its figures",
        lambda: [read_replay(data).summary().zini for data in files],
        "ms-toollib `parse`, `analyse`",
        lambda: [parsed(data).analyse() for data in files],
        len(files),
    )


def _reviewing():
    """Games played by hints, and games of mere luck, where nearly every move needs a count."""
    for style, choose in (("by hints", _by_hint), ("at random, with luck", _by_luck)):
        games, views = [], []
        for seed in range(5):
            rng = random.Random(seed)
            game = fixed_game(_random_layout(rng, 30, 16, 99))
            game.reveal(0, 0)
            while not game.is_over and game.moves < 200:
                views.append(game.view())
                game.reveal(*choose(game, rng))
            games.append(game)
        _compare(
            f"Review a move of Expert played {style}",
            lambda games=games: [review(game.layout, game.history) for game in games],
            "one `analyze`",
            lambda views=views: [analyze(view) for view in views],
            len(views),
        )


def _undoing():
    """A game of 2,000 reveals, with moves that are made and undone after every other one."""
    heading("Review of 100x100", "ms")
    for kind, times in (None, 0), (Flag, 1), (Flag, 10), (Reveal, 1), (Reveal, 10):
        game = fixed_game(_random_layout(random.Random(0), 100, 100, 2000))
        cells, played = all_cells(100, 100), Played(events=[])
        for cell in (cell for cell in cells if not game.layout or not game.layout.is_mine(*cell)):
            if game.moves < 2000 and not game.reveal(*cell).ignored:
                played.note(Event(game.moves, Reveal(*cell)))
                if kind and game.moves % 2:
                    hidden = plainly_safe(game.view()) or cells[-1:]
                    for what in [kind(*hidden[-1]), "undo"] * times:
                        played.note(Event(game.moves, what))
        seconds = cpu(lambda game=game, played=played: moments_of(recorded(game, played, "")))
        undone = f"{1000 * times:,} undone {kind.__name__.lower()}s" if kind else "no undo"
        row(f"with {undone}", ms(seconds))


def _by_hint(game, rng):
    return hint(game.view()).position


def _by_luck(game, rng):
    """A safe cell beside an open one."""
    safe = [cell for cell in all_cells(30, 16) if not game.layout.is_mine(*cell)]
    opened = [cell for cell in safe if game.cell(*cell).state == "revealed"]
    hidden = set(safe) - set(opened)
    beside = hidden & {near for cell in opened for near in game.spec.neighbours(*cell)}
    return rng.choice(sorted(beside or hidden))


def _figures():
    rng = random.Random(0)
    layouts = [_random_layout(rng, 30, 16, 99) for _ in range(300)]
    grids = [
        [[-1 if it.is_mine(x, y) else it.adjacent(x, y) for x in range(30)] for y in range(16)]
        for it in layouts
    ]
    for name, ours, theirs in (
        ("3BV", three_bv, ms_toollib.cal_bbbv),
        ("ZiNi", zini, ms_toollib.cal_zini),
    ):
        equal = sum(ours(it) == theirs(grid) for it, grid in zip(layouts, grids, strict=True))
        _compare(
            f"{name} of an Expert board ({equal} of {len(layouts)} agree)",
            lambda ours=ours: list(map(ours, layouts)),
            "ms-toollib",
            lambda theirs=theirs: list(map(theirs, grids)),
            len(layouts),
        )


def _random_layout(rng, width, height, mines):
    return Layout(width, height, rng.sample(all_cells(width, height), mines))

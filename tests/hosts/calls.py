"""An example of every public call that takes an argument, with a value for every parameter."""

import copy
import inspect
from dataclasses import dataclass
from random import Random

from minesweeper_core import (
    Board,
    Chord,
    Flag,
    Game,
    Layout,
    Reveal,
    Spec,
    Unflag,
    View,
    bots,
    fixed_game,
    flood,
    formats,
    load_tiling,
    new_game,
    pick_cells,
    pictures,
    puzzles,
    single_cell,
    solver,
    testing,
    watch_deals,
)
from minesweeper_core.gym import MinesweeperEnv
from tests.players import cells

HEX = load_tiling("hex")


@dataclass
class Call:
    function: object
    arguments: dict

    @property
    def name(self):
        return self.function.__qualname__

    def __call__(self, **changes):
        """The result, and the object that the method was called on, which is a fresh copy."""
        function, owner = self.function, None
        if inspect.ismethod(function):
            owner = copy.deepcopy(function.__self__)
            function = getattr(owner, function.__name__)
        arguments = {
            name: copy.copy(value) if isinstance(value, Random | Game) else value
            for name, value in (self.arguments | changes).items()
        }
        return function(**arguments), owner


def call(function, *arguments, **keywords):
    bound = inspect.signature(function).bind(*arguments, **keywords)
    return Call(function, bound.arguments)


@dataclass(frozen=True)
class Given:
    """A host's own `place`, which pickles."""

    layout: Layout

    def __call__(self, click, keep_clear):
        return self.layout


def calls(x, y, seed):
    """The calls, on a game of 30x16 opened at (x, y): there, y * 30 + x overflows a small type."""
    game = new_game(30, 16, 60, seed=seed, first_click="opening")
    game.reveal(x, y)
    hidden = [cell for cell in cells(game.spec) if game.cell(*cell).state == "hidden"]
    safe = [cell for cell in hidden if not game.layout.is_mine(*cell)][-1]
    return [
        *_engine(game, x, y, safe),
        *_making(game.layout, seed),
        *_solver(game, x, y, safe),
        *_formats(game, x, y),
        *_puzzles(seed),
        *_leaves(game, x, y, seed),
    ]


def _engine(game, x, y, safe):
    layout, view, boards = game.layout, game.view(), []
    fixed_game(layout, reveal=lambda board, x, y: boards.append(board) or ()).reveal(*safe)
    [board] = boards
    yield call(Spec, 30, 16, 99)
    yield call(Layout, 30, 16, [(x, y), (29 - x, 15 - y)])
    yield call(Layout.from_bytes, 30, 16, bytes(layout))
    yield call(Layout.from_text, "*.")
    yield call(View.from_bytes, 30, 16, 60, bytes(view))
    yield call(View.from_text, str(view), 60)
    yield call(load_tiling, "hex")
    yield call(pick_cells, [game.spec.outline(*cell) for cell in game.spec.cells[:70]], 2, 1)
    yield call(Spec, 3, 2, 1, tiling=HEX)
    yield call(Layout, 3, 2, [(1, 1)], tiling=HEX)
    yield call(Layout.from_bytes, 2, 1, b"\1\0", tiling=HEX)
    yield call(Layout.from_text, "*.", tiling=HEX)
    yield call(View.from_bytes, 2, 1, 1, b"\11\1", tiling=HEX)
    yield call(View.from_text, "H1", 1, tiling=HEX)
    yield call(Board, game.spec)
    yield call(Game, game.spec, Given(layout), first_click="opening", reveal=single_cell)
    yield call(Game, game.spec, Given(layout), opened=[(x, y), safe])
    yield call(game.rearrange, layout)
    yield call(game.apply, Reveal(*safe))
    yield call(game.subscribe, print)
    yield from (call(strategy, board, x, y) for strategy in (flood, single_cell))
    at_a_cell = [Reveal, Flag, Unflag, Chord, game.spec.neighbours, game.spec.outline, view.cell]
    at_a_cell += [layout.is_mine, layout.adjacent]
    at_a_cell += [board.cell, board.is_mine, board.adjacent, board.cascade]
    at_a_cell += [game.reveal, game.flag, game.unflag, game.toggle_flag, game.chord, game.cell]
    at_a_cell += [new_game(30, 16, 99, seed=1).reveal]
    yield from (call(function, *cell) for function in at_a_cell for cell in [(x, y), safe])


def _making(layout, seed):
    rest = {"first_click": "opening", "reveal": single_cell}
    yield call(new_game, 30, 16, 99, policy="spread", seed=seed, options={"cap": 4}, **rest)
    yield call(new_game, 9, 9, 10, policy="3bv+no-guess", seed=seed, options={"min": 5, "max": 40})
    yield call(fixed_game, layout, opened=[], **rest)
    yield call(new_game, 4, 4, 2, seed=seed, tiling="hex")
    yield call(fixed_game, "*..", tiling="hex")
    yield call(formats.read_board, "*..", tiling="hex")
    yield call(formats.read_boards, "*..", tiling="hex")
    yield call(formats.read_position, "1H", 1, tiling="hex")
    yield call(formats.read_puzzle, "1.", tiling="hex")
    yield call(testing.check_tiling, "cross", sizes=[(3, 2)])
    yield call(watch_deals, print)


def _solver(game, x, y, safe):
    layout, view = game.layout, game.view()
    analysis, checker = solver.analyze(view), solver.Checker(3, 2)
    for function in solver.analyze, solver.best_guess, solver.plainly_safe:
        yield call(function, view)
    for function in solver.three_bv, solver.openings, solver.islands, solver.zini:
        yield call(function, layout)
    yield call(solver.hint, view, lookahead=True, past_mines=True)
    yield call(solver.grade, layout, (x, y))
    yield call(solver.grade, layout, opened=[(x, y)])
    yield call(solver.review, layout, [Reveal(*safe)], opened=[(x, y)])
    yield call(solver.why, view, *safe)
    yield call(solver.walkthrough, Layout.from_text("..*./...."), [(0, 1)])
    yield call(solver.forgive, game, Reveal(*safe), Random(1), strict=True)
    yield call(solver.is_solvable, layout, (x, y))
    yield call(solver.review, layout, [Reveal(x, y), Reveal(*safe)])
    yield call(analysis.probability, *safe)
    yield call(analysis.numbers, *safe)
    yield call(analysis.given, *safe, layout.adjacent(*safe))
    yield call(analysis.sample, Random(1))
    yield call(solver.Checker, 30, 16, tiling=HEX)
    yield call(solver.Checker(30, 16).bits, [(x, y)])
    mine, start = checker.bits([(2, 0)]), checker.bits([(0, 0)])
    yield call(checker.layout, mine)
    yield call(checker.around, mine)
    yield call(checker.undecided, mine, checker.board ^ start, pairs=True)


def _formats(game, x, y):
    layout, click = game.layout, formats.Click(100, "left", Reveal(x, y))
    replay = formats.Replay(layout, [click], "Ada")
    board = formats.write_board(layout, "mbf")
    yield call(formats.BoardFile, layout, (x, y))
    yield call(formats.Click, 100, "left", Reveal(x, y))
    yield call(formats.Replay, layout, [click], "Ada", opened=[(x, y)])
    yield call(formats.write_replay, replay)
    yield call(formats.read_replay, formats.write_replay(replay).encode(), encoding="utf-8")
    yield call(formats.write_board, layout, "tatham", (x, y))
    told = {"size": (layout.width, layout.height), "symbols": {"x": "mine"}}
    yield call(formats.read_board, board, **told)
    yield call(formats.read_boards, board, **told)
    yield call(formats.read_position, str(game.view()).encode(), 60, hidden="H", **told)
    yield call(formats.dump_game, game, redo=True)
    yield call(formats.load_game, formats.dump_game(game).encode())
    yield call(formats.as_json, game)
    yield call(formats.action_from_json, {"action": "flag", "x": x, "y": y})


def _puzzles(seed):
    puzzle = puzzles.Puzzle(3, 2, {(0, 0): 1, (1, 1): 2}, 2)
    dealing = {"seed": seed, "policy": "spread", "options": {"cap": 4}}
    yield call(puzzles.Puzzle, 3, 2, {(0, 0): 1, (1, 1): 2}, 2, tiling="hex")
    yield call(puzzles.make_puzzle, 4, 4, 3, level="easy", total=True, tiling="square", **dealing)
    yield from (call(function, puzzle) for function in (puzzles.solve, puzzles.as_view))
    yield call(formats.read_puzzle, b"1../.2.", 2, size=(3, 2), symbols={"x": "hidden"})
    yield call(formats.write_puzzle, puzzle, "text")
    yield call(pictures.pdf, [puzzles.Puzzle(2, 1, {(0, 0): 1})], paper="a4")


def _leaves(game, x, y, seed):
    small, env = View.from_text("01H/01H", 1), MinesweeperEnv("expert")
    dealing = {"policy": "spread", "options": {"cap": 4}, "first_click": "opening"}
    tiled = dealing | {"tiling": "square"}
    env.reset(seed=seed)
    yield call(bots.least_risk, small, "safe")
    yield call(bots.lookahead, small, "safe")
    yield call(bots.evaluate, bots.least_risk, 5, 5, 2, games=2, seed=seed, executor=None, **tiled)
    yield call(
        pictures.svg, game.layout, labels="a", start=(x, y), odds=False, hint=False, answer=False
    )
    yield call(
        pictures.png,
        Layout(2, 1, []),
        labels="a",
        start=(1, 0),
        odds=False,
        hint=False,
        answer=False,
    )
    yield call(MinesweeperEnv, "expert", width=20, height=20, mines=9, render_mode="ansi", **tiled)
    yield call(env.reset, seed=seed, options=None)
    yield call(env.step, y * 30 + x)
    yield call(
        testing.check_policy, "fixed", {"layout": "*.."}, boards=[Spec(3, 1, 1)], tiling="square"
    )
    yield call(
        testing.survey,
        width=5,
        height=5,
        mines=2,
        count=2,
        seed=seed,
        click=(1, 1),
        executor=None,
        **tiled,
    )

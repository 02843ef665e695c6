import asyncio
import copy
import json
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import repeat
from math import comb, sqrt
from random import Random

import numpy as np
import pytest

from minesweeper_core import (
    Flag,
    InvalidArgumentError,
    InvalidBoardError,
    InvalidOptionError,
    PlacementError,
    Reveal,
    Status,
    Unflag,
    UnsupportedBoardError,
    View,
    hookimpl,
    new_game,
)
from minesweeper_core.bots import evaluate, least_risk
from minesweeper_core.bots.evaluation import paired, wilson


def first_hidden(view):
    y, x = divmod(bytes(view).index(9), view.spec.width)
    return Reveal(x, y)


def test_games_are_played_on_the_boards_of_generate(run):
    flags = "--width 4 --height 3 --mines 2 --seed 7 --click 0,0 --count 60 --json"
    expected = []
    for board in map(json.loads, run("generate", *flags.split()).out.splitlines()):
        game = new_game(4, 3, 2, policy="fixed", options={"layout": "/".join(board["rows"])})
        while not game.is_over:
            game.apply(first_hidden(game.view()))
        expected.append((board["seed"], game.status is Status.WON, None))
    result = evaluate(first_hidden, 4, 3, 2, games=60, seed=7)
    assert [(game.seed, game.won, game.fault) for game in result.results] == expected
    wins = sum(won for _, won, _ in expected)
    assert 0 < wins < 60
    assert (result.games, result.wins, result.win_rate, result.faults) == (60, wins, wins / 60, 0)
    assert result.interval == wilson(wins, 60)
    assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == result


def test_a_bot_gets_a_view_and_the_rule_only_if_it_asks():
    calls = []

    def curious(view, *, first_click):
        calls.append((type(view), first_click))
        return first_hidden(view)

    def open_handed(view, **more):
        calls.append(more)
        return first_hidden(view)

    for bot in (curious, open_handed):
        evaluate(bot, 3, 3, 0, games=1, first_click="opening")
    assert calls == [(View, "opening"), {}]


def flip_a_flag(view):
    return Unflag(0, 0) if 10 in bytes(view) else Flag(0, 0)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError"),
        (lambda view: (1 / 0 for _ in "x"), "raised ZeroDivisionError"),
        (lambda view: exit(3), "raised SystemExit"),
        (lambda view: new_game(3, 3, 1, policy=object()), "raised PlacementError"),
        (lambda view: Reveal(-1, 0), "(-1,0) is off the 9x9 board"),
        (lambda view: Reveal(0.5, 0), "0.5"),
        (lambda view: None, "gave None, not an action"),
        (lambda view: (1, 2), "gave (1, 2), not an action"),
        (lambda view: [], "no progress"),
        (lambda view: Reveal(0, 0), "no progress"),
        (lambda view: repeat(Reveal(0, 0)), "no progress"),
        (flip_a_flag, "no progress"),
    ],
)
def test_a_fault_loses_that_game_and_names_its_cause(bot, cause):
    result = evaluate(bot, 9, 9, 30, games=2)
    assert (result.games, result.wins, result.faults) == (2, 0, 2)
    assert cause in result.results[1].fault


def test_slow_and_wasteful_bots_are_not_at_fault():
    rng = Random(1)

    def flag_everything(view):
        cell = first_hidden(view)
        if bytes(view).count(9) > 1:
            return Flag(cell.x, cell.y)
        return [move(x, y) for x in range(12) for y in range(12) for move in (Unflag, Reveal)]

    for bot in (flag_everything, lambda view: Reveal(rng.randrange(12), rng.randrange(12))):
        assert evaluate(bot, 12, 12, 15, games=10).faults == 0


def test_what_a_bot_gives_after_the_end_does_not_count():
    assert evaluate(lambda view: [Reveal(0, 0), Reveal(99, 99)], 3, 3, 0, games=1).wins == 1


class FussyError(UnsupportedBoardError):
    def __init__(self, what, why):
        super().__init__(f"{what}: {why}")


class Raising:
    def __init__(self, refuses):
        self.refuses = refuses

    @hookimpl
    def place_mines(self, request):
        raise FussyError("no", "not today") if self.refuses else KeyError("not today")


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_changes_no_result_and_no_error(pool):
    with pool(2) as executor:
        for games in (1, 301):
            alone = evaluate(least_risk, 5, 4, 4, games=games)
            assert evaluate(least_risk, 5, 4, 4, games=games, executor=executor) == alone
        for where in (None, executor):
            for refuses, error in ((True, UnsupportedBoardError), (False, PlacementError)):
                with pytest.raises(error, match="not today"):
                    evaluate(least_risk, 5, 4, 4, games=9, policy=Raising(refuses), executor=where)


def test_numpy_ints_serve_as_ints():
    width, height, mines, games, seed = np.array([5, 4, 4, 20, 3], np.uint8)
    given = evaluate(least_risk, width, height, mines, games=games, seed=seed)
    assert given == evaluate(least_risk, 5, 4, 4, games=20, seed=3)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"bot": "lookahead"}, InvalidArgumentError),
        ({"games": 2.0}, InvalidArgumentError),
        ({"games": 0}, InvalidOptionError),
        ({"executor": 4}, InvalidArgumentError),
        ({"mines": 81}, InvalidBoardError),
    ],
)
def test_bad_arguments(change, error):
    with pytest.raises(error):
        evaluate(**{"bot": least_risk, "width": 9, "height": 9, "mines": 9, "games": 1} | change)


@pytest.mark.parametrize(("wins", "games"), [(1, 2), (3, 20), (411, 1000)])
def test_each_end_of_wilsons_interval_is_just_far_enough_from_the_win_rate(wins, games):
    scores = [(wins - games * p) / sqrt(games * p * (1 - p)) for p in wilson(wins, games)]
    assert scores == pytest.approx([1.96, -1.96], abs=1e-3)
    assert (wilson(0, games)[0], wilson(games, games)[1]) == (0, 1)


@pytest.mark.parametrize(("first", "second"), [(0.05, 0.02), (0.3, 0.1), (0.2, 0.2)])
def test_the_paired_interval_holds_the_true_difference_about_19_times_in_20(first, second):
    games, covered = 80, 0.0
    for a in range(games + 1):
        for b in range(games + 1 - a):
            low, high = paired(a, b, games)
            if low <= first - second <= high:
                ways = comb(games, a) * comb(games - a, b)
                covered += ways * first**a * second**b * (1 - first - second) ** (games - a - b)
    assert 0.94 < covered < 0.985


class UnprintableError(Exception):
    def __str__(self):
        raise RuntimeError


def raising(error):
    def bot(view):
        raise error

    return bot


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (lambda view: iter([Flag(0, 0), (1, 1)]), "gave (1, 1), not"),
        (lambda view: [Flag(0, 0)] * 30 + [None], "gave None, not"),
        (lambda view: object(), "gave <object object>, not"),
        (raising(UnprintableError()), "raised UnprintableError"),
        (raising(asyncio.CancelledError()), "raised CancelledError"),
        (raising(ValueError("x" * 10**5)), "raised ValueError: xxx"),
    ],
)
def test_a_fault_names_its_cause_briefly(bot, fault):
    [result] = evaluate(bot, 9, 9, 10, games=1).results
    assert result.fault.startswith(fault)
    assert len(result.fault) < 1100

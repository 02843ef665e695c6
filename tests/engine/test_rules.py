import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from minesweeper_core import (
    CellState,
    Flag,
    Game,
    Ignored,
    InvalidBoardError,
    InvalidOptionError,
    Layout,
    OutOfBoundsError,
    PlacementError,
    Reveal,
    Setup,
    Spec,
    Status,
    fixed_game,
    flood,
    new_game,
    single_cell,
)
from tests.players import cells, safe_cells


def shown(game):
    return str(game.view()).replace("\n", "/")


@pytest.mark.parametrize("click", cells(Spec(3, 3, 8)))
def test_the_first_reveal_never_loses_and_can_win(click):
    game = new_game(3, 3, 8, seed=1)
    assert game.reveal(*click).status is Status.WON
    assert game.cell(*click).adjacent == len(game.spec.neighbours(*click))


def test_an_opening_with_no_room_is_refused_at_creation():
    with pytest.raises(InvalidBoardError, match="room for 7 mines"):
        new_game(4, 4, 8, first_click="opening")
    game = new_game(4, 4, 7, first_click="opening")
    game.reveal(1, 1)
    assert game.cell(1, 1).adjacent == 0


def test_the_flood_needs_no_recursion():
    assert fixed_game(Layout(100, 100, [(0, 0)])).reveal(99, 99).status is Status.WON


def test_x_is_the_column():
    game = fixed_game("../../../*.")
    game.reveal(0, 0)
    assert shown(game) == "00/00/11/HH"


@pytest.mark.parametrize("rows", [".*.*.", "./*/./*/."])
def test_one_row_or_column(rows):
    game = fixed_game(rows)
    for cell in safe_cells(Layout.from_text(rows)):
        game.reveal(*cell)
    assert shown(game).replace("/", "") == "1H2H1"


def test_flags_do_not_decide_the_win():
    game = fixed_game("*..")
    game.reveal(1, 0)
    assert game.flag(0, 0).status is Status.IN_PROGRESS
    assert game.reveal(2, 0).status is Status.WON


def test_a_detonated_mine_does_not_count_as_opened():
    game = fixed_game("*..")
    game.reveal(1, 0)
    assert game.reveal(0, 0).status is Status.LOST
    assert shown(game) == "*1H"


def test_a_reveal_on_a_flag_lays_no_mines():
    game = fixed_game("*..")
    game.toggle_flag(0, 0)
    assert game.reveal(0, 0).ignored is Ignored.FLAGGED
    assert (game.status, game.layout, game.moves) == (Status.NOT_STARTED, None, 1)


def test_a_chord_on_a_wrong_flag_loses():
    game = fixed_game("*..")
    game.reveal(1, 0)
    assert game.chord(1, 0).ignored is Ignored.FLAG_COUNT
    game.flag(2, 0)
    assert game.chord(1, 0).status is Status.LOST


def test_a_losing_chord_opens_its_safe_cells_too():
    game = fixed_game("*./..")
    game.reveal(1, 1)
    game.flag(1, 0)
    assert game.chord(1, 1).status is Status.LOST
    assert shown(game) == "*F/11"


def test_each_ignored_action_gives_its_reason():
    game = fixed_game("*.*.")
    assert [game.undo().ignored, game.redo().ignored] == ["nothing_to_undo", "nothing_to_redo"]
    game.reveal(1, 0)
    game.flag(0, 0)
    game.flag(2, 0)
    outcomes = [game.reveal(1, 0), game.flag(1, 0), game.flag(0, 0), game.unflag(3, 0)]
    outcomes += [game.chord(3, 0), game.chord(1, 0)]
    assert [outcome.ignored for outcome in outcomes] == [
        "revealed",
        "revealed",
        "flagged",
        "not_flagged",
        "not_revealed",
        "nothing_to_open",
    ]
    game.reveal(3, 0)
    assert game.unflag(0, 0).ignored is Ignored.GAME_OVER


@pytest.mark.parametrize("verb", ["reveal", "flag", "unflag", "toggle_flag", "chord", "cell"])
@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 2)])
def test_off_the_board(verb, cell):
    with pytest.raises(OutOfBoundsError, match="x runs from 0 to 2 and y from 0 to 1"):
        getattr(fixed_game("*../..."), verb)(*cell)


@pytest.mark.parametrize(
    "answer", [None, Layout.from_text(".*"), Layout.from_text(".**"), Layout.from_text("*..")]
)
def test_the_engine_checks_what_place_gives(answer):
    game = Game(Spec(3, 1, 1), lambda click, keep_clear: answer)
    with pytest.raises(PlacementError):
        game.reveal(0, 0)
    assert (game.status, game.moves, shown(game)) == (Status.NOT_STARTED, 0, "HHH")


def test_redo_lays_the_same_mines_without_asking_again():
    answers = [Layout.from_text(".*.")]
    game = Game(Spec(3, 1, 1), lambda click, keep_clear: answers.pop())
    game.reveal(0, 0)
    game.undo()
    assert game.layout is None
    game.redo()
    assert str(game.layout) == ".*."


def test_a_strategy_cannot_open_a_flag_or_a_mine():
    game = fixed_game("..*..", reveal=lambda board, x, y: cells(board.spec) * 2)
    game.flag(4, 0)
    assert game.reveal(1, 0).cells == ((0, 0), (1, 0), (3, 0))
    assert shown(game) == "01H1F"


def test_a_strategy_reads_the_board():
    seen = []

    def spy(board, x, y):
        seen.append(
            (
                board.adjacent(x, y),
                board.adjacent(1, 0),
                board.is_mine(1, 0),
                board.cell(x, y).state,
            )
        )
        return ()

    fixed_game(".**", reveal=spy).reveal(0, 0)
    assert seen == [(1, 1, True, CellState.HIDDEN)]


def test_a_strategy_that_fails_changes_nothing():
    def clumsy(board, x, y):
        return [(0, 1), (9, 9)] if (x, y) in failing else ()

    game, failing = fixed_game("*../.../...", reveal=clumsy), {(2, 2), (1, 2)}
    with pytest.raises(OutOfBoundsError):
        game.reveal(2, 2)
    assert (game.status, game.layout) == (Status.NOT_STARTED, None)
    game.reveal(2, 1)
    for act in (lambda: game.chord(2, 1), lambda: game.reveal(1, 2)):
        with pytest.raises(OutOfBoundsError):
            act()
        assert (shown(game), game.moves) == ("HHH/HH0/HHH", 1)


def test_setup_deals_the_game_again():
    game = new_game(9, 9, 10, policy="spread", options={"cap": 2}, reveal=single_cell)
    assert game.setup == Setup("spread", {"cap": "2"}, game.seed, "safe", single_cell)
    again = new_game(9, 9, 10, policy="spread", options=game.setup.options, seed=game.seed)
    game.reveal(4, 4)
    again.reveal(4, 4)
    assert game.layout == again.layout
    game.setup.options.clear()
    assert pickle.loads(pickle.dumps(game.setup)).options == {"cap": "2"}
    assert Game(Spec(1, 1, 0), print).setup == Setup(None, {}, None, "safe", flood)


@pytest.mark.parametrize(
    "arguments",
    [
        {"first_click": "zero"},
        {"reveal": "flood"},
        {"seed": 1.5},
        {"seed": True},
        {"options": ["a"]},
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(InvalidOptionError):
        new_game(9, 9, 10, **arguments)


def test_only_actions_apply():
    assert Reveal(1, 1) != Flag(1, 1)
    with pytest.raises(TypeError, match="Reveal, Flag"):
        new_game(9, 9, 10).apply((1, 1))


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_has_no_listeners(duplicate):
    game, heard = fixed_game("*.."), []
    game.subscribe(heard.append)
    duplicate(game).reveal(1, 0)
    assert (heard, shown(game)) == ([], "HHH")


def play_out(seed, policy="no-guess"):
    game = new_game(16, 16, 40, policy=policy, seed=seed)
    game.reveal(3, 3)
    for cell in safe_cells(game.layout):
        game.reveal(*cell)
    return game.status, game.layout, game.history


def test_games_run_side_by_side_in_threads():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play_out, range(40))) == [play_out(seed) for seed in range(40)]


@pytest.mark.parametrize("policy", ["random", "symmetric", "spread", "no-guess"])
def test_play_leaves_the_global_random_state_alone(policy):
    before = random.getstate()
    assert play_out(None, policy)[0] is Status.WON
    assert random.getstate() == before

import pytest

from minesweeper_core import PRESETS, Reveal, Spec, View, new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.live import new_games
from minesweeper_core.play.live.session import Session
from minesweeper_core.play.sharing import position_code, share_code
from minesweeper_core.play.store import PlayError
from minesweeper_core.play.study.positions import position_game, read_position_game
from minesweeper_core.play.study.replay_cursor import ReplayCursor
from minesweeper_core.series import Choices
from minesweeper_core.solver import is_solvable
from tests.players import deal, safe_cells

BEGINNER = PRESETS["beginner"]


@pytest.fixture
def folder():
    return save_folder()


def win(session):
    for cell in safe_cells(session.game.layout):
        if session.game.cell(*cell).state == "hidden":
            session.reveal(*cell)
    return session.result


def test_games_like_this_one_and_this_board_again(folder):
    game = new_game(9, 9, 20, policy="spread", options={"cap": 4}, first_click="opening")
    session = Session(game, folder)
    session.toggle_flag(0, 0)
    session.reveal(3, 5)
    game = session.game
    session.reveal(*max(game.layout.mines))
    again, like = new_games.same_board(session).game, new_games.next_game(session).game
    assert (again.layout, again.setup, again.history) == (game.layout, game.setup, (Reveal(3, 5),))
    assert (like.spec, like.setup.options, like.moves) == (game.spec, {"cap": "4"}, 0)
    assert like.seed != game.seed
    shared = new_games.from_code(folder, share_code(game), "ordinary").game
    assert (shared.layout, shared.history) == (game.layout, again.history)


@pytest.mark.parametrize("policy", ["no-guess", "random"])
def test_after_a_fair_share_code_the_next_board_is_fair(folder, policy):
    game = new_game(30, 16, 99, policy=policy, seed=1, first_click="opening")
    game.reveal(5, 5)
    assert is_solvable(game.layout, (5, 5)) == (policy == "no-guess")
    shared = new_games.from_code(folder, share_code(game), "ordinary")
    assert new_games.next_game(shared).game.setup.policy == policy


def test_a_drawn_seed_is_known_only_after_the_game(folder):
    drawn, chosen = (
        new_games.chosen(folder, Kind(Choices(Spec(9, 9, 40))), s) for s in (None, "7")
    )
    drawn.reveal(0, 0)
    assert (drawn.seed, chosen.seed) == (None, "7")
    win(drawn)
    assert deal(9, 9, 40, (0, 0), seed=drawn.seed) == drawn.game.layout


def test_a_position_keeps_its_mines_if_it_shows_them_and_else_draws_some_that_fit(folder):
    given = read_position_game("5x3x2/HMHMH/11211/00000")
    assert (str(given.layout), str(given.view())) == (".*.*.\n.....\n.....", "HHHHH\n11211\n00000")
    assert position_code(given) == "5x3x2/HMHMH/11211/00000"
    drawn = [read_position_game("F1HHH", 2, str(seed)) for seed in range(40)]
    assert {str(game.layout) for game in drawn} == {"*..*.", "*...*", "..**.", "..*.*"}
    assert {str(game.view()) for game in drawn} == {"F1HHH"}
    assert str(position_game(View.from_text("*1H", 1)).view()) == "F1H"


def test_playing_on_from_a_replay_counts_only_what_was_left(folder):
    first = Session(new_game(16, 16, 60, seed=1), folder)
    first.reveal(8, 8)
    first.toggle_flag(*min(first.game.layout.mines))
    assert win(first).figures.three_bv > 50
    cursor = ReplayCursor(first.recorded())
    cursor.go_to(len(cursor.actions))
    with pytest.raises(PlayError, match="over here"):
        cursor.playable_game()
    cursor.go_to(cursor.made - 1)
    now = [0.0]
    second = Session(cursor.playable_game(), folder, clock=lambda: now[0])
    now[0] = 2
    assert win(second).details == "3BV 1, 0.50 3BV/s, 1 click, efficiency 100%"
    assert second.result.figures.helps == ("board",)
    assert new_games.same_board(second).game.opened_at_start == second.game.opened_at_start

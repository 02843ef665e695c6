import pytest

from minesweeper_core import Chord, Flag, Reveal, fixed_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.play.live import new_games
from minesweeper_core.play.live.session import Session
from minesweeper_core.play.study.explanations import explain_loss
from minesweeper_core.play.study.positions import read_position_game
from minesweeper_core.play.study.review_words import undone_risks


@pytest.fixture
def session():
    return new_games.given(save_folder(), read_position_game("5x3x2/HMHMH/11211/00000"))


@pytest.mark.parametrize(
    ("board", "moves", "words", "safe"),
    [
        ("..*.*", [Reveal(0, 0), Reveal(2, 0)], "No cell was provably safe, but (3,0)", ()),
        ("..*.", [Reveal(0, 0), Reveal(2, 0)], "The nearest safe cell was (3,0)", ((3, 0),)),
        ("*.*.*.*", [Reveal(1, 0), Reveal(4, 0)], "The guess was forced", ()),
        ("*..*.*..", [Reveal(1, 0), Flag(2, 0), Chord(1, 0)], "(0,0) went off: it was a guess", ()),
        ("*.*..../..*..../......./.....*.", [Reveal(0, 3), Reveal(0, 0)], "was forced", ()),
    ],
)
def test_the_cause_of_a_loss(board, moves, words, safe):
    game = fixed_game(board)
    for move in moves:
        game.apply(move)
    loss = explain_loss(game)
    assert words in loss.text
    assert loss.safe == safe


def test_a_loss_opens_with_that_cell_and_ends_with_the_nearest_safe_one():
    game = fixed_game(".*......*.", opened=[(x, 0) for x in range(2, 8)])
    game.reveal(8, 0)
    loss = explain_loss(game)
    assert loss.text.startswith("The cell at (8,0) was provably a mine.")
    assert (loss.clues, loss.mines, loss.safe) == (((7, 0),), ((8, 0),), ((9, 0),))


def test_a_hint_comes_in_three_presses(session):
    where, reasoning, cell = (session.hint() for _ in range(3))
    [(x, y)] = cell.safe
    assert (where.safe, where.mines, reasoning.safe) == ((), (), ())
    assert (where.has_more, reasoning.has_more, cell.has_more) == (True, True, False)
    assert where.clues
    assert "1-2-1" in reasoning.text
    assert f"({x},{y})" not in where.text + reasoning.text
    assert f"({x},{y})" in cell.text
    assert not session.game.layout.is_mine(x, y)
    assert (session.hint(), session.hint(whole=True)) == (where, cell)


def test_an_explanation_stands_while_its_mines_are_flagged_and_counts_as_help(session):
    told = session.why(1, 0)
    session.toggle_flag(1, 0)
    assert (session.explanation, (1, 0) in told.mines, session.played.hints) == (told, True, True)
    session.reveal(0, 0)
    assert session.explanation is None


def test_a_move_that_was_undone_is_judged_unless_it_was_redone():
    session = Session(fixed_game("..*.*.."), save_folder())
    session.reveal(6, 0)
    session.reveal(4, 0)  # On a board that is dealt again below.
    session.undo()
    session.undo()
    session.reveal(0, 0)
    session.reveal(2, 0)
    session.undo()
    session.reveal(3, 0)
    session.undo()
    session.redo()
    [(_, move)] = undone_risks(session.recorded())
    assert (move.action, move.number, move.verdict) == (Reveal(2, 0), 2, "blunder")

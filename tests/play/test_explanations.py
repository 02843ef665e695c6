import pytest

from minesweeper_core import Chord, Flag, Position, Reveal, View, fixed_game, new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.play.live import new_games
from minesweeper_core.play.live.session import Session
from minesweeper_core.play.study.explanations import explain
from minesweeper_core.play.study.moments import explain_loss, explain_move
from minesweeper_core.play.study.positions import read_position_game
from minesweeper_core.play.study.review_words import undone_risks


@pytest.fixture
def session():
    return new_games.given(save_folder(), read_position_game("5x3x2/HMHMH/11211/00000"))


@pytest.mark.parametrize(
    ("board", "moves", "words", "safe"),
    [
        ("..*.*", [Reveal(0, 0), Reveal(2, 0)], "provably a mine; (3,0) had 50%", ()),
        ("..*.", [Reveal(0, 0), Reveal(2, 0)], "provably a mine; (3,0) was safe", ((3, 0),)),
        ("*.*.*.*", [Reveal(1, 0), Reveal(4, 0)], "a forced guess at (4,0), 50% risk", ()),
        ("*..*.*..", [Reveal(1, 0), Flag(2, 0), Chord(1, 0)], "the flag at (2,0) was wrong", ()),
    ],
)
def test_the_cause_of_a_loss(board, moves, words, safe):
    game = fixed_game(board)
    for move in moves:
        game.apply(move)
    loss = explain_loss(game)
    assert words in loss.text
    assert loss.safe == safe
    assert loss.wrong_flags == tuple((m.x, m.y) for m in moves if isinstance(m, Flag))


def test_a_loss_gives_its_verdict_then_the_mine_and_then_the_nearest_of_the_simplest():
    game = fixed_game(".*......*.", opened=[(x, 0) for x in range(2, 8)])
    game.reveal(8, 0)
    verdict, mine, *_, safe = explain_loss(game).steps
    assert verdict.text.startswith("The losing move was a blunder at (8,0)")
    assert (mine.clues, mine.mines, mine.safe) == (((7, 0),), ((8, 0),), ())
    assert verdict.safe == safe.safe == ((9, 0),)


def test_what_was_safe_has_the_simplest_proof_though_another_safe_cell_is_nearer():
    game = fixed_game(".*.....*..", opened=[(3, 0), (4, 0), (5, 0), (6, 0)])
    game.reveal(7, 0)
    assert explain_loss(game).safe == ((2, 0),)
    game = fixed_game("...*......*.", opened=[(1, 0), (2, 0), (8, 0), (9, 0)])
    game.reveal(10, 0)
    assert explain_loss(game).safe == ((7, 0),)


def test_a_chord_is_explained_by_its_riskiest_cell():
    view = View.from_text("HHFHH/11211/00000", 2)  # It opens a mine, (1,0), and a safe cell.
    [proof] = explain_move(view, Chord(1, 1), None)
    assert proof.text.startswith("The chord opened (1,0).")
    assert (proof.focus, proof.safe) == ((1, 0), ())


def test_each_step_marks_its_own_clues_and_the_mines_that_it_uses():
    first, second = explain(View.from_text("01HH/0111/0000", 1), Position(3, 0)).steps
    assert (len(first.clues), first.mines, first.safe) == (1, ((2, 0),), ())
    assert (len(second.clues), second.mines, second.safe) == (1, ((2, 0),), ((3, 0),))
    assert first.clues != second.clues


def test_the_first_hint_names_the_start_that_suits_the_policy():
    game = new_game(9, 9, 10, policy="picture", options={"rows": "*"})
    told = Session(game, save_folder()).hint()
    assert told.safe == (game.suggested_start,) != ((4, 4),)
    assert "({},{})".format(*game.suggested_start) in told.text


def test_a_hint_comes_in_three_presses(session):
    where, reasoning, cell = (session.hint() for _ in range(3))
    [(x, y)] = cell.safe
    assert (where.safe, where.mines, reasoning.safe) == ((), (), ())
    assert (where.has_more, reasoning.has_more, cell.has_more) == (True, True, False)
    assert where.clues
    assert "1-2-1" in reasoning.text
    assert f"({x},{y})" not in "".join(each.text for each in (where, reasoning, *reasoning.steps))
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

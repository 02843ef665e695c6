"""Each figure in a verdict, against how often the move loses on every layout that fits."""

import re
from random import Random

import pytest

from minesweeper_core import Chord, Layout, Reveal, Status, View, fixed_game
from minesweeper_core.play.live.session import Session
from minesweeper_core.play.played import Played
from minesweeper_core.play.study import review_words
from minesweeper_core.play.study.explanations import explain_cell, hint_presses
from minesweeper_core.play.study.moments import explain_loss, judged_moves
from minesweeper_core.play.study.positions import position_game
from minesweeper_core.play.study.verdicts import judge
from minesweeper_core.solver import forgive
from minesweeper_core.storage import SaveFolder
from tests.oracles import all_cells, fitting_layouts

RULES = pytest.mark.parametrize("rule", ["ordinary", "forgiven", "strict"])


def games_that_fit(view):
    width, height = view.spec.width, view.spec.height
    shown = {cell: view.cell(*cell).adjacent for cell in all_cells(width, height)}
    clues = {cell: number for cell, number in shown.items() if number is not None}
    for mines in fitting_layouts(clues, view.spec.mines, width, height):
        yield position_game(view, Layout(width, height, mines))


def play(game, action, rule):
    if rule == "ordinary":
        return game.apply(action)
    return forgive(game, action, Random(0), strict=rule == "strict")


def stated_chance(words):
    if "never loses" in words:
        return 0
    if re.search("always loses|provably a mine|sure to hit", words):
        return 1
    return int(re.search(r"(\d+)%", words)[1]) / 100


@RULES
@pytest.mark.parametrize(
    ("rows", "mines", "action", "verdict"),
    [
        ("HHH/H1H/HHH", 1, Reveal(0, 0), "forced_guess"),
        ("FHH/H1H/HHH", 1, Chord(1, 1), "forced_guess"),
        ("01HH/12HH/HHHH", 3, Reveal(2, 0), "needless_guess"),
        ("01FH/12HH/HHHH", 3, Chord(1, 0), "needless_guess"),
        ("HHFHH/11211/00000", 2, Chord(1, 1), "blunder"),
        ("01HHH", 2, Reveal(2, 0), "blunder"),
    ],
)
def test_the_stated_chance_is_the_share_of_layouts_that_lose(rule, rows, mines, action, verdict):
    view, said, losses = View.from_text(rows, mines), set(), []
    for game in games_that_fit(view):
        if isinstance(action, Reveal) and verdict != "blunder":
            said.add(explain_cell(game, action.x, action.y, rule).text.replace("12.5", "12"))
        play(game, action, rule)
        losses.append(game.status is Status.LOST)
        move = judge(view, action, game.layout, rule)
        assert (move.verdict, move.lost) == (verdict, losses[-1])
        said.add(move.words)
        if move.lost:
            assert move.words in explain_loss(game, rule).text
    share = sum(losses) / len(losses)
    assert move.chance_of_losing == pytest.approx(share)
    for words in said:
        assert stated_chance(re.sub(r"\.\d%", "%", words)) == pytest.approx(share, abs=0.01), words


@pytest.mark.parametrize("rule", ["forgiven", "strict"])
def test_a_hint_gives_no_risk_for_a_guess_that_cannot_lose(rule):
    view = View.from_text("HHH/H1H/HHH", 1)
    [told] = hint_presses(view, rule)
    assert (stated_chance(told.text), "%" in told.text) == (0, False)
    assert not any(
        play(g, Reveal(*told.guess), rule).status == "lost" for g in games_that_fit(view)
    )


@pytest.mark.parametrize(
    ("rule", "moves", "chance"),
    [
        ("ordinary", [4], "80%"),
        ("forgiven", [4], "100%"),
        ("strict", [4], "100%"),
        ("ordinary", [4, 3], "40%"),
        ("forgiven", [4, 3], "50%"),
        ("strict", [4, 3], "0%"),
    ],
)
def test_the_chance_of_surviving_follows_the_rule(home, rule, moves, chance):
    session = Session(fixed_game("..*..*.."), SaveFolder(home), None, Played(guesses=rule))
    for x in 0, *moves:
        session.reveal(x, 0)
    line = review_words.survival_line(judged_moves(session.recorded()))
    assert line.endswith(f" was {chance}.")
    assert (f"Under {rule} guesses" in line) == (rule != "ordinary")

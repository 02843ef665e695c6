import pytest

from minesweeper_core import (
    InvalidArgumentError,
    InvalidOptionError,
    Reveal,
    Status,
    View,
    fixed_game,
    new_game,
)
from minesweeper_core.bots import evaluate, least_risk, lookahead
from minesweeper_core.solver import analyze
from tests.players import cells

each_bot = pytest.mark.parametrize("bot", [least_risk, lookahead])


@each_bot
@pytest.mark.parametrize(
    ("spec", "opening"),
    [((9, 9, 10), (2, 2)), ((16, 16, 40), (2, 2)), ((30, 16, 99), (3, 3)), ((4, 1, 1), (1, 0))],
)
def test_the_first_click_suits_the_rule(bot, spec, opening):
    view = new_game(*spec).view()
    assert bot(view) == [Reveal(0, 0)]
    assert bot(view, first_click="opening") == [Reveal(*opening)]


@each_bot
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("spec", "games"), [((9, 9, 10), 15), ((30, 16, 99), 2)], ids=str)
def test_every_no_guess_game_is_won(bot, spec, games, level):
    result = evaluate(bot, *spec, games=games, policy="no-guess", options={"level": level})
    assert result.wins == games


@each_bot
@pytest.mark.parametrize("spec", [(1, 1, 0), (1, 9, 3), (9, 1, 3), (2, 12, 6), (6, 6, 20)], ids=str)
def test_odd_boards_are_played_to_the_end(bot, spec):
    assert evaluate(bot, *spec, games=20).faults == 0


@each_bot
def test_it_guesses_only_when_it_must(bot):
    guesses = 0
    for seed in range(30):
        game = new_game(9, 9, 16, seed=seed)
        game.reveal(0, 0)
        while not game.is_over:
            analysis, actions = analyze(game.view()), bot(game.view())
            if analysis.safe:
                assert {(action.x, action.y) for action in actions} <= analysis.safe
            else:
                guesses += 1
                (action,) = actions
                least = min(filter(None, (analysis.probability(*c) for c in cells(game.spec))))
                assert bot is lookahead or analysis.probability(action.x, action.y) == least
            for action in actions:
                game.apply(action)
    assert guesses > 20


@each_bot
def test_a_wrong_flag_is_taken_off_and_a_won_game_left_alone(bot):
    game = fixed_game("..*.")
    game.reveal(0, 0)
    game.flag(3, 0)
    for action in bot(game.view()):
        game.apply(action)
    assert game.status is Status.WON
    assert bot(game.view()) == []


@each_bot
@pytest.mark.parametrize("lost", ["1*1HH", "01*/011/HHH", "*HH"])
def test_a_lost_game_is_left_alone(bot, lost):
    assert bot(View.from_text(lost, 1)) == []


def test_lookahead_takes_a_greater_risk_that_wins_more():
    view = View.from_text("H2HH/HHHH", 3)
    assert lookahead(view) == [Reveal(3, 0)]
    assert least_risk(view) == [Reveal(0, 0)]


def test_of_equal_risks_least_risk_takes_the_cell_with_fewest_neighbours_in_doubt():
    assert least_risk(View.from_text("HHHHH/H3HHH/HHHHH", 4)) == [Reveal(4, 0)]


@each_bot
def test_bad_arguments(bot):
    with pytest.raises(InvalidArgumentError, match="View"):
        bot("HH")
    with pytest.raises(InvalidOptionError, match="'opening'"):
        bot(View.from_text("HH", 1), first_click="zero")
    with pytest.raises(InvalidOptionError, match="'opening'"):
        bot(View.from_text("0HH", 1), first_click="zero")

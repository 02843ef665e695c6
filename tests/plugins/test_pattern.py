import pytest

from minesweeper_core import UnsupportedBoardError, new_game
from minesweeper_core.solver import Grade, grade, walkthrough
from minesweeper_plugins import pattern
from tests.players import deal

NAMES = "1-1", "1-2", "1-2-1", "1-2-2-1", "group"


def drill(name, seed, spec=(9, 9, 10)):
    return deal(*spec, (4, 4), policy=["no-guess", pattern], seed=seed, options={"name": name})


def names_in(layout):
    return {name for step in walkthrough(layout, [(4, 4)]) for name in (step.pattern, step.rule)}


@pytest.mark.parametrize("name", NAMES)
def test_a_drill_is_fair_and_calls_for_its_pattern(name):
    boards = [drill(name, 7), drill(name, 1), drill(name, 1, (16, 16, 40))]
    for layout in boards:
        assert name in names_in(layout)
        assert grade(layout, (4, 4)) is (Grade.HARD if name == "group" else Grade.MEDIUM)


def test_a_group_makes_the_level_hard_unless_one_is_given():
    def level(**options):
        game = new_game(9, 9, 10, policy=["no-guess", pattern], options=options)
        return game.setup.options.get("no-guess.level")

    assert (level(name="group"), level(name="group", level="easy")) == ("hard", "easy")
    assert level(name="1-2") is None


def test_it_accepts_exactly_the_boards_whose_whole_walkthrough_has_the_step():
    accepted = set()
    for seed in range(35):
        layout = deal(9, 9, 15, seed=seed, first_click="opening")
        names = names_in(layout)
        for name in NAMES:
            options = {"layout": layout, "name": name}
            try:
                deal(9, 9, 15, policy=["fixed", pattern], options=options)
            except UnsupportedBoardError:
                assert name not in names
            else:
                assert name in names
                accepted.add(name)
    assert accepted == set(NAMES)


@pytest.mark.parametrize("spec", [(20, 1, 4), (3, 3, 2), (9, 9, 1)])
def test_a_board_with_no_room_for_the_pattern_is_refused_at_once(spec):
    with pytest.raises(UnsupportedBoardError, match="at least 4x2 cells and 2 mines"):
        new_game(*spec, policy=pattern, options={"name": "1-2-2-1"})

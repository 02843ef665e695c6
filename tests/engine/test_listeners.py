import pytest

from minesweeper_core import Flag, Reveal, fixed_game


@pytest.fixture
def game():
    return fixed_game("*.*.*.")


def test_listeners_hear_moves_undo_and_redo_once_the_state_is_consistent(game):
    heard = []
    unsubscribe = game.subscribe(
        lambda outcome: heard.append((outcome.kind, game.moves, game.status))
    )
    game.reveal(1, 0)
    game.reveal(1, 0)
    game.reveal(3, 0)
    game.undo()
    game.redo()
    unsubscribe()
    unsubscribe()
    game.undo()
    assert heard == [
        (kind, moves, "in_progress")
        for kind, moves in [("move", 1), ("move", 2), ("undo", 1), ("redo", 2)]
    ]


def test_a_listener_that_raises_stops_neither_the_move_nor_the_others(game):
    heard = []
    game.subscribe(lambda outcome: 1 / 0)
    game.subscribe(lambda outcome: [][0])
    game.subscribe(heard.append)
    for moves in (1, 2):
        with pytest.raises(ZeroDivisionError) as caught:
            game.toggle_flag(0, 0)
        assert game.moves == len(heard) == moves
        assert "IndexError" in caught.value.__notes__[0]


def test_outcomes_arrive_in_order_when_a_listener_acts(game):
    heard = []
    game.subscribe(lambda outcome: game.flag(0, 0))
    game.subscribe(lambda outcome: heard.append(outcome.action))
    game.reveal(1, 0)
    assert heard == [Reveal(1, 0), Flag(0, 0)]


def test_one_function_can_subscribe_twice(game):
    heard = []
    game.subscribe(heard.append)
    game.subscribe(heard.append)()
    game.flag(0, 0)
    assert len(heard) == 1

"""Games that start from a position, and mines that are rearranged."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from minesweeper_core import (
    FormatError,
    InvalidArgumentError,
    InvalidBoardError,
    Layout,
    OutOfBoundsError,
    Status,
    fixed_game,
)
from minesweeper_core.formats import dump_game, load_game

SAMPLE = Path(__file__).parent.parent / "formats" / "samples" / "v2-position.json"


def test_the_cells_do_not_cascade_and_the_first_reveal_can_lose():
    game = fixed_game("...*", opened=[(0, 0)])
    assert (str(game.view()), game.status, game.moves) == ("0HHH", Status.IN_PROGRESS, 0)
    assert game.undo().ignored
    assert game.reveal(3, 0).status is Status.LOST
    assert game.undo().status is Status.IN_PROGRESS


def test_with_no_cells_the_first_reveal_is_safe():
    assert fixed_game("*...", opened=[]).reveal(0, 0).status is not Status.LOST


@pytest.mark.parametrize(
    ("opened", "error"),
    [
        ([(3, 0)], InvalidBoardError),
        ([(4, 0)], OutOfBoundsError),
        ((0, 0), InvalidArgumentError),
        (None, InvalidArgumentError),
    ],
)
def test_cells_that_cannot_be_open(opened, error):
    with pytest.raises(error):
        fixed_game("...*", opened=opened)


@pytest.mark.parametrize(
    ("rows", "message"), [(".*..", r"the 0 at \(0,0\)"), ("..**", "4x1/2"), ("../.*", "2x2/1")]
)
def test_a_layout_that_does_not_fit_changes_nothing(rows, message):
    game = fixed_game("...*", opened=[(0, 0)])
    with pytest.raises(InvalidBoardError, match=message):
        game.rearrange(Layout.from_text(rows))
    assert game.reveal(3, 0).status is Status.LOST


def test_any_new_move_clears_redo():
    for verb, cell in ("reveal", (2, 0)), ("reveal", (5, 0)), ("reveal", (1, 0)), ("flag", (1, 0)):
        game = fixed_game(".*.*...")
        game.reveal(0, 0)
        game.flag(3, 0)
        game.undo()
        getattr(game, verb)(*cell)
        assert not game.can_redo


@pytest.mark.parametrize("verb", ["reveal", "flag", "unflag", "toggle_flag", "chord", "cell"])
@pytest.mark.parametrize("x", [Decimal("NaN"), Decimal("sNaN"), Decimal(1)])
def test_a_decimal_is_no_coordinate(verb, x):
    with pytest.raises(InvalidArgumentError):
        getattr(fixed_game("..*"), verb)(x, 0)


def test_only_a_game_from_a_position_is_saved_in_version_2():
    ordinary, game = fixed_game("...*."), fixed_game("...*.", opened=[(0, 0), (4, 0)])
    ordinary.reveal(0, 0)
    game.flag(3, 0)
    assert json.loads(dump_game(ordinary))["version"] == 1
    assert json.loads(dump_game(game)) | {"seed": "7"} == json.loads(SAMPLE.read_text())
    assert str(load_game(SAMPLE.read_bytes()).view()) == "0HHF1"


@pytest.mark.parametrize("start", [["1HHH1"], ["0HH11"], ["0HHH"], ["0HHHHH1"], "0HHH1", [0], None])
def test_an_edited_start_is_refused(start):
    with pytest.raises(FormatError, match="edited"):
        load_game(json.dumps(json.loads(SAMPLE.read_text()) | {"start": start}))

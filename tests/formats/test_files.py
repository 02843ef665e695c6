import pytest

from minesweeper_core import Layout, new_game
from minesweeper_core.formats import dump_game, write_board, write_puzzle
from minesweeper_core.formats.files import kind_of
from minesweeper_core.puzzles import Puzzle
from tests.formats.replays.files import WRITERS, played
from tests.formats.test_boards import FORMATS

SAVE = dump_game(new_game(9, 9, 10))
KINDS = {
    "save": [SAVE, SAVE[:60], SAVE.encode("utf-16")],
    "replay": [write(played(1)) for write in WRITERS.values()],
    "position": ["1HH/HHH", b"3x1x1\n1F?", "# # 1\n# # #", "HHJH\nHHHH\n12HH", "X1.\nX1."],
    "puzzle": [write_puzzle(Puzzle(2, 1, {(0, 0): 1}), form) for form in ("text", "json", "link")]
    + ["1X/XX", "[[1, -2]]", "1-2-2/-221", "1,,/,,1", "3,,4,/,,,/,,,/,1,,"],
    "board": [write_board(Layout.from_text("..*/..."), format) for format in FORMATS]
    + [
        "",
        b"\xff\xfe\0",
        "01*/011",
        "001/000",
        "0 0 1/0 0 0",
        ".../...",
        "03 02 00 01 0F 00",
        "X../..*",
    ],
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_told_from_the_others(kind):
    assert [kind_of(data) for data in KINDS[kind]] == [kind] * len(KINDS[kind])

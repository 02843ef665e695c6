"""Against the real `sgt-mines`, where it is installed."""

import os
import shutil
import subprocess

import pytest

from minesweeper_core.formats import read_board, write_board
from minesweeper_core.solver import is_solvable

MINES = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


@pytest.mark.skipif(not MINES and not os.environ.get("CI"), reason="sgt-mines is not installed")
@pytest.mark.parametrize(("size", "mines"), [("9x9", 10), ("7x5", 6), ("30x16", 99)])
def test_we_read_its_ids_and_write_them_back_the_same(size, mines):
    assert MINES, "CI must install sgt-puzzles"
    ids = subprocess.check_output(
        [MINES, "--generate", "10", f"{size}n{mines}#1"], text=True
    ).split()
    assert len(ids) == 10
    for game_id in ids:
        board = read_board(game_id)
        assert board.layout.spec.mines == mines
        assert is_solvable(board.layout, board.start)
        assert write_board(board.layout, "tatham", board.start) == game_id

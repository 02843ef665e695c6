"""The programs in docs/embedding.md run as they are printed."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from minesweeper_core import View
from minesweeper_core.formats import as_json
from minesweeper_core.solver import hint

PAGE = (Path(__file__).parents[2] / "docs" / "embedding.md").read_text("utf-8")
FILES = dict(re.findall(r"^`(\S+)`:\n\n```python\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GAME_SECRET", os.urandom(8).hex())
    for name, source in FILES.items():
        (tmp_path / name).write_text(source)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("client.py", r"([0-8H]{9}\n){9}\(9,0\) is off the 9x9 board.*\n"),
        ("workers.py", r"(won\s){8}"),
        ("tiny_game.py", r"<Outcome move Reveal\(x=4, y=4\) \w+>\n"),
    ],
)
def test_a_program_prints_what_it_should(folder, name, printed):
    assert re.fullmatch(
        printed, subprocess.check_output([sys.executable, folder / name], text=True)
    )


def test_a_game_is_won_on_a_server_that_restarts_and_tells_no_secret(folder):
    first, second = (TestClient(runpy.run_path(folder / "server.py")["app"]) for _ in range(2))
    created, moves = first.post("/games").json(), []
    game, address = created["game"], "/games/" + created["id"]
    while game["status"] in ("not_started", "in_progress"):
        assert not {"seed", "mine_cells"} & game.keys()
        moves.append(as_json(hint(View.from_text("/".join(game["rows"]), game["mines"])).action))
        game = (first, second)[len(moves) % 2].post(address, json=moves).json()["game"]
    assert (game["status"], len(game["mine_cells"])) == ("won", 10)
    assert first.post(address, json=[{"action": "undo", "x": 0, "y": 0}]).status_code == 400

"""The programs in docs/embedding.md run as they are printed."""

import itertools
import re
import runpy
import subprocess
import sys
import time
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from minesweeper_core import Layout, View
from minesweeper_core.formats import as_json
from minesweeper_core.solver import hint, three_bv

PAGE = (Path(__file__).parents[2] / "docs" / "embedding.md").read_text("utf-8")
FILES = dict(re.findall(r"^`(\S+)`:\n\n```python\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in FILES.items():
        (tmp_path / name).write_text(source)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("workers.py", r"(won\s){8}"),
        ("tiny_game.py", r"<Outcome move Reveal\(x=4, y=4\) \w+>\n"),
    ],
)
def test_a_program_prints_what_it_should(folder, name, printed):
    assert re.fullmatch(
        printed, subprocess.check_output([sys.executable, folder / name], text=True)
    )


def server(folder):
    return TestClient(runpy.run_path(folder / "server.py")["app"])


def test_a_game_is_won_on_a_server_that_restarts_and_tells_no_secret(folder, monkeypatch):
    servers, now = [server(folder), server(folder)], 100
    monkeypatch.setattr(time, "time", lambda: now)
    created = servers[0].post("/games").json()
    game, address = created["game"], "/games/" + created["id"]
    for client in itertools.cycle(servers):
        assert not {"seed", "mine_cells"} & game.keys()
        move = as_json(hint(View.from_text("/".join(game["rows"]), game["mines"])).action)
        answer, now = client.post(address, json=move).json(), now + 1
        if (game := answer["game"])["status"] != "in_progress":
            break
    seconds, clicks = now - 101, three_bv(Layout(9, 9, game["mine_cells"]))
    assert (game["status"], answer["seconds"]) == ("won", seconds)
    assert answer["3bv/s"] == (clicks / seconds if seconds else None)
    assert client.post(address, json=move).json() == answer
    assert client.post(address, json={"action": "undo", "x": 0, "y": 0}).status_code == 400
    assert client.post("/games/other", json=move).status_code == 404


def test_a_game_that_has_ended_takes_no_more_moves(folder):
    client = server(folder)
    address, answers = "/games/" + client.post("/games").json()["id"], []
    for y, x in itertools.product(range(9), repeat=2):
        game = client.post(address, json={"action": "reveal", "x": x, "y": y}).json()["game"]
        answers.append(game)
    ended = [game for game in answers if game["status"] != "in_progress"]
    assert ended == [answers[-1]] * len(ended) == answers[-len(ended) :]

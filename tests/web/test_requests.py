"""Whatever the page sends, it gets a clear answer, and the game goes on."""

import json
import subprocess
import sys

import pytest

from minesweeper_core.web.calls import CALLS
from minesweeper_core.web.requests import MOST_BYTES, _parameters
from tests.web.caller import CODE, FORM, RefusedError


def request(name, /, **arguments):
    return json.dumps({"call": name, "arguments": arguments})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "must be JSON"),
        (b"\xff\xff{", "must be JSON"),
        ("[" * 100_000, "must be JSON"),
        ("[]", "must have the form"),
        ('{"call": "game.undo", "arguments": []}', "must have the form"),
        (" " * (MOST_BYTES + 1), "too large"),
        (request("game._move"), "no call"),
        (request("game.stale_state"), "no call"),
        (request("game.undo"), "needs 'seen'"),
        (request("game.attend", sitting=1), "takes no 'sitting'"),
        (request("game.why", seen="", x=True, y=0), "x must be a whole number"),
        (request("game.click", seen="", click="dig", x=0, y=0), "one of reveal, flag, chord"),
        (request("new_game.start", **FORM | {"options": {"a": 1}}), "each item text"),
        (request("new_game.start", **FORM | {"seed": "\ud800"}), "seed must be text or null"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_call_is_refused_in_words(caller, text, words):
    assert words in json.loads(caller.service.answer(text))["error"]
    assert caller.click(0, 0)["status"] != "not_started"


@pytest.mark.parametrize("name", CALLS)
def test_no_odd_argument_is_a_fault(caller, name):
    for odd in (None, -1, 10**30, 1.5, "", "\0", "x" * 5000, [], [[]], {}, {"": ""}):
        seen = caller.call("new_game.board", code=CODE)["digest"]
        usual = FORM | {"seen": seen, "click": "flag", "x": 0, "y": 4}
        arguments = {key: usual[key] for key in _parameters(CALLS[name]) if key in usual}
        for key in _parameters(CALLS[name]):
            assert "has a fault" not in caller.service.answer(
                request(name, **arguments | {key: odd})
            )
    assert "has a fault" not in caller.service.answer(request(name))


def test_the_page_cannot_name_a_file_or_a_module(caller, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text("open('was-run', 'w').close()")
    (tmp_path / "board.txt").write_text("..*\n...\n")
    caller.call("new_game.board", code=CODE)
    caller.click(4, 4)
    outside = tmp_path / "outside.json"
    outside.write_bytes((caller.store.path / f"{caller.save}.json").read_bytes())

    for policy in ("./mine.py", "mine.py", "mine", "mine:place", str(tmp_path / "mine.py")):
        for changes in ({"base": policy}, {"judges": [policy]}):
            with pytest.raises(RefusedError):
                caller.start(**changes)
    for name, arguments in [
        ("new_game.board", {"code": "board.txt"}),
        ("new_game.board", {"code": str(tmp_path / "board.txt")}),
        ("saves.resume", {"name": "../outside"}),
        ("saves.delete", {"name": "../outside"}),
        ("saves.delete", {"name": str(tmp_path / "outside")}),
    ]:
        with pytest.raises(RefusedError):
            caller.call(name, **arguments)
    assert outside.exists()
    assert not (tmp_path / "was-run").exists()


def test_a_fault_of_ours_is_answered_too(caller, monkeypatch):
    monkeypatch.setitem(CALLS, "game.broken", lambda sitting: 1 / 0)
    with pytest.raises(RefusedError, match="has a fault: ZeroDivisionError"):
        caller.call("game.broken")


def test_the_service_needs_no_server_and_no_thread(home):
    program = """
import _thread, sys, threading
from pathlib import Path
threading.Thread.start = _thread.start_new_thread = None
from minesweeper_core.storage import SaveFolder
from minesweeper_core.web import Service
print(Service(SaveFolder(Path(sys.argv[1]))).answer(sys.argv[2]))
assert not {"starlette", "uvicorn", "typer", "textual"} & set(sys.modules)
"""
    reply = subprocess.check_output(
        [sys.executable, "-c", program, home, request("new_game.daily")]
    )
    assert json.loads(reply)["result"]["subtitle"].startswith("Daily board")

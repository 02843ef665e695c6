import errno
import json
import os
import subprocess
import sys

import pytest

from minesweeper_core import Flag, fixed_game
from minesweeper_core.cli.play.session import Session
from minesweeper_core.cli.storage.save_folder import SaveFolder

BOARD = "*.*.*."


def start(run, name, moves="r 1 0"):
    return run("play", "--board", BOARD, "--name", name, stdin=moves)


def listed(run):
    return {save["name"]: save for save in json.loads(run("saves", "--json").out)}


def test_games_side_by_side(run, home):
    start(run, "one")
    start(run, "two words", "r 1 0\nr 3 0")
    run("play", "--preset", "expert", stdin="f 0 0")
    run("play")
    assert {name: save["progress"] for name, save in listed(run).items()} == {
        "one": 33,
        "two words": 66,
        "expert-1": 0,
    }
    assert "one        6x1/3     fixed        33%  0:00" in run("saves").out
    os.utime(home / "one.json", (2**32, 2**32))
    assert "0 | # 2 # # # #" in run("resume").out
    assert "You won" in run("resume", "two words", stdin="undo\nredo\nr 5 0").out
    assert run("saves", "--delete", "one").status == 0
    assert list(listed(run)) == ["expert-1"]


def test_a_new_game_never_overwrites_an_unfinished_one(run, home):
    start(run, "mine")
    before = (home / "mine.json").read_bytes()
    assert start(run, "mine", "f 0 0").status == 2
    assert (home / "mine.json").read_bytes() == before


@pytest.mark.parametrize(
    "name", ["../out", "/tmp/out", "a/b", "a\\b", "..", "", "nul", "a\x1b[2J", "x" * 300]
)
def test_a_name_is_never_a_path(run, tmp_path, name):
    for result in (start(run, name), run("resume", name), run("saves", "--delete", name)):
        assert result.status == 2
        assert "cannot name a save" in result.err
    assert list(tmp_path.iterdir()) == []


def test_nothing_to_resume(run):
    assert [
        run("resume").status,
        run("resume", "x").status,
        run("saves", "--delete", "x").status,
    ] == [2, 2, 2]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:90], "truncated"),
        (lambda text: text.replace("r 1 0", "r 3 0"), "edited"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer version"),
    ],
)
def test_a_damaged_save_is_named_and_left_alone(run, home, damage, message):
    start(run, "good")
    start(run, "bad")
    text = damage((home / "bad.json").read_text())
    (home / "bad.json").write_text(text)
    os.utime(home / "bad.json", (2**32, 2**32))
    refused, latest = run("resume", "bad"), run("resume")
    assert (refused.status, latest.status) == (2, 0)
    assert all(message in told for told in (refused.err, latest.err, run("saves").out))
    assert "resume good" in latest.out
    assert (home / "bad.json").read_text() == text


def test_two_terminals_on_one_name_both_keep_their_moves(run):
    start(run, "shared")
    folder = SaveFolder()
    left, right, idle = (Session.resume(folder.load("shared"), folder) for _ in range(3))
    left.toggle_flag(0, 0)
    right.toggle_flag(2, 0)
    for session in (left, right, idle):
        session.close()
    assert {name: folder.load(name).game.history[-1] for name in folder.names()} == {
        "shared": Flag(0, 0),
        "shared-1": Flag(2, 0),
    }
    assert "now saved as 'shared-1'" in right.take_notices()[0]


def test_finishing_does_not_remove_the_moves_of_another_terminal(run):
    start(run, "shared")
    folder = SaveFolder()
    left, right = (Session.resume(folder.load("shared"), folder) for _ in range(2))
    left.toggle_flag(0, 0)
    right.reveal(2, 0)
    right.close()
    assert folder.load("shared").game.moves == 2


def test_a_full_disk_gives_one_warning_and_spares_the_old_save(run, home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    start(run, "game")
    before = (home / "game.json").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    result = run("resume", stdin="f 0 0\nf 2 0\nr 3 0")
    assert (result.status, result.err.count("No space left")) == (0, 1)
    assert "moves 4" in result.out
    assert "Saved" not in result.out
    assert (home / "game.json").read_bytes() == before
    assert run("resume").err.count("cannot be opened") == 0


def test_a_folder_that_cannot_be_made_gives_one_warning(run, home):
    home.write_text("a file")
    result = start(run, "game", "r 1 0\nr 3 0\nr 5 0")
    assert (result.status, result.err.count("\n")) == (0, 1)
    assert "You won" in result.out


DIES_IN_THE_THIRD_SAVE = """
import os
from minesweeper_core.cli import main
calls = []
def fsync(descriptor):
    calls.append(descriptor)
    if len(calls) == 3:
        os.ftruncate(descriptor, os.fstat(descriptor).st_size - 5)
        os.kill(os.getpid(), 9)
os.fsync = fsync
main(["play", "--board", "*.*.*.", "--name", "killed"])
"""


def test_a_kill_in_the_middle_of_a_save(run):
    done = subprocess.run(
        [sys.executable, "-c", DIES_IN_THE_THIRD_SAVE],
        input=b"r 1 0\nf 0 0\nf 2 0\n",
        capture_output=True,
    )
    assert done.returncode != 0
    assert list(listed(run)) == ["killed"]
    result = run("resume", stdin="f 2 0")
    assert ("moves 3" in result.out, result.err) == (True, "")


def test_the_timer_counts_only_play():
    now, folder = [0.0], SaveFolder()
    session = Session(fixed_game(BOARD), folder, "timed", clock=lambda: now[0])
    session.toggle_flag(0, 0)
    now[0] += 500
    session.reveal(1, 0)
    now[0] += 60
    session.close()
    now[0] += 3600
    saved = folder.load("timed")
    session = Session(saved.game, folder, "timed", saved, clock=lambda: now[0])
    assert session.timer.seconds == 60
    now[0] += 5
    session.reveal(2, 0)
    now[0] += 500
    assert session.timer.seconds == 65

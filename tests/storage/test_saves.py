import errno
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest
from filelock import FileLock

from minesweeper_core import Flag, FormatError, Reveal, fixed_game, new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.cli.playing import line_mode
from minesweeper_core.formats import load_game
from minesweeper_core.play.live.session import Session

SAMPLES = Path(__file__).parent / "samples" / "folder-1.1"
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
        (lambda text: text.replace('"version": 1', '"version": 4'), "newer version"),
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
    folder = save_folder()
    left, right, idle = (Session.resume(folder.load("shared"), folder) for _ in range(3))
    left.toggle_flag(0, 0)
    right.toggle_flag(2, 0)
    for session in (left, right, idle):
        session.close()
    assert folder.names() == ["shared"]
    assert folder.load("shared").game.history[1:] == (Flag(0, 0), Flag(2, 0))
    assert right.take_notices() == []


def test_finishing_takes_the_moves_of_another_terminal_along(run):
    start(run, "shared")
    folder = save_folder()
    left, right = (Session.resume(folder.load("shared"), folder) for _ in range(2))
    left.toggle_flag(0, 0)
    right.reveal(2, 0)
    assert (folder.names(), folder.finished(1)[0].moves) == ([], 3)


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


def test_a_folder_that_cannot_be_made_gives_a_warning_and_another_on_leaving(run, home):
    home.write_text("a file")
    result = start(run, "game", "r 1 0\nr 3 0\nr 5 0")
    assert (result.status, result.err.count("\n")) == (0, 2)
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
    now, folder = [0.0], save_folder()
    session = Session(fixed_game(BOARD), folder, "timed", clock=lambda: now[0])
    session.toggle_flag(0, 0)
    now[0] += 500
    session.reveal(1, 0)
    now[0] += 60
    session.close()
    now[0] += 3600
    saved = folder.load("timed")
    session = Session.resume(saved, folder, lambda: now[0])
    assert session.timer.seconds == 60
    now[0] += 5
    session.reveal(2, 0)
    now[0] += 500
    assert session.timer.seconds == 65


@pytest.fixture
def killed(home):
    """A save with its journal, as release 1.1 leaves them when it is killed."""
    shutil.copytree(SAMPLES, home)
    return home / "killed.journal"


def test_version_1_of_the_log_and_the_journal(killed):
    saved = save_folder().load("killed")
    assert saved.game.history == (Reveal(1, 0), Flag(0, 0), Reveal(3, 0))
    assert (saved.played.seconds, saved.played.hints, saved.played.undo) == (2, True, True)
    assert [str(event) for event in saved.played.events] == [
        *("0 r 1 0", "250 c 1 0 wasted", "500 f 0 0", "750 undo"),
        *("1250 redo", "1500 hint", "1750 r 3 0", "2000 r 3 0 wasted"),
    ]


def test_a_clean_exit_leaves_a_whole_save_as_release_1_0_checks_it(run, killed):
    run("resume", stdin="f 2 0")
    text = killed.with_suffix(".json").read_text()
    record = json.loads(text)
    checksum = record.pop("checksum")
    assert checksum == hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()
    assert (record["version"], type(record["played"]["seconds"])) == (1, float)
    assert (load_game(text).moves, killed.exists()) == (4, False)


def test_a_journal_may_be_cut_off_anywhere(killed):
    whole, folder = killed.read_bytes(), save_folder()
    for length in range(len(whole) - 1):
        killed.write_bytes(whole[:length])
        lines = whole[: length + 1].count(b"\n")
        assert len(folder.load("killed").played.events) == 4 + max(lines - 1, 0)
    Session.resume(folder.load("killed"), folder).toggle_flag(6, 0)
    assert folder.load("killed").game.history[-2:] == (Reveal(3, 0), Flag(6, 0))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"1750 r 3", b"1750 r 5", "line 4 of its journal"),
        (b"1500 hint 44c2e414\n", b"", "line 3 of its journal"),
        (b"redo", b"\xff\x1b", "line 2 of its journal"),
        (b"journal 1", b"journal 3", "newer version"),
    ],
)
def test_a_damaged_journal_is_named_and_left_alone(run, killed, old, new, message):
    damaged = killed.read_bytes().replace(old, new)
    killed.write_bytes(damaged)
    result = run("resume", "killed")
    assert (result.status, killed.read_bytes()) == (2, damaged)
    assert message in result.err


def test_an_editor_that_only_tidies_loses_no_move(run, killed):
    save = killed.with_suffix(".json")
    save.write_text(json.dumps(json.loads(save.read_text()), indent=2, sort_keys=True))
    killed.write_bytes(killed.read_bytes().replace(b"\n", b" \r\n") + b"\r\n")
    folder = save_folder()
    Session.resume(folder.load("killed"), folder).toggle_flag(2, 0)
    assert "moves 4" in run("resume").out


def test_a_journal_that_outlives_its_save_is_not_applied_twice(run, killed):
    journal = killed.read_bytes()
    run("resume", stdin="undo")
    killed.write_bytes(journal)
    assert "moves 2" in run("resume").out


def test_a_move_writes_one_line_however_large_the_game(home):
    session = Session(new_game(300, 300, 30_000, seed=1), save_folder(), "large")
    session.reveal(0, 0)
    whole, mine = (home / "large.json").read_bytes(), max(session.game.layout.mines)
    for _ in range(5):
        session.toggle_flag(*mine)
        session.undo()
        session.redo()
    assert (home / "large.json").read_bytes() == whole
    assert (home / "large.journal").read_bytes().count(b"\n") == 1 + 15


@pytest.mark.parametrize("moment", range(3))
def test_ctrl_c_during_an_autosave_leaves_one_save(run, monkeypatch, moment):
    calls, utime, replace = [], os.utime, Path.replace

    def interrupted(step):
        def act(*arguments):
            step(*arguments)
            calls.append(step)
            if len(calls) == moment + 1:
                signal.raise_signal(signal.SIGINT)

        return act

    monkeypatch.setattr(os, "utime", interrupted(utime))
    monkeypatch.setattr(Path, "replace", interrupted(replace))
    result = run("play", "--board", BOARD, stdin="r 1 0\nf 0 0\nf 2 0\nf 4 0")
    assert (result.status, result.err, list(listed(run))) == (0, "", ["custom-1"])
    assert save_folder().load("custom-1").game.moves == moment + 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no FIFOs")
@pytest.mark.parametrize("name", ["p.json", "p.journal", ".draft", "history.sqlite3"])
def test_a_fifo_is_never_opened(run, home, name):
    home.mkdir()
    os.mkfifo(home / name)
    assert listed(run) == {}
    assert run("resume", "p").status == 2
    assert "You lost" in start(run, "q", "r 1 0\nr 0 0").out
    assert start(run, "p", "r 1 0\nf 0 0").status == (2 if name == "p.json" else 0)


def test_a_rename_that_a_scanner_blocks_for_a_moment(run, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "in use")] * 2, Path.replace

    def blocked(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", blocked)
    assert (start(run, "game").err, refusals, list(listed(run))) == ("", [], ["game"])


@pytest.mark.parametrize("first_sitting", ["f 0 0", "f 0 0\nr 4 4", "f 0 0\nr 4 4\nundo"])
def test_a_combined_policy_is_saved_before_and_after_the_first_click(run, first_sitting):
    flags = "--policy", "no-guess+symmetric", "-o", "symmetry=left-right", "--seed", 3
    run("play", *flags, "--name", "parted", stdin=first_sitting)
    run("resume", stdin="r 4 4")
    run("play", *flags, "--name", "straight", stdin="r 4 4")
    parted, straight = (save_folder().load(name).game for name in ("parted", "straight"))
    assert (parted.layout, parted.setup) == (straight.layout, straight.setup)
    assert parted.setup.options == {"symmetric.symmetry": "left-right"}


def test_a_stuck_terminal_costs_one_wait_and_no_move(monkeypatch):
    waits, acquire = [], FileLock.acquire

    def acquire_at_once(lock, timeout):
        waits.append(timeout)
        return acquire(lock, 0)

    session = Session(fixed_game(BOARD), save_folder(), "g")
    with save_folder()._files.lock():
        monkeypatch.setattr(FileLock, "acquire", acquire_at_once)
        for x in (0, 2, 4):
            session.toggle_flag(x, 0)
    (notice,) = session.take_notices()
    assert "another program has locked" in notice
    session.reveal(1, 0)
    session.toggle_flag(0, 0)
    assert [wait > 0 for wait in waits[:4]] == [True, False, False, False]
    assert waits[-1] > 0
    assert save_folder().load("g").game.moves == 5


@pytest.mark.skipif(not hasattr(signal, "SIGTSTP"), reason="Windows cannot suspend")
def test_ctrl_z_waits_until_the_folder_is_unlocked(monkeypatch):
    def suspend(*_):
        with FileLock(session.store.path / ".lock", timeout=0):
            moves.append(save_folder().load("g").game.moves)

    session, moves = Session(fixed_game(BOARD), save_folder(), "g"), []
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGTSTP))
    before = signal.signal(signal.SIGTSTP, suspend)
    try:
        line_mode.reveal(session, 1, 0)
    finally:
        signal.signal(signal.SIGTSTP, before)
    assert moves == [1]


def test_no_changed_character_in_a_journal_drops_a_move_in_silence(killed):
    whole, folder = killed.read_bytes(), save_folder()
    events = folder.load("killed").played.events
    for place, byte in product(range(len(whole)), b"0a \n\xff"):
        killed.write_bytes(whole[:place] + bytes([byte]) + whole[place + 1 :])
        with suppress(FormatError):
            assert folder.load("killed").played.events == events


def test_deleting_a_save_that_cannot_be_read_sets_it_aside(run, killed):
    damaged = killed.read_bytes().replace(b"redo", b"rado")
    killed.write_bytes(damaged)
    result = run("saves", "--delete", "killed")
    [kept] = killed.parent.glob("*/killed.journal")
    assert (result.status, listed(run), kept.read_bytes()) == (0, {}, damaged)
    assert str(kept.parent) in result.err


def test_version_2_holds_the_rule_for_guesses(run, home):
    shutil.copytree(SAMPLES.with_name("folder-1.2"), home)
    game, played, _ = save_folder().load("forgiven")
    assert (played.guesses, played.redeals, str(game.view())) == ("forgiven", 1, "01HHHHH")
    assert "a needless guess at (1,3), 25% risk" in run("review", "undone").out
    for guesses, version in ("ordinary", 1), ("strict", 2):
        run("play", "--guesses", guesses, "--name", guesses, stdin="f 0 0")
        assert json.loads((home / f"{guesses}.json").read_text())["version"] == version

import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from itertools import groupby
from pathlib import Path

import pytest

from minesweeper_core import Layout, Reveal, fixed_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.cli.output.stats_table import stats_lines
from minesweeper_core.formats import dump_game
from minesweeper_core.play.store import Category, Figures
from minesweeper_core.play.study.recorded_games import from_history
from tests.players import safe_cells

TESTS = Path(__file__).parent.parent
WIN = "r 1 0\nr 3 0\nr 5 0"


def play(run, moves=WIN):
    return run("play", "--board", "*.*.*.", stdin=moves)


def games(run):
    return json.loads(run("stats", "--list", "--json").out)


@pytest.fixture
def sample(home):
    shutil.copytree(TESTS / "storage" / "samples" / "folder-1.1", home)
    return home / "history.sqlite3"


def test_version_1(run, sample):
    assert run("stats").out.splitlines() == [
        "board               games   won  streak  longest  best times, s  3BV/s",
        "5x5/6 spread cap=3      1  100%       1        1           4.75   2.74",
        "",
        "With hints, undo, a chosen seed or a given board:",
        "board        games  won",
        "6x1/3 given      1   0%",
        "beginner         1   0%",
    ]
    assert [(game["id"], game["result"], game["clicks"], game["helps"]) for game in games(run)] == [
        (1, "won", 20, []),
        (2, "lost", 2, ["hints", "board"]),
        (3, "given_up", 1, ["seed"]),
    ]
    replay = from_history(save_folder(), 1).replay
    assert replay.layout == Layout.from_text(".*..*/.*.../.*..*/..*../.....")
    assert [click.milliseconds for click in replay.clicks] == list(range(0, 5000, 250))
    assert "review 4" in play(run).out


def test_a_narrow_table_gives_each_name_a_line(sample):
    assert stats_lines(save_folder().history.standings(), 60)[:3] == [
        "board  games   won  streak  longest  best times, s  3BV/s",
        "5x5/6 spread cap=3",
        "           1  100%       1        1           4.75   2.74",
    ]


def test_reading_makes_no_file(run, home):
    assert ("No game" in run("stats").out, games(run), home.exists()) == (True, [], False)


def test_the_tallies_agree_with_counting_the_games(run):
    rng, history, model = random.Random(1), save_folder().history, {}
    final = set()
    for _ in range(80):
        key, mines = str(rng.randrange(45)), rng.choice([10, 11])
        result, seconds = rng.choice(["won", "won", "lost", "given_up"]), rng.randrange(1, 99)
        helps = ("undo",) * rng.randrange(2)
        figures = Figures(result, seconds, 20, 20, 20 / seconds, 25, 0.8, helps)
        kept = history.add(key, Category(9, 9, mines, "random", {}, "safe", False), figures, b"")
        if kept.id not in final:
            model.pop(kept.id, None)  # A streak goes by when the games ended.
            model[kept.id] = mines, result, seconds
        if result != "lost" or not helps:
            final.add(kept.id)
        if rng.random() < 0.15:
            history.delete([gone := rng.choice(list(model))])
            del model[gone]
    records = json.loads(run("stats", "--json").out)
    assert [record["mines"] for record in records] == [10, 11]
    for record in records:
        own = [game for game in model.values() if game[0] == record["mines"]]
        times = sorted(seconds for _, result, seconds in own if result == "won")
        runs = [sum(wins) for _, wins in groupby(result == "won" for _, result, _ in own)]
        assert (record["games"], record["win_rate"]) == (len(own), len(times) / len(own))
        assert (record["streak"], record["best_streak"]) == (runs[-1], max(runs))
        assert record["best_times"] == times[:3]
        assert record["best_three_bv_per_second"] == 20 / times[0]


def test_the_statistics_never_go_through_the_games(sample, monkeypatch):
    steps, connect = [], sqlite3.connect

    def counting(*arguments, **keywords):
        database = connect(*arguments, **keywords)
        database.set_progress_handler(lambda: steps.append(1), 1)
        return database

    def cost():
        steps.clear()
        save_folder().history.standings()
        save_folder().history.games(last=2)
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    before = cost()
    with closing(connect(sample)) as database, database:
        database.executemany(
            "INSERT INTO games VALUES (NULL, ?1, 1, '2027-01-01', 'won', ?1, 1, 1, ?1, 1, 1, '')",
            [(number,) for number in range(2000)],
        )
    assert cost() < 1.5 * before


def test_deleting(run, sample):
    for wrong in ("4", "x", "9" * 19, "9" * 5000, "all"):
        assert run("stats", "--delete", 1, "--delete", wrong).status == 2
    assert run("stats", "--delete", 3, "--delete", 1).out == "Deleted 2 games.\n"
    assert "5x5" not in run("stats").out
    play(run)
    assert [game["id"] for game in games(run)] == [2, 4]
    assert len(run("stats", "--last", 1).out.splitlines()) == 2
    assert run("stats", "--delete", "all", "--json").out == "[]\n"


def test_a_deleted_save_was_given_up(run):
    play(run, "r 1 0")
    assert games(run) == []
    run("saves", "--delete", "custom-1")
    assert [game["result"] for game in games(run)] == ["given_up"]


def test_a_game_from_release_1_0_is_kept_without_click_times(run, home):
    home.mkdir()
    shutil.copy(TESTS / "formats" / "samples" / "v1-command.json", home / "old.json")
    layout = save_folder().load("old").game.layout
    run("resume", stdin="f 2 0")
    result = run("resume", stdin="".join(f"r {x} {y}\n" for x, y in safe_cells(layout)))
    assert ("You won" in result.out, "efficiency" in result.out) == (True, False)
    [game], stored = games(run), from_history(save_folder(), 1)
    assert (game["clicks"], game["helps"], stored.timed) == (None, ["hints", "seed"], False)
    assert (stored.replay.actions[2], stored.replay.summary().result) == (Reveal(4, 4), "won")


def test_a_finished_game_that_a_host_saved_is_shown_and_kept(run, home):
    game = fixed_game("*..")
    game.reveal(2, 0)
    home.mkdir()
    (home / "done.json").write_text(dump_game(game))
    assert run("resume").status == 2
    assert "You won" in run("resume", "done").out
    assert [game["helped"] for game in games(run)] == [True]


def sql(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return change


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_text("x"), "damaged"),
        (lambda path: path.write_text("not a database\n" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(45056, b"?")), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b"CREATE", b"CR\xffATE")),
            "damaged",
        ),
        (sql("DROP TABLE games"), "damaged"),
        (sql("UPDATE kinds SET games = 'many'"), "damaged"),
        (sql("PRAGMA application_id = 7"), "other database"),
        (sql("PRAGMA user_version = 4"), "newer version"),
    ],
)
def test_a_damaged_or_newer_history_is_left_alone(run, sample, damage, message):
    damage(sample)
    before = sample.read_bytes()
    played, stats = play(run), run("stats")
    assert (played.status, stats.status, sample.read_bytes()) == (0, 2, before)
    assert "You won" in played.out
    assert message in played.err
    assert message in stats.err
    assert run("saves", "--delete", "custom-1").status == 2
    assert save_folder().load("custom-1").game.status == "won"


PLAYS_AND_IS_KILLED = """
import os, sys
from minesweeper_core import fixed_game
from minesweeper_core.play.live.session import Session
from minesweeper_core.cli.home import save_folder
print(flush=True)
input()
for _ in range(15):
    session = Session(fixed_game("*.*."), save_folder())
    session.reveal(1, 0)
    session.reveal(3, 0)
    assert not session.take_notices()
os.kill(os.getpid(), 9)
"""


def test_two_terminals_write_at_once_and_a_kill_loses_nothing(run):
    command = [sys.executable, "-c", PLAYS_AND_IS_KILLED]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for terminal in (one, other):
            terminal.stdout.readline()
        for terminal in (one, other):
            terminal.stdin.write(b"\n")
            terminal.stdin.flush()
    assert (len(games(run)), json.loads(run("stats", "--json").out)[0]["wins"]) == (30, 30)


@pytest.mark.parametrize(
    ("spellings", "kinds"),
    [
        (["no-guess", "no-guess -o method=auto -o level=none"], [("no-guess", {})]),
        (
            ["3bv -o max=50", "3bv+random -o max=50", "random+3bv -o 3bv.max=050 -o min=none"],
            [("3bv", {"max": "50"})],
        ),
        (
            ["spread+symmetric -o cap=5", "symmetric+spread -o symmetry=rotate -o spread.cap=5"],
            [("symmetric+spread", {"spread.cap": "5"})],
        ),
        (["no-guess", "random+no-guess"], [("no-guess", {}), ("random+no-guess", {})]),
    ],
)
def test_a_kind_of_board_does_not_depend_on_its_spelling(run, spellings, kinds):
    for spelling in spellings:
        run("play", "--name", "g", "--seed", 1, "--click", "4,4", "--policy", *spelling.split())
        run("saves", "--delete", "g")
    listed = json.loads(run("stats", "--json").out)
    assert [(kind["policy"], kind["options"]) for kind in listed] == kinds
    assert sum(kind["games"] for kind in listed) == len(spellings)


def test_a_game_that_ends_while_the_history_is_locked_waits_as_a_save(run, sample, monkeypatch):
    monkeypatch.setattr("minesweeper_core.storage.history_file._BUSY_SECONDS", 0)
    with closing(sqlite3.connect(sample)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "stays saved as 'custom-1'" in play(run).err
        assert "has locked the history" in run("stats").err
    assert "review 4" in run("resume", "custom-1").out
    assert (games(run)[-1]["result"], games(run)[-1]["clicks"]) == ("won", 3)
    assert "custom-1" not in save_folder().names()


def test_an_unhelped_result_is_never_replaced():
    history = save_folder().history
    for result, helps in ("lost", ()), ("won", ("undo",)):
        category = Category(9, 9, 10, "random", {}, "safe", bool(helps))
        history.add("key", category, Figures(result, 9, 20, 20, 2, 25, 0.8, helps), b"")
    assert [(each.category.helped, each.tally.wins) for each in history.standings()] == [(False, 0)]


def test_reading_version_1_leaves_it_and_writing_migrates_it(run, sample):
    before, content = games(run), sample.read_bytes()
    assert sample.read_bytes() == content
    run("play", "--board", "*.*.*.", "--guesses", "strict", stdin=WIN)
    *old, new = games(run)
    assert (old, new["guesses"]) == (before, "strict")
    assert from_history(save_folder(), 1).replay.layout.spec.mines == 6
    assert "6x1/3 given strict" in run("stats").out


DIES_IN_THE_MIGRATION = """
import os, sqlite3, sys
from minesweeper_core.cli.home import save_folder
connect = sqlite3.connect
def dying(*arguments, **keywords):
    database = connect(*arguments, **keywords)
    database.execute("PRAGMA cache_size = 1")  # So that changed pages reach the file early.
    database.set_trace_callback(lambda statement: sys.argv[1] in statement and os._exit(9))
    return database
sqlite3.connect = dying
save_folder().history.delete([3])
"""


@pytest.mark.parametrize("moment", ["RENAME TO", "PRAGMA user_version =", "COMMIT"])
def test_a_kill_cannot_leave_a_migration_half_done(run, sample, moment):
    before = games(run)
    assert subprocess.run([sys.executable, "-c", DIES_IN_THE_MIGRATION, moment]).returncode == 9
    assert games(run) == before
    assert "review 4" in play(run).out


def test_version_2(run, home):
    shutil.copytree(TESTS / "storage" / "samples" / "folder-1.2", home)
    assert [(game["policy"], game["guesses"], game["daily"]) for game in games(run)] == [
        ("no-guess", "ordinary", True),
        ("given", "strict", False),
    ]
    assert len(save_folder().games_of(date(2027, 1, 1))) == 1
    assert from_history(save_folder(), 2).replay.opened
    assert save_folder().settings().kind.guesses == "forgiven"


def test_a_long_list_comes_in_batches_and_leaves_the_history_free(run, monkeypatch):
    for moves in [WIN, "r 1 0\nr 0 0"] * 3 + [WIN]:
        play(run, moves)
    whole = run("stats", "--list").out, games(run)
    monkeypatch.setattr("minesweeper_core.storage.history._BATCH", 2)
    assert games(run) == whole[1]
    lines = run("stats", "--list").out.splitlines()
    assert list(map(str.split, lines)) == list(map(str.split, whole[0].splitlines()))
    assert {re.search("won|lost", line).start() for line in lines[1:]} == {lines[0].index("result")}
    batches = save_folder().history.in_batches()
    assert [entry.id for entry in next(batches)] == [1, 2]
    save_folder().history.delete([3])
    assert [entry.id for batch in batches for entry in batch] == [4, 5, 6, 7]

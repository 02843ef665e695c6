"""Export and import, between folders."""

import hashlib
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from minesweeper_core import FormatError, fixed_game
from minesweeper_core.play.live.session import Session
from minesweeper_core.storage import SaveFolder, disk, transfer

SAMPLES = Path(__file__).with_name("samples")
BOARD = "*.*.*.*."


@pytest.fixture
def here(tmp_path):
    return SaveFolder(tmp_path / "here")


@pytest.fixture
def there(tmp_path):
    return SaveFolder(tmp_path / "there")


def play(folder, name, *columns):
    if folder.holds(name):
        session = Session.resume(folder.load(name), folder)
    else:
        session = Session(fixed_game(BOARD), folder, name)
    for x in columns:
        session.reveal(x, 0)


def carry(source, target):
    return target.merge(source.export()[0])


def contents(folder):
    saves = {name: folder.load(name) for name in folder.names()}
    return (
        [(name, game.history, game.layout, played) for name, (game, played, _) in saves.items()],
        [(entry[1:], folder.finished(entry.id)[1]) for entry in folder.games()],
        folder.standings(),
        folder.settings(),
    )


def signed(file, change):
    record = json.loads(file)
    del record["checksum"]
    change(record)
    checksum = hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()
    return json.dumps(record | {"checksum": checksum}).encode()


@pytest.mark.parametrize("release", ["1.1", "1.2", "1.3"])
def test_a_folder_of_any_release_arrives_whole_and_once(here, there, release):
    shutil.copytree(SAMPLES / f"folder-{release}", here.path)
    carry(here, there)
    assert carry(here, there) == carry(there, here) == ["Imported 0 finished games and 0 saves."]
    assert contents(there) == contents(here)


def test_version_1(there):
    told = there.merge((SAMPLES / "games-1.json").read_bytes())
    assert told == ["Imported 3 finished games and 1 save."]
    assert [entry.figures.result for entry in there.games()] == ["won", "lost", "given_up"]
    assert (there.load("killed").game.moves, there.settings().theme) == (3, "light")


def test_nothing_is_overwritten(here, there):
    play(here, "lunch", 1)
    play(there, "lunch", 3)
    here.remember(theme="light")
    there.remember(theme="dark")
    carry(here, there)
    firsts = {name: there.load(name).game.history[0].x for name in there.names()}
    assert (firsts, there.settings().theme) == ({"lunch": 3, "lunch-1": 1}, "dark")


def test_an_import_reads_each_save_here_a_few_times_however_many_arrive(here, there, monkeypatch):
    for number in range(1, 21):
        play(here, f"custom-{number}", 1)
        play(there, f"custom-{number}", 3)
    file, reads, read = here.export()[0], Counter(), disk.read
    monkeypatch.setattr(disk, "read", lambda path, *rest: reads.update([path]) or read(path, *rest))
    assert there.merge(file) == ["Imported 0 finished games and 20 saves."]
    assert max(reads.values()) <= 2
    assert set(there.names()) == {f"custom-{number}" for number in range(1, 41)}


def test_a_game_goes_there_and_back_to_its_end(here, there):
    play(here, "trip", 1)
    carry(here, there)
    play(there, "trip", 3)
    carry(here, there)
    carry(there, here)
    assert [folder.load("trip").game.moves for folder in (here, there)] == [2, 2]
    stale = there.export()[0]
    play(here, "trip", 5, 7)
    carry(here, there)
    here.merge(stale)
    assert [(len(folder.games()), folder.names()) for folder in (here, there)] == [(1, [])] * 2


def test_a_game_that_went_two_ways_stays_as_it_is_with_a_notice(here, there):
    play(here, "fork", 1)
    carry(here, there)
    play(here, "fork", 3)
    play(there, "fork", 5)
    assert "went another way" in carry(here, there)[1]
    assert (there.names(), there.load("fork").game.history[-1].x) == (["fork"], 5)


def test_a_streak_goes_by_when_the_games_ended(here, there):
    for folder, last in (here, 7), (there, 0), (here, 7):
        play(folder, "game", 1, 3, 5, last)
    carry(there, here)
    assert here.standings()[0].tally == (3, 2, 1, 1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file[:-200], "truncated"),
        (lambda file: file.replace(b"killed", b"kilted"), "edited or damaged"),
        (lambda file: b'{"format": "other"}', "no export"),
        (lambda file: signed(file, lambda record: record.update(version=2)), "newer version"),
        (lambda file: signed(file, lambda record: record["saves"][0].update(name="../a")), "name"),
        (lambda file: signed(file, lambda record: record["history"][2].update(ended=5)), "no time"),
        (lambda file: signed(file, lambda record: record["history"].append([])), "not valid"),
        (
            lambda file: signed(file, lambda record: record["saves"][0]["save"].clear()),
            "not a saved",
        ),
        (lambda file: file + b" " * transfer.MOST_BYTES, "larger than"),
    ],
)
def test_a_faulty_file_is_refused_whole(there, tmp_path, damage, message):
    with pytest.raises(FormatError, match=f"nothing is imported.*{message}"):
        there.merge(damage((SAMPLES / "games-1.json").read_bytes()))
    assert list(tmp_path.iterdir()) == []


def test_the_commands(run, home, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "folder-1.1", home)
    (home / "torn.json").write_text("{")
    before, result = run("stats").out, run("export", tmp_path / "games.json")
    assert (result.status, "'torn' cannot be opened" in result.err) == (0, True)
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "new"))
    assert "3 finished games and 1 save" in run("import", tmp_path / "games.json").out
    assert run("stats").out == before
    assert "0 finished games" in run("import", "-", stdin=run("export").out).out

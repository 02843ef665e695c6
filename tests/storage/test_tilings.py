"""What is stored of a game keeps its tiling."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper_core import Layout, Spec, fixed_game, load_tiling
from minesweeper_core.cli.home import save_folder
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.live import daily, new_games
from minesweeper_core.play.live.session import Session
from minesweeper_core.play.sharing import position_code
from minesweeper_core.play.study.positions import read_position_game
from minesweeper_core.series import Choices
from minesweeper_core.storage import SaveFolder
from tests.players import safe_cells
from tests.tilings.boards import Tangle
from tests.tilings.test_plugins import ROWS

SAMPLES = Path(__file__).parent / "samples"


def kind(tiling, guesses="ordinary"):
    return Kind(Choices(Spec(6, 4, 7, tiling=load_tiling(tiling))), guesses)


def win(tiling, store=None):
    session = new_games.chosen(store or save_folder(), kind(tiling))
    session.reveal(0, 0)
    for cell in safe_cells(session.game.layout):
        session.reveal(*cell)
    session.close()
    return session


def boards(run):
    return [(one.get("tiling"), one["games"]) for one in json.loads(run("stats", "--json").out)]


def test_the_statistics_keep_each_tiling_apart(run):
    for tiling in "hex", "square", Tangle(1, 4), "hex":
        win(tiling)
    assert boards(run) == [(None, 1), ("Tangle", 1), ("hex", 2)]
    assert "6x4/7 hex " in run("stats").out
    assert "6x4/7 hex " in run("stats", "--list").out


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_an_old_history_is_read_in_place_and_its_games_are_squares(run, home, release, monkeypatch):
    shutil.copytree(SAMPLES / f"folder-{release}", home)
    content, connect, places = (home / "history.sqlite3").read_bytes(), sqlite3.connect, set()
    monkeypatch.setattr(
        sqlite3, "connect", lambda place, **k: places.add(place) or connect(place, **k)
    )
    before = boards(run)
    assert (places, (home / "history.sqlite3").read_bytes()) == (
        {home / "history.sqlite3"},
        content,
    )
    win("hex")
    assert sorted(boards(run), key=str) == sorted([("hex", 1), *before], key=str)
    assert {tiling for tiling, _ in before} == {None}
    with closing(connect(home / "history.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (3,)


def test_the_sample_of_version_3(run, home):
    shutil.copytree(SAMPLES / "folder-tilings", home)
    assert boards(run) == [("Tangle", 1), ("hex", 1)]
    assert save_folder().finished(2)[0].spec == kind(Tangle(1, 4)).choices.spec
    assert save_folder().settings().kind == kind("cairo", "strict")
    assert run("review", 1).status == 0


def one_clue(spec):
    """A 1 at (0,0), which forces a guess."""
    first, *others = spec.neighbours(0, 0)
    far = [cell for cell in spec.cells[1:] if cell not in (first, *others)]
    return Layout(6, 4, [first, *far[:6]], tiling=spec.tiling)


@pytest.mark.parametrize("tiling", ["penrose", Tangle(2, 5)], ids=str)
def test_a_game_whose_mines_moved_is_resumed_exported_and_imported(tiling, tmp_path):
    spec, store = kind(tiling).choices.spec, save_folder()
    session = new_games.given(
        store, fixed_game(one_clue(spec), opened=[(0, 0)]), "forgiven", "mine"
    )
    session.toggle_flag(5, 3)
    session.undo()
    session.reveal(*spec.neighbours(0, 0)[0])
    assert session.played.old_layouts
    session.close()
    win(tiling)
    other = SaveFolder(tmp_path / "other")
    other.merge(store.export()[0])
    for folder in store, other:
        again = Session.resume(folder.load(session.name), folder)
        assert (again.game.view(), again.played.old_layouts) == (
            session.game.view(),
            session.played.old_layouts,
        )
        assert (
            new_games.next_game(again).game.spec
            == new_games.same_board(again).kind.choices.spec
            == spec
        )
        assert {entry.category.tiling for entry in folder.games()} == {spec.tiling.name}


def test_the_settings_keep_an_installed_tiling_at_every_size(install_tiling):
    install_tiling("rows", ROWS)
    save_folder().remember(kind=kind("rows"))
    assert save_folder().settings().kind.choices.spec.tiling is load_tiling("rows")


def test_each_tiling_has_a_daily_board_of_its_own():
    daily.start(save_folder(), kind("hex"), "first").close()
    assert daily.start(save_folder(), kind("cross")).game.spec.tiling.name == "cross"


def test_the_code_of_a_position_keeps_its_tiling():
    game = fixed_game("*../..*", tiling="hex", opened=[(1, 0)])
    assert read_position_game(position_code(game)).layout == game.layout

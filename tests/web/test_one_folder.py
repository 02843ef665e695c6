"""A game between tabs, restarts and the terminal: no move is lost, and none counts twice."""

import pytest

from minesweeper_core import PRESETS, Spec
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.live import new_games
from minesweeper_core.series import Choices
from tests.web.caller import CODE, Caller, RefusedError


@pytest.fixture
def playing(caller):
    caller.call("new_game.board", code=CODE)
    caller.click(4, 4)
    caller.click(0, 4, "flag")
    return caller


def test_a_killed_server_loses_no_move(playing, home):
    assert Caller(home).call("game.attend")["cells"] == playing.state["cells"]


def test_after_a_restart_a_page_keeps_its_own_game(playing, home):
    later = new_games.chosen(playing.store, Kind(Choices(PRESETS["expert"])))
    later.reveal(0, 0)
    state = Caller(home).call("game.undo", seen=playing.state["digest"])
    assert state["cells"] == playing.state["cells"].replace("F", "H")


def test_a_move_that_is_sent_twice_is_made_once(playing):
    seen = playing.state["digest"]
    first, second = (playing.call("game.click", seen=seen, click="flag", x=2, y=4) for _ in "12")
    assert second["stale"]
    assert second["cells"] == first["cells"]
    assert playing.cell(2, 4) == "F"


@pytest.mark.parametrize("one_server", [True, False])
def test_a_tab_that_is_behind_makes_a_click_only_if_its_cell_is_as_seen(playing, home, one_server):
    other = Caller(home, playing.service if one_server else None)
    other.call("game.attend")
    playing.click(2, 4, "flag")
    other.click(5, 4, "flag")
    assert (other.cell(2, 4), other.cell(5, 4), "ignored" in other.state) == ("F", "F", False)
    assert "moved on" in playing.click(5, 4, "flag")["ignored"]
    assert playing.state["cells"] == other.state["cells"]
    playing.click(7, 4, "flag")
    assert other.move("game.undo")["cells"] == playing.state["cells"]


def test_a_game_goes_to_the_terminal_and_back(playing, run):
    assert run("resume", stdin="f 2 4\n").status == 0
    playing.call("game.attend")
    assert (playing.cell(0, 4), playing.cell(2, 4)) == ("F", "F")
    playing.win()
    assert (len(playing.store.games()), playing.store.names()) == (1, [])


def test_a_game_that_ends_in_the_terminal_counts_once(playing, run):
    run("resume", stdin="r 2 4\n")
    assert playing.click(5, 4)["status"] == "not_started"
    assert "ended elsewhere" in playing.notices[-1]
    playing.service.close()
    assert (len(playing.store.games()), playing.store.names()) == (1, [])


@pytest.mark.parametrize("leave", [Caller.start, lambda page: page.service.close()])
def test_a_page_that_only_watches_does_not_disturb_a_terminal(playing, home, leave):
    terminal, _ = new_games.latest(playing.store)
    page = Caller(home)
    page.call("game.attend")
    leave(page)
    terminal.undo()
    assert (terminal.take_notices(), playing.store.load(playing.save).game.moves) == ([], 2)


def test_a_game_that_is_left_waits_among_the_saves(playing):
    name, cells = playing.save, playing.state["cells"]
    playing.start()
    assert name in playing.notices[-1]
    assert [save["name"] for save in playing.call("saves.listed")] == [name]
    assert playing.call("saves.resume", name=name)["cells"] == cells
    with pytest.raises(RefusedError, match="on the board"):
        playing.call("saves.delete", name=name)
    playing.start()
    playing.call("saves.delete", name=name)
    assert playing.call("saves.listed") == []


def test_the_settings_are_shared(caller, home):
    caller.start(width=12, judges=["no-guess"], guesses="forgiven")
    caller.call("settings.set_theme", theme="dark")
    settings = caller.store.settings()
    assert (settings.kind.choices.policy, settings.kind.guesses) == ("no-guess", "forgiven")
    later = Caller(home)
    assert (later.call("game.attend")["width"], later.call("settings.theme")) == (12, "dark")


def test_a_save_that_is_too_large_is_left_alone(caller, home):
    new_games.chosen(caller.store, Kind(Choices(Spec(300, 10, 900))), name="wide").reveal(0, 0)
    later = Caller(home)
    assert later.call("game.attend")["title"] == "Beginner"
    assert "up to 200x200" in later.notices[0]
    assert caller.store.names() == ["wide"]


def test_a_page_is_told_when_a_restart_took_its_game(playing, home):
    kept = Caller(home)
    kept.call("game.attend", seen=playing.state["digest"])
    assert kept.notices == []
    lost, restarted = playing.click(2, 4), Caller(home)
    assert restarted.call("game.attend", seen=lost["digest"])["status"] == "not_started"
    assert "restarted" in restarted.notices[0]

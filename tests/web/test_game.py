"""The game's calls, against the library's own answers."""

import json
import time

import pytest

from minesweeper_core import fixed_game, new_game
from minesweeper_core.formats import read_board
from minesweeper_core.solver import analyze, hint
from minesweeper_core.web import CancelledError, sitting
from tests.web.caller import CODE, LAYOUT, START, Caller, RefusedError, cells_of


@pytest.fixture
def model(caller):
    """The library's game on the board that the caller now plays."""
    caller.call("new_game.board", code=CODE)
    game = fixed_game(LAYOUT)
    game.reveal(*START)
    return game


def shown(game):
    return str(game.view()).replace("\n", "")


def test_the_first_game_is_beginner(caller):
    state = caller.state
    assert (state["title"], state["status"]) == ("Beginner", "not_started")
    assert (state["cells"], state["mines_left"]) == ("H" * 81, 10)


def test_moves_do_what_the_library_does(caller, model):
    for click, x, y, same in [
        ("flag", 0, 4, model.flag),
        ("reveal", 0, 3, model.chord),
        ("flag_or_chord", 2, 4, model.flag),
        ("flag_or_chord", 2, 3, model.chord),
        ("flag", 2, 4, model.unflag),
        ("reveal", 4, 4, model.reveal),
    ]:
        assert not same(x, y).ignored
        assert caller.click(x, y, click)["cells"] == shown(model)
    for name in ("undo", "undo", "redo"):
        getattr(model, name)()
        assert caller.move(f"game.{name}")["cells"] == shown(model)
    assert caller.state["mines_left"] == model.mines_left


def test_a_move_that_does_nothing_says_why(caller, model):
    assert "as many flags" in caller.click(0, 3)["ignored"]


def test_a_loss_shows_the_mines_the_wrong_flags_and_the_reason(caller, model):
    caller.click(1, 4, "flag")
    caller.click(5, 4, "flag")
    caller.click(0, 4)
    assert [caller.cell(x, 4) for x in (0, 1, 2, 5)] == ["*", "X", "M", "F"]
    loss = caller.move("game.loss")["steps"][0]
    assert "a blunder at (0,4), provably a mine" in loss["text"]
    assert tuple(loss["marks"]["safe"][0]) in analyze(model.view()).safe


def test_a_win_gives_its_figures_and_a_first_best(caller):
    caller.start(mines=25)
    caller.click(4, 4)
    state = caller.win()
    assert (state["status"], state["mines_left"], state["cells"].count("F")) == ("won", 0, 25)
    assert state["result"]["new_best"]
    assert "a new best" in state["result"]["headline"]
    assert "3BV" in state["result"]["details"]


def test_only_the_third_press_of_a_hint_marks_the_cell(caller, model):
    presses = [caller.move("game.hint")["explanation"] for _ in range(3)]
    assert [press["steps"][-1]["marks"]["safe"] for press in presses] == [
        [],
        [],
        [[*hint(model.view()).position]],
    ]
    assert [press["has_more"] for press in presses] == [True, True, False]


def test_the_odds_are_the_solvers(caller, model):
    odds, analysis = caller.move("game.odds"), analyze(model.view())
    for index, cell in enumerate(shown(model)):
        exact = 100 * analysis.probability(index % 9, index // 9)
        assert odds[index] == (pytest.approx(exact, abs=1) if cell == "H" else None)


def test_a_pause_hides_the_board_and_the_next_move_only_ends_it(caller, model):
    paused = caller.move("game.pause")
    assert paused["cells"] == "H" * 81
    assert caller.call("game.attend")["seconds"] == paused["seconds"]
    assert caller.click(0, 4)["cells"] == shown(model)
    assert not caller.state["paused"]


def test_the_timer_stops_while_the_player_is_away(caller, model):
    away = caller.call("game.attend", present=False)["seconds"]
    assert caller.call("game.attend", present=False)["seconds"] == away
    caller.call("game.attend", present=True)
    assert caller.call("game.attend")["seconds"] > away


def test_the_time_after_a_browser_has_vanished_does_not_count(caller, model, monkeypatch):
    last_heard = caller.call("game.attend")["seconds"]
    time.sleep(0.2)
    monkeypatch.setattr(sitting, "_BROWSER_SILENCE", 0.1)
    assert caller.call("game.attend", present=False)["seconds"] < last_heard + 0.15


def test_the_replies_of_a_running_game_do_not_depend_on_the_hidden_mines(caller):
    """Two boards that look alike must get the same replies to every question."""

    def replies(layout):
        caller.replies.clear()
        caller.start(width=5, height=3, mines=2, base="fixed", options={"fixed.layout": layout})
        caller.click(0, 0)
        for name in ("game.hint", "game.odds", "game.loss", "game.redo", "game.pause") * 2:
            caller.move(name)
        caller.move("game.why", x=4, y=0)
        for name in ("new_game.form", "saves.listed", "game.attend"):
            caller.call(name)
        with pytest.raises(RefusedError, match="waits for the game's end"):
            caller.move("game.share")
        assert caller.state["status"] == "in_progress"
        texts = list(caller.replies)
        caller.move("new_game.like_this", sure=True)
        varying = "seconds", "notices", "key", "played_at"
        untimed = lambda record: record | dict.fromkeys(varying)  # noqa: E731
        return [json.loads(text, object_hook=untimed) for text in texts]

    assert replies("....*/..*../.....") == replies("...../..*../....*")


def test_a_drawn_seed_is_told_only_at_the_end(caller):
    caller.start(mines=25)
    caller.click(4, 4)
    game = caller.store.load(caller.save).game
    for name in ("new_game.form", "saves.listed", "stats.standings", "game.attend"):
        caller.call(name)
    assert game.seed not in "".join(caller.replies)
    caller.lose()
    shared = caller.move("game.share")
    assert shared["seed"] == game.seed
    assert read_board(shared["code"]).layout == read_board(shared["link"]).layout == game.layout


def test_the_form_deals_what_the_library_does_and_comes_back_as_it_was_sent(caller):
    choices = {
        "base": "symmetric",
        "judges": ["no-guess"],
        "options": {"symmetric.symmetry": "left-right"},
        "opening": True,
        "guesses": "strict",
        "tiling": "square",
    }
    caller.start(seed="7", **choices)
    caller.click(4, 4)
    game = new_game(
        *(9, 9, 10),
        policy="symmetric+no-guess",
        options={"symmetry": "left-right"},
        first_click="opening",
        seed="7",
    )
    game.reveal(4, 4)
    assert caller.state["cells"] == shown(game)
    assert caller.call("new_game.form")["last"] == {"width": 9, "height": 9, "mines": 10} | choices


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"width": 201}, "up to 200x200"),
        ({"mines": 81}, "mines"),
        ({"width": None}, "width must be a whole number"),
        ({"judges": ["3bv"], "options": {"3bv.min": "many"}}, "takes a whole number"),
    ],
)
def test_a_refused_form_leaves_the_game_as_it_was(caller, model, changes, words):
    with pytest.raises(RefusedError, match=words):
        caller.start(**changes)
    assert caller.call("game.attend")["cells"] == shown(model)


def test_a_cancelled_deal_leaves_the_game_unstarted(caller, endless_policy):
    def cancel(_share):
        raise CancelledError

    caller.start(base="endless")
    with pytest.raises(RefusedError, match="cancelled"):
        caller.click(4, 4, watch=cancel)
    assert caller.call("game.attend")["status"] == "not_started"


@pytest.mark.parametrize("way", ["like_this", "same_board"])
def test_a_long_game_is_given_up_only_when_the_player_is_sure(caller, model, way):
    for cell in cells_of(LAYOUT, mines=True):
        before = caller.click(*cell, "flag")["cells"]
    assert caller.move(f"new_game.{way}")["asks"]
    assert caller.state["cells"] == before
    assert "F" not in caller.move(f"new_game.{way}", sure=True)["cells"]
    assert [entry.figures.result for entry in caller.store.games()] == ["given_up"]


@pytest.mark.parametrize(("name", "arguments"), [("daily", {}), ("board", {"code": CODE})])
def test_opening_a_link_again_goes_on_with_its_game(caller, name, arguments):
    state = caller.call(f"new_game.{name}", **arguments)
    if state["waiting"]:
        state = caller.move("game.pause")
    y, x = divmod(state["cells"].index("H"), state["width"])
    caller.click(x, y, "flag")
    assert "F" in caller.call(f"new_game.{name}", **arguments)["cells"]
    assert len(caller.store.names()) == 1


def test_the_statistics_follow_the_games(caller):
    for finish in (caller.win, caller.lose, caller.win, caller.win):
        caller.start(mines=25)
        caller.click(4, 4)
        finish()
    [standing] = caller.call("stats.standings")["standings"]
    assert (standing["games"], standing["wins"], standing["streak"]) == (4, 3, 2)
    assert [game["win_rate"] for game in standing["trend"]] == [1, 1 / 2, 2 / 3, 3 / 4]
    times = sorted(game["seconds"] for game in standing["trend"] if game["won"])
    assert standing["best_times"] == times
    assert standing["trend"][-1]["usual_seconds"] == times[1]


def test_a_level_keeps_the_kind_of_game_and_leaves_the_last_one_saved(caller):
    caller.start(judges=["no-guess"], guesses="strict")
    caller.click(4, 4)
    state = caller.call("new_game.level", name="Expert")
    assert (state["title"], state["subtitle"]) == ("Expert", "Fair, strict guesses")
    [save] = caller.call("saves.listed")
    assert (save["title"], save["subtitle"]) == ("Beginner", "Fair, strict guesses")
    assert save["played_at"] == caller.store.played_at(save["name"]).isoformat(timespec="seconds")
    assert caller.store.games() == []


def test_a_title_has_no_name_that_only_a_programmer_knows(caller):
    options = {"symmetric.symmetry": "left-right"}
    state = caller.start(base="symmetric", judges=["no-guess"], options=options)
    assert state["subtitle"] == "Symmetric, Fair, symmetry left-right"


def test_a_number_flags_its_neighbours_only_if_asked_and_if_all_are_mines(caller):
    caller.start(width=5, height=2, mines=3, base="fixed", options={"fixed.layout": "..*.*/..*.."})
    caller.click(0, 0)
    assert "F" not in caller.click(1, 0)["cells"]
    assert caller.click(1, 0, fill=True)["cells"] == "02FHH02FHH"
    caller.click(3, 0)
    assert caller.click(3, 0, fill=True)["cells"] == "02F3H02FHH"


def test_a_search_that_fails_is_told_in_a_players_words(caller):
    caller.start(width=4, height=4, mines=2, judges=["3bv"], options={"3bv.min": "14"})
    with pytest.raises(RefusedError, match=r"^No board was found.*under New game\.$"):
        caller.click(0, 0)
    assert "steps" not in caller.replies[-1]
    with pytest.raises(RefusedError, match="Chosen 3BV") as refusal:
        caller.start(judges=["3bv"], options={"3bv.min": "9", "3bv.max": "2"})
    assert "minesweeper-core" not in str(refusal.value)


def test_habits_and_practice_are_remembered_and_travel_in_an_export(caller, tmp_path):
    assert set(caller.call("settings.habits").values()) == {False}
    other = Caller(tmp_path / "other")
    for name in "sounds", "question_marks":
        caller.call("settings.set_habit", name=name, is_on=True)
    other.call("settings.set_habit", name="sounds", is_on=False)
    for player, lesson in [(caller, "1-1")] * 2 + [(other, "1-1"), (other, "mixed")]:
        player.call("practice.solved", lesson=lesson, rows="1H", mines=1)
    caller.call("practice.solved", lesson="mistakes", rows="1H", mines=1)

    for _ in range(2):
        other.store.merge(caller.store.export()[0])
    solved = {each["name"]: each["solved"] for each in other.call("practice.lessons")}
    assert {name: n for name, n in solved.items() if n} == {"1-1": 2, "mixed": 1, "mistakes": 1}
    assert [name for name, on in other.call("settings.habits").items() if on] == ["question_marks"]


@pytest.mark.parametrize("text", ["{", '{"version": 1, "lessons": {"1-1": "x"}, "mistakes": []}'])
def test_a_damaged_record_of_practice_is_kept_aside(caller, home, text):
    home.mkdir(exist_ok=True)
    (home / "practice").write_text(text)
    assert caller.call("practice.lessons")[1]["solved"] == 0
    caller.call("practice.solved", lesson="1-1", rows="1H", mines=1)
    assert caller.call("practice.lessons")[1]["solved"] == 1
    assert [file.read_text() for file in home.glob("unreadable-*/practice")] == [text]

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import (
    Flag,
    FormatError,
    Game,
    Layout,
    MinesweeperError,
    Spec,
    UnknownPolicyError,
    fixed_game,
    flood,
    new_game,
    single_cell,
)
from minesweeper_core.formats import dump_game, load_game
from minesweeper_core.placement import registry
from tests.formats.mutations import mutated

SAMPLES = Path(__file__).parent / "samples"
SAMPLE_LAYOUT = Layout.from_text(
    ".**...*../......*../........./........*/........./*......../*......../..*....../**......."
)
STARTED = (SAMPLES / "v1-in-progress.json").read_text()


def state(game):
    return game.spec, game.setup, game.status, game.history, game.layout, game.view()


@given(
    st.sampled_from(["random", "spread", "symmetric", "no-guess"]),
    st.sampled_from(["safe", "opening"]),
    st.sampled_from([flood, single_cell]),
    st.text(max_size=5) | st.just("[{" * 200),
    st.lists(
        st.tuples(
            st.sampled_from(["reveal", "toggle_flag", "chord", "undo"]),
            st.integers(0, 5),
            st.integers(0, 4),
        )
    ),
)
def test_a_loaded_game_is_the_same_all_the_way_back(policy, rule, strategy, seed, moves):
    game = new_game(6, 5, 4, policy=policy, seed=seed, first_click=rule, reveal=strategy)
    for verb, x, y in moves:
        game.undo() if verb == "undo" else getattr(game, verb)(x, y)
    loaded = load_game(dump_game(game))
    assert state(loaded) == state(game)
    assert not loaded.can_redo
    ahead, kept = game.copy(), load_game(dump_game(game, redo=True))
    while state(kept) == state(ahead) and ahead.can_redo:
        assert kept.redo().cells == ahead.redo().cells
    assert (state(kept), kept.can_redo) == (state(ahead), False)
    while game.can_undo:
        assert loaded.undo().cells == game.undo().cells
    assert loaded.reveal(5, 4).cells == game.reveal(5, 4).cells
    assert state(loaded) == state(game)


def test_version_1_before_the_first_click():
    game = load_game((SAMPLES / "v1-not-started.json").read_bytes())
    assert (game.status, game.mines_left, game.history[-1]) == ("not_started", 9, Flag(8, 8))
    game.reveal(4, 4)
    assert game.layout == SAMPLE_LAYOUT


@pytest.mark.parametrize("sample", ["v1-in-progress.json", "v1-command.json"])
def test_version_1_in_progress(sample):
    game = load_game((SAMPLES / sample).read_text())
    setup = game.setup
    assert (setup.policy, setup.options, setup.seed, setup.first_click) == (
        "no-guess",
        {"level": "easy"},
        "sample",
        "opening",
    )
    assert (game.layout, game.moves, game.mines_left) == (SAMPLE_LAYOUT, 10, 5)
    assert str(game.view()).split()[5:] == ["F20000000", "F31100000", "34F100000", "HH2100000"]


def test_the_command_opens_its_version_1(run, home):
    home.mkdir()
    shutil.copy(SAMPLES / "v1-command.json", home / "old.json")
    assert "Mines left 5, moves 10" in run("resume", "old").out


def test_the_command_keeps_all_of_its_version_1(run, home):
    home.mkdir()
    shutil.copy(SAMPLES / "v1-command-symmetric.json", home / "old.json")
    [listed] = json.loads(run("saves", "--json").out)
    assert (listed["board"], listed["policy"], listed["seconds"]) == (
        "30x16/98",
        "symmetric",
        0.008,
    )
    assert "Mines left 96, moves 3" in run("resume", "old").out


def test_only_a_started_game_opens_without_its_plugin(install):
    info = install("acme", "@hookimpl\ndef place_mines(): return [(1, 0)]")
    game = new_game(4, 1, 1, policy="acme")
    fresh = dump_game(game)
    game.reveal(0, 0)
    shutil.rmtree(info)
    registry._loaded.clear()
    loaded = load_game(dump_game(game))
    assert state(loaded) == state(game)
    loaded.undo()
    for act in (lambda: load_game(fresh), lambda: loaded.reveal(3, 0)):
        with pytest.raises(UnknownPolicyError, match="acme"):
            act()
    with pytest.raises(FormatError, match="registered"):
        dump_game(loaded)
    assert loaded.redo().status == "in_progress"


def test_what_could_not_be_loaded_is_not_dumped():
    with pytest.raises(FormatError, match="own strategy"):
        dump_game(fixed_game("*.", reveal=lambda board, x, y: ()))
    game = Game(Spec(3, 1, 1), lambda click, keep_clear: Layout.from_text(".*."))
    with pytest.raises(FormatError, match="registered"):
        dump_game(game)
    game.reveal(0, 0)
    assert state(load_game(dump_game(game))) == state(game)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 4}, "newer version"),
        ({"format": "other"}, "not a saved game"),
        ({"mines": 11}, "edited.*9x9/10 board, not 9x9/11"),
        ({"width": 10**9}, "edited.*too large"),
        ({"width": "9"}, "edited.*'width'"),
        ({"moves": ["r 1 0"]}, "edited.*must stay clear"),
        ({"moves": ["r 4 4", "r 4 4"]}, "edited.*move 2"),
        ({"moves": ["r 4 4", "r 1 0", "f 0 0"]}, "edited.*move 3"),
        ({"moves": ["r 9 9"]}, "edited.*off the"),
        ({"moves": [["r", 4, 4]]}, "edited.*no move"),
        ({"moves": []}, "edited.*no reveal"),
        ({"layout": None}, "edited.*no layout"),
        ({"reveal": "os.system"}, "edited.*no strategy"),
        ({"layout": None, "moves": [], "mines": 72, "options": {"a": "b"}}, "edited.*no option"),
        ({"seed": None}, "edited.*no seed"),
    ],
)
def test_a_file_cannot_make_an_impossible_game(change, message):
    with pytest.raises(FormatError, match=message):
        load_game(json.dumps(json.loads(STARTED) | change))


def test_a_save_cut_anywhere_is_called_truncated():
    for length in range(len(STARTED.rstrip())):
        with pytest.raises(FormatError, match="truncated"):
            load_game(STARTED[:length])


@settings(max_examples=200)
@given(mutated(STARTED) | mutated((SAMPLES / "v1-not-started.json").read_text()))
def test_a_mutated_save_is_a_valid_game_or_an_error_of_ours(data):
    try:
        game = load_game(data)
    except MinesweeperError:
        return
    assert state(load_game(dump_game(game))) == state(game)


UNDONE = (SAMPLES / "v1-redo.json").read_text()


def test_an_undone_first_reveal_keeps_its_layout_for_redo_alone():
    game = load_game(UNDONE)
    assert (game.status, game.history) == ("not_started", (Flag(1, 0),))
    assert (game.redo().status, game.redo().action) == ("in_progress", Flag(2, 0))
    assert game.layout == SAMPLE_LAYOUT

    game, fresh = load_game(UNDONE), new_game(9, 9, 10, **asdict(game.setup))
    game.reveal(4, 4)
    fresh.reveal(4, 4)
    assert game.layout == fresh.layout != SAMPLE_LAYOUT


def test_redo_adds_one_key_and_changes_no_other():
    record = json.loads(dump_game(load_game(UNDONE), redo=True))
    assert record == json.loads(UNDONE)
    del record["redo"]
    assert record == json.loads(dump_game(load_game(UNDONE)))


@pytest.mark.parametrize(
    ("save", "redo", "cause"),
    [
        (UNDONE, [], "'redo' is of the wrong type"),
        (UNDONE, {"moves": []}, "'layout' under 'redo'"),
        (UNDONE, {"layout": None, "moves": ["r 4 4"]}, "move 2 is a reveal, but there is no"),
        (UNDONE, {"layout": None, "moves": ["f 1 0"]}, "move 2, 'f 1 0', cannot be made"),
        (UNDONE, {"layout": ["*."], "moves": []}, "a layout, but no reveal"),
        (STARTED, {"layout": ["*."], "moves": []}, "two layouts"),
    ],
    ids=range(6),
)
def test_an_edited_redo(save, redo, cause):
    with pytest.raises(FormatError, match=cause):
        load_game(json.dumps(json.loads(save) | {"redo": redo}))

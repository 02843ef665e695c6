"""The mouse rules, the figures, and the way back to RAWVF."""

import copy
import dataclasses
import pickle
import random

import numpy as np
import pytest

from minesweeper_core import (
    Chord,
    Flag,
    FormatError,
    InvalidArgumentError,
    InvalidBoardError,
    Layout,
    OutOfBoundsError,
    Reveal,
    Unflag,
)
from minesweeper_core.formats import Click, Replay, read_board, read_replay, write_replay
from tests.formats.replays.files import played, rawvf, script
from tests.oracles import all_cells

ROWS = "*..../...../..*../.*..."
MINE, NUMBER, HIDDEN = (0, 0), (1, 0), (0, 1)


def replay_of(text, rows=ROWS, **more):
    return read_replay(rawvf(script(rows, text, **more)))


@pytest.mark.parametrize(
    ("text", "actions", "counts"),
    [
        ("rc 0,0", [Flag(*MINE)], (0, 1, 0)),
        ("rc rr rc rr 0,0", [Flag(*MINE), Unflag(*MINE)], (0, 2, 0)),
        ("rc rr 1,0", [Flag(*NUMBER)], (0, 1, 0)),
        ("rc rr 9,9", [], (0, 1, 0)),
        ("lc 0,0; lr 0,1", [Reveal(*HIDDEN)], (1, 0, 0)),
        ("lc 0,0; lr -1,0", [], (1, 0, 0)),
        ("lc lr 1,0", [Reveal(*NUMBER)], (1, 0, 0)),
        ("lc rc lr rr 0,0", [Chord(*MINE)], (0, 0, 1)),
        ("lc rc rr lr 0,0", [Chord(*MINE)], (0, 0, 1)),
        ("lc rc rr rc rr lr 1,0", [Chord(*NUMBER)] * 2, (0, 0, 2)),
        ("rc lc lr rr 1,0", [Chord(*NUMBER)], (0, 0, 1)),
        ("rc lc lr lc lr rr 1,0", [Chord(*NUMBER)] * 2, (0, 0, 2)),
        ("rc 0,0; lc lr rr 1,0", [Flag(*MINE), Chord(*NUMBER)], (0, 1, 1)),
        ("lc rc 1,0; lr rr 9,9", [], (0, 0, 0)),
        ("lc rc rr lr 1,0; lc lr 0,1", [Chord(*NUMBER), Reveal(*HIDDEN)], (1, 0, 1)),
        ("mc mr 1,0", [Chord(*NUMBER)], (0, 0, 1)),
        ("sc lr 0,0; lc lr 0,1", [Chord(*MINE), Reveal(*HIDDEN)], (1, 0, 1)),
        ("mt rc rr rc rr rc rr rc 0,0", [Flag(*MINE), Unflag(*MINE), Flag(*MINE)], (0, 4, 0)),
        ("mt rc rr rc rr lc lr 0,1", [Flag(*HIDDEN), Unflag(*HIDDEN), Reveal(*HIDDEN)], (1, 2, 0)),
        ("lc lr 0,0; lc lr 0,1", [Reveal(*MINE)], (1, 0, 0)),
    ],
)
def test_the_mouse_rules(text, actions, counts):
    replay = replay_of(f"lc lr 4,0; {text}")
    summary = replay.summary()
    assert list(replay.actions[1:]) == actions
    assert (summary.left - 1, summary.right, summary.chords) == counts


def test_the_figures_of_a_win():
    summary = replay_of("rc rr 0,0; lc lr 1,0; mc mr 1,0", "*..../.....").summary()
    assert (summary.result, summary.milliseconds) == ("won", 100)
    assert (summary.three_bv, summary.solved_three_bv) == (2, 2)
    assert (summary.openings, summary.islands, summary.zini) == (1, 1, 2)
    assert (summary.three_bv_per_second, summary.efficiency) == (20, pytest.approx(2 / 3))


def test_a_summary_is_plain_data():
    replay = replay_of("lc lr 4,0", "*..../.....")
    score = dataclasses.asdict(replay.score())
    assert dataclasses.asdict(replay.summary()) == score | {"openings": 1, "islands": 1, "zini": 2}
    assert {type(value) for value in score.values()} == {str, int, float}


@pytest.mark.parametrize(
    ("text", "solved"),
    [
        ("lc lr 0,0", 1),
        ("lc lr 2,0", 0),
        ("lc lr 5,0", 1),
        ("rc rr 2,0; lc lr 5,0", 1),
        ("rc rr 4,0; lc lr 5,0", 0),
        ("lc lr 0,0; lc lr 1,0", 1),
    ],
)
def test_an_opening_is_solved_once_all_its_zeros_are_open(text, solved):
    assert replay_of(text, ".*....").summary().solved_three_bv == solved


def test_no_time_and_no_clicks_divide_nothing():
    summary = Replay(Layout.from_text("..*"), []).summary()
    assert (summary.result, summary.three_bv_per_second, summary.efficiency) == ("unfinished", 0, 0)


def test_a_click_counts_as_what_it_does():
    clicks = [Click(0, "left", action) for action in (Flag(*MINE), Reveal(*NUMBER), Chord(*NUMBER))]
    summary = Replay(Layout.from_text(ROWS), clicks).summary()
    assert (summary.left, summary.right, summary.chords) == (1, 1, 1)


@pytest.mark.parametrize("seed", range(10))
def test_a_replay_that_was_read_is_written_without_loss(seed):
    game = played(seed, slips=0.2)
    replay = read_replay(rawvf(game))
    assert read_replay(write_replay(replay)) == replay
    assert read_board(write_replay(replay)).layout == game.layout


def test_any_clicks_read_back_with_the_same_figures():
    results, cells = set(), all_cells(4, 3)
    for seed in range(300):
        rng = random.Random(seed)
        clicks = [
            Click(
                137 * place,
                rng.choice(["left", "right", "middle", "both"]),
                rng.choice([Reveal, Flag, Unflag, Chord, lambda x, y: None])(*rng.choice(cells)),
            )
            for place in range(rng.randrange(30))
        ]
        replay = Replay(Layout(4, 3, rng.sample(cells, 2)), clicks, "a\nBoard:\n*0")
        again = read_replay(write_replay(replay))
        assert (again.summary(), again.player) == (replay.summary(), "a Board: *0")
        results.add(again.summary().result)
    assert len(results) == 3


def test_the_values_are_frozen_and_can_be_copied():
    replay = replay_of("lc lr 4,0")
    for value in (replay, replay.clicks[0], replay.score(), replay.summary()):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == copy.copy(value)
        assert hash(copy.deepcopy(value)) == hash(value)
    with pytest.raises(AttributeError):
        replay.player = "Bob"


def test_milliseconds_become_a_plain_int():
    assert type(Click(np.uint8(5), "left", None).milliseconds) is int


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: Click(0.5, "left", None), InvalidArgumentError),
        (lambda: Click(0, "thumb", None), InvalidArgumentError),
        (lambda: Click(0, "left", (0, 0)), InvalidArgumentError),
        (lambda: Replay("..*", []), InvalidArgumentError),
        (lambda: Replay(Layout.from_text("..*"), 5), InvalidArgumentError),
        (lambda: Replay(Layout.from_text("..*"), [Reveal(0, 0)]), InvalidArgumentError),
        (lambda: Replay(Layout.from_text("."), [Click(0, "left", Flag(1, 0))]), OutOfBoundsError),
        (lambda: write_replay("..*"), InvalidArgumentError),
    ],
)
def test_bad_arguments(make, error):
    with pytest.raises(error):
        make()


def test_a_game_from_a_position_counts_only_what_was_left():
    layout = Layout.from_text("..*.*...")
    clicks = [Click(5000, "right", Flag(2, 0)), Click(6000, "left", Reveal(3, 0))]
    replay = Replay(layout, clicks, opened=[(0, 0), (1, 0)])
    score = replay.score()
    assert (score.three_bv, score.solved_three_bv, score.milliseconds) == (2, 1, 6000)
    assert pickle.loads(pickle.dumps(replay)) == replay != Replay(layout, clicks)
    with pytest.raises(FormatError, match="started from a position"):
        write_replay(replay)
    with pytest.raises(InvalidBoardError, match="is a mine"):
        Replay(layout, [], opened=[(2, 0)])


def test_the_hidden_neighbours_of_an_open_zero_are_left_to_do():
    replay = Replay(Layout.from_text("..*"), [Click(0, "left", Reveal(1, 0))], opened=[(0, 0)])
    score = replay.score()
    assert (score.result, score.three_bv, score.solved_three_bv) == ("won", 1, 1)

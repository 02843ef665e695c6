import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import (
    Chord,
    Flag,
    FormatError,
    InvalidArgumentError,
    Layout,
    Reveal,
    Unflag,
    View,
    fixed_game,
    list_policies,
)
from minesweeper_core.formats import action_from_json, as_json
from minesweeper_core.solver import analyze, hint
from tests.oracles import layouts
from tests.players import safe_cells


def form_of(value):
    """The form, which JSON must give back exactly: no tuple, and no enum."""
    form = as_json(value)
    assert repr(json.loads(json.dumps(form))) == repr(form)
    return form


def test_a_game_tells_its_secrets_only_while_it_is_over():
    game = fixed_game(".*./*..")
    game.reveal(0, 0)
    game.flag(1, 1)
    game.flag(1, 0)
    running = {
        "width": 3,
        "height": 2,
        "mines": 2,
        "rows": ["2FH", "HFH"],
        "status": "in_progress",
        "mines_left": 0,
        "safe_left": 3,
        "moves": 3,
        "can_undo": True,
        "can_redo": False,
    }
    assert form_of(game) == running
    game.reveal(0, 1)
    assert form_of(game) == running | {
        "rows": ["2FH", "*FH"],
        "status": "lost",
        "moves": 4,
        "mine_cells": [[1, 0], [0, 1]],
        "wrong_flags": [[1, 1]],
        "first_click": "safe",
        "policy": "fixed",
        "options": dict(game.setup.options),
        "seed": game.seed,
    }
    game.undo()
    assert form_of(game) == running | {"can_redo": True}


@settings(max_examples=40)
@given(layouts(max_width=6, max_height=5), st.randoms(use_true_random=False))
def test_two_layouts_that_give_one_view_give_one_form(layout, rng):
    game = fixed_game(layout)
    outcomes = [game.reveal(*rng.choice(safe_cells(layout))) for _ in range(2)]
    if not game.is_over:
        other = fixed_game(analyze(game.view()).sample(rng))
        others = [other.apply(outcome.action) for outcome in outcomes]
        assert form_of(other) == form_of(game)
        assert [*map(form_of, others)] == [*map(form_of, outcomes)]


def test_outcomes():
    game = fixed_game("..*.")
    assert form_of(game.undo()) == {
        "kind": "undo",
        "action": None,
        "status": "not_started",
        "ignored": "nothing_to_undo",
        "cells": [],
    }
    assert form_of(game.reveal(0, 0)) == {
        "kind": "move",
        "action": {"action": "reveal", "x": 0, "y": 0},
        "status": "in_progress",
        "ignored": None,
        "cells": [[0, 0], [1, 0]],
    }


def test_a_hint_and_an_analysis():
    view = View.from_text("01HF", 1)
    assert form_of(analyze(view)) == {
        "safe": [[3, 0]],
        "mines": [[2, 0]],
        "wrong_flags": [[3, 0]],
        "probabilities": [[0, 0, 1, 0]],
    }
    form = form_of(hint(view))
    assert list(form) == [
        "action",
        "x",
        "y",
        "position",
        "risk",
        "clues",
        "text",
        "mines",
        "steps",
        "reasoning",
    ]
    assert (form["action"], form["position"], form["risk"]) == ("unflag", [3, 0], 0)
    assert action_from_json(form) == hint(view).action == Unflag(3, 0)


def test_policies_have_the_form_that_the_command_prints(run):
    assert [*map(form_of, list_policies())] == json.loads(run("policies", "--json").out)


@pytest.mark.parametrize("verb", [Reveal, Flag, Unflag, Chord])
def test_an_action_there_and_back(verb):
    form = {"action": verb.__name__.lower(), "x": 1, "y": 2}
    assert (form_of(verb(1, 2)), action_from_json(form)) == (form, verb(1, 2))


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ([1, 2], "an object with"),
        ({"action": "flag", "x": 1}, "an object with"),
        ({"action": "undo", "x": 1, "y": 1}, "one of reveal, flag, unflag, chord, not 'undo'"),
        ({"action": ["flag"], "x": 1, "y": 1}, "one of reveal"),
        ({"action": "flag", "x": "1", "y": 1}, "x must be a whole number, not '1'"),
        ({"action": "flag", "x": 1, "y": 1.0}, "y must be a whole number"),
        ({"action": "flag", "x": 1, "y": True}, "y must be a whole number"),
    ],
)
def test_what_is_no_action(form, cause):
    with pytest.raises(FormatError, match=cause):
        action_from_json(form)


def test_a_layout_has_no_form():
    with pytest.raises(InvalidArgumentError, match="takes a game, view"):
        as_json(Layout.from_text("*."))

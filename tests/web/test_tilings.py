"""The page's calls on tilings, against the library's own answers."""

import pytest

from minesweeper_core import Spec, View, hookimpl, load_tiling, new_game
from minesweeper_core.play.live.session import Session
from minesweeper_core.solver import analyze
from tests.web.caller import Caller, RefusedError, cells_of


def position(drawing):
    width, cells = drawing["width"], drawing["cells"]
    rows = "/".join(cells[start : start + width] for start in range(0, len(cells), width))
    return {"rows": rows, "mines": drawing["mines"], "tiling": drawing["tiling"]}


def flat(view):
    return "".join(str(view).split())


@pytest.mark.parametrize(
    ("tiling", "joins"),
    [("torus", "xy"), ("hex-torus", "xy"), ("knight", ""), ("hex", ""), ("penrose", "")],
)
def test_a_shape_has_the_neighbours_and_says_which_edges_join(caller, tiling, joins):
    spec = Spec(5, 6, 0, tiling=load_tiling(tiling))
    shape = caller.call("tilings.shape", tiling=tiling, width=5, height=6)
    assert "".join(shape["joins"]) == joins
    assert [tuple(spec.cells[i] for i in near) for near in shape["neighbours"]] == [
        spec.neighbours(*cell) for cell in spec.cells
    ]


def test_the_form_offers_each_tiling_with_a_picture(caller):
    listed = caller.call("tilings.listed")
    assert listed[0]["title"] == "Squares"
    assert {"hex", "knight", "penrose"} < {each["name"] for each in listed}
    assert all(each["sample"]["neighbours"][each["sample"]["lit"]] for each in listed)


def test_a_level_takes_the_nearest_size_that_a_tiling_has_and_a_custom_size_is_refused(caller):
    state = caller.start(tiling="hex-torus")
    assert (state["width"], state["height"], state["tiling"]) == (9, 10, "hex-torus")
    assert caller.notices == ["On this tiling, Beginner is 9x10."]
    state = caller.call("new_game.level", name="Expert")
    assert (state["title"], state["subtitle"]) == ("Expert", "Classic, Hex torus")
    with pytest.raises(RefusedError, match="the nearest to 7x7 is 7x8"):
        caller.start(tiling="hex-torus", width=7, height=7)


@pytest.mark.parametrize("tiling", ["hex", "knight", "triangle", "penrose"])
def test_a_lost_game_is_explained_reviewed_practised_and_shared(caller, tiling):
    caller.start(tiling=tiling, judges=["no-guess"], mines=14, seed="1")
    game = new_game(9, 9, 14, tiling=tiling, policy="no-guess", seed="1")
    game.reveal(4, 4)
    view, safe = game.view(), analyze(game.view()).safe
    assert caller.click(4, 4)["cells"] == flat(view)
    assert {i for i, odds in enumerate(caller.move("game.odds")) if odds == 0} == {
        9 * y + x for x, y in safe
    }
    caller.lose()
    [[x, y]] = caller.move("game.loss")["steps"][0]["marks"]["safe"]
    assert (x, y) in safe
    shared = caller.move("game.share")

    [mistake] = caller.call("practice.mistakes", game=1)
    asked = position(mistake)
    assert View.from_text(asked["rows"], 14, tiling=load_tiling(asked["tiling"])) == view
    assert caller.call("practice.answer", **asked, x=x, y=y)["is_right"]
    assert caller.call("review.why", **asked, x=x, y=y, safest=[x, y])["lesson"]
    assert set(map(tuple, caller.call("position.analysis", **asked)["marks"]["safe"])) == safe
    address = f"9x9x14@{tiling}/{asked['rows']}"
    assert position(caller.call("position.read", text=address)) == asked

    caller.call("review.play_on", source=1, rows=asked["rows"])
    assert caller.call("game.attend")["tiling"] == tiling
    state = caller.call("new_game.board", code=shared["code"])
    assert (state["tiling"], state["cells"]) == (tiling, flat(view))


def test_a_review_shows_numbers_above_nine(caller):
    rows = "*****/**.**/*****/....*"
    caller.start(
        tiling="triangle", width=5, height=4, mines=15, base="fixed", options={"fixed.layout": rows}
    )
    number = caller.click(2, 1)["cells"][7]
    caller.lose()
    assert number in "ABC"
    assert caller.call("review.replay", source=1)["moves"][0]["changes"] == [[7, number]]


def test_two_stored_tilings_of_one_name_keep_their_own_cells_without_a_plugin(home):
    def tiling(reach):
        class Mine:
            @hookimpl
            def find_neighbours(self, x, y):
                return [(x - reach, y), (x + reach, y), (x, y - 1), (x, y + 1)]

        return Mine()

    caller = Caller(home)
    for reach in 1, 2:
        session = Session(
            new_game(6, 6, 12, tiling=tiling(reach), seed=1), caller.store, f"{reach}"
        )
        session.reveal(0, 0)
        session.close()
    names = {reach: caller.call("saves.resume", name=f"{reach}")["tiling"] for reach in (1, 2)}
    for reach, name in names.items():
        shape = caller.call("tilings.shape", tiling=name, width=6, height=6)
        assert shape["neighbours"][0] == [reach, 6]
    assert caller.call("tilings.listed", also=names[2])[-1]["title"] == "Mine"
    caller.click(*cells_of(caller.saved_layout(), mines=True)[0])
    assert caller.call("review.replay", source=1)["start"]["tiling"] == names[2]

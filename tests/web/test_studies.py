"""The calls behind review, practice and the analyser."""

import tracemalloc
from random import Random

import pytest

from minesweeper_core import View, fixed_game
from minesweeper_core.formats import dump_game, read_replay, write_board, write_puzzle
from minesweeper_core.puzzles import make_puzzle
from minesweeper_core.solver import analyze, best_guess, review
from tests.formats.replays import files
from tests.oracles import all_cells
from tests.web.caller import CODE, LAYOUT, START, RefusedError
from tests.web.studies import (
    LUCKY_GUESS,
    PROVED_MINE,
    REPLAY_FORMATS,
    arguments,
    chances_by_brute_force,
    encoded,
    on_one_line,
    tangle,
    view_in,
)


def opened():
    game = fixed_game(LAYOUT)
    game.reveal(*START)
    return game


def positions_of(replay):
    """The cells before the first move and after each, as the page puts them together."""
    cells = list(replay["start"]["cells"])
    yield "".join(cells)
    for move in replay["moves"]:
        for index, symbol in move["changes"]:
            cells[index] = symbol
        yield "".join(cells)


def flat(view):
    return "".join(str(view).split())


def drawn_at_random(rng):
    cells = "".join(rng.choices("HHHHHHHF11120", k=12))
    return View.from_text("/".join([cells[:4], cells[4:8], cells[8:]]), rng.randint(1, 4))


@pytest.fixture
def lost(caller):
    """Game 1 of the history: a blunder that was undone, a lucky guess, and the blunder again."""
    caller.call("new_game.board", code=CODE)
    caller.click(*PROVED_MINE)
    caller.move("game.undo")
    caller.click(*LUCKY_GUESS)
    caller.click(*PROVED_MINE)
    return caller


# Review


@pytest.mark.parametrize("form", REPLAY_FORMATS)
def test_a_replay_shows_each_position_and_verdict_of_the_library(caller, form):
    content = REPLAY_FORMATS[form](files.played(len(form) + ord(form[0])))
    replay, source = read_replay(content), encoded(content)
    game = fixed_game(replay.layout)
    views = [game.view(), *(game.view() for a in replay.actions if not game.apply(a).ignored)]
    *shown, end = positions_of(caller.call("review.replay", source=source))
    assert shown == [flat(view) for view in views[:-1]]
    mines = {i for i, symbol in enumerate(flat(replay.layout)) if symbol == "*"}
    assert {i for i, symbol in enumerate(end) if symbol in "MF*"} == mines

    risks = [m for m in review(replay.layout, replay.actions) if m.risk]
    moments = caller.call("review.moments", source=source)["moments"]
    assert [(m["number"], m["verdict"]) for m in moments] == [(m.number, m.verdict) for m in risks]
    for moment in moments:
        view, (x, y) = views[moment["number"] - 1], moment["cell"]
        told = caller.call("review.why", **arguments(view), x=x, y=y, safest=moment["safest"])
        safe = {tuple(cell) for each in told["steps"] for cell in each["marks"]["safe"]}
        assert safe <= analyze(view).safe
        assert bool(safe) == bool(analyze(view).safe)


def test_an_undone_move_comes_with_its_own_position(lost):
    moments = lost.call("review.moments", source=1)["moments"]
    assert [(m["verdict"], m["undone"]) for m in moments] == [
        ("blunder", flat(opened().view())),
        ("needless_guess", None),
        ("blunder", None),
    ]


def test_a_chord_is_explained_by_the_mine_that_it_opens(caller):
    view = View.from_text("FHHHH/11211/00000", 2)
    told = caller.call("review.why", **arguments(view), x=0, y=1, safest=[2, 0])
    chord, safe = told["steps"]
    assert told["lesson"]["name"] == "1-2-1"
    assert [1, 0] in chord["marks"]["mine"]
    assert safe["marks"]["safe"] == [[2, 0]]


def test_the_review_of_a_loss_has_the_figures_and_the_words_of_the_result(lost):
    replay, moments = (lost.call(f"review.{name}", source=1) for name in ("replay", "moments"))
    assert replay["is_lost"]
    assert "ZiNi" in replay["figures"][-1]
    assert [each["lost"] for each in moments["moments"]] == [True, False, True]
    assert moments["moments"][-1]["step"] == lost.move("game.loss")["steps"][0]


def test_a_first_click_that_loses_shows_its_mine(caller):
    source = encoded(files.rawvf(files.script("*../.../...", "lc lr 0,0", result="lost")))
    assert list(positions_of(caller.call("review.replay", source=source)))[-1] == "*" + "H" * 8


def test_no_mine_shows_while_the_same_board_is_being_played(lost):
    assert "M" in list(positions_of(lost.call("review.replay", source=1)))[-1]
    seen = flat(lost.store.finished(1)[0].view())
    lost.move("game.undo")
    assert list(positions_of(lost.call("review.replay", source=1)))[-1] == seen


def test_play_goes_on_from_the_position_on_the_same_board(lost):
    lost.call("review.play_on", source=1, rows=arguments(opened().view())["rows"])
    assert lost.call("game.attend")["cells"] == flat(opened().view())
    lost.click(*LUCKY_GUESS)
    assert lost.saved_layout() == LAYOUT


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (7, "no game 7"),
        (10**30, "no game"),
        ("%%%", "base64"),
        ("", "no replay"),
        (encoded(files.avf(files.played(1))[:200]), "cut off"),
        (encoded(b"x" * 2_500_001), "too large"),
        (encoded(files.rawvf(files.script("*" + "." * 200, "lc lr 1,0"))), "up to 200x200"),
    ],
    ids=range(7),
)
def test_a_game_that_cannot_be_shown_is_refused_in_words(caller, source, reason):
    with pytest.raises(RefusedError, match=reason):
        caller.call("review.replay", source=source)


# Practice


def test_an_exercise_is_a_position_and_nothing_more_and_leaves_no_trace(lost):
    before = lost.store.games(), lost.store.standings(), lost.store.names()
    [game] = lost.call("practice.games")
    mistakes = lost.call("practice.mistakes", game=game)
    assert mistakes[-1]["origin"] == "Game 1, move 2"
    for exercise in [*mistakes, lost.call("practice.exercise", lesson="1-1")]:
        assert exercise.keys() - {"origin", "focus", "tiling"} == {
            "width",
            "height",
            "mines",
            "cells",
        }
        assert set(exercise["cells"]) <= set("012345678HF")
        view = view_in(exercise)
        x, y = min(analyze(view).safe)
        assert lost.call("practice.answer", **arguments(view), x=x, y=y)["is_right"]
    assert (lost.store.games(), lost.store.standings(), lost.store.names()) == before


def test_a_solved_mistake_is_not_set_again(lost):
    first, *others = lost.call("practice.mistakes", game=1)
    assert lost.call("practice.solved", lesson="mistakes", **arguments(view_in(first))) == 1
    assert lost.call("practice.mistakes", game=1) == others != []


def test_an_unknown_lesson_is_refused(caller):
    with pytest.raises(RefusedError, match="no lesson"):
        caller.call("practice.exercise", lesson="2-2")


# The analyser


def test_the_analysis_is_that_of_brute_force(caller):
    rng, kinds = Random(1), set()
    for view in (drawn_at_random(rng) for _ in range(120)):
        chances = chances_by_brute_force(view)
        analysis = caller.call("position.analysis", **arguments(view))
        marks = {mark: set(map(tuple, cells)) for mark, cells in analysis["marks"].items()}
        if chances is None:
            kinds.add("clue" if marks["contradiction"] else "total")
            assert "No layout fits" in analysis["lines"][0]
            assert all(view.cell(*cell).adjacent is not None for cell in marks["contradiction"])
            continue
        kinds.add("guess" if analysis["must_guess"] else "safe")
        assert marks["safe"] | marks["wrong"] == {c for c in chances if chances[c] == 0}
        assert marks["mine"] == {cell for cell in chances if chances[cell] == 1}
        for x, y in all_cells(4, 3):
            if view.cell(x, y).state != "revealed":
                assert abs(analysis["odds"][4 * y + x] - 100 * chances[x, y]) < 1
    assert kinds == {"clue", "total", "guess", "safe"}


def test_the_best_guess_is_the_library_s(caller):
    view = View.from_text("1HHH/HHHH/HH2H", 3)
    told = caller.call("position.best_guess", **arguments(view))
    assert told["marks"]["guess"] == [list(best_guess(view).position)]


def test_a_tangle_says_so_and_still_explains_an_easy_cell(caller):
    assert "too complex" in caller.call("position.analysis", **arguments(tangle()))["lines"][0]
    assert caller.call("position.why", **arguments(tangle()), x=62, y=0)["steps"][0]["marks"][
        "safe"
    ]


def test_whatever_can_be_drawn_comes_back_from_its_address(caller):
    rng = Random(2)
    odd = ["012/0HH", "000/000", "F1/11", "1*/11", "0123/1HHH/2HHH", "H1H"]
    views = [View.from_text(rows, 1) for rows in odd] + [drawn_at_random(rng) for _ in range(30)]
    for view in views:
        assert view_in(caller.call("position.read", text=on_one_line(view))) == view


def test_a_position_is_read_from_every_kind_of_file(caller):
    game = opened()
    script = files.Script(LAYOUT, [(0, "lc", *START), (0, "lr", *START)])
    position = f"9x9x10\r\n{game.view()}\r\n"
    link = write_board(LAYOUT, "link", START)
    for content in [position.encode("utf-16"), CODE, link, dump_game(game), files.evf(script, 4)]:
        assert view_in(caller.call("position.read", file=encoded(content))) == game.view()
    unusual = str(game.view()).replace("H", "~")
    assert (
        view_in(caller.call("position.read", text=unusual, mines=10, symbols="~=hidden"))
        == game.view()
    )


@pytest.mark.parametrize("form", ["text", "json", "link"])
def test_a_puzzle_is_read_and_solved(caller, form):
    puzzle = make_puzzle(6, 6, 9, seed=1, level="medium")
    view = view_in(caller.call("position.read", text=write_puzzle(puzzle, form)))
    assert str(view) == str(puzzle).replace(".", "H")
    assert len(caller.call("position.analysis", **arguments(view))["marks"]["mine"]) == 9


@pytest.mark.parametrize(
    ("text", "reason", "fields", "rows"),
    [
        (".1.1.", "the number under Mines", {"mines": 1}, "H1H1H"),
        ("Mines: 1\n1,H\n2,H", "enter 2x2 or 1x2 under Size", {"size": "1x2"}, "H/H"),
        (
            "Mines: 1\n1HH\n1Hf\n1Hp",
            "under Symbols, as in p=hidden",
            {"symbols": "p=flag"},
            "1HH/1HF/1HF",
        ),
    ],
)
def test_a_refusal_names_the_field_that_settles_it(caller, text, reason, fields, rows):
    with pytest.raises(RefusedError, match=reason) as refusal:
        caller.call("position.read", text=text)
    assert "--" not in str(refusal.value)
    assert view_in(caller.call("position.read", text=text, **fields)) == View.from_text(rows, 1)


@pytest.mark.parametrize("row", [b"1\n", b"1.", b"1,H\n", b"[1,2],\n"])
def test_a_file_too_large_for_the_page_is_refused_before_it_is_split(caller, row):
    file = encoded(row * (2_400_000 // len(row)))
    tracemalloc.start()
    with pytest.raises(RefusedError, match="up to 200x200"):
        caller.call("position.read", file=file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40_000_000


def test_a_known_mine_leaves_a_best_guess_and_is_flagged_in_play(caller):
    position = {"rows": "*2H/HHH", "mines": 2}
    assert caller.call("position.best_guess", **position)["marks"]["guess"]
    caller.call("position.play", **position)
    assert caller.call("game.attend")["cells"] == "F2HHHH"


@pytest.mark.parametrize("site", ["https://example.org/", "http://example.org/mines/index.html"])
def test_the_links_of_a_published_site_are_read(caller, site):
    position = caller.call("position.read", text=f"{site}#analyze=3x2x1/1HH/HHH")
    assert view_in(position) == View.from_text("1HH/HHH", 1)
    assert view_in(caller.call("position.read", text=f"{site}#board={CODE}")) == opened().view()


def test_a_puzzle_with_a_contradiction_opens_and_marks_its_clue(caller):
    view = view_in(caller.call("position.read", text="4..\n...\n..0"))
    assert caller.call("position.analysis", **arguments(view))["marks"]["contradiction"] == [[0, 0]]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("1HH\nHHH", "how many mines"), (str(LAYOUT), "no safe first click"), ("", "empty")],
    ids=range(3),
)
def test_what_is_no_position_is_refused_in_words(caller, text, reason):
    with pytest.raises(RefusedError, match=reason):
        caller.call("position.read", text=text)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [("H1/11", "nothing is left"), ("5HH/HHH", "No layout")],
)
def test_a_position_that_cannot_be_played_changes_nothing(caller, rows, reason):
    before = caller.state["digest"]
    with pytest.raises(RefusedError, match=reason):
        caller.call("position.play", rows=rows, mines=1)
    assert caller.call("game.attend")["digest"] == before
    assert caller.store.games() == []

import io
import itertools
import pickle
import runpy
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from minesweeper_core import FormatError, InvalidArgumentError, Layout, View, fixed_game, pictures
from minesweeper_core.formats import BoardFile
from minesweeper_core.pictures import raster
from minesweeper_core.pictures.raster import rgb
from minesweeper_core.pictures.sheet import render
from minesweeper_core.puzzles import Puzzle

SVG = "{http://www.w3.org/2000/svg}"
LAYOUT = Layout.from_text("..*./..../...*")


def drawn(svg):
    """The names of the tiles and marks at each cell."""
    cells = {}
    for use in ElementTree.fromstring(svg).iter(f"{SVG}use"):
        name = use.get("{http://www.w3.org/1999/xlink}href").removeprefix("#ms-")
        cells.setdefault((int(use.get("x")) // 24, int(use.get("y")) // 24), []).append(name)
    return cells


def image(*arguments, **how):
    return Image.open(io.BytesIO(pictures.png(*arguments, **how))).convert("RGB")


def test_a_board_shows_its_mines_numbers_and_start():
    cells = drawn(pictures.svg(BoardFile(LAYOUT, (0, 2))))
    assert [cells[x, 1] for x in range(4)] == [["open-0"], ["open-1"], ["open-2"], ["open-2"]]
    assert (cells[2, 0], cells[0, 2]) == (["mine"], ["open-0", "start"])


def test_a_game_keeps_its_secret_until_it_is_over():
    game = fixed_game(LAYOUT)
    game.reveal(0, 0)
    game.flag(3, 0)
    assert pictures.svg(game) == pictures.svg(game.view(), start=(0, 0))
    game.reveal(2, 0)
    cells = drawn(pictures.svg(game))
    assert [cells[2, 0], cells[3, 0], cells[3, 2]] == [["detonated"], ["wrong-flag"], ["mine"]]


def test_a_game_from_a_position_has_no_start_cell():
    game = fixed_game(LAYOUT, opened=[(0, 0)])
    game.reveal(1, 1)
    assert pictures.svg(game) == pictures.svg(game.view())


def test_odds_and_a_hint():
    cells = drawn(pictures.svg(View.from_text("01HH", 1), odds=True, hint=True))
    assert (cells[2, 0], cells[3, 0]) == (["chance-100"], ["chance-0", "hint"])


@pytest.mark.parametrize(("mines", "tile"), [(1, "chance-1"), (235, "chance-99")])
def test_only_a_proof_reads_as_certain(mines, tile):
    assert drawn(pictures.svg(View.from_text("H" * 236, mines), odds=True))[0, 0] == [tile]


def test_cells_differ_in_grey():
    grey = image(View.from_text("012345678HF*", 1)).convert("L")
    shapes = [grey.crop((x, 0, x + 24, 24)).tobytes() for x in range(0, grey.width, 24)]
    for one, other in itertools.combinations(shapes, 2):
        assert sum(abs(a - b) > 40 for a, b in zip(one, other, strict=True)) > 15


def test_the_tiles_make_the_same_picture():
    view = View.from_text("0123/4567/8HF*", 1)
    assert rgb(view) == (96, 72, image(view).tobytes())


@pytest.mark.parametrize(
    "label", ["</title><script>&", "\x00\x1b[31m\ud800\uffff", "\u5730 caf\xe9"]
)
def test_a_label_stays_text_and_needs_no_font(label):
    root = ElementTree.fromstring(pictures.svg([LAYOUT, LAYOUT], labels=[label, "b"]))
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "defs", "g", "rect", "path", "circle", "use", "title"}
    if label.isprintable():
        assert next(root.iter(f"{SVG}title")).text == label


def test_every_ascii_character_has_a_shape_of_its_own():
    labels = [chr(code) for code in range(32, 127)] + ["\u5730"]
    assert len({image(LAYOUT, labels=label).tobytes() for label in labels}) == len(labels)


@pytest.mark.parametrize(
    "thing", [Layout(257, 256, []), Layout(1, 1025, []), itertools.repeat(Layout(99, 99, []))]
)
def test_the_limit_is_stated(thing):
    with pytest.raises(FormatError, match="65,536 cells"):
        pictures.svg(thing)


@pytest.mark.parametrize(
    ("thing", "how"),
    [
        ("..*", {}),
        ([LAYOUT, 5], {}),
        (LAYOUT, {"odds": True}),
        (LAYOUT, {"answer": True}),
        (Puzzle(2, 1, {}), {"hint": True}),
        (LAYOUT, {"start": "a1"}),
        (LAYOUT, {"labels": 5}),
        (View.from_text("1H/HH", 1), {"hint": (1, 1)}),
        (View.from_text("1H/HH", 1), {"odds": [[0, 0.5], [0.5, 0]]}),
        ([LAYOUT, LAYOUT], {"labels": ["one"]}),
    ],
)
def test_wrong_arguments(thing, how):
    with pytest.raises(InvalidArgumentError):
        pictures.svg(thing, **how)


def test_jupyter_shows_them_and_they_pickle():
    svg, png = pickle.loads(pickle.dumps((pictures.svg(LAYOUT), pictures.png(LAYOUT))))
    assert (svg._repr_svg_(), png._repr_png_()) == (pictures.svg(LAYOUT), pictures.png(LAYOUT))


def test_a_missing_extra_is_named(monkeypatch, run, tmp_path):
    raster._tile_lines.cache_clear()
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"minesweeper-core\[png\]"):
        pictures.png(LAYOUT)
    result = run("inspect", "..*", "--output", tmp_path / "a.png")
    assert (result.status, "[png]" in result.err) == (2, True)
    assert not (tmp_path / "a.png").exists()


def test_the_pictures_in_the_docs_are_current():
    docs = Path(__file__).parents[2] / "docs"
    drawings = runpy.run_path(str(docs / "draw_pictures.py"))["drawings"]()
    assert {file.name: file.read_text() for file in docs.glob("pictures/*")} == drawings


PUZZLE = Puzzle(4, 2, {(0, 1): 1, (1, 1): 2, (2, 1): 1, (3, 1): 0})


def test_a_puzzle_is_white_and_its_answer_shows_only_what_is_certain():
    blank = drawn(pictures.svg(PUZZLE, labels=""))
    assert [blank[0, 0], blank[1, 1], blank[3, 1]] == [["paper"], ["paper-2"], ["paper-0"]]
    cells = drawn(pictures.svg(Puzzle(6, 1, {(0, 0): 1, (2, 0): 1}), labels="", answer=True))
    assert [cells[x, 0] for x in (1, 3, 4)] == [["paper-mine"], ["paper-safe"], ["paper"]]


def test_puzzles_are_labelled_from_1_with_their_level_and_total():
    root = ElementTree.fromstring(pictures.svg([Puzzle(3, 1, {(0, 0): 1}, 1), Puzzle(2, 1, {})]))
    titles = [title.text for title in root.iter(f"{SVG}title")]
    assert titles == ["1. Easy, 1 mine", "2. Several solutions"]


@pytest.mark.parametrize(
    ("thing", "how"),
    [
        (View.from_text("01HH/01HH", 2), {"odds": True, "hint": True, "start": (0, 0)}),
        ([LAYOUT, PUZZLE, BoardFile(LAYOUT, (0, 2)), Layout(1, 5, []), LAYOUT], {}),
        (LAYOUT, {"labels": "jQy $|_ is wider than its board\nand has two lines"}),
    ],
)
def test_a_png_is_the_svg_as_a_renderer_draws_it(thing, how):
    whole = Image.open(io.BytesIO(render(pictures.svg(thing, **how)))).convert("RGB")
    ours = image(thing, **how)
    assert ours.size == whole.size
    assert max(most for _, most in ImageChops.difference(ours, whole).getextrema()) < 40

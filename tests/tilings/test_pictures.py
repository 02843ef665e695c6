"""Pictures, the heat map and the book draw each cell's own outline."""

import io
import re
from math import dist
from xml.etree import ElementTree

import gymnasium
import pytest
from PIL import Image

from minesweeper_core import Layout, Spec, View, load_tiling, pictures, testing
from minesweeper_core.puzzles import make_puzzle, solve
from minesweeper_core.tilings import shapes_of
from tests.pictures.test_book import MM, NUMBER, pages, texts
from tests.players import deal
from tests.tilings.boards import BUILT_IN, graph_of
from tests.tilings.test_plugins import tiling_with

SVG = "{http://www.w3.org/2000/svg}"


def fitted(spec, width):
    """Each cell's corners, from its outline alone, on a board of this width at (0, 0)."""
    outlines = [spec.outline(*cell) for cell in spec.cells]
    xs, ys = zip(*(corner for outline in outlines for corner in outline), strict=True)
    scale = width / (max(xs) - min(xs))
    return [[((x - min(xs)) * scale, (y - min(ys)) * scale) for x, y in one] for one in outlines]


def centre(corners):
    return tuple(sum(axis) / len(corners) for axis in zip(*corners, strict=True))


def drawn(svg):
    """For each use of a tile, its name and the corners of its ground."""
    root = ElementTree.fromstring(svg)
    grounds = {
        group.get("id"): group[0].get("d") for group in root.iter(f"{SVG}g") if group.get("id")
    }
    for use in root.iter(f"{SVG}use"):
        name = use.get("{http://www.w3.org/1999/xlink}href")[1:]
        pairs = re.findall(rf"{NUMBER} {NUMBER}", grounds[name] or "")
        yield (
            name,
            [(float(x) + float(use.get("x")), float(y) + float(use.get("y"))) for x, y in pairs],
        )


def assert_outlines(spec, tiles):
    top = min(y for _, corners in tiles for _, y in corners)
    expected = fitted(spec, max(x for _, corners in tiles for x, _ in corners))
    for (_, corners), outline in zip(tiles, expected, strict=True):
        assert len(corners) == len(outline)
        assert all(min(dist((x, y - top), other) for other in outline) < 0.1 for x, y in corners)


@pytest.mark.parametrize("name", ["square", *BUILT_IN])
def test_each_cell_has_its_outline_and_its_number(name):
    layout = deal(7, 6, 25, tiling=name, seed=1)
    tiles = list(drawn(svg := pictures.svg(layout)))
    assert_outlines(layout.spec, tiles)
    for (tile, _), cell in zip(tiles, layout.spec.cells, strict=True):
        assert re.match(
            "ms-mine" if cell in layout.mines else rf"ms-open-{layout.adjacent(*cell)}\b", tile
        )
    top = min(y for _, corners in tiles for _, y in corners)
    assert (top > 1) == (
        name in ("torus", "hex-torus", "knight", "cross")
    )  # A caption names these.
    image = Image.open(io.BytesIO(pictures.png(layout))).convert("RGB")
    assert f'viewBox="0 0 {image.width} {image.height}"' in svg


@pytest.mark.parametrize("name", ["triangle", "penrose", "octagon"])
def test_the_pixels_of_each_cell_are_its_own(name):
    rows = "/".join("".join("*" if (x * y + x) % 3 else "0" for x in range(7)) for y in range(6))
    view = View.from_text(rows, 1, tiling=load_tiling(name))
    image = Image.open(io.BytesIO(pictures.png(view))).convert("RGB")
    for symbol, corners in zip(
        rows.replace("/", ""), fitted(view.spec, image.width - 0.5), strict=True
    ):
        (x, y), (i, j) = centre(corners), corners[0]
        red, green, _ = image.getpixel((0.35 * x + 0.65 * i, 0.35 * y + 0.65 * j))
        assert (red - green > 60) == (symbol == "*")


def test_what_stands_in_a_cell_lies_inside_it_at_any_scale():
    ell = [(0, 0), (30, 0), (30, 10), (10, 10), (10, 30), (0, 30)]
    tiling = tiling_with(outline_cells=lambda: [[(x - 500, y) for x, y in reversed(ell)]])
    shapes = shapes_of(Spec(1, 1, 0, tiling=tiling))
    (x, y), shape = shapes.at(0, 0)
    assert min(x, y) + shape.room <= shapes.width / 3 + 1e-4
    assert shape.room > 0.2
    assert "ms-open-0-" in pictures.svg(Layout(1, 1, [], tiling=tiling))


def test_the_heat_map_has_the_outlines():
    found = testing.survey("random", 6, 5, 7, count=20, tiling="cairo")
    tiles = [tile for tile in drawn(found.svg()) if "rate" in tile[0]]
    assert_outlines(found.spec, tiles)
    rates = [f"{100 * rate:.0f}" for row in found.mine_rates for rate in row]
    assert [name.split("-")[2] for name, _ in tiles] == rates


@pytest.mark.parametrize("name", ["hex", "cairo", "penrose"])
def test_a_book_has_each_clue_and_each_mine_in_its_cell(name):
    puzzle = make_puzzle(6, 6, 9, tiling=name, seed=1)
    spec = Spec(6, 6, 0, tiling=puzzle.tiling)
    front, back = pages(pictures.pdf([puzzle]))
    assert "touch it" in front
    for page, mines in (front, ()), (back, solve(puzzle).mines):
        ends = [
            tuple(map(float, end))
            for end in re.findall(rf"{NUMBER} {NUMBER} [ml] (?![-\d. ]+ c)", page)
        ]
        xs, ys = zip(*ends, strict=True)
        centres = dict(zip(spec.cells, map(centre, fitted(spec, max(xs) - min(xs))), strict=True))
        discs = [
            (float(x) - 4, float(y) - 3, "*")
            for x, y in re.findall(rf"{NUMBER} {NUMBER} m [-\d. ]+ c", page)
        ]
        marks = [mark for mark in texts(page) if mark[2].isdigit() and mark[1] > 15 * MM] + discs
        shown = {
            min(
                centres,
                key=lambda c: dist(centres[c], (x - min(xs) + 3 * (t != "*"), max(ys) - y - 4)),
            ): t
            for x, y, t in marks
        }
        assert shown == {c: str(n) for c, n in puzzle.clues.items()} | dict.fromkeys(mines, "*")


def test_a_book_has_a_key_where_neighbours_are_not_those_that_touch():
    puzzle = make_puzzle(6, 6, 9, tiling="knight", seed=1)
    front, _ = pages(pictures.pdf([puzzle]))
    assert ("Key: knight" in front, "touch" in front) == (True, False)
    assert len(re.findall(r" l\s+h\s+f", front)) == max(map(len, graph_of(puzzle).values()))


def test_the_environment_renders_the_outlines():
    env = gymnasium.make(
        "minesweeper_core.gym:Minesweeper-v0", tiling="hex", render_mode="rgb_array"
    )
    env.reset(seed=1)
    image = Image.open(io.BytesIO(pictures.png(env.unwrapped.view()))).convert("RGB")
    assert env.render().tobytes() == image.tobytes()

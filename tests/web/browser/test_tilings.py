"""Tilings in the page, against the library's own outlines, neighbours and games."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from minesweeper_core import new_game
from minesweeper_core.formats import write_board
from minesweeper_core.solver import hint
from tests.web.browser.player import PHONE

pytestmark = pytest.mark.browser

BUILT_IN = "torus hex hex-torus triangle knight cross octagon cairo snub-square penrose"
CELLS = "grid => [...grid.querySelectorAll('[role=gridcell]')].map(cell => cell.dataset.cell)"
PLACES = """(grid, selector) => [...grid.querySelectorAll("[role=gridcell]")]
    .flatMap((cell, place) => cell.matches(selector) ? [place] : [])"""
UNDER = """(grid, points) => points.map(([x, y]) =>
    [...grid.querySelectorAll("[role=gridcell]")].indexOf(document.elementFromPoint(x, y)))"""


def visit_board(visit, tiling, size=(6, 6, 6), **screen):
    game = new_game(*size, tiling=tiling, policy="no-guess", seed=3)
    game.reveal(3, 3)
    player = visit(f"#board={write_board(game.layout, 'tatham', (3, 3))}", **screen)
    sees(player, game)
    player.page.wait_for_timeout(100)  # The cells are fitted.
    return player, game


def sees(player, game):
    wanted = "".join(str(game.view()).split())
    player.page.wait_for_function(
        f"wanted => ({CELLS})(document).join('') === wanted && !document.querySelector('.waiting')",
        arg=wanted,
    )


def lit(player, spec):
    return tuple(spec.cells[place] for place in player.grid.evaluate(PLACES, ".near"))


def near_the_corners(spec, box, *, upright=False):
    """For each cell, points on the screen that lie just inside its outline."""
    corners = [corner for cell in spec.cells for corner in spec.outline(*cell)]
    least, most = ([pick(axis) for axis in zip(*corners, strict=True)] for pick in (min, max))
    for place, cell in enumerate(spec.cells):
        outline = spec.outline(*cell)
        centre = [sum(axis) / len(outline) for axis in zip(*outline, strict=True)]
        for corner in outline:
            x, y = [
                (0.85 * corner[i] + 0.15 * centre[i] - least[i]) / (most[i] - least[i])
                for i in ((1, 0) if upright else (0, 1))
            ]
            yield place, [box["x"] + x * box["width"], box["y"] + y * box["height"]]


@pytest.mark.parametrize("tiling", BUILT_IN.split())
def test_a_fair_game_is_won_by_clicks_in_the_corners_of_its_polygons(visit, tiling):
    player, game = visit_board(visit, tiling)
    spec = game.spec
    places, points = zip(*near_the_corners(spec, player.grid.bounding_box()), strict=True)
    assert tuple(player.grid.evaluate(UNDER, list(points))) == places
    assert player.page.locator(".joins-x.joins-y").count() == ("torus" in tiling)

    point_in = dict(Random(0).sample(list(zip(places, points, strict=True)), len(places)))
    player.page.mouse.move(*point_in[0])
    assert lit(player, spec) == spec.neighbours(0, 0)
    while advice := hint(game.view()):
        player.page.mouse.click(*point_in[spec.cells.index(advice.position)])
        game.reveal(*advice.position)
    expect(player.status).to_contain_text("You won")


def test_keys_and_a_screen_reader_follow_the_neighbours(visit, violations):
    player, game = visit_board(visit, "knight")
    player.press("Control+Home", "ArrowRight")
    near = game.spec.neighbours(1, 0)
    assert lit(player, game.spec) == near
    told = player.page.locator(":focus").get_attribute("aria-description")
    assert re.findall(r"at \((\d),(\d)\)", told) == [(str(x), str(y)) for x, y in near]
    assert violations(player.page) == []


def test_a_wide_board_stands_upright_on_a_phone_and_a_tap_lands_in_its_polygon(visit):
    player, game = visit_board(visit, "cairo", (16, 6, 18), **PHONE)
    box = player.grid.bounding_box()
    assert box["width"] < box["height"]
    cell = hint(game.view()).position
    points = dict(near_the_corners(game.spec, box, upright=True))
    player.page.touchscreen.tap(*points[game.spec.cells.index(cell)])
    game.reveal(*cell)
    sees(player, game)
    assert lit(player, game.spec) == game.spec.neighbours(*cell)


def test_the_form_and_the_analyser_take_a_tiling(visit):
    player = visit()
    player.open_form().get_by_role("radio", name="Hexagons").check()
    player.button("Start").click()
    player.cell(4, 4).click(button="right")
    expect(player.cells("flag")).to_have_count(1)
    player.page.reload()
    player.cell(4, 4).hover()
    expect(player.page.locator(".near")).to_have_count(6)

    player.go("#analyze").page.get_by_label("Cells").select_option(label="Triangles")
    player.page.get_by_label("Mines").fill("12")
    player.button("12").click()
    player.cell(4, 4).click()
    expect(player.cell(4, 4)).to_have_accessible_name("12")
    expect(player.cells("must be a mine")).to_have_count(12)
    expect(player.page).to_have_url(re.compile("#analyze=9x9x12@triangle/.*C"))
    player.page.reload()
    expect(player.cells("must be a mine")).to_have_count(12)

"""Accessibility, themes and sizes of screen."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.player import KNOWN_BOARD, PHONE

pytestmark = pytest.mark.browser

OVERFLOWS = """[document.documentElement, ...document.querySelectorAll("main, .dialog-body")]
    .some(element => element.scrollWidth > element.clientWidth)"""


@pytest.mark.parametrize(
    "screen", [{"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"]
)
def test_every_state_passes_axe_and_fits_the_screen(visit, violations, screen):
    player = visit(KNOWN_BOARD, **screen)

    def check(shown):
        expect(shown).to_be_visible()
        assert violations(player.page) == []
        assert not player.page.evaluate(OVERFLOWS)

    player.press(*"tttp")
    check(player.cells("risk").first)
    for key, title in [("n", "New game"), ("s", "Saved games"), ("?", "How to play")]:
        player.press(key)
        check(player.page.get_by_role("dialog", name=title))
        player.press("Escape")
    player.cell(0, 4).click()
    check(player.status.get_by_text("provably"))
    player.press("a")
    player.cell(2, 4).click()
    expect(player.cell(2, 4)).to_have_attribute("data-cell", "*")
    check(player.go("#stats").page.get_by_role("figure").last)


def test_the_board_never_moves_for_a_message_on_any_screen(visit):
    player = visit(KNOWN_BOARD)

    def places():
        for width, height in [(360, 740), (740, 360), (1366, 650), (1920, 1080)]:
            player.page.set_viewport_size({"width": width, "height": height})
            for _ in range(3):  # The cells are fitted within two frames.
                player.page.evaluate("new Promise(requestAnimationFrame)")
            assert not player.page.evaluate(OVERFLOWS)
            yield player.grid.bounding_box()

    before = list(places())
    player.cell(0, 4).click()
    expect(player.status).to_contain_text("provably")
    assert list(places()) == before


def test_axe_finds_a_fault(visit, violations):
    page = visit().page
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    assert "label" in dict(violations(page))


def test_the_theme_follows_the_system_until_it_is_chosen(visit):
    player = visit(color_scheme="dark")
    body = player.page.locator("body")
    dark = body.evaluate("body => getComputedStyle(body).backgroundColor")
    player.button("Light or dark").click()
    expect(body).not_to_have_css("background-color", dark)
    player.cell(0, 0).click(button="right")  # Once this is answered, the theme is stored.
    expect(player.cells("flag")).to_have_count(1)
    player.page.reload()
    expect(body).not_to_have_css("background-color", dark)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_only_those_who_allow_motion_get_any(visit, motion):
    player = visit(KNOWN_BOARD, reduced_motion=motion)
    player.cell(0, 4).click()
    expect(player.cells("went off")).to_have_css(
        "animation-name", "none" if motion == "reduce" else "blast"
    )


def test_cells_are_whole_pixels_of_the_screen_at_an_odd_zoom(visit):
    player = visit(device_scale_factor=1.25, viewport={"width": 901, "height": 613})
    pixels = player.cell(0, 0).bounding_box()["width"] * 1.25
    assert pixels == pytest.approx(round(pixels), abs=0.02)

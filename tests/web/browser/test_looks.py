"""Accessibility, themes and sizes of screen."""

import pytest
from playwright.sync_api import expect

from minesweeper_core.web.page_files import PAGE
from tests.web.browser.player import KNOWN_BOARD, PHONE, Player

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
    for key, title in [("n", "New game"), ("s", "Saved games"), ("o", "Settings"), ("?", "How to")]:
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
        for width, height in [(360, 900), (740, 360), (1366, 650), (1920, 1080)]:
            player.page.set_viewport_size({"width": width, "height": height})
            for _ in range(3):  # The cells are fitted within two frames.
                player.page.evaluate("new Promise(requestAnimationFrame)")
            assert not player.page.evaluate(OVERFLOWS)
            yield player.grid.bounding_box()

    before = list(places())
    player.cell(0, 4).click()
    expect(player.status).to_contain_text("provably")
    assert list(places()) == before


CUT_OFF = """[...document.querySelectorAll("h1, h1 *, .message, .name, .name *, .title *, .button")]
    .filter(each => each.clientWidth > 1)
    .filter(each => each.scrollWidth > each.clientWidth + 1 || each.matches(".message")
        && each.scrollHeight > each.clientHeight + 1).map(each => each.textContent)"""
SPLIT_WORDS = r"""[...document.querySelectorAll(".name > *")].flatMap(({textContent, firstChild}) =>
    [...textContent.matchAll(/\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(firstChild, word.index);
        range.setEnd(firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""
TOO_SMALL = """[...document.querySelectorAll("nav a, button")].filter(each => each.offsetWidth)
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44).map(e => e.textContent)"""


def test_on_a_phone_no_word_is_cut_off_and_a_notice_leaves_the_navigation_free(visit):
    player = visit(KNOWN_BOARD, **PHONE)
    page = player.page

    def check(words):
        expect(page.locator("main")).to_contain_text(words)
        assert page.evaluate(CUT_OFF) == page.evaluate(TOO_SMALL) == []
        assert page.evaluate(SPLIT_WORDS) == []

    player.press(*"ttt")
    check("is safe")
    player.press("y")
    notice, nav = page.locator(".notice").bounding_box(), page.locator("nav").bounding_box()
    assert notice["y"] >= nav["y"] + nav["height"]
    player.cell(0, 4).tap()
    check("provably")
    for fragment, words in ("#review", "losing"), ("#analyze", "Draw"), ("#daily", "Daily board,"):
        player.go(fragment)
        check(words)


@pytest.mark.parametrize("title", ["A long name for a club of players " * 3, "W" * 80])
def test_a_long_title_shows_whole_at_every_width(new_profile, server, title):
    page = new_profile().new_page()
    text = (PAGE / "index.html").read_text("utf-8").replace(">Minesweeper<", f">{title}<")
    page.route(server.address, lambda route: route.fulfill(body=text, content_type="text/html"))
    Player(page, server.address).go()
    for width in 360, 600, 940, 1400:
        page.set_viewport_size({"width": width, "height": 740})
        box = page.locator("h1 span").bounding_box()
        assert 200 < box["width"] <= width - box["x"]
        assert not page.evaluate(OVERFLOWS)


@pytest.mark.parametrize("lack", ["delete AbortSignal.any", "CSS.supports = () => false"])
def test_an_older_browser_is_told_which_versions_work(new_profile, server, lack):
    page = new_profile().new_page()
    page.add_init_script(lack)
    page.goto(server.address)
    expect(page.locator("main").get_by_role("alert")).to_contain_text("Safari 17.5")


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

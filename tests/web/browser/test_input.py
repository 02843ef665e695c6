"""Playing by mouse, by touch and by keys, against the library's game on the same board."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.player import KNOWN_BOARD, PHONE, known_game
from tests.web.caller import LAYOUT, cells_of

pytestmark = pytest.mark.browser


def test_the_mouse_flags_on_the_press_and_reveals_on_the_release(visit):
    player, game = visit(KNOWN_BOARD), known_game()
    mouse, pressed = player.page.mouse, player.page.locator(".pressed")

    player.cell(0, 4).hover()
    mouse.down(button="right")
    game.flag(0, 4)
    player.sees(game)
    mouse.up(button="right")

    player.cell(2, 4).hover()  # A mine, but the press slides off it.
    mouse.down()
    expect(pressed).to_have_count(1)
    player.cell(3, 4).hover()
    mouse.up()
    game.reveal(3, 4)
    player.sees(game)

    player.cell(5, 4).hover()  # Off the board, a release does nothing.
    mouse.down()
    mouse.move(1, 300)
    expect(pressed).to_have_count(0)
    mouse.up()
    player.cell(2, 4).click(modifiers=["Shift"])
    game.flag(2, 4)
    player.sees(game)


def test_each_habit_chords(visit):
    player, game = visit(KNOWN_BOARD), known_game()
    mouse = player.page.mouse

    player.cell(0, 4).hover()  # Flag, slide to the number with the button held, and click.
    mouse.down(button="right")
    player.cell(0, 3).hover()
    mouse.down()
    expect(player.cell(1, 4)).to_have_class("pressed")
    mouse.up()
    mouse.up(button="right")
    for flag, number, button in [((2, 4), (2, 3), "middle"), ((5, 4), (4, 3), "left")]:
        player.cell(*flag).click(button="right")
        player.cell(*number).click(button=button)
    for flag, number in [((0, 4), (0, 3)), ((2, 4), (2, 3)), ((5, 4), (4, 3))]:
        game.flag(*flag)
        assert not game.chord(*number).ignored
    player.sees(game)


def test_quick_clicks_keep_their_order(visit):
    player, game = visit(KNOWN_BOARD), known_game()
    # In one task, so all are made before any reply. The reveal needs the flag to be gone.
    cells = [cell for cell in cells_of(LAYOUT, mines=False) if cell[1] in (4, 5)]
    player.grid.evaluate(
        """(grid, cells) => {
            for (const [x, y] of cells) for (const button of [2, 2, 0]) {
                const cell = grid.children[y].children[x];
                for (const type of ["mousedown", "mouseup"])
                    cell.dispatchEvent(new MouseEvent(type, {button, bubbles: true}));
            }
        }""",
        [list(cell) for cell in cells],
    )
    for cell in cells:
        game.reveal(*cell)
    player.sees(game)


def test_the_keyboard_alone_wins_a_game(visit):
    player, game = visit(KNOWN_BOARD), known_game()
    player.press("Control+Home", *["ArrowDown"] * 4, "f")
    expect(player.page.locator(":focus")).to_have_accessible_name("flag")
    player.press("u", "ArrowRight", "Space")
    expect(player.status).to_have_text("1 cell opened.")
    assert player.grid.locator("[tabindex]").count() == 1

    x, y = 1, 4
    game.reveal(x, y)
    for cell in cells_of(LAYOUT, mines=False):
        if not game.reveal(*cell).ignored:
            player.press(*"j" * (cell[1] - y), *"l" * (cell[0] - x), *"h" * (x - cell[0]), "Enter")
            x, y = cell
    expect(player.status).to_contain_text(re.compile(r"You won in .*3BV"))


class Fingers:
    def __init__(self, player):
        self._protocol = player.page.context.new_cdp_session(player.page)

    def __call__(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._protocol.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def test_a_tap_reveals_and_a_long_press_flags_until_they_are_swapped(visit):
    player, game = visit(KNOWN_BOARD, **PHONE), known_game()
    fingers = Fingers(player)

    def press_long(x, y, move):
        fingers("touchStart", player.centre(x, y))
        player.page.wait_for_function("() => document.querySelector('.ripple')")
        fingers("touchEnd")
        move(x, y)
        player.sees(game)
        expect(player.page.locator(".ripple")).not_to_be_attached()

    press_long(0, 4, game.flag)
    player.cell(0, 3).tap()
    game.chord(0, 3)
    player.cell(4, 4).tap()
    game.reveal(4, 4)
    player.sees(game)

    player.button("Flag").tap()
    player.cell(2, 4).tap()
    game.flag(2, 4)
    player.cell(2, 3).tap()
    game.chord(2, 3)
    press_long(6, 4, game.reveal)


def test_expert_stands_upright_and_a_pan_or_a_pinch_opens_nothing(visit):
    player = visit(**PHONE)
    player.start("Expert")
    fingers, before = Fingers(player), player.grid.bounding_box()
    assert before["width"] <= 360 < before["height"]

    fingers("touchStart", (150, 300), (210, 300))
    for step in range(1, 5):
        fingers("touchMove", (150 - 10 * step, 300), (210 + 10 * step, 300))
    fingers("touchEnd")
    zoomed = player.grid.bounding_box()
    assert zoomed["width"] > 1.5 * before["width"]

    fingers("touchStart", (180, 400))
    for step in range(1, 5):
        fingers("touchMove", (180, 400 - 30 * step))
    fingers("touchEnd")
    player.page.wait_for_timeout(500)  # Longer than a long press.
    assert player.grid.bounding_box()["y"] < zoomed["y"]
    assert set(player.board()) == {"H", "\n"}


def test_keys_play_on_after_a_click_on_a_tool(visit):
    player, game = visit(KNOWN_BOARD), known_game()
    player.cell(0, 4).click(button="right")
    player.button("Undo").click()
    player.button("Why").click()
    player.press("Escape")
    expect(player.button("Why")).to_have_attribute("aria-pressed", "false")
    player.button("Odds").click()
    player.press("ArrowRight", "ArrowRight", "f")
    game.flag(2, 4)
    player.sees(game)


def test_a_rest_before_a_pan_and_a_pinch_from_off_the_board_do_nothing(visit):
    player, game = visit(KNOWN_BOARD, **PHONE), known_game()
    fingers, (x, y) = Fingers(player), player.centre(4, 6)
    fingers("touchStart", (x, y))
    player.page.wait_for_timeout(450)
    fingers("touchMove", (x, y - 40))
    fingers("touchEnd")

    fingers("touchStart", (x, y))
    fingers("touchStart", (x, y), (x, 640))
    fingers("touchMove", (x, y), (x, 660))
    player.page.wait_for_timeout(450)
    fingers("touchEnd", (x, 660))
    fingers("touchEnd")
    player.cell(1, 4).tap()
    game.reveal(1, 4)
    player.sees(game)


def test_a_chord_may_begin_with_the_right_button(visit, server):
    player, game = visit(KNOWN_BOARD), known_game()
    player.cell(0, 4).click(button="right")
    player.cell(0, 3).hover()
    for button in "right", "left":
        player.page.mouse.down(button=button)
    for button in "right", "left":
        player.page.mouse.up(button=button)
    game.flag(0, 4)
    game.chord(0, 3)
    player.sees(game)
    [name] = server.store.names()
    assert not any(event.wasted for event in server.store.load(name).played.events)


@pytest.mark.parametrize("wait", [0, 250])
def test_a_double_click_on_a_button_over_the_board_opens_no_cell(visit, wait):
    player = visit()
    player.button("Expert").click()
    player.cell(0, 0).click(button="right")
    expect(player.cells("flag")).to_have_count(1)
    player.cell(29, 15).click()
    expect(player.cell(29, 15)).not_to_have_accessible_name("hidden")
    before, mouse = player.board(), player.page.mouse
    player.press("b")
    player.button("Go on").hover(position={"x": 30, "y": 20})
    for count in 1, 2:
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        player.page.wait_for_timeout(wait)
    player.page.wait_for_timeout(300)
    expect(player.button("Go on")).to_be_hidden()
    assert player.board() == before


def test_a_click_outside_closes_a_dialog_and_a_drag_out_of_it_does_not(visit):
    player = visit()
    player.open_form().get_by_text("Guesses", exact=True).hover()
    player.page.mouse.down()
    player.page.mouse.move(5, 300)
    player.page.mouse.up()
    expect(player.dialog).to_be_visible()
    player.page.mouse.click(5, 300)
    expect(player.dialog).to_be_hidden()

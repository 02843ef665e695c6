"""Help, results, new games and the statistics, as a player meets them."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from minesweeper_core import new_game
from minesweeper_core.formats import read_board
from minesweeper_core.solver import analyze, hint
from tests.web.browser.player import KNOWN_BOARD, known_game
from tests.web.caller import LAYOUT, cells_of

pytestmark = pytest.mark.browser

COUNT_TONES = "window.tones = 0; OscillatorNode.prototype.connect = (to) => (tones++, to)"


def test_hints_why_and_odds_are_the_solvers(visit):
    player, view = visit(KNOWN_BOARD), known_game().view()

    player.button("Hint").click()
    expect(player.status).to_contain_text("Look at")
    expect(player.cells("clue")).not_to_have_count(0)
    expect(player.cells("safe")).to_have_count(0)
    player.press("t", "t")
    expect(player.cell(*hint(view).position)).to_have_accessible_name(re.compile("hidden, safe"))

    player.button("Why").click()
    player.cell(0, 4).click()
    expect(player.cell(0, 4)).to_have_accessible_name("hidden, must be a mine, cell D")
    expect(player.status).to_contain_text("D is a mine")
    expect(player.status).not_to_contain_text("(")

    player.button("Odds").click()
    risk = round(100 * analyze(view).probability(8, 8))
    expect(player.cell(8, 8)).to_have_accessible_name(f"hidden, {risk}% risk")
    player.cell(4, 4).click()
    game = known_game()
    game.reveal(4, 4)
    assert (3, 5) not in analyze(view).safe
    risk = round(100 * analyze(game.view()).probability(3, 5))
    expect(player.cell(3, 5)).to_have_accessible_name(f"hidden, {risk}% risk")
    expect(player.cell(4, 4)).to_have_accessible_name("1")


def test_a_loss_is_explained_shared_and_undone(visit):
    player = visit(KNOWN_BOARD)
    player.press("y")
    expect(player.page.get_by_role("alert")).to_contain_text("waits for the game's end")
    player.cell(2, 4).click()
    expect(player.status).to_contain_text(re.compile("Lost after.*at A, provably a mine"))
    expect(player.cells(re.compile("^mine"))).to_have_count(LAYOUT.spec.mines)
    expect(player.cells("safe")).to_have_count(1)

    player.button("Share").click()
    code = player.dialog.get_by_role("textbox", name="Share code").input_value()
    assert read_board(code).layout == LAYOUT
    assert player.dialog.get_by_role("textbox", name="Link").input_value().endswith(code)
    player.press("Escape")
    player.button("Undo").click()
    player.sees(known_game())


def test_a_pause_hides_the_board_and_a_click_only_ends_it(visit):
    player = visit(KNOWN_BOARD)
    player.button("Pause").click()
    expect(player.cells("hidden")).to_have_count(81)
    player.page.mouse.click(*player.centre(0, 8))
    player.sees(known_game())


def test_the_timer_stops_while_the_tab_is_hidden(visit):
    player = visit(KNOWN_BOARD)

    def hide(hidden):
        player.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
        expect(player.page.locator(".covered")).to_have_count(int(hidden))

    hide(True)
    stopped = player.timer.inner_text()
    player.page.wait_for_timeout(1200)
    assert player.timer.inner_text() == stopped
    hide(False)
    expect(player.timer).not_to_have_text(stopped)


def test_starting_again_asks_before_it_gives_up_a_long_game(visit):
    player, game = visit(KNOWN_BOARD), known_game()
    for mine in cells_of(LAYOUT, mines=True):
        player.page.mouse.click(*player.centre(*mine), button="right")
        game.flag(*mine)
    player.press("F2")
    player.button("Keep playing").click()
    player.sees(game)
    player.button("Start again").click()
    player.button("Give it up").click()
    expect(player.cells("hidden")).to_have_count(81)


def test_the_form_deals_a_policy_with_its_options_after_a_refusal(visit):
    player = visit()
    form = player.open_form()
    expect(form.get_by_role("combobox", name="Policy")).to_be_hidden()
    form.get_by_role("radio", name="Custom").check()
    form.get_by_label("Width").fill("201")
    player.button("Start").click()
    expect(form.get_by_role("alert")).to_contain_text("up to 200x200")

    form.get_by_role("radio", name="Intermediate").check()
    form.get_by_role("checkbox", name="Fair").check()
    form.get_by_text("More:").click()
    form.get_by_role("combobox", name="Policy").select_option(label="Symmetric")
    form.get_by_role("combobox", name="symmetry").select_option("left-right")
    form.get_by_label("Seed").fill("7")
    player.button("Start").click()
    expect(form).to_be_hidden()
    player.cell(3, 3).click()
    options = {"symmetry": "left-right"}
    game = new_game(16, 16, 40, policy="symmetric+no-guess", options=options, seed="7")
    game.reveal(3, 3)
    player.sees(game)


def test_the_daily_board_waits_and_then_outlives_a_reload(visit):
    player = visit("#daily")
    game = new_game(16, 16, 40, policy="no-guess", seed=f"daily-{datetime.now(UTC).date()}")
    game.reveal(8, 8)
    expect(player.cells("hidden")).to_have_count(256)
    player.button("Start").click()
    player.sees(game)
    mine = min(game.layout.mines)
    player.cell(*mine).click(button="right")
    game.flag(*mine)
    player.sees(game)
    player.page.reload()
    player.sees(game)


def test_a_link_that_was_not_yet_played_outlives_a_reload(visit):
    player = visit(KNOWN_BOARD)
    player.page.reload()
    player.sees(known_game())
    player.cell(0, 4).click(button="right")
    expect(player.page).not_to_have_url(re.compile("#board"))


def test_a_bad_link_is_refused_as_text(visit):
    player = visit("#board=<img src=x>%")
    expect(player.status).to_contain_text("This link holds no board")
    expect(player.page.locator("main img")).to_have_count(0)
    player.cell(0, 0).click()
    expect(player.cell(0, 0)).not_to_have_accessible_name("hidden")


def test_the_statistics_draw_the_games_and_back_returns_to_the_board(visit):
    player = visit("#stats")
    page = player.page
    page.get_by_role("link", name="Play a game").click()
    form = player.open_form()
    form.get_by_role("radio", name="Custom").check()
    form.get_by_role("spinbutton", name="Mines").fill("80")  # The first click wins.
    player.button("Start").click()
    player.cell(0, 0).click()
    expect(player.status).to_contain_text("a new best")
    player.button("Next game").click()
    player.cell(1, 1).click()
    expect(player.cell(1, 1)).to_have_accessible_name("8")

    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("main")).to_contain_text("2 of 2 games")
    expect(page.get_by_role("img", name="2 wins")).to_be_visible()
    expect(page.get_by_role("img", name="From 100% to 100%")).to_be_visible()
    page.go_back()
    expect(player.cell(1, 1)).to_have_accessible_name("8")


def test_a_proof_comes_a_step_at_a_time_with_only_its_own_cells_marked(visit):
    player = visit("#analyze=4x3x1/01HH/0111/0000")
    player.cell(3, 0).hover()
    player.press("w")
    expect(player.status).to_contain_text("Step 1 of 2")
    expect(player.cells("clue")).to_have_count(1)
    expect(player.cells("safe")).to_have_count(0)
    expect(player.cell(3, 0)).to_have_attribute("data-letter", "A")
    player.button("Next step").click()
    expect(player.status).to_contain_text("so A is safe")
    expect(player.cells("clue")).to_have_count(1)
    expect(player.cell(3, 0)).to_have_accessible_name(re.compile("safe.*cell A"))


def test_a_chord_that_is_lost_names_and_marks_the_wrong_flag(visit):
    player = visit(KNOWN_BOARD)
    player.cell(1, 4).click(button="right")
    player.cell(0, 3).click()
    expect(player.status).to_contain_text("the flag at B was wrong")
    expect(player.cell(1, 4)).to_have_attribute("data-marks", "wrong")
    expect(player.cell(1, 4)).to_have_attribute("data-letter", "B")


def test_a_level_takes_one_click(visit):
    player = visit()
    player.button("Expert").click()
    expect(player.cells("hidden")).to_have_count(480)
    player.press("2")
    expect(player.cells("hidden")).to_have_count(256)


def test_the_habits_are_off_until_they_are_chosen_and_then_outlive_the_tab(visit):
    player, game = visit(KNOWN_BOARD), known_game()
    player.page.context.add_init_script(COUNT_TONES)
    player.page.reload()
    player.sees(game)
    for _ in range(2):
        player.cell(8, 8).click(button="right")
    player.cell(1, 4).click()
    game.reveal(1, 4)
    player.sees(game)
    assert (player.cells("question").count(), player.page.evaluate("tones")) == (0, 0)

    player.button("Settings").click()
    for name in "Question marks", "Flag from a number", "Sounds":
        player.dialog.get_by_role("checkbox", name=name).check()
    player.press("Escape")
    for _ in range(2):
        player.cell(8, 8).click(button="right")
    expect(player.cell(8, 8)).to_have_accessible_name("hidden, question mark")
    ((name, places),) = player.page.evaluate("Object.entries(localStorage)")
    assert (name.rpartition(" ")[0], places) == ("minesweeper-core question marks", "[80]")
    earlier, player = player, player.another_tab()
    earlier.page.close()
    expect(player.cell(8, 8)).to_have_accessible_name("hidden, question mark")
    player.cell(8, 8).click(button="right")
    player.cell(0, 3).click()
    game.flag(0, 4)
    player.sees(game)
    assert (player.cells("question").count(), player.page.evaluate("tones")) == (0, 1)

"""What is particular to the page of `minesweeper web`."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.player import KNOWN_BOARD, Player, known_game

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_page_waits_for_a_server_that_is_gone(visit, server):
    player, game = visit(KNOWN_BOARD), known_game()
    player.cell(2, 4).click(button="right")
    game.flag(2, 4)
    player.sees(game)
    server.stop()
    player.cell(0, 4).click(button="right")
    player.cell(0, 3).click()
    expect(player.page.get_by_role("alert")).to_contain_text("The server is gone")
    expect(player.page.locator(".covered")).to_have_count(1)
    stopped = player.timer.inner_text()
    player.page.wait_for_timeout(1200)
    assert player.timer.inner_text() == stopped
    server.start()
    game.flag(0, 4)
    game.chord(0, 3)
    player.sees(game)
    expect(player.page.get_by_role("alert")).to_be_empty()


def test_two_tabs_and_a_terminal_play_one_game(visit, server, run):
    first, game = visit(KNOWN_BOARD), known_game()
    second = first.another_tab()
    second.cell(4, 4).click()
    game.reveal(4, 4)
    first.sees(game)
    second.page.close()
    run("resume", stdin="f 0 4\n")
    game.flag(0, 4)
    first.sees(game)
    first.cell(2, 4).click()
    expect(first.status).to_contain_text("Lost")
    assert (len(server.store.games()), server.store.names()) == (1, [])


def test_a_slow_deal_shows_progress_and_can_be_cancelled(visit, server, endless_policy):
    player = visit()
    player.open_form(more=True).get_by_role("combobox", name="Policy").select_option("endless")
    player.button("Start").click()
    player.cell(0, 0).click()
    expect(player.page.get_by_role("progressbar")).to_be_visible()
    player.button("Cancel").click()
    expect(player.status).to_contain_text("cancelled")
    expect(player.cells("hidden")).to_have_count(81)
    player.open_form(more=True).get_by_role("combobox", name="Policy").select_option("random")
    player.button("Start").click()
    expect(player.status).to_contain_text("Reveal any cell")


def test_words_from_a_policy_or_a_save_stay_text(visit, server, install):
    install(
        "loud",
        f"""
        @hookimpl
        def describe_policy():
            return PolicyInfo({MARKUP!r})

        @hookimpl
        def place_mines(request):
            raise UnsupportedBoardError({MARKUP!r})
        """,
    )
    player = visit()
    form = player.open_form(more=True)
    form.get_by_role("combobox", name="Policy").select_option("loud")
    expect(form).to_contain_text(MARKUP)
    player.button("Start").click()
    player.cell(0, 0).click()
    expect(player.status).to_contain_text(MARKUP)

    # No name that holds markup is listed, but a damaged save's words may be.
    (server.store.path / "odd.json").write_text(f'{{"format": "{MARKUP}"}}')
    player.button("Saved games").click()
    expect(player.dialog.get_by_role("listitem")).to_contain_text("odd")
    expect(player.page.locator("img[src=x]")).to_have_count(0)


def test_the_secret_stays_out_of_a_share_and_nothing_comes_from_elsewhere(visit, server):
    player = visit(KNOWN_BOARD)
    player.cell(0, 4).click()
    player.button("Share").click()
    expect(player.dialog.get_by_role("textbox")).to_have_count(2)
    for field in player.dialog.get_by_role("textbox").all():
        assert server.secret not in field.input_value()
    loaded = player.page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert {name[: len(server.address)] for name in loaded} == {server.address}


@pytest.mark.parametrize("file", ["stats/view.js", "stats/charts.js", "stats/view.css"])
def test_a_view_that_never_arrived_says_so_and_spoils_no_other(new_profile, server, file):
    page = new_profile().new_page()
    page.route(f"**/{file}", lambda route: route.abort())
    player = Player(page, server.address).go(KNOWN_BOARD)
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("main").get_by_role("alert")).to_contain_text("Reload the page")
    page.go_back()
    player.sees(known_game())


def test_a_theme_chosen_before_python_answers_stays(new_profile, server):
    page, held = new_profile(color_scheme="light").new_page(), []

    def hold_the_theme(route):
        if '"settings.theme"' in route.request.post_data:
            held.append((route, route.fetch()))
        else:
            route.continue_()

    page.route("**/call", hold_the_theme)
    player = Player(page, server.address).go(KNOWN_BOARD)
    player.button("Light or dark").click()
    [(route, stored)] = held
    with page.expect_event("requestfinished", lambda request: request == route.request):
        route.fulfill(response=stored)
    player.cell(0, 4).click(button="right")
    expect(player.cells("flag")).to_have_count(1)
    assert page.locator("html").get_attribute("data-theme") == "dark"

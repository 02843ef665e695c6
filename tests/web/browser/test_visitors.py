"""A site as its visitors meet it: at the first load, over several days, and on other devices."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from minesweeper_core import new_game
from tests.formats.replays import files
from tests.players import safe_cells
from tests.web.browser.player import Player
from tests.web.browser.test_site import alerts, before_the_worker, flag
from tests.web.browser.test_studies import pick

pytestmark = pytest.mark.browser

DAY_1 = datetime(2031, 3, 1, 12, tzinfo=UTC)
SMALL = "--width", "6", "--height", "5", "--mines", "5"
CLOCK = """
    const now = Date.now;
    self.setClock = (time) => { const ahead = time - now(); Date.now = () => now() + ahead; };
    setClock({})
"""


def milliseconds(day):
    return (DAY_1 + timedelta(day - 1)).timestamp() * 1000


def arrive(profile, address, day):
    profile.unroute_all()
    before_the_worker(profile, CLOCK.replace("{}", str(milliseconds(day))))
    return Player(profile.new_page(), address).go()


def daily(day):
    game = new_game(6, 5, 5, policy="no-guess", seed=f"daily-2031-03-0{day}")
    game.reveal(3, 2)
    return game


def start(player, day):
    expect(player.page.get_by_role("button", name="New game")).to_contain_text(f"{day} Mar 2031")
    player.button("Start").click()
    player.sees(daily(day))


def win(player, day):
    game = daily(day)
    for cell in safe_cells(game.layout):
        if game.cell(*cell).state == "hidden":
            player.cell(*cell).click()
            game.reveal(*cell)
    expect(player.status).to_contain_text("You won")


def test_three_days_and_two_visitors(host, new_profile, run, tmp_path):
    address = host.publish("days", "--daily", *SMALL, "--title", "Rue <b>Mine")
    profile = new_profile()
    player = arrive(profile, address, 1)
    expect(player.page).to_have_title("Rue <b>Mine")
    start(player, 1)

    player.page.workers[0].evaluate(f"setClock({milliseconds(2)})")
    expect(alerts(player)).to_contain_text("A new daily board is out")
    player.button("Daily board").click()
    start(player, 2)
    win(player, 2)
    player.page.close()

    player = arrive(profile, address, 2.1)
    expect(player.status).to_contain_text("1 day running. The next daily board is in 9 h")
    player.page.workers[0].evaluate(f"setClock({milliseconds(3)})")
    start(player, 3)
    win(player, 3)
    player.button("Share").click()
    line = player.dialog.get_by_role("textbox").input_value()
    assert line.startswith("Rue <b>Mine, daily board of 2031-03-03: won in ")
    assert line.endswith(f"2 days running. {address}#daily=2031-03-03")
    player.press("Escape")
    player.page.get_by_role("link", name="Statistics").click()
    with player.page.expect_download() as download:
        player.button("Export").click()
    player.page.goto("about:blank")
    assert "2 finished games and 1 save" in run("import", download.value.path()).out

    friend = arrive(new_profile(), line.split()[-1], 3)
    start(friend, 3)
    win(friend, 3)
    expect(friend.status).to_contain_text("1 day running")
    run("export", tmp_path / "games.json")
    friend.page.get_by_role("link", name="Statistics").click()
    with friend.page.expect_file_chooser() as chooser:
        friend.button("Import").click()
    chooser.value.set_files(tmp_path / "games.json")
    expect(friend.page.locator("main")).to_contain_text("2 of 2 games")


def test_the_board_shows_at_once_and_a_first_click_waits_its_turn(host, new_profile):
    address, profile = host.publish("early", "--seed", "3"), new_profile()
    held, requested = [], []
    profile.on("request", lambda request: requested.append(request.url))
    profile.route("**/packages.zip", lambda route: held.append(route))
    player, game = Player(profile.new_page(), address), new_game(9, 9, 10, seed="3")

    def click_before_the_engine(x, y):
        with profile.expect_event("request", lambda request: "packages.zip" in request.url):
            player.page.goto(address)
        expect(player.cells("hidden")).to_have_count(81)
        player.cell(x, y).click()
        held.pop().continue_()

    click_before_the_engine(4, 4)
    game.reveal(4, 4)
    player.sees(game)
    click_before_the_engine(*min(game.layout.mines))  # The preview is not the game that goes on.
    player.sees(game)
    flag(player, game, *min(game.layout.mines))
    assert not [url for url in requested if "on_demand" in url]

    player.page.get_by_role("link", name="Review").click()
    script = files.played(3)
    script.player = "Ren\u00e9e Th\u00e9r\u00e8se".encode()
    pick(player, files.avf(script))
    expect(player.page.locator("main")).to_contain_text(script.player.decode())
    assert [url for url in requested if "on_demand" in url]


def test_a_page_whose_scripts_never_run_says_so(browser, host, site):
    with browser.new_context() as profile:
        profile.route("**/dom.js", lambda route: route.abort())
        pages = profile.new_page(), profile.new_page()
        pages[0].goto(site)
        pages[1].goto((host.root / "some/one/mines/index.html").as_uri())
        for page in pages:
            expect(page.get_by_text("The page has not started")).to_be_visible()

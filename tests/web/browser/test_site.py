"""What is particular to a static site. Each load takes seconds, so a test does much with one."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from minesweeper_core import new_game
from minesweeper_core.series import load_module
from minesweeper_core.web.site.runtime import CDN
from tests.web.browser import test_game, test_studies, test_tilings
from tests.web.browser.player import KNOWN_BOARD, Player, known_game
from tests.web.static_host import RUNTIME

pytestmark = pytest.mark.browser

SAMPLES = Path(__file__).with_name("samples")

# Keeps a transaction open, as a tab does that is dealing.
HOLD = """name => {
    window.isHeld = true;
    indexedDB.open(name).onsuccess = ({ target }) => {
        const store = target.result.transaction("folder", "readwrite").objectStore("folder");
        const ask = () => { if (window.isHeld) store.get("revision").onsuccess = ask; };
        ask();
    };
}"""

NOTE_THE_CONNECTION = """const begin = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...all) {
    self.connection = this;
    return begin.apply(this, all);
}"""

DICE = """
from dataclasses import dataclass
from minesweeper_core import PolicyInfo, hookimpl

@dataclass(frozen=True)
class Options:
    endless: bool = False

@hookimpl
def describe_policy():
    return PolicyInfo("Throws dice", Options)

@hookimpl
def place_mines(request):
    while request.options.endless:
        request.rng.random()
    return request.rng.sample(sorted(request.allowed_cells), request.spec.mines)
"""

BLANK = '<link rel="icon" href="data:,">'
RESTORE = """async ([name, {version, files, folder}]) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files");
        for (const [path, {content, modified}] of Object.entries(files)) {
            const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
            store.put({content: bytes, modified}, path);
        }
        request.result.createObjectStore("folder").put(folder.revision, "revision");
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
}"""


def flag(player, game, x, y):
    player.cell(x, y).click(button="right")
    game.flag(x, y)
    player.sees(game)


def alerts(player):
    return player.page.locator(".notices")


def before_the_worker(profile, script):
    """Playwright's own scripts reach only pages."""

    def prepend(route):
        response = route.fetch()
        route.fulfill(response=response, body=f"{script};\n{response.text()}")

    profile.route("**/site/worker.js", prepend)


def test_every_view_works_as_on_the_local_page(site, new_profile):
    """The local page's tests, in one tab. Those that expect an empty history come first."""
    player = Player(new_profile().new_page(), site)
    test_studies.test_review_of_a_file(player.go)
    test_studies.test_practice_by_keyboard_alone(player.go)
    test_studies.test_pasting_and_dropping_a_position(player.go)
    test_studies.test_review_of_the_game_just_played(player.go)
    test_tilings.test_a_fair_game_is_won_by_clicks_in_the_corners_of_its_polygons(player.go, "hex")
    test_game.test_hints_why_and_odds_are_the_solvers(player.go)
    test_game.test_the_form_deals_a_policy_with_its_options_after_a_refusal(lambda: player)


def test_a_policy_file_deals_as_in_cpython_under_a_strict_policy(host, new_profile, tmp_path):
    (file := tmp_path / "dice.py").write_text(DICE)
    address = host.publish("dice", "--policy", f"{file}+no-guess", "--seed", "5", "--mines", "12")
    index = (host.root / "dice/index.html").read_text()
    host.content_policies["dice"] = policy = re.search(r'Policy" content="(.*?)"', index)[1]
    assert not re.search(r"'unsafe|\*|https?:", policy)
    profile, requested = new_profile(), []
    profile.on("request", lambda request: requested.append(request.url))
    player = Player(profile.new_page(), address).go()

    game = new_game(9, 9, 12, policy=[load_module(file), "no-guess"], seed="5")
    player.cell(4, 4).click()
    game.reveal(4, 4)
    player.sees(game)
    player.cell(*min(game.layout.mines)).click()
    player.button("Share").click()
    link = player.dialog.get_by_role("textbox", name="Link").input_value()
    assert link.startswith(f"{address}#board=")
    player.press("Escape")

    def deal_endlessly_and_cancel():
        player.cell(0, 0).click()
        expect(player.page.get_by_role("progressbar")).to_be_visible()
        player.page.wait_for_timeout(600)
        player.button("Cancel").click(timeout=5000)
        expect(player.status).to_contain_text("cancelled")

    player.open_form(more=True).get_by_label("endless").select_option("true")
    player.button("Start").click()
    deal_endlessly_and_cancel()
    deal_endlessly_and_cancel()
    assert all(url.startswith((address, "blob:")) for url in requested)

    friend = Player(new_profile().new_page(), link).go()
    friend.sees(game)

    friend.page.goto(position := f"{address}#analyze=3x2x1/1HH/HHH")
    expect(friend.cells("33% risk")).to_have_count(3)
    friend.button("Share").click()
    expect(friend.dialog.get_by_role("textbox", name="Link")).to_have_value(position)


def test_the_default_runtime_deals_the_example_policy_as_in_cpython(host, new_profile, violations):
    address = host.publish(
        "cdn", "--preset", "expert", "--policy", "rim", "--seed", "3", from_the_cdn=True
    )
    profile, held = new_profile(), []

    def answer(route):
        file = RUNTIME / route.request.url.removeprefix(CDN)
        kind = {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(file.suffix)
        route.fulfill(path=file, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    profile.route(f"{CDN}*", answer)
    profile.route(f"{CDN}pyodide.mjs", lambda route: held.append(route))
    player = Player(profile.new_page(), address)
    with profile.expect_event("request", lambda request: request.url.startswith(CDN)):
        player.page.goto(address)
    loading = player.page.get_by_text("Loading the engine")
    expect(loading).to_be_visible()
    expect(player.page.get_by_role("link", name="Statistics")).to_be_visible()
    assert [rule for rule, _ in violations(player.page)] == []

    answer(*held)
    player.cell(15, 8).click()
    game = new_game(30, 16, 99, policy="rim", seed="3")
    game.reveal(15, 8)
    player.sees(game)
    expect(loading).to_have_count(0)


@pytest.mark.parametrize(
    "file", ["worker.js", "pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
)
def test_the_page_says_that_the_engine_cannot_be_loaded(browser, site, file):
    with browser.new_context() as profile:
        profile.route(f"**/{file}", lambda route: route.fulfill(status=404))
        page = profile.new_page()
        page.goto(site)
        expect(page.get_by_role("alert")).to_contain_text("The engine cannot be loaded")
        expect(page.get_by_text("Loading the engine")).to_have_count(0)


def test_two_tabs_play_one_game_which_outlives_them_and_the_site(host, new_profile):
    address, profile, game = host.publish("tabs"), new_profile(), known_game()
    first = Player(profile.new_page(), address).go(KNOWN_BOARD)
    flag(first, game, 0, 4)
    second = Player(profile.new_page(), address + "index.html").go()
    second.sees(game)
    flag(second, game, 2, 4)
    first.sees(game)
    second.cell(5, 4).click()
    expect(second.status).to_contain_text("Lost")
    expect(alerts(first)).to_contain_text("ended elsewhere")
    second.page.close()

    first.button("Light or dark").click()
    flag(first.go(KNOWN_BOARD), game := known_game(), 7, 4)
    first.page.close()

    host.publish("tabs", "--preset", "expert")
    later = Player(profile.new_page(), address).go()
    later.sees(game)
    expect(later.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(later.go("#stats").page.locator("main")).to_contain_text("0 of 1 game")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("store-*.json")), ids=lambda file: file.stem)
def test_every_released_store_opens_on_its_own_site_alone(host, site, new_profile, sample):
    """A sample has a lost game, the dark theme, and the known board with one flag."""
    profile, game = new_profile(color_scheme="light"), known_game()
    page = profile.new_page()
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=BLANK))
    page.goto(f"{site}blank")
    name = f"minesweeper-core {urlsplit(site).path}"
    page.evaluate(RESTORE, [name, json.loads(sample.read_text())])

    player = Player(page, site).go()
    game.flag(0, 4)
    player.sees(game)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(player.go("#stats").page.locator("main")).to_contain_text("0 of 1 game")

    neighbour = Player(page, host.publish("some/one/mines/more")).go()
    expect(neighbour.cells("hidden")).to_have_count(81)
    assert page.locator("html").get_attribute("data-theme") is None


def test_play_goes_on_with_a_warning_if_storage_is_refused(site, new_profile):
    profile = new_profile()
    before_the_worker(profile, "indexedDB.open = () => { throw new DOMException('No') }")
    player, game = Player(profile.new_page(), site).go(KNOWN_BOARD), known_game()
    expect(alerts(player)).to_contain_text("refuses to store")
    flag(player, game, 0, 4)
    assert alerts(player).get_by_text("refuses to store").count() <= 1


def test_no_move_is_lost_to_a_busy_tab_a_full_disk_or_a_closed_connection(site, new_profile):
    before_the_worker(profile := new_profile(), NOTE_THE_CONNECTION)
    player, game = Player(profile.new_page(), site).go(KNOWN_BOARD), known_game()
    (worker,) = player.page.workers

    worker.evaluate("connection.close()")
    flag(player, game, 8, 8)
    expect(alerts(player)).to_be_empty()

    player.page.evaluate(HOLD, f"minesweeper-core {urlsplit(site).path}")
    expect(alerts(player)).to_contain_text("Another tab of this site is busy")
    player.page.evaluate("window.isHeld = false")
    flag(player, game, 7, 4)

    worker.evaluate("void (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort)")
    flag(player, game, 0, 4)
    expect(alerts(player)).to_contain_text("refuses to store")
    worker.evaluate("void (IDBTransaction.prototype.commit = () => {})")
    flag(player, game, 2, 4)
    player.page.reload()
    player.sees(game)

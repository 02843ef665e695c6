"""Tests of the page in Chromium. Each runs against the local server, and against a static site.

Those that ask for `server` need the local one.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser import chromium
from tests.web.browser.player import PATIENCE, Player
from tests.web.static_host import RUNTIME, StaticHost

AXE = Path(__file__).parents[3] / ".ci/page/node_modules/axe-core/axe.min.js"

# A site takes seconds to start, and these files and tests would ask nothing new of its Python.
LOCAL_ONLY = {
    "test_input",
    "test_looks",
    "test_a_bad_link_is_refused_as_text",
    "test_a_chord_that_is_lost_names_and_marks_the_wrong_flag",
    "test_a_fair_game_is_won_by_clicks_in_the_corners_of_its_polygons",
    "test_a_wide_board_stands_upright_on_a_phone_and_a_tap_lands_in_its_polygon",
    "test_keys_and_a_screen_reader_follow_the_neighbours",
    "test_a_level_takes_one_click",
    "test_a_proof_comes_a_step_at_a_time_with_only_its_own_cells_marked",
    "test_the_analyser_flags_after_a_brush_and_keeps_a_bad_total_out_of_its_address",
    "test_a_loss_is_explained_shared_and_undone",
    "test_a_pause_hides_the_board_and_a_click_only_ends_it",
    "test_a_notice_shows_once_and_is_left_behind_with_its_view",
    "test_a_quick_stroke_paints_a_whole_line_and_is_undone_at_once",
    "test_a_tap_on_crowded_markers_chooses_the_nearest",
    "test_an_assumed_total_stands_beside_the_answers_until_one_is_given",
    "test_drawing_a_position",
    "test_each_view_passes_axe_and_fits_the_screen",
    "test_practice_on_one_s_own_mistakes",
    "test_starting_again_asks_before_it_gives_up_a_long_game",
    "test_the_page_answers_while_a_tangle_is_counted",
    "test_the_statistics_draw_the_games_and_back_returns_to_the_board",
    "test_the_timer_stops_while_the_tab_is_hidden",
}


def pytest_generate_tests(metafunc):
    test, needs = metafunc.definition, metafunc.fixturenames
    if (
        "address" in needs
        and "server" not in needs
        and not {test.path.stem, test.name} & LOCAL_ONLY
    ):
        metafunc.parametrize("address", ["local", "site"], indirect=True)


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright) or lacking("the page's tests need Chromium on the PATH")


@pytest.fixture(scope="package")
def host(browser, tmp_path_factory):
    if not RUNTIME.exists():
        lacking("the static site's tests need Pyodide: run `npm ci` in .ci/page")
    with StaticHost(tmp_path_factory.mktemp("www")) as host:
        yield host


@pytest.fixture(scope="package")
def site(host):
    """The address of a static site that was published without flags."""
    return host.publish("some/one/mines")


@pytest.fixture
def address(request):
    """Where the page is, with no game played yet."""
    if getattr(request, "param", None) == "site":
        return request.getfixturevalue("site")
    return request.getfixturevalue("server").address


@pytest.fixture
def new_profile(browser):
    """Makes a fresh browser profile. Any error of its pages fails the test."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and "net::ERR_" not in message.text:
            errors.append(message.text)

    def new_profile(**options):
        contexts.append(context := browser.new_context(**{"reduced_motion": "reduce"} | options))
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error.stack or error.error))
        context.on("console", note)
        return context

    yield new_profile
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def visit(address, new_profile):
    """Opens the page in a fresh browser profile, which is closed before its server stops."""

    def visit(fragment="", **options):
        return Player(new_profile(**options).new_page(), address).go(fragment)

    return visit


@pytest.fixture(scope="package")
def violations():
    """Gives what axe finds wrong with a page as it stands."""
    if not AXE.exists():
        lacking("the accessibility check needs axe: run `npm ci` in .ci/page")
    source = AXE.read_text("utf-8")

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]

    return violations

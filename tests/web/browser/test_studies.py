"""Review, practice and the analyser, against the library's own answers."""

import re
from itertools import pairwise
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from minesweeper_core import Reveal, View, fixed_game
from minesweeper_core.formats import Click, Replay, read_position, read_replay, write_replay
from minesweeper_core.solver import analyze, best_guess, review
from tests.formats.replays import files
from tests.players import deal, safe_cells
from tests.web.browser.player import KNOWN_BOARD, PHONE, known_game
from tests.web.browser.test_looks import OVERFLOWS
from tests.web.studies import (
    LUCKY_GUESS,
    POSITION,
    PROVED_MINE,
    as_bytes,
    on_one_line,
    tangle,
)

pytestmark = pytest.mark.browser

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped"));
    document.querySelector("main").dispatchEvent(
        new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def sees(player, view):
    player.sees(SimpleNamespace(view=lambda: view))


def named(player, pattern):
    """The cells whose names match, each with its match, once Python has answered."""
    expect(player.grid).not_to_have_attribute("aria-busy", "true", timeout=60_000)
    rows = player.grid.evaluate(
        "grid => [...grid.children].map(row => [...row.children].map(cell => cell.ariaLabel))"
    )
    names = {(x, y): name for y, row in enumerate(rows) for x, name in enumerate(row)}
    return {cell: found for cell, name in names.items() if (found := re.search(pattern, name))}


def shows_the_odds_of(player, view):
    analysis, shown = analyze(view), named(player, r"(\d+)% risk")
    assert len(shown) == str(view).count("H")
    assert all(abs(int(shown[c][1]) - 100 * analysis.probability(*c)) < 1 for c in shown)


def pick(player, content):
    with player.page.expect_file_chooser() as chooser:
        player.button("Open a file").click()
    file = {"name": "game", "mimeType": "application/octet-stream", "buffer": as_bytes(content)}
    chooser.value.set_files(file)


def alert(player, words):
    return player.page.get_by_role("alert").get_by_text(words)


def go_to(player, name):
    player.page.get_by_role("navigation").get_by_role("link", name=name).click()


def lose_a_game(player):
    """A blunder that is undone, a lucky guess, and the blunder again."""
    player.cell(*PROVED_MINE).click()
    player.press("u")
    player.cell(*LUCKY_GUESS).click()
    player.cell(*PROVED_MINE).click()
    game = known_game()
    game.reveal(*LUCKY_GUESS)
    expect(player.cell(*LUCKY_GUESS)).not_to_have_attribute("data-cell", "H")
    expect(player.cells("went off")).to_be_visible()
    return game


def test_review_of_the_game_just_played(visit):
    player = visit(KNOWN_BOARD)
    game = lose_a_game(player)
    player.page.locator("main").get_by_role("link", name="Review").click()
    moments = player.page.get_by_role("list", name="Guesses and mistakes").get_by_role("button")
    expect(moments).to_have_text([re.compile(t) for t in ("Blunder.*undone", "Needless", "100%")])

    player.sees(game)
    expect(player.status).to_contain_text("The losing move was a blunder")
    links = player.status.get_by_role("link")
    expect(links.first).to_have_attribute("href", "#practice=1-2-1")
    expect(links.last).to_have_attribute("href", f"#analyze={on_one_line(game.view())}")
    assert named(player, "chosen").keys() == {PROVED_MINE}
    assert set() < named(player, "safe").keys() <= analyze(game.view()).safe

    player.press("M", "p")
    player.sees(known_game())
    shows_the_odds_of(player, known_game().view())
    player.button("Play on from here").click()
    expect(player.timer).to_be_visible()
    player.cell(*LUCKY_GUESS).click()
    player.sees(game)

    player.page.go_back()
    expect(moments).to_have_count(3)
    player.sees(known_game())
    player.button("History").click()
    expect(player.dialog.get_by_role("link")).to_have_text([re.compile("Game 1.*lost")])
    expect(player.dialog.get_by_role("link")).to_have_attribute("href", "#review=1")


def test_review_of_a_file(visit):
    player = visit("#review")
    expect(player.page.get_by_text("Finish a game")).to_be_visible()
    expect(alert(player.go("#review=abc"), "no game “abc”")).to_be_visible()
    script = files.played(3)
    script.player = b"<img src=x><b>Ann"
    pick(player, files.avf(script))
    expect(player.page.get_by_text("played by <img src=x><b>Ann")).to_be_visible()
    replay = read_replay(files.avf(script))
    risks = [move for move in review(replay.layout, replay.actions) if move.risk]
    expect(player.page.locator(".markers > *")).to_have_count(len(risks))

    game = fixed_game(replay.layout)
    views = [game.view(), *(game.view() for a in replay.actions if not game.apply(a).ignored)]
    slider = player.page.get_by_role("slider", name="Move")
    slider.fill("3")
    sees(player, views[3])
    player.button("Back").click()
    player.press(".", "ArrowRight")
    sees(player, views[4])

    for content, reason in [(b"\0nonsense", "no replay"), (b"x" * 5_000_000, "too large")]:
        pick(player, content)
        expect(alert(player, reason)).to_be_visible()
        sees(player, views[4])
    player.press("b")
    expect(slider).to_have_value(str(len(views) - 1))

    player.page.evaluate(DROP, list(files.evf(files.played(4, 9, 7), 4)))
    expect(player.grid.get_by_role("row")).to_have_count(7)


def test_practice_by_keyboard_alone(visit):
    player = visit("#practice")
    player.page.get_by_role("link", name=re.compile("^1-2-1")).press("Enter")
    expect(player.page).to_have_url(re.compile("#practice=1-2-1$"))

    def answer(cell):
        player.press("Control+Home", *["ArrowRight"] * cell[0], *["ArrowDown"] * cell[1], "Space")

    expect(player.status).to_contain_text("Find a safe cell")
    assert not named(player, "safe|mine|risk")
    view = View.from_text(player.board(), 10)
    analysis = analyze(view)
    answer(min(cell for cell in analysis.mines if view.cell(*cell).state == "hidden"))
    expect(player.status).to_contain_text("provably a mine")
    player.press("n")
    expect(player.status).to_contain_text("Find a safe cell")
    player.press(*"ttt")
    expect(player.cells("safe")).to_have_count(1)
    [cell] = named(player, "safe")
    answer(cell)
    expect(player.status).to_contain_text("Right")

    player.press("n")
    expect(player.status).to_contain_text("Find a safe cell")
    answer(max(analyze(View.from_text(player.board(), 10)).safe))
    expect(player.status).to_contain_text("Right")
    expect(player.page.get_by_text("1 of 5 solved")).to_be_visible()
    player.go("#practice").page.reload()
    expect(player.page.get_by_role("link", name="1-2-1 1 of 5 solved")).to_be_visible()
    go_to(player, "Statistics")
    expect(player.page.get_by_text("Finish a game")).to_be_visible()


def test_practice_on_one_s_own_mistakes(visit):
    player = visit("#practice=mistakes")
    expect(player.page.get_by_text("no mistake left to learn from")).to_be_visible()
    game = lose_a_game(player.go(KNOWN_BOARD))
    player.go("#practice=mistakes").sees(game)
    player.cell(*min(analyze(game.view()).safe)).click()
    expect(player.status).to_contain_text("Right")
    player.button("Next").click()
    expect(player.page.get_by_text("Game 1, move 2")).to_be_visible()
    player.sees(known_game())
    player.button("Next").click()
    expect(player.status).to_contain_text("All done")


def test_drawing_a_position(visit):
    player = visit("#analyze")
    expect(player.status).to_contain_text("Draw a position")
    player.cell(0, 0).click()
    player.press("ArrowRight", "ArrowRight", "ArrowDown", "2")
    view = View.from_text("/".join(["1HHHHHHHH", "HH2HHHHHH", *["H" * 9] * 7]), 10)
    sees(player, view)
    shows_the_odds_of(player, view)
    assert named(player, "best guess").keys() == {best_guess(view).position}
    expect(player.page).to_have_url(f"{player.address}#analyze={on_one_line(view)}")

    player.press("Control+Home", *"23214")  # Only the last one's answer may show.
    assert named(player, "contradiction").keys() == {(0, 0)}
    player.press(*"uuuuu")
    sees(player, view)

    player.button("Empty").click()
    player.page.mouse.move(*player.centre(6, 8))
    player.page.mouse.down()
    player.page.mouse.move(*player.centre(8, 8), steps=6)
    player.page.mouse.up()
    player.page.get_by_label("Mines").fill("12")
    player.press("Tab")
    view = View.from_text(str(view)[:-3] + "000", 12)
    assert named(player, "safe").keys() == analyze(view).safe

    expect(player.page).to_have_url(f"{player.address}#analyze={on_one_line(view)}")
    player.page.reload()
    sees(player, view)
    player.button("Play it").click()
    expect(player.timer).to_be_visible()
    sees(player, view)
    player.page.go_back()
    shows_the_odds_of(player, view)


def test_a_quick_stroke_paints_a_whole_line_and_is_undone_at_once(visit):
    player = visit("#analyze=6x2x1/HHHHHH/HHHHHH")
    player.cell(0, 1).click()
    player.page.mouse.move(*player.centre(0, 0))
    player.page.mouse.down()
    player.page.mouse.move(*player.centre(3, 0))
    player.page.mouse.move(*player.centre(5, 0))
    player.page.mouse.up()
    sees(player, View.from_text("111111/1HHHHH", 1))
    player.press("u")
    sees(player, View.from_text("HHHHHH/1HHHHH", 1))


def test_the_analyser_flags_after_a_brush_and_keeps_a_bad_total_out_of_its_address(visit):
    player = visit("#analyze=3x2x1/1HH/HHH")
    player.button("2").click()
    player.cell(1, 0).hover()
    player.press("f")
    expect(player.cell(1, 0)).to_have_accessible_name("flag, 33% risk")
    player.page.get_by_label("Mines").fill("6")
    player.press("Tab")
    assert player.page.url.endswith("#analyze=3x2x1/1FH/HHH")


def test_a_dropped_file_with_two_readings_is_settled_in_the_form(visit):
    player = visit("#analyze")
    expect(player.status).to_contain_text("Draw a position")
    player.page.evaluate(DROP, list(b"Mines: 2\n1,H,H\n2,H,H\n3,H,H"))
    expect(player.dialog).to_contain_text("enter 3x3 or 2x3 under Size")
    player.dialog.get_by_label("Size").fill("2x3")
    player.button("Analyse").click()
    sees(player, View.from_text("HH/HH/HH", 2))


def test_a_notice_shows_once_and_is_left_behind_with_its_view(visit):
    player = visit("#review")
    expect(player.button("Open a file")).to_be_visible()
    for content in b"no replay", b"no replay", b"\x11Minesweeper Clone":
        player.page.evaluate(DROP, list(content))
    expect(alert(player, "MVF")).to_be_visible()
    assert player.page.locator(".notice").count() == 2
    player.page.get_by_role("link", name="Practice").press("Enter")
    assert player.page.locator(".notice").count() == 0


def test_a_tap_on_crowded_markers_chooses_the_nearest(visit):
    player = visit("#review", **PHONE)
    layout = deal(30, 16, 99, seed=1)
    pick(player, write_replay(Replay(layout, reveals_in_rows(layout))))
    markers, chosen = player.page.locator(".markers > *"), player.page.locator("[aria-current]")
    expect(markers.nth(3)).to_be_attached()
    centres = [each.bounding_box() for each in markers.all()]
    centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in centres]
    assert any(2 < b[0] - a[0] < 10 for a, b in pairwise(centres))
    for x, y in centres:
        player.page.mouse.click(x, y)
        box = markers.and_(chosen).bounding_box()
        assert box["x"] + box["width"] / 2 == pytest.approx(x, abs=2)


def reveals_in_rows(layout):
    return [Click(100 * i, "left", Reveal(*cell)) for i, cell in enumerate(safe_cells(layout))]


def test_pasting_and_dropping_a_position(visit):
    player, view = visit("#analyze"), read_position(POSITION)
    expect(player.status).to_contain_text("Draw a position")
    player.page.evaluate(PASTE, str(view))
    expect(player.dialog).to_contain_text("how many mines")
    player.dialog.get_by_label("Mines").fill("7")
    player.button("Analyse").click()
    sees(player, view)
    assert named(player, "must be a mine").keys() == analyze(view).mines

    player.button("Share").click()
    expect(player.dialog.get_by_role("textbox", name="Text")).to_have_value(POSITION)
    player.press("Escape")

    player.page.evaluate(DROP, list(b"3x2x1\n1HH\nHH"))
    expect(player.dialog).to_contain_text("line 3", ignore_case=True)
    player.press("Escape")
    sees(player, view)
    player.page.evaluate(DROP, list(b"https://puzz.link/p?mines/3/1/g2g"))
    sees(player, View.from_text("H2H", 2))


def test_the_page_answers_while_a_tangle_is_counted(visit):
    player = visit(f"#analyze={on_one_line(tangle())}")
    player.button("Why").click()
    expect(player.button("Why")).to_have_attribute("aria-pressed", "true")
    expect(player.status).to_contain_text("too complex", timeout=60_000)


@pytest.mark.parametrize(
    "screen", [{"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"]
)
def test_each_view_passes_axe_and_fits_the_screen(visit, violations, screen):
    player = visit("#review", **screen)
    choose = "tap" if "has_touch" in screen else "click"

    def check(words):
        expect(player.page.get_by_text(words).first).to_be_visible()
        assert violations(player.page) == []
        assert not player.page.evaluate(OVERFLOWS)

    check("Finish a game")
    lose_a_game(player.go(KNOWN_BOARD))
    getattr(player.go("#review").page.get_by_role("button", name="Needless"), choose)()
    check("was safe")
    player.go("#practice")
    check("Your own mistakes")
    getattr(player.go("#practice=mistakes").cell(*PROVED_MINE), choose)()
    check("provably a mine")
    player.go(f"#analyze={POSITION}")
    for target in (
        player.button("Flag"),
        player.cell(3, 1),
        player.button("Why"),
        player.cell(3, 2),
    ):
        getattr(target, choose)()
    check(" is safe")
    expect(player.cells("flag")).to_have_count(1)
    player.button("Paste or open").click()
    check("A grid of numbers")

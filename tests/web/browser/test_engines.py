"""One short visit in each of the other two engines, to the local page and to a static site."""

import pytest

from tests.web.browser.conftest import lacking
from tests.web.browser.engines import Firefox, WebKit, eventually
from tests.web.browser.player import KNOWN_BOARD, known_game

pytestmark = pytest.mark.browser

CELLS = """return [...document.querySelectorAll(".board:not(.waiting) [role=gridcell]")]
    .map(cell => cell.dataset.cell).join("")"""
CENTRE = """const [selector, place] = arguments;
    const box = document.querySelectorAll(selector)[place].getBoundingClientRect();
    return {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)}"""
LEFT, RIGHT = 0, 2


@pytest.mark.parametrize("address", ["local", "site"], indirect=True)
@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_playing_reloading_and_drawing(engine, address, tmp_path_factory):
    if not engine.program:
        lacking(f"this test needs {engine.__name__}: .ci/run names the packages")
    with engine.start(tmp_path_factory.mktemp("browser")) as browser:

        def sees(cells):
            eventually(lambda: browser.run(CELLS) == "".join(str(cells).split()))
            eventually(stands_still)

        def stands_still():
            before = cell(0)
            browser.run("return new Promise(done => setTimeout(done, 300))")
            return cell(0) == before

        def cell(place):
            return browser.run(CENTRE, "[role=gridcell]", place)

        def press(*points, button=LEFT):
            first, *others = ({"type": "pointerMove", "duration": 0} | each for each in points)
            down, up = ({"type": f"pointer{way}", "button": button} for way in ("Down", "Up"))
            browser.act([{"type": "pointer", "id": "mouse", "actions": [first, down, *others, up]}])

        # Over a hundred changes, at which WebKit would refuse another change of address.
        browser.go(f"{address}#analyze=20x6x9@hex/{'/'.join(['H' * 20] * 6)}")
        sees("H" * 120)
        ends = [(20 * y, 20 * y + 19)[:: -1 if y % 2 else 1] for y in range(6)]
        browser.run("window.errors = []; onerror = (message) => void errors.push(message)")

        def paints_all():
            """The board may move once Python's answer shows, and a stroke then misses cells."""
            press(*(cell(place) for pair in ends for place in pair))
            return stands_still() and browser.run(CELLS) == "1" * 120

        eventually(paints_all)
        assert [each for each in browser.run("return errors") if "Resize" not in each] == []
        eventually(lambda: browser.run("return location.hash").count("1") == 120)

        game = known_game()
        browser.go(address + KNOWN_BOARD)
        sees(game.view())
        is_open = "return Boolean(document.querySelector('dialog[open]'))"
        press(browser.run(CENTRE, ".kind", 0))
        eventually(lambda: browser.run(is_open))
        press({"x": 3, "y": 200})
        eventually(lambda: not browser.run(is_open))

        # The right button comes last, as WebKit's driver never lets go of it.
        press(cell(36), button=RIGHT)
        press(cell(27))
        game.flag(0, 4)
        game.chord(0, 3)
        sees(game.view())
        browser.reload()
        sees(game.view())

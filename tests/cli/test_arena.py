import json
import sys
import textwrap
from pathlib import Path

import pytest

from minesweeper_core.bots import evaluate, least_risk, lookahead

SMALL = "--width", 5, "--height", 5, "--mines", 6

OWN_BOTS = """
    from minesweeper_core import Reveal

    number = 3
    first_hidden = lambda view: Reveal(*divmod(bytes(view).index(9), view.spec.width)[::-1])
    games = 0

    def noisy(view):
        print("thinking")
        raise ValueError("\\x1b[31mred")

    def impatient(view):
        global games
        games += min(bytes(view)) == 9
        if games > 7:
            raise KeyboardInterrupt
        return first_hidden(view)
"""


@pytest.fixture(autouse=True)
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(textwrap.dedent(OWN_BOTS))
    (tmp_path / "unsound.py").write_text("import nonesuch")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    yield
    sys.modules.pop("own", None)


def test_the_figures_are_those_of_evaluate(run):
    flags = "arena", *SMALL, "--games", 60, "--seed", "s", "--first-click", "opening"
    report = json.loads(run(*flags, "--json").out)
    first, second = (
        evaluate(bot, 5, 5, 6, games=60, seed="s", first_click="opening")
        for bot in (least_risk, lookahead)
    )
    table = run(*flags).out
    for bot, expected in zip(report["bots"], (first, second), strict=True):
        assert (bot["wins"], tuple(bot["interval"])) == (expected.wins, expected.interval)
        assert f"{expected.win_rate:.2%}  {expected.interval[0]:.2%} to" in table
    pairs = [(a.won, b.won) for a, b in zip(first.results, second.results, strict=True)]
    difference = report["difference"]
    assert difference["only_first"] == pairs.count((True, False))
    assert difference["only_second"] == pairs.count((False, True))
    assert difference["win_rate"] == pytest.approx(first.win_rate - second.win_rate)


@pytest.mark.parametrize(
    ("bots", "verdict"),
    [
        (("own:first_hidden", "least_risk"), "so least_risk is better"),
        (("least_risk", "own:first_hidden"), "so least_risk is better"),
        (("least_risk", "least-risk"), "+0.00 points (-6.60 to +6.60), so it may be chance"),
    ],
)
def test_two_bots_are_compared(run, bots, verdict):
    assert verdict in run("arena", "--bot", bots[0], "--bot", bots[1], "--games", 40).out


def test_a_bot_named_like_a_standard_module_is_told_so(run):
    Path("random.py").write_text("def careful(view): pass")
    assert "rename your file" in run("arena", "--bot", "random:careful").err


def test_a_fault_is_reported_as_text_and_printing_spoils_no_report(run):
    result = run("arena", "--bot", "own:noisy", "--games", 2)
    assert (result.status, result.err) == (0, "thinking\n" * 2)
    assert r"First fault, on seed 0: own:noisy raised ValueError: \x1b[31mred" in result.out
    report = json.loads(run("arena", "--bot", "own:noisy", "--games", 2, "--json").out)
    assert (report["bots"][0]["faults"], report["difference"]) == (2, None)


def test_ctrl_c_prints_the_boards_that_every_bot_finished(run):
    result = run("arena", "--bot", "least_risk", "--bot", "own:impatient", *SMALL, "--json")
    report = json.loads(result.out)
    assert (result.status, report["interrupted"]) == (130, True)
    assert [bot["games"] for bot in report["bots"]] == [7, 7]
    again = run("arena", "--bot", "own:impatient")
    assert (again.status, again.out) == (130, "Interrupted before the first game ended.\n")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nonesuch", "least_risk, lookahead, or module:function"),
        ("own.py:first_hidden", "mybot:play"),
        ("own:missing", "no attribute 'missing'"),
        ("own:number", "not a function"),
        ("unsound:play", "No module named 'nonesuch'"),
    ],
)
def test_bad_bots(run, name, message):
    result = run("arena", "--bot", name)
    assert (result.status, result.out) == (2, "")
    assert message in result.err

import sys

import pytest

from minesweeper_core import (
    InvalidOptionError,
    PlacementError,
    Status,
    UnknownPolicyError,
    UnsupportedBoardError,
    list_policies,
    new_game,
)
from minesweeper_core.placement import registry

PLACE = "@hookimpl\ndef place_mines(request):\n    "
SOUND = PLACE + "return request.allowed_cells[:request.spec.mines]\n"
MINES_THE_CLICK = (
    PLACE + "return [(0, 0), (1, 1)]\n@hookimpl\ndef repair_first_click(layout):\n    "
)

# The source, what the error must say, and the type of its cause.
BROKEN_AT_LOAD = {
    "import fails": ("import no_such_module", "no_such_module", ImportError),
    "import exits": ("raise SystemExit(3)", "SystemExit", SystemExit),
    "misspelt hook": (
        SOUND.replace("place_mines", "place_mine"),
        "Did you mean 'place_mines'",
        Exception,
    ),
    "misspelt argument": (SOUND.replace("(request)", "(req)"), "req", Exception),
    "no hookimpl": (SOUND.replace("@hookimpl", ""), "place_mines is not marked", None),
    "no hookimpl on an extra": (
        SOUND + "def check_board(): pass",
        "check_board is not marked",
        None,
    ),
    "a wrapper": (
        SOUND + "@hookimpl(wrapper=True)\ndef judge_layout(): return (yield)",
        "judge_layout is a wrapper",
        None,
    ),
    "an old wrapper": (
        "@hookimpl(hookwrapper=True)\ndef place_mines(): yield",
        "place_mines is a wrapper",
        None,
    ),
    "no hooks": ("", "no place_mines", None),
    "bad description": (
        SOUND + "@hookimpl\ndef describe_policy(): return 'hi'",
        "PolicyInfo",
        None,
    ),
}
BROKEN_AT_THE_CLICK = {
    "raises": (PLACE + "return 1 / 0", "ZeroDivisionError", ZeroDivisionError),
    "raises late": (PLACE + "yield (1, 1)\n    raise KeyError('k')", "KeyError", KeyError),
    "too few": (PLACE + "return [(1, 1)]", "gave 1 mines", None),
    "endless": (PLACE + "while True: yield (1, 1)", "more than 2", None),
    "duplicates": (PLACE + "return [(1, 1), (1, 1)]", "given twice", ValueError),
    "off the board": (PLACE + "return [(1, 1), (-1, 0)]", "off the 3x3 board", IndexError),
    "nothing": (PLACE + "pass", "returned None", None),
    "text": (PLACE + "return '*./.*'", "not a Layout", None),
    "numbers": (PLACE + "return [1, 2]", "gave 1 as a mine", TypeError),
    "floats": (PLACE + "return [(1.0, 1), (2, 2)]", "pairs of ints", TypeError),
    "wrong size": (PLACE + "return Layout.from_text('.**')", "3x1/2", None),
    "repair leaves it": (MINES_THE_CLICK + "return layout", "left a mine at (0,0)", None),
    "repair drops it": (MINES_THE_CLICK + "return [(1, 1)]", "repair_first_click gave 1", None),
}


def check_error(error, fault, cause):
    assert all(part in str(error) for part in ("'acme'", "acme-mines", fault))
    assert cause is None or isinstance(error.__cause__, cause)
    assert new_game(3, 3, 8).reveal(0, 0).status is Status.WON


@pytest.mark.parametrize(("source", "fault", "cause"), BROKEN_AT_LOAD.values(), ids=BROKEN_AT_LOAD)
def test_broken_at_load(install, run, source, fault, cause):
    install("acme", source)
    with pytest.raises(PlacementError) as caught:
        new_game(3, 3, 2, policy="acme")
    check_error(caught.value, fault, cause)
    listing = run("policies")
    assert listing.status == 0
    assert all(part in listing.out for part in ("acme-mines 2.5", fault, "no-guess"))


@pytest.mark.parametrize(
    ("source", "fault", "cause"), BROKEN_AT_THE_CLICK.values(), ids=BROKEN_AT_THE_CLICK
)
def test_broken_at_the_click(install, run, source, fault, cause):
    install("acme", source)
    game = new_game(3, 3, 2, policy="acme")
    with pytest.raises(PlacementError) as caught:
        game.reveal(0, 0)
    check_error(caught.value, fault, cause)
    assert (game.status, game.moves, game.layout) == (Status.NOT_STARTED, 0, None)
    assert run("check", "acme").status == 1


def test_a_refusal_reaches_the_caller_as_it_is(install):
    install("acme", PLACE + "raise UnsupportedBoardError('not today')")
    with pytest.raises(UnsupportedBoardError, match=r"^not today$"):
        new_game(3, 3, 2, policy="acme").reveal(0, 0)


def test_only_the_chosen_policy_is_imported(install):
    install("acme", SOUND)
    new_game(3, 3, 2).reveal(0, 0)
    assert "acme_mines" not in sys.modules
    assert new_game(3, 3, 2, policy="acme").setup.policy == "acme"
    assert "acme_mines" in sys.modules


def test_a_name_claimed_twice_goes_to_neither(install):
    install("acme", SOUND)
    install("acme", SOUND, package="rival")
    with pytest.raises(PlacementError, match="acme-mines and rival claim that name"):
        new_game(3, 3, 2, policy="acme")
    assert [p.package for p in list_policies() if p.error] == ["acme-mines", "rival"]


def test_a_built_in_keeps_its_name_but_not_in_silence(install, run):
    install("fixed", "raise AssertionError('must not be imported')")
    with pytest.warns(RuntimeWarning, match="acme-mines.*taken by a built-in"):
        new_game(2, 1, 1, policy="fixed", options={"layout": "*."})
    claims = {p.package: p.error for p in list_policies() if p.name == "fixed"}
    assert claims["minesweeper-core"] is None
    assert "taken by a built-in" in claims["acme-mines"]


def test_an_unknown_name_lists_the_installed_and_suggests_one():
    with pytest.raises(UnknownPolicyError, match=r"Installed: .*random.*Did you mean 'no-guess'"):
        new_game(9, 9, 10, policy="noguess")


def test_text_from_a_plugin_stays_text(install, run):
    describe = "@hookimpl\ndef describe_policy(): return PolicyInfo('\\x1b[2J[red]hi')\n"
    install("acme", describe + PLACE + "raise ValueError('\\x1b[31m\\x9b')")
    results = [run("policies"), run("generate", "--policy", "acme"), run("check", "acme")]
    assert [result.status for result in results] == [0, 1, 1]
    assert r"\x1b[2J[red]hi" in results[0].out
    assert not {"\x1b", "\x9b"} & set("".join(r.out + r.err for r in results))


def test_the_word_fair_leads_to_no_guess():
    with pytest.raises(UnknownPolicyError, match="Did you mean 'no-guess'"):
        new_game(9, 9, 10, policy="symmetric+Fair")


@pytest.mark.parametrize("content", [b"[console_scripts]\nno equals sign\n", b"[x]\n\xff = y\n"])
def test_a_malformed_package_is_named_and_stops_no_other(install, content):
    (install("acme", SOUND, package="bystander") / "entry_points.txt").write_bytes(content)
    with pytest.warns(RuntimeWarning, match="bystander has a malformed entry_points.txt"):
        assert new_game(3, 3, 8).reveal(0, 0).status is Status.WON


@pytest.mark.parametrize(
    ("level", "layout", "click", "words"),
    [
        (None, "..*./..../....", (2, 1), "accepted by policy 'no-guess' .*: level=hard deals it"),
        ("hard", "..../..../...*", (0, 0), ": level=easy deals it"),
        (None, "...*/....", (0, 0), "try another first click or another layout"),
    ],
)
def test_a_given_layout_is_refused_with_the_level_that_deals_it(level, layout, click, words):
    rows = layout.split("/")
    options = {"layout": layout, "level": level}
    game = new_game(4, len(rows), 1, policy="fixed+no-guess", options=options)
    with pytest.raises(UnsupportedBoardError, match=words):
        game.reveal(*click)


def test_a_broken_implies_is_the_fault_of_its_policy(install):
    describe = "@hookimpl\ndef describe_policy(): return PolicyInfo(implies=lambda options: 1)"
    install("acme", SOUND + describe)
    with pytest.raises(PlacementError, match=r"'acme'.*implies raised AttributeError"):
        new_game(9, 9, 10, policy="acme+no-guess")


def test_a_refused_name_is_not_kept(monkeypatch):
    monkeypatch.setattr(registry, "_loaded", {})
    for text in ["random+random", "random+symmetric", "symmetric+nothing", "nothing", "random+"]:
        with pytest.raises((InvalidOptionError, UnknownPolicyError)):
            new_game(9, 9, 10, policy=text)
    assert sorted(registry._loaded) == ["random", "symmetric"]


def test_an_argument_with_a_default_gets_its_real_value(install):
    check = "@hookimpl\ndef check_board(spec, first_click='x'):\n"
    install("acme", SOUND + check + "    raise UnsupportedBoardError(first_click)")
    with pytest.raises(UnsupportedBoardError, match=r"^opening$"):
        new_game(9, 9, 10, policy="acme", first_click="opening")

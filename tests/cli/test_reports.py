import json

import pytest


def test_inspect(run):
    out = run("inspect", "-", stdin="# start 1,2\n*.*\n...\n...").out
    assert (
        "0 | * 2 *\n1 | 1 2 1\n2 | . . .\nBoard 3x3/2, 3BV 2, openings 1\nGrade from (1,2): medium"
        in out
    )
    assert (
        json.loads(run("inspect", "...*/....", "--click", "0,0", "--json").out)["grade"] == "guess"
    )
    assert "--click" in run("inspect", "*..").out


def test_analyze(run):
    out = run("analyze", "-", stdin="3x2x2\n1HH\nHHH").out
    assert "0 |    1  33%  50%\n1 |  33%  33%  50%" in out
    assert "guess is forced" in out
    report = json.loads(run("analyze", "-", "--json", stdin="4x1x1\n01HF").out)
    assert (report["safe"], report["mines"], report["wrong_flags"]) == (
        [[3, 0]],
        [[2, 0]],
        [[3, 0]],
    )
    assert (report["probabilities"], report["hint"]["action"]) == ([[0, 0, 1, 0]], "unflag")


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("inspect missing.txt", "", "No such file"),
        ("inspect .", "", "cannot read"),
        ("inspect -", "3x1x1\n1HH", "a position"),
        ("analyze -", "3x1x1\nH2H", "no layout fits"),
        ("analyze -", "*..", "--click"),
        ("analyze - --click 0,0", "*..", "is a mine"),
        ("check nonesuch", "", "no policy called"),
    ],
)
def test_bad_input(run, arguments, stdin, message):
    result = run(*arguments.split(), stdin=stdin)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_every_built_in_option_says_what_it_means(run):
    listing = run("policies").out
    policies = json.loads(run("policies", "--json").out)
    helps = [option["help"] for policy in policies for option in policy["options"]]
    assert len(helps) > 8
    assert all(text and text in listing for text in helps)


def test_policies_and_check(run):
    policies = {policy["name"]: policy for policy in json.loads(run("policies", "--json").out)}
    assert policies["no-guess"]["no_guess"]
    assert [option["name"] for option in policies["no-guess"]["options"]] == ["method", "level"]
    assert run("check", "random").out.startswith("random: ok")
    assert json.loads(run("check", "fixed", "--json").out)[0]["ok"]

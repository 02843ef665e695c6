from minesweeper_core.cli.output.tables import table


def test_figures_go_right_and_words_left():
    assert table(["name", "won", "time"], [["a", "7.5%", "1:02"], ["longer", "100%", None]]) == [
        "name     won  time",
        "a       7.5%  1:02",
        "longer  100%     -",
    ]


def test_a_short_row_runs_on_and_widens_nothing():
    assert table(["name", "n", "m"], [["a", 1, 22], ["b", "cannot be opened"]]) == [
        "name  n   m",
        "a     1  22",
        "b     cannot be opened",
    ]


def test_wide_characters_align_and_escape_codes_stay_text():
    assert table(["name", "n"], [["\u5730\u96f7", 1], ["\x1b", 2]])[1:] == [
        "\u5730\u96f7  1",
        "\\x1b  2",
    ]

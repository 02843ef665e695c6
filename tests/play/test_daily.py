from contextlib import suppress
from datetime import date, timedelta

import pytest

from minesweeper_core import PRESETS, Spec, Status, UnsupportedBoardError, new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.live import daily
from minesweeper_core.play.sharing import share_code
from minesweeper_core.play.store import PlayError
from minesweeper_core.series import Choices
from minesweeper_core.solver import is_solvable
from tests.play.test_new_games import win

BEGINNER = Kind(Choices(PRESETS["beginner"], "no-guess"))
TODAY = daily.today()


@pytest.fixture
def folder():
    return save_folder()


@pytest.mark.parametrize(
    ("preset", "code"),
    [
        ("beginner", "9x9:4,4,m712f9b7f8589ecf235370"),
        (
            "intermediate",
            "16x16:8,8,m89f8967881fcbb73325a544cc918f73b4f77b6bfd9b3340b1b22a36d16fe132f",
        ),
        (
            "expert",
            "30x16:15,8,m8048821c04482aa1ae78760b0f4bb134d40d89a6c5cc941915500addd7"
            "563d2b04dfe7b8025a1c68021dcb7f63c1c115bb53b4a574cfaaf738059349",
        ),
    ],
)
def test_the_daily_board_is_a_promise(preset, code):
    choices = Choices(PRESETS[preset], "no-guess")
    game, later = (daily.board(choices, date(2027, 1, day)) for day in (1, 2))
    assert (share_code(game), game.status) == (code, Status.IN_PROGRESS)
    assert is_solvable(game.layout, (game.history[0].x, game.history[0].y))
    assert later.layout != game.layout


def test_the_daily_board_counts_its_first_try_and_the_run_of_days(folder, monkeypatch):
    def start(days_ago, name=None):
        monkeypatch.setattr(daily, "today", lambda: TODAY - timedelta(days_ago))
        return daily.start(folder, BEGINNER, name)

    assert [win(start(days_ago)).kept.streak for days_ago in (9, 8, 7, 5)] == [1, 2, 3, 1]
    assert folder.standings()[0].tally == (4, 4, 0, 3)
    first = start(1)
    first.end_pause()
    second = start(1, name="again")
    assert "sets no record" in second.take_notices()[0]
    assert (win(second).figures.helps, win(first).figures.helps) == (("seed",), ())
    assert win(start(0)).remarks == ["You have won the daily board 2 days running."]
    assert win(start(0)).remarks == []
    assert folder.standings()[0].tally == (6, 6, 2, 3)


def test_each_board_of_a_day_has_one_first_try_however_it_is_asked_for(folder):
    def is_first(policy, options=None, guesses="ordinary", first_click="safe"):
        choices = Choices(PRESETS["beginner"], policy, options or {}, first_click)
        return not win(daily.start(folder, Kind(choices, guesses))).figures.helps

    assert [is_first("no-guess"), is_first("symmetric")] == [True, True]
    assert not is_first("no-guess", guesses="forgiven")
    assert not is_first("no-guess", {"method": "auto"})
    assert not is_first("no-guess", first_click="opening")  # It deals the same board.


def test_an_earlier_day_sets_no_record_and_a_later_one_is_not_out(folder):
    assert win(daily.start(folder, BEGINNER, day=TODAY - timedelta(1))).figures.helps == ("seed",)
    with pytest.raises(PlayError, match="not out yet"):
        daily.start(folder, BEGINNER, day=TODAY + timedelta(1))


def test_a_refused_seed_gives_way_to_the_next(install):
    install(
        "fussy",
        """
        @hookimpl
        def describe_policy():
            return PolicyInfo("Refuses half of all seeds")

        @hookimpl
        def place_mines(request):
            if request.rng.random() < 0.5:
                raise UnsupportedBoardError("not today")
            return request.rng.sample(sorted(request.allowed_cells), request.spec.mines)
        """,
    )

    def first_that_deals(day):
        for seed in f"daily-{day}", *(f"daily-{day}/{number}" for number in range(1, 10)):
            game = new_game(9, 9, 20, policy="fussy", seed=seed)
            with suppress(UnsupportedBoardError):
                game.reveal(4, 4)
                return game
        return None

    days = [date(2027, 1, day) for day in range(1, 21)]
    games = [daily.board(Choices(Spec(9, 9, 20), "fussy"), day) for day in days]
    assert [game.layout for game in games] == [first_that_deals(day).layout for day in days]
    assert list(map(daily.day_of, games)) == days
    assert any("/" in game.seed for game in games)


def test_the_flags_choose_the_daily_board(run):
    flags = "--width", 12, "--height", 5, "--mines", 14, "--policy", "symmetric"
    heading = run("play", "--daily", *flags, "--guesses", "strict").out.splitlines()[0]
    assert heading == f"12x5/14, policy symmetric, seed daily-{TODAY}, guesses strict"
    assert run("play", "--daily").out.startswith("16x16/40, policy no-guess")
    assert run("play", "--daily", "--seed", 1).status == 2

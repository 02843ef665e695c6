from textual import events

from minesweeper_core import Reveal, Status, fixed_game, new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.play.live.daily import today
from minesweeper_core.play.sharing import share_code
from tests.cli.screen.player import Player, in_a_loop


def tick(player, words):
    (box,) = (box for box in player.app.screen.query("Checkbox") if words in str(box.label))
    box.toggle()


def fill_in(player, **fields):
    for id, value in fields.items():
        player.app.screen.query_one(f"#{id}").value = value


def option(player, member, kind):
    groups = player.app.screen.query("MemberOptions")
    return next(group for group in groups if group.member == member).query(kind).last()


@in_a_loop
async def test_a_combination_is_refused_then_dealt_remembered_and_offered_again():
    async with Player(new_game(9, 9, 10)) as player:
        await player.press("n")
        fill_in(player, preset="expert", policy="symmetric")
        tick(player, "fair")
        option(player, "symmetric", "Select").value = "left-right"
        option(player, "no-guess", "Select").value = "easy"
        await player.settle()
        await player.press("enter")
        assert "98 or 100" in player.text("refusal")
        fill_in(player, mines="98", seed="[red]x")
        await player.press("enter")
        setup = player.game.setup
        assert set(setup.policy.split("+")) == {"symmetric", "no-guess"}
        assert setup.options == {"symmetric.symmetry": "left-right", "no-guess.level": "easy"}
        assert "30x16/98" in player.lines()[0]
        assert "seed [red]x" in player.lines()[0]
        assert save_folder().settings().kind is None  # A chosen seed is for one game.

        await player.press("n", "enter")
        again = player.game.setup
        assert (again.policy, again.options) == (setup.policy, setup.options)
        assert again.seed != setup.seed
        assert save_folder().settings().kind.choices.options == setup.options


@in_a_loop
async def test_a_fair_board_and_a_share_code():
    async with Player(new_game(9, 9, 10)) as player:
        await player.press("n")
        await player.press(*["tab"] * 8)
        await player.press("space", "enter")
        assert player.game.setup.policy == "no-guess"

        await player.press("n")
        fill_in(player, code="4x3:0,2,nonsense")
        await player.press("enter")
        assert player.text("refusal")
        fill_in(player, code="")
        await player.press("shift+tab")
        await player.press(*" 4x3:0,2,ua00 ", "enter")
        assert str(player.game.layout).split() == ["*.*.", "....", "...."]
        assert player.game.history == (Reveal(0, 2),)

        await player.press("n")
        fill_in(player, policy="fixed")
        option(player, "fixed", "Input").value = "*.*./..../...."
        await player.press("enter")
        assert player.game.setup.policy == "fixed+no-guess"  # The code was fair, so that is ticked.
        assert (
            save_folder().settings().kind.choices.policy == "no-guess"
        )  # A given board is for one game.


@in_a_loop
async def test_switching_between_saves_and_deleting_them(run):
    run("play", "--board", "*.*.*.", "--name", "other", stdin="r 1 0")
    async with Player(fixed_game("*.*."), "first") as player:
        await player.click(1, 0)
        await player.press("s", "space")
        await player.until(lambda: "progress" in player.text("heading"))
        await player.press("down", "enter")
        await player.until(lambda: player.app.session.name == "other")
        assert save_folder().load("first").game.moves == 1

        await player.press("s")
        await player.until(lambda: "progress" in player.text("heading"))
        await player.press("y", "d", "down", "y")
        assert len(save_folder().names()) == 2
        for left in (1, 0):
            await player.press("d")
            await player.press("y")
            await player.until(lambda left=left: len(save_folder().names()) == left)
        await player.press("escape")
        assert player.game.status is Status.NOT_STARTED
    player.app.session.close()
    assert save_folder().names() == []


@in_a_loop
async def test_the_theme_is_remembered():
    async with Player(new_game(9, 9, 10)) as player:
        await player.press("d")
    async with Player(new_game(9, 9, 10), theme=save_folder().settings().theme) as player:
        assert not player.app.current_theme.dark


@in_a_loop
async def test_playing_on_from_the_replay_of_a_loss():
    async with Player(fixed_game("*.*/.../...")) as player:
        await player.press("J", "space", "K", "H", "space")
        await player.press("v", "end", "left")
        await player.press("enter")
        assert str(player.game.view()).split() == ["HHH", "121", "000"]
        await player.click(1, 0)
        result = player.app.session.result
        assert (result.won, result.new_best) == (True, False)


@in_a_loop
async def test_a_save_that_took_the_name_of_a_finished_game_is_another_game(run):
    async with Player(fixed_game("*.*."), size=(40, 12)) as player:
        await player.press("H", "l", "space", "L", "space")
        run("play", "--board", "*.*.*.", "--name", player.app.session.name, stdin="r 1 0")
        await player.press("s")
        await player.until(lambda: "progress" in player.text("heading"))
        await player.press("enter")
        await player.until(lambda: player.game.spec.width == 6)


@in_a_loop
async def test_the_statistics_say_why_they_cannot_be_read(home):
    (home / "history.sqlite3").mkdir(parents=True)
    async with Player(fixed_game("*."), size=(40, 12)) as player:
        await player.press("i")
        assert "not a regular file" in player.text("table")


@in_a_loop
async def test_the_daily_board_by_keyboard():
    async with Player(fixed_game("*."), size=(40, 12)) as player:
        await player.press("n")
        await player.press("tab")
        await player.press("space")
        assert player.game.seed.startswith("daily-")
        assert (player.game.moves, player.app.session.played.day) == (1, today())


@in_a_loop
async def test_a_share_code_that_was_wrapped_over_two_lines():
    async with Player(fixed_game("*.*.")) as player:
        await player.press("n")
        player.app.screen.query_one("#code").focus()
        player.app.post_message(events.Paste("9x9:4,4,m712f9b7f\n8589ecf235370"))
        await player.settle()
        await player.press("enter")
        assert share_code(player.game) == "9x9:4,4,m712f9b7f8589ecf235370"


@in_a_loop
async def test_the_rule_for_guesses_is_chosen_shown_and_remembered():
    async with Player(fixed_game("*.*....")) as player:
        await player.press("n")
        player.app.screen.query_one("#guesses").value = "forgiven"
        await player.settle()
        await player.press("enter", "N")
        assert "guesses forgiven" in player.lines()[0]
        assert "seed" not in player.lines()[0]
        assert save_folder().settings().kind.guesses == "forgiven"


@in_a_loop
async def test_a_stray_key_does_not_give_a_long_game_up():
    async with Player(game := fixed_game("*.*.*.")) as player:
        await player.click(1, 0)
        await player.press("l", *"f" * 10)
        for stray in "a", "N":
            await player.press(stray)
            await player.press("space", "enter", stray, "escape")
            assert (player.game.moves, save_folder().games()) == (11, [])
        await player.press("a")
        await player.press("y")
        assert (player.game.moves, player.game.spec) == (1, game.spec)
        assert [entry.figures.result for entry in save_folder().games()] == ["given_up"]

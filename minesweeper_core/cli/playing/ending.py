"""What the terminal prints at the end of a game: its result, and the ways to play it again."""

from ...play.choices import first_reveal, preset_name
from ...play.live.session import Session
from ...play.sharing import left_out, position_code, share_code, share_link
from ...tilings import tiling_files
from ..output.terminal import command_line


def result_lines(session: Session) -> list[str]:
    game, result = session.game, session.result
    assert result is not None
    aided = f"with {result.aids}" if result.aids else "without hints or undo"
    ways = {
        "To look back": result.kept and f"minesweeper review {result.kept.id}",
        "Deal it again": _command_to_deal_again(session),
        "Share code": share_code(game),
        "Link": share_link(game),
    }
    return [
        f"{result.outcome}: {result.details}, {aided}." + " A new best!" * result.new_best,
        *result.remarks,
        *(f"{label}: {way}" for label, way in ways.items() if way),
        *filter(None, [ways["Share code"] and left_out(session.played.guesses)]),
    ]


def _command_to_deal_again(session: Session) -> str | None:
    """The command that deals this game again, or None if it would be very long."""
    game = session.game
    setup, spec, click = game.setup, game.spec, first_reveal(game)
    guesses = ["--guesses", session.played.guesses] * (session.played.guesses != "ordinary")
    name = spec.tiling.name
    tiling = ["--tiling", tiling_files().get(name, name)] * (name != "square")
    # A share or position code names its tiling, so only a tiling from a file needs the flag.
    rules = guesses + tiling * (name in tiling_files())
    if click is None:
        code = position_code(game)
        return code and command_line("play", "--position", code, *rules)
    preset = preset_name(spec)
    size = f"--width {spec.width} --height {spec.height} --mines {spec.mines}"
    words = (f"--preset {preset}" if preset else size).split()
    words += [*tiling, "--policy", str(setup.policy)]
    for option in setup.options.items():
        words += ["-o", "=".join(option)]
    words += ["--first-click", "opening"] * (setup.first_click == "opening")
    words += ["--seed", str(setup.seed), "--click", f"{click.x},{click.y}"]
    if session.seed is not None and (command := command_line("play", *words, *guesses)):
        return command
    code = share_code(game)
    return code and command_line("play", "--board", code, *rules)

"""The result of an arena, as JSON and as a table."""

from typing import Any

from ...bots import Evaluation, GameResult
from ...bots.evaluation import paired
from ...series import Choices
from .figures import spec_record
from .tables import table


def report(
    names: list[str], choices: Choices, seed: str, rounds: list[list[GameResult]], planned: int
) -> dict[str, Any]:
    """The arena's result as plain data. A round holds each bot's result on one board."""
    return {
        **spec_record(choices.spec),
        "policy": choices.policy,
        "options": choices.options,
        "first_click": choices.first_click,
        "seed": seed,
        "games": len(rounds),
        "interrupted": len(rounds) < planned,
        "bots": [
            _standing(name, Evaluation(tuple(results[place] for results in rounds)))
            for place, name in enumerate(names)
        ],
        "difference": _difference(rounds) if len(names) == 2 and rounds else None,
    }


def _standing(name: str, evaluation: Evaluation) -> dict[str, Any]:
    faults = ({"seed": game.seed, "fault": game.fault} for game in evaluation.results if game.fault)
    return {
        "bot": name,
        "games": evaluation.games,
        "wins": evaluation.wins,
        "win_rate": evaluation.win_rate,
        "interval": evaluation.interval,
        "faults": evaluation.faults,
        "first_fault": next(faults, None),
    }


def _difference(rounds: list[list[GameResult]]) -> dict[str, Any]:
    only_first = sum(first.won > second.won for first, second in rounds)
    only_second = sum(first.won < second.won for first, second in rounds)
    return {
        "win_rate": (only_first - only_second) / len(rounds),
        "interval": paired(only_first, only_second, len(rounds)),
        "only_first": only_first,
        "only_second": only_second,
    }


def lines(report: dict[str, Any]) -> list[str]:
    if not report["games"]:
        return ["Interrupted before the first game ended."]
    bots = report["bots"]
    size = "{width}x{height}" + "@{tiling}" * ("tiling" in report)
    heading = size + "/{mines}, policy {policy}, first click {first_click}, seed {seed}"
    text = [
        ", ".join([heading.format_map(report), *map("=".join, report["options"].items())]),
        *table(("Bot", "Games", "Wins", "Win rate", "95% interval", "Faults"), map(_row, bots)),
    ]
    if report["difference"]:
        text += _comparison(bots[0]["bot"], bots[1]["bot"], report["difference"])
    for bot in bots:
        if first := bot["first_fault"]:
            text.append(f"First fault, on seed {first['seed']}: {bot['bot']} {first['fault']}")
    if report["interrupted"]:
        text.append("Interrupted: these are the games played so far.")
    return text


def _row(bot: dict[str, Any]) -> tuple[str, ...]:
    low, high = bot["interval"]
    games, wins, faults = (f"{bot[key]:,}" for key in ("games", "wins", "faults"))
    return bot["bot"], games, wins, f"{bot['win_rate']:.2%}", f"{low:.2%} to {high:.2%}", faults


def _comparison(first: str, second: str, difference: dict[str, Any]) -> list[str]:
    low, high = difference["interval"]
    verdict = f"{first if low > 0 else second} is better" if low * high > 0 else "it may be chance"
    return [
        f"{first} minus {second}: {100 * difference['win_rate']:+.2f} points "
        f"({100 * low:+.2f} to {100 * high:+.2f}), so {verdict}.",
        f"Games that only one of them won: {first} {difference['only_first']:,}, "
        f"{second} {difference['only_second']:,}.",
    ]

"""The history as tables, and as JSON."""

from dataclasses import asdict
from typing import Any

from ...play.categories import category_name
from ...play.store import Category, Entry, Standing
from .tables import table

NO_GAMES = "No game has been finished yet."

_APART = "With hints, undo, a chosen seed or a given board:"


def stats_lines(standings: list[Standing], width: float = 76) -> list[str]:
    """A row for each kind of board. Games that set no records have a table of their own."""
    heading = ["board", "games", "won", "streak", "longest", "best times, s", "3BV/s"]
    ranked = [_standing_row(each) for each in standings if not each.category.helped]
    apart = [_standing_row(each)[:3] for each in standings if each.category.helped]
    lines = _fitted(heading, ranked, width) if ranked else []
    if apart:
        lines += [""] * bool(ranked) + [_APART, *_fitted(heading[:3], apart, width)]
    return lines or [NO_GAMES]


def game_lines(entries: list[Entry]) -> list[str]:
    heading = ["id", "ended", "board", "result", "time, s", "3BV/s", "efficiency", "help"]
    return table(heading, map(_game_row, entries)) if entries else [NO_GAMES]


def standing_record(standing: Standing) -> dict[str, Any]:
    category, tally, best_times, speed = standing
    return {
        **_category_record(category),
        **tally._asdict(),
        "win_rate": tally.wins / tally.games,
        "best_times": best_times,
        "best_three_bv_per_second": speed,
    } | ({"streak": None, "best_streak": None} if category.helped else {})


def game_record(entry: Entry) -> dict[str, Any]:
    ended = entry.ended.isoformat(timespec="seconds")
    return {
        "id": entry.id,
        "ended": ended,
        **_category_record(entry.category),
        **asdict(entry.figures),
    }


def _category_record(category: Category) -> dict[str, Any]:
    record = asdict(category)
    if category.tiling == "square":
        del record["tiling"]
    return record


def _fitted(heading: list[str], rows: list[list[object]], width: float) -> list[str]:
    """If the table would be too wide, each board's name gets a line of its own."""
    lines = table(heading, rows)
    if max(map(len, lines)) <= width:
        return lines
    return table(heading, [part for name, *rest in rows for part in ([name], ["", *rest])])


def _standing_row(standing: Standing) -> list[object]:
    category, tally, best_times, speed = standing
    return [
        category_name(category),
        tally.games,
        f"{100 * tally.wins // tally.games}%",
        tally.streak,
        tally.best_streak,
        " ".join(f"{seconds:.2f}" for seconds in best_times) or None,
        _figure(speed, ".2f"),
    ]


def _game_row(entry: Entry) -> list[object]:
    figures = entry.figures
    return [
        entry.id,
        f"{entry.ended.astimezone():%Y-%m-%d %H:%M}",
        category_name(entry.category),
        figures.result.replace("_", " "),
        _figure(figures.seconds, ".2f"),
        _figure(figures.three_bv_per_second, ".2f"),
        _figure(figures.efficiency, ".0%"),
        ", ".join(figures.helps),
    ]


def _figure(value: float | None, form: str) -> str | None:
    return None if value is None else format(value, form)

"""The history as tables, and as JSON."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from typing import Any, TypeVar

from ...play.categories import category_name
from ...play.store import Category, Entry, Figures, Standing
from .tables import row_writer, table

NO_GAMES = "No game has been finished yet."

_Text = TypeVar("_Text")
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


def game_lines(batches: Iterator[list[Entry]], standings: list[Standing]) -> Iterator[list[str]]:
    """The table of games, a batch at a time. Columns are made wide enough for later batches."""
    heading = ["id", "ended", "board", "result", "time, s", "3BV/s", "efficiency", "help"]
    if not (ahead := list(islice(batches, 2))):
        yield [NO_GAMES]
        return
    samples = _game_rows(ahead[0])
    if len(ahead) > 1:
        most = ahead[0][0].id + sum(each.tally.games for each in standings)
        samples += [
            [most, "", category_name(each.category), "given up", *[""] * 4] for each in standings
        ]
    write = row_writer(heading, samples)
    yield [write(heading)]
    for batch in chain(ahead, batches):
        yield list(map(write, _game_rows(batch)))


def standing_record(standing: Standing) -> dict[str, Any]:
    category, tally, best_times, speed = standing
    return {
        **_category_record(category),
        **tally._asdict(),
        "win_rate": tally.wins / tally.games,
        "best_times": best_times,
        "best_three_bv_per_second": speed,
    } | ({"streak": None, "best_streak": None} if category.helped else {})


def game_records(entries: list[Entry]) -> Iterator[dict[str, Any]]:
    for entry, category in zip(entries, _each(_category_record, entries), strict=True):
        figures: dict[str, Any] = {
            name: getattr(entry.figures, name) for name in Figures.__match_args__
        }
        ended = entry.ended.isoformat(timespec="seconds")
        yield {"id": entry.id, "ended": ended, **category, **figures}


def _each(describe: Callable[[Category], _Text], entries: list[Entry]) -> list[_Text]:
    """`describe` of each entry's category, called only once for a category that entries share."""
    categories = {id(entry.category): entry.category for entry in entries}
    described = {key: describe(category) for key, category in categories.items()}
    return [described[id(entry.category)] for entry in entries]


def _category_record(category: Category) -> dict[str, Any]:
    record = asdict(category)
    if category.tiling == "square":
        del record["tiling"]
    return record


def _fitted(heading: list[str], rows: list[list[object]], width: float) -> list[str]:
    """A table's lines. If they would be too wide, each board's name gets a line of its own."""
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


def _game_rows(entries: list[Entry]) -> list[list[object]]:
    return list(map(_game_row, entries, _each(category_name, entries)))


def _game_row(entry: Entry, board: str) -> list[object]:
    figures = entry.figures
    return [
        entry.id,
        entry.ended.astimezone().isoformat(" ")[:16],
        board,
        figures.result.replace("_", " "),
        _figure(figures.seconds, ".2f"),
        _figure(figures.three_bv_per_second, ".2f"),
        _figure(figures.efficiency, ".0%"),
        ", ".join(figures.helps),
    ]


def _figure(value: float | None, form: str) -> str | None:
    return None if value is None else format(value, form)

"""The statistics of each kind of game, and its trend."""

from collections import deque
from collections.abc import Iterator
from statistics import mean, median
from typing import Any

from ...play.store import Entry, Standing, Store
from ..sitting import Sitting
from ..titles import titles

__all__ = ["standings"]

_GAMES_SHOWN = 200
# The windows of the trends: games for the moving win rate, and wins for the moving median time.
_GAMES_AT_A_TIME, _WINS_AT_A_TIME = 20, 9


def standings(sitting: Sitting) -> dict[str, Any]:
    store = sitting.store
    return {
        "standings": [_standing(store, standing) for standing in store.standings()],
        "games_at_a_time": _GAMES_AT_A_TIME,
    }


def _standing(store: Store, standing: Standing) -> dict[str, Any]:
    entries = store.games(_GAMES_SHOWN + _GAMES_AT_A_TIME, standing.category)
    return {
        **titles(standing.category),
        **standing.tally._asdict(),
        "helped": standing.category.helped,
        "best_times": standing.best_times,
        "best_three_bv_per_second": standing.best_three_bv_per_second,
        "trend": list(_trend(entries))[-_GAMES_SHOWN:],
    }


def _trend(entries: list[Entry]) -> Iterator[dict[str, Any]]:
    results: deque[bool] = deque(maxlen=_GAMES_AT_A_TIME)
    times: deque[float] = deque(maxlen=_WINS_AT_A_TIME)
    for entry in entries:
        won, seconds = entry.figures.result == "won", entry.figures.seconds
        results.append(won)
        times.extend([seconds] * won)
        yield {
            "ended": entry.ended.isoformat(timespec="seconds"),
            "won": won,
            "seconds": seconds,
            "win_rate": mean(results),
            "usual_seconds": median(times) if won else None,
        }

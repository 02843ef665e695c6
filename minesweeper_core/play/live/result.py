"""The figures of a game that has ended, and their words."""

from dataclasses import dataclass
from typing import Self

from ... import Game, Status
from ..categories import category_of, helps
from ..messages import plural, progress
from ..played import Played
from ..store import Category, Figures, Kept
from ..study.recorded_games import replay_of


@dataclass(frozen=True, slots=True)
class Result:
    category: Category
    figures: Figures
    progress: int
    """The percentage of the safe cells that were opened."""
    redeals: int
    kept: Kept | None = None
    """The game's place in the history, once it is recorded."""

    @classmethod
    def of(cls, game: Game, played: Played) -> Self | None:
        """A game's result, or None if it has no board yet. If unfinished, it counts as given up."""
        if game.layout is None:
            return None
        return cls(
            category_of(game, played), _figures(game, played), progress(game), played.redeals
        )

    @property
    def won(self) -> bool:
        return self.figures.result == "won"

    @property
    def new_best(self) -> bool:
        return bool(self.kept and self.kept.new_best)

    @property
    def outcome(self) -> str:
        time = f"{self.figures.seconds:.1f} s"
        return (
            f"You won in {time}" if self.won else f"Lost after {time}, {self.progress}% of the way"
        )

    @property
    def headline(self) -> str:
        return self.outcome + (": a new best!" if self.new_best else ".")

    @property
    def details(self) -> str:
        figures = self.figures
        parts = [f"3BV {figures.solved_three_bv}" + f" of {figures.three_bv}" * (not self.won)]
        if figures.three_bv_per_second is not None and figures.seconds >= 0.1:
            parts.append(f"{figures.three_bv_per_second:.2f} 3BV/s")
        if figures.clicks is not None:
            parts += [plural(figures.clicks, "click"), f"efficiency {figures.efficiency:.0%}"]
        return ", ".join(parts)

    @property
    def aids(self) -> str:
        """The help that was taken during play, in words."""
        return " and ".join(aid for aid in ("hints", "undo") if aid in self.figures.helps)

    @property
    def run_of_days(self) -> str | None:
        """The run of daily wins in words, or None unless this is an unhelped daily win."""
        counts = self.won and self.category.daily and not self.category.helped
        days = self.kept.streak if self.kept and counts else 0
        return f"{plural(days, 'day')} running" if days else None

    @property
    def remarks(self) -> list[str]:
        """Sentences on the streak of daily wins, and on how often the mines were moved."""
        remarks = []
        if self.run_of_days:
            remarks.append(f"You have won the daily board {self.run_of_days}.")
        if self.redeals:
            times = {1: "once", 2: "twice"}.get(self.redeals, f"{self.redeals} times")
            remarks.append(f"The rule for guesses moved the mines {times}.")
        return remarks


def _figures(game: Game, played: Played) -> Figures:
    score = replay_of(game, played).score()
    timed = played.events is not None
    return Figures(
        "won" if game.status is Status.WON else "lost" if game.is_over else "given_up",
        played.seconds,
        score.three_bv,
        score.solved_three_bv,
        score.three_bv_per_second if score.milliseconds else None,
        score.left + score.right + score.chords if timed else None,
        score.efficiency if timed else None,
        helps(game, played),
    )

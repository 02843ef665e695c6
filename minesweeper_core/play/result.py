"""The figures of a game that has ended, and its place in the history."""

from dataclasses import dataclass, replace
from typing import Self

from .. import Game, Status
from ..cli.output import messages
from ..storage.history import Figures, History, Kind
from ..storage.save_file import encode
from ..storage.save_folder import SaveFolder
from .kinds import counts_as_given, kind_of
from .played import Played
from .replays import replay_of


@dataclass(frozen=True, slots=True)
class Result:
    kind: Kind
    counts: Figures
    progress: int
    """The percentage of the safe cells that were opened."""
    id: int | None = None
    """None unless the history has it."""
    new_best: bool = False

    @classmethod
    def of(cls, game: Game, played: Played) -> Self:
        """A started game that is not over counts as given up."""
        score, given = replay_of(game, played).score(), counts_as_given(game)
        helps = {
            "hints": played.hints,
            "undo": played.undo,
            "seed": played.seeded and not given,
            "board": given,
        }
        kind = kind_of(game, helped=any(helps.values()))
        timed = played.events is not None
        counts = Figures(
            "won" if game.status is Status.WON else "lost" if game.is_over else "given_up",
            played.seconds,
            score.three_bv,
            score.solved_three_bv,
            score.three_bv_per_second if score.milliseconds else None,
            score.left + score.right + score.chords if timed else None,
            score.efficiency if timed else None,
            tuple(name for name, used in helps.items() if used),
        )
        return cls(kind, counts, messages.progress(game))

    def kept(self, folder: SaveFolder, game: Game, played: Played) -> Self:
        """This result, once the game is in the history."""
        save = encode(game, played).content
        kept = History(folder).add(played.key, self.kind, self.counts, save)
        return replace(self, id=kept.id, new_best=kept.new_best)

    @property
    def won(self) -> bool:
        return self.counts.result == "won"

    @property
    def aids(self) -> str:
        """The help that was taken during play, in words."""
        return " and ".join(aid for aid in ("hints", "undo") if aid in self.counts.helps)

    @property
    def headline(self) -> str:
        return self._outcome + (": a new best!" if self.new_best else ".")

    @property
    def figures(self) -> str:
        counts = self.counts
        parts = [f"3BV {counts.solved_three_bv}" + f" of {counts.three_bv}" * (not self.won)]
        if counts.three_bv_per_second is not None and counts.seconds >= 0.1:
            parts.append(f"{counts.three_bv_per_second:.2f} 3BV/s")
        if counts.clicks is not None:
            parts.append(f"{counts.clicks} click{'s' * (counts.clicks != 1)}")
            parts.append(f"efficiency {counts.efficiency:.0%}")
        return ", ".join(parts)

    @property
    def lines(self) -> list[str]:
        aided = f"with {self.aids}" if self.aids else "without hints or undo"
        lines = [f"{self._outcome}: {self.figures}, {aided}." + " A new best!" * self.new_best]
        if self.id is not None:
            lines.append(f"To look back: minesweeper review {self.id}")
        return lines

    @property
    def _outcome(self) -> str:
        time = f"{self.counts.seconds:.1f} s"
        return (
            f"You won in {time}" if self.won else f"Lost after {time}, {self.progress}% of the way"
        )

"""Making a puzzle: lay the mines, give every number, and take away all that can be spared."""

from collections.abc import Mapping
from random import Random
from typing import TypeAlias, get_args

from ..engine.arguments import instance, shown
from ..engine.errors import InvalidOptionError, TooComplexError, UnsupportedBoardError
from ..engine.geometry import Position, Spec, graph_of
from ..engine.grid import find_all
from ..engine.layout import Layout, numbers_of
from ..placement.dealers import PolicyDealer, seed_text
from ..solver.counting.reasoning import Reasoning
from ..tilings import load_tiling
from .counting import Count, reasoning_of
from .puzzle import Puzzle
from .solving import Level, solve

_MOST_CELLS, _MOST_CELLS_IF_HARD = 10_000, 2500
# The budget. Tries, not seconds, so that every machine gives the same answer.
_MOST_TRIES, _CELLS_IN_ALL_TRIES = 1000, 30_000

_Clues: TypeAlias = list[tuple[int, int]]
"""Each clue's index in the graph, and its number."""


def make_puzzle(
    width: int,
    height: int,
    mines: int,
    *,
    seed: int | str | None = None,
    level: Level | None = None,
    total: bool = True,
    policy: object = "random",
    options: Mapping[str, object] | None = None,
    tiling: object = "square",
) -> Puzzle:
    """A puzzle with one solution, at exactly `level`, and no clue that the level could do without.

    Without a `level` it may have any. Without `total`, the numbers alone decide it. `seed`,
    `policy`, `options` and `tiling` are as for `new_game`. Raises `UnsupportedBoardError` if none
    is found.
    """
    spec, seed = Spec(width, height, mines, tiling=load_tiling(tiling)), seed_text(seed)
    given_total = spec.mines if instance(total, bool, "total") else None
    if level not in (None, *get_args(Level)):
        raise InvalidOptionError(f"the level is 'easy', 'medium' or 'hard', not {shown(level)}")
    cells = spec.width * spec.height
    if cells > (_MOST_CELLS_IF_HARD if level == "hard" else _MOST_CELLS):
        raise UnsupportedBoardError(
            f"a puzzle may have {_MOST_CELLS:,} cells, and a hard one {_MOST_CELLS_IF_HARD:,}, "
            f"but {spec.width}x{spec.height} has {cells:,}"
        )
    rng = Random(f"puzzle {seed}".encode(errors="surrogatepass"))
    graph = graph_of(spec)
    nothing = Reasoning(graph, graph.indices(), given_total)
    tries = min(_MOST_TRIES, _CELLS_IN_ALL_TRIES // cells)
    try:
        for _ in range(tries):
            clues = _all_clues(_deal(spec, policy, options, rng), rng)
            if not nothing.given(dict(clues)).settle(pairs=False):
                continue  # Some mine touches no number, and there is no total to give it away.
            clues = _needed(nothing, clues, "easy" if level == "easy" else "medium")
            if level in ("hard", None) and cells <= _MOST_CELLS_IF_HARD:
                # The hard pass counts layouts, which is slow, so it gets only the clues that the
                # medium pass kept.
                clues = _needed(nothing, clues, "hard")
            numbers = {graph.position(at): number for at, number in clues}
            puzzle = Puzzle(spec.width, spec.height, numbers, given_total, tiling=spec.tiling)
            reached = solve(puzzle).level
            if level in (reached, None) and (reached != "hard" or _needs_a_group(puzzle)):
                return puzzle
    except TooComplexError as error:
        raise UnsupportedBoardError(f"{error}; ask for a smaller board or a lower level") from error
    raise UnsupportedBoardError(
        f"no {f'{level} ' if level else ''}puzzle of {spec}{'' if total else ' without its total'} "
        f"was found in {tries:,} tries: about a quarter of the cells as mines works best, "
        "on 5x5 or more"
    )


def _deal(spec: Spec, policy: object, options: Mapping[str, object] | None, rng: Random) -> Layout:
    """Lay the mines. A policy needs a first click, so one is picked that moves no required mine."""
    dealer = PolicyDealer(spec, policy, rng.getrandbits(64), options, "safe")
    click = Position(int(rng.random() * spec.width), int(rng.random() * spec.height))
    is_decided = dealer.loaded.info.given_layout or dealer.plan.weights
    return dealer(click, frozenset(() if is_decided else [click]))


def _all_clues(layout: Layout, rng: Random) -> _Clues:
    """Every safe cell with its number, in random order."""
    marks, numbers = graph_of(layout.spec).padded(bytes(layout), b"\1"), numbers_of(layout)
    return [(at, numbers[at]) for at in sorted(find_all(marks, 0), key=lambda _: rng.random())]


def _needed(known: Reasoning, clues: _Clues, level: Level) -> _Clues:
    """The clues to keep: each in turn is dropped if `level` can solve the puzzle without it.

    It recurses on halves of the list (QuickXplain), so that what one half proves is worked out
    once, and not again for each clue of the other half.
    """
    if known.settle(pairs=level != "easy") or not clues:
        return []
    if len(clues) == 1:
        return [] if level == "hard" and Count(known).layouts() == 1 else clues
    first, second = clues[: len(clues) // 2], clues[len(clues) // 2 :]
    first = _needed(known.given(dict(second)), first, level)
    return first + _needed(known.given(dict(first)), second, level)


def _needs_a_group(puzzle: Puzzle) -> bool:
    """Whether a puzzle needs a group of clues at some step, and not only its total of mines."""
    known = reasoning_of(puzzle)
    known.settle(pairs=True)
    left, undecided = known.mines_left, len(known.undecided)
    if left is not None and any(
        left - need in (0, undecided - len(cells)) for _, need, cells in known.clues()
    ):
        return False
    known.total = None
    return any(Count(known).certain())

"""The contract of a tiling, and its warnings."""

import random
from collections.abc import Iterable, Iterator

from ...engine.arguments import pair, several
from ...engine.errors import PlacementError, UnsupportedBoardError
from ...engine.geometry import Position, Spec, plain_size
from ...engine.presets import PRESETS
from ...engine.tiling import Tiling, built_afresh, tiles_of
from ...tilings import load_tiling
from ...tilings.overlaps import overlapping
from .report import Failure, Report

_ROOMY = [*((spec.width, spec.height) for spec in PRESETS.values()), (7, 12)]
# These sizes get no warnings: on such small boards, even the square tiling can have two cells that
# no clue tells apart.
_CRAMPED = [(1, 1), (1, 6), (6, 1), (2, 2), (3, 2), (2, 3), (3, 3), (4, 4), (5, 4)]


def check_tiling(tiling: object, *, sizes: Iterable[tuple[int, int]] | None = None) -> Report:
    """Hold a tiling, given as `load_tiling` takes it, to the rules on many sizes, or on these."""
    given = (
        None if sizes is None else [plain_size(*pair(s, "a size")) for s in several(sizes, "sizes")]
    )
    try:
        loaded = load_tiling(tiling)
    except PlacementError as error:
        cause = "the tiling's module, or the names of its hooks"
        return Report((Failure("loads", str(error), cause),), 0, 0)
    failures: list[Failure] = []
    warnings: dict[str, Failure] = {}
    refusals, served = [], 0
    for size in given or [*_ROOMY, *_CRAMPED]:
        try:
            spec = Spec(*size, 0, tiling=loaded)
            failures += _unrepeatable(loaded, spec)
        except UnsupportedBoardError as error:
            refusals.append(error)
        except PlacementError as error:
            cause = "if it is only this size, as where an edge wraps, raise UnsupportedBoardError"
            failures.append(Failure("keeps_the_rules", str(error), cause))
        else:
            served += 1
            for warning in _warnings(spec) if given or size in _ROOMY else ():
                warnings.setdefault(warning.check, warning)
    if not served and not failures:
        message = f"the tiling refused every size, as in: {refusals[0]}"
        failures.append(Failure("serves_a_board", message, "its hooks may be too strict"))
    return Report(tuple(failures), served, len(refusals), tuple(warnings.values()))


def _unrepeatable(tiling: Tiling, spec: Spec) -> list[Failure]:
    first, state = tiles_of(tiling, spec.width, spec.height), random.getstate()
    second = built_afresh(tiling, spec.width, spec.height)
    if (first, first.outlines, state) == (second, second.outlines, random.getstate()):
        return []
    cause = "a hook may keep state between calls, or call the random module"
    return [Failure("repeatable", "the cells depend on more than the size", cause, spec)]


def _warnings(spec: Spec) -> Iterator[Failure]:
    cells = spec.cells
    for one, other in overlapping([spec.outline(*cell) for cell in cells]):
        message = f"the outlines of {_both(cells[one], cells[other])} overlap"
        cause = "corners may be out of order, or cells too large for their spacing"
        yield Failure("outlines_do_not_overlap", message, cause, spec)
        break
    if twins := _twins(spec):
        message = f"no clue can tell {_both(*twins)} apart, so one mine in the two is a 50/50"
        cause = "the two have the same neighbours"
        yield Failure("cells_can_be_told_apart", message, cause, spec)


def _twins(spec: Spec) -> tuple[Position, Position] | None:
    """Two cells that have the same neighbours, apart from each other; None if there are none."""
    seen: dict[frozenset[Position], Position] = {}
    for cell in spec.cells:
        near = frozenset(spec.neighbours(*cell))
        for key in near, near | {cell}:
            if seen.setdefault(key, cell) != cell:
                return seen[key], cell
    return None


def _both(one: Position, other: Position) -> str:
    return f"({one.x},{one.y}) and ({other.x},{other.y})"

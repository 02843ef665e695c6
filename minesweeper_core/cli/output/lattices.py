"""The tilings that a terminal can show: those whose cells lie in rows of one kind of shape."""

from dataclasses import replace
from typing import Literal, TypeAlias

from ... import Spec, Tiling, load_tiling
from ...play import messages
from ...tilings import shapes_of
from .terminal import UsageError

Lattice: TypeAlias = Literal["square", "hex", "triangle"]

_BY_CORNERS: dict[int, Lattice] = {4: "square", 6: "hex", 3: "triangle"}


def lattice_of(spec: Spec) -> Lattice | None:
    """The built-in tiling whose cell shapes match the board's, or None. Neighbours may differ."""
    shapes = shapes_of(spec)
    if shapes.are_unit_squares:
        return "square"
    name = _BY_CORNERS.get(len(spec.outline(0, 0)))
    is_alike = name and shapes.look_like(shapes_of(replace(spec, tiling=load_tiling(name))))
    return name if is_alike else None


def check_playable(spec: Spec) -> None:
    if not lattice_of(spec):
        raise UsageError(
            f"a terminal shows squares, hexagons and triangles, but not the tiling {spec.tiling}: "
            "play it with `minesweeper web`"
        )


def points_up(x: int, y: int) -> bool:
    """Whether the cell at (x, y) on a board of triangles points up."""
    return (x + y) % 2 == 0


def rules_on(tiling: Tiling) -> str:
    return messages.rules_on(tiling) + " A to E stand for 10 to 14." * (tiling.name != "square")

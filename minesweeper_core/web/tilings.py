"""Tilings as the page knows them: by a name, and by the shape that it draws."""

from contextlib import suppress
from hashlib import blake2b
from math import dist
from typing import Any

from .. import MinesweeperError, Spec, Tiling, UnsupportedBoardError, load_tiling
from ..tilings import shapes_of, with_its_plugin

# A narrower board is never shown as wrapping round: its opposite edges can be neighbours without
# wrapping, as by a knight's move.
_NARROWEST_TO_JOIN = 5
_SAMPLE_SIDES = 6, 8, 9, 12


class TilingNames:
    """The page's name for each tiling. One whose plugin is gone or changed gets a distinct name."""

    def __init__(self) -> None:
        self._names: dict[Tiling, str] = {}

    def name_of(self, spec: Spec) -> str:
        tiling = spec.tiling
        if not tiling.built_in and tiling not in self._names:
            self._names[tiling] = tiling.name if _is_installed(spec) else _own_name(spec)
        return self._names.get(tiling, tiling.name)

    def tiling(self, name: str) -> Tiling:
        stored = (each for each, known in self._names.items() if known == name != each.name)
        return next(stored, None) or load_tiling(name)


def draw_shape(spec: Spec) -> dict[str, Any]:
    """A board's geometry for the page. Lengths are in cells, and cells are row-order indexes."""
    shapes, cells = shapes_of(spec), spec.cells
    drawing = {
        "width": shapes.width,
        "height": shapes.height,
        "neighbours": [[y * spec.width + x for x, y in spec.neighbours(*cell)] for cell in cells],
        "joins": _joins(spec),
    }
    return drawing if shapes.are_unit_squares else drawing | _outlines(spec)


def draw_sample(tiling: Tiling) -> dict[str, Any] | None:
    """A small board, with one cell whose neighbours show what is special about the tiling."""
    for side in _SAMPLE_SIDES:
        with suppress(MinesweeperError):
            spec = Spec(side, side, 0, tiling=tiling)
            shapes, drawing = shapes_of(spec), draw_shape(spec) | _outlines(spec)
            spot = (0, 0) if drawing["joins"] else (shapes.width / 2, shapes.height / 2)
            x, y = min(spec.cells, key=lambda cell: dist(shapes.at(*cell)[0], spot))
            return drawing | {"lit": y * side + x}
    return None


def nearest_spec(size: Spec, tiling: Tiling) -> Spec:
    """A board of this size on the tiling, with an extra row or column if the tiling needs it."""
    for width, height in (0, 0), (0, 1), (1, 0), (1, 1):
        with suppress(UnsupportedBoardError):
            return Spec(size.width + width, size.height + height, size.mines, tiling=tiling)
    return Spec(size.width, size.height, size.mines, tiling=tiling)


def _outlines(spec: Spec) -> dict[str, Any]:
    shapes = shapes_of(spec)
    cells = [shapes.at(*cell) for cell in spec.cells]
    kinds = {shape: place for place, shape in enumerate({shape: 0 for _, shape in cells})}
    return {
        "outlines": [shape._asdict() for shape in kinds],
        "cells": [(*centre, kinds[shape]) for centre, shape in cells],
    }


def _joins(spec: Spec) -> list[str]:
    """The axes along which every cell on one edge has a neighbour on the opposite edge."""
    edges = {
        "x": (0, spec.width, [(0, y) for y in range(spec.height)]),
        "y": (1, spec.height, [(x, 0) for x in range(spec.width)]),
    }
    return [
        name
        for name, (axis, length, edge) in edges.items()
        if length >= _NARROWEST_TO_JOIN
        and all(any(near[axis] == length - 1 for near in spec.neighbours(*cell)) for cell in edge)
    ]


def _is_installed(spec: Spec) -> bool:
    with suppress(MinesweeperError):
        return with_its_plugin(spec).tiling == load_tiling(spec.tiling.name)
    return False


def _own_name(spec: Spec) -> str:
    digest = blake2b(repr(draw_shape(spec)).encode(), digest_size=4).hexdigest()
    return f"{spec.tiling.name}~{digest}"

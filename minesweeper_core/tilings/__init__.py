"""Tilings as plugins: their hooks, their discovery, and help for writing one.

Only the names that `minesweeper_core` itself exports are public. The other names here are for the
project's own front ends.
"""

from .patches import pick_cells
from .registry import (
    GROUP,
    claims,
    list_tilings,
    load_tiling,
    register_file,
    tiling_files,
    with_its_plugin,
)
from .shapes import Shape, Shapes, shapes_of

__all__ = [
    "GROUP",
    "Shape",
    "Shapes",
    "claims",
    "list_tilings",
    "load_tiling",
    "pick_cells",
    "register_file",
    "shapes_of",
    "tiling_files",
    "with_its_plugin",
]

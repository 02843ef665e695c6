"""Tilings as plugins: their hooks, their discovery, and help for writing one.

The public names are at the top level. The others are what the project's own front ends need.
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

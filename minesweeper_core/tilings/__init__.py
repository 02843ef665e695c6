"""Tilings as plugins: their hooks, their discovery, and help for writing one."""

from .patches import pick_cells
from .registry import list_tilings, load_tiling

__all__ = ["list_tilings", "load_tiling", "pick_cells"]

"""Pictures of boards, positions and games. `png` and `rgb` need the `png` extra."""

from .drawing import svg
from .raster import png, rgb
from .sheet import MOST_CELLS

__all__ = ["MOST_CELLS", "png", "rgb", "svg"]

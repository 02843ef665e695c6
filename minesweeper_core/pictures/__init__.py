"""Pictures of boards, positions and games. `png` needs the `png` extra."""

from .drawing import svg
from .raster import png

__all__ = ["png", "svg"]

"""Pictures of boards, positions, games and puzzles. `png` and `pdf` need the extras so named."""

from .book import pdf
from .drawing import png, svg

__all__ = ["pdf", "png", "svg"]

"""The built-in tilings. They use only what a third party may use.

A save names one of these and holds none of its cells, so the cells never change.
"""

from typing import TypeAlias

Cells: TypeAlias = list[tuple[int, int]]
Polygon: TypeAlias = list[tuple[float, float]]

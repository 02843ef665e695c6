"""What the page needs to draw a tiling, and to offer a choice of them."""

from typing import Any

from ... import Spec
from ...tilings import claims
from ..offers import check_size
from ..sitting import Sitting
from ..tilings import draw_sample, draw_shape
from ..titles import tiling_in_words

__all__ = ["listed", "shape"]


def shape(sitting: Sitting, tiling: str, width: int, height: int) -> dict[str, Any]:
    check_size(Spec(width, height, 0))
    return draw_shape(Spec(width, height, 0, tiling=sitting.tilings.tiling(tiling)))


def listed(sitting: Sitting, also: str = "square") -> list[dict[str, Any]]:
    """The tilings to offer: squares, every usable registered tiling, and the one named `also`."""
    names = dict.fromkeys(["square", *(claim.name for claim in claims() if claim.tiling), also])
    tilings = {name: sitting.tilings.tiling(name) for name in names}
    return [
        {
            "name": name,
            "title": tiling_in_words(tiling.name),
            "summary": tiling.summary,
            "sample": draw_sample(tiling),
        }
        for name, tiling in tilings.items()
    ]

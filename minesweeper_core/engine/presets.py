"""The three classic boards."""

from collections.abc import Mapping

from .geometry import Spec

PRESETS: Mapping[str, Spec] = {
    "beginner": Spec(9, 9, 10),
    "intermediate": Spec(16, 16, 40),
    "expert": Spec(30, 16, 99),
}

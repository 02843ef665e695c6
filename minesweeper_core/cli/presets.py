"""The three classic boards."""

from ..engine.geometry import Spec

PRESETS = {"beginner": Spec(9, 9, 10), "intermediate": Spec(16, 16, 40), "expert": Spec(30, 16, 99)}


def preset_name(spec: Spec) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == spec), None)

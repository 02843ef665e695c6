"""The colour of a chance of a mine."""

_STOPS = (
    (0.0, (176, 222, 138)),
    (0.25, (244, 222, 112)),
    (0.5, (245, 166, 84)),
    (1.0, (232, 98, 84)),
)
_SAFE = (84, 204, 150)


def odds_colour(chance: float) -> tuple[int, int, int]:
    """From green through yellow to red, all light enough to carry black text."""
    if chance == 0:
        return _SAFE
    above = next(i for i in range(1, len(_STOPS)) if chance <= _STOPS[i][0])
    (low, cool), (high, warm) = _STOPS[above - 1], _STOPS[above]
    share = (chance - low) / (high - low)
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(cool, warm, strict=True))
    return red, green, blue

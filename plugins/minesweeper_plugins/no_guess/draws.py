"""Uniform random subsets of a bit set."""

from random import Random

# For each density n/64, the six bits of n, lowest first, without the zeros below its lowest 1.
_DIGITS = [[int(digit) for digit in f"{share:06b}".rstrip("0")[::-1]] for share in range(64)]


def scatter(cells: int, count: int, rng: Random) -> int:
    """`count` of these cells, every choice equally likely, since no step favours any cell.

    A random word holds each cell with chance 1/2. And-ing in another halves that chance, and
    or-ing halves its complement, so six words reach any density in 64ths. Single cells are then
    flipped until the count is exact.
    """
    if count == 1:
        return _any_cell(cells, rng)
    span, share = cells.bit_length(), 64 * count // (cells.bit_count() or 1)
    if share == 64:
        return cells
    chosen = 0
    for digit in _DIGITS[share]:
        chosen = chosen | rng.getrandbits(span) if digit else chosen & rng.getrandbits(span)
    chosen &= cells
    missing = count - chosen.bit_count()
    if missing > 0:
        return cells ^ _without(cells ^ chosen, missing, rng)
    return _without(chosen, -missing, rng)


def _without(cells: int, count: int, rng: Random) -> int:
    span, random = cells.bit_length(), rng.random
    easy_to_hit = (cells.bit_count() - count) * 16 > span
    for _ in range(count):
        if easy_to_hit:
            while not cells & (cell := 1 << int(random() * span)):
                pass
        else:
            cell = _any_cell(cells, rng)
        cells ^= cell
    return cells


def _any_cell(cells: int, rng: Random) -> int:
    """One random cell of the bit set, found by dropping about half of the cells at a time."""
    span = cells.bit_length()
    while cells.bit_count() > 1:
        cells = cells & rng.getrandbits(span) or cells
    return cells

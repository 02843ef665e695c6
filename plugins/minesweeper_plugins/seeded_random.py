"""The `random` policy: every layout is equally likely, unless another member gives weights."""

from minesweeper_core import Layout, PlacementRequest, PolicyInfo, hookimpl

from .moves import move_one_mine
from .urn import urn_for


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "Uniformly at random: the classic game", follows_weights=True, any_tiling=True
    )


@hookimpl
def place_mines(request: PlacementRequest) -> Layout:
    """Draw every cell at once to near the density, then flip single cells to the exact count.

    No step favours any cell, so the result is uniform. The click is left to the default repair,
    so a seed gives one board wherever play starts, but for the mines moved.
    """
    spec, rng = request.spec, request.rng
    size = spec.width * spec.height
    if request.weights:
        cells = bytearray(size)
        urn_for(request.weights.flat).fill(cells, spec.mines, (), rng)
        return Layout.from_bytes(spec.width, spec.height, cells, tiling=spec.tiling)
    # The density in 256ths, rounded down on a sparse board and up on a dense one. The cells to flip
    # afterwards then tend to be of the commoner kind, which random picks find quickly.
    share = 256 * spec.mines // size if 2 * spec.mines <= size else -(-256 * spec.mines // size)
    noise = rng.getrandbits(8 * size).to_bytes(size, "little")
    cells = bytearray(noise.translate(b"\1" * share + b"\0" * (256 - share)))
    missing = spec.mines - cells.count(1)
    wanted = int(missing > 0)
    for _ in range(abs(missing)):
        while cells[index := int(rng.random() * size)] == wanted:
            pass
        cells[index] = wanted
    return Layout.from_bytes(spec.width, spec.height, cells, tiling=spec.tiling)


@hookimpl
def vary_layout(request: PlacementRequest, layout: Layout) -> Layout:
    return move_one_mine(request, layout)

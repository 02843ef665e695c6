"""Where each way to a fair board puts its mines. Every board is opened in the centre."""

from statistics import mean

from minesweeper_core.solver import three_bv

from ..players import cells, deal
from .timing import heading, row

UNIFORM, REPAIR = {"method": "uniform"}, {"method": "repair"}
# The board, the policy, its options, and how many seeds.
RUNS = [
    ((9, 9, 25), "random", {}, 2000),
    ((9, 9, 25), "no-guess", UNIFORM, 2000),
    ((9, 9, 25), "no-guess", REPAIR, 2000),
    ((30, 16, 99), "no-guess", UNIFORM, 2000),
    ((30, 16, 99), "no-guess", REPAIR, 2000),
    ((30, 16, 170), "random", {}, 1000),
    ((30, 16, 170), "no-guess", REPAIR, 1000),
    ((30, 16, 170), "random+no-guess", {}, 150),
    ((30, 16, 170), "spread+no-guess", {}, 150),
]


def share_mined(layouts, sides):
    """How often a cell that lies on this many sides of the board holds a mine."""
    spec = layouts[0].spec
    zone = [
        (x, y)
        for x, y in cells(spec)
        if (x in (0, spec.width - 1)) + (y in (0, spec.height - 1)) == sides
        and max(abs(x - spec.width // 2), abs(y - spec.height // 2)) > 1
    ]
    return mean(len(layout.mines.intersection(zone)) / len(zone) for layout in layouts)


def buried(layout):
    """The mines that touch only mines."""
    return sum(layout.mines.issuperset(layout.spec.neighbours(*mine)) for mine in layout.mines)


def main():
    heading("Board", "Policy", "Seeds", "Corners", "Edges", "Interior", "3BV", "Buried mines")
    for size, policy, options, count in RUNS:
        how = {"policy": policy, "options": options, "first_click": "opening"}
        layouts = [deal(*size, seed=seed, **how) for seed in range(count)]
        row(
            layouts[0].spec,
            ", ".join([f"`{policy}`", *options.values()]),
            f"{count:,}",
            *(f"{share_mined(layouts, sides):.0%}" for sides in (2, 1, 0)),
            *(f"{mean(map(measure, layouts)):.1f}" for measure in (three_bv, buried)),
        )

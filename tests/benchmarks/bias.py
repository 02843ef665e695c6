"""Where `repair` puts its mines, beside `uniform`. Every board is opened at (15,8)."""

from statistics import mean

from minesweeper_core import Spec
from minesweeper_core.solver import three_bv

from ..players import cells, deal
from .timing import heading, row

RUNS = [
    (99, "uniform", 5000),
    (99, "repair", 5000),
    (130, "repair", 1000),
    (170, "repair", 1000),
    (200, "repair", 1000),
]


def zone(x, y):
    if max(abs(x - 15), abs(y - 8)) <= 1:
        return "opening"
    return ("interior", "edge", "corner")[(x in (0, 29)) + (y in (0, 15))]


def main():
    heading("Boards", "Corners", "Edges", "Interior", "Lowest cell", "Highest cell", "Mean 3BV")
    for mines, method, count in RUNS:
        how = {"policy": "no-guess", "options": {"method": method}}
        layouts = [deal(30, 16, mines, seed=seed, **how) for seed in range(count)]
        totals = map(sum, zip(*map(bytes, layouts), strict=True))
        rates = {"corner": [], "edge": [], "interior": [], "opening": []}
        for cell, total in zip(cells(Spec(30, 16, mines)), totals, strict=True):
            rates[zone(*cell)].append(total / count)
        del rates["opening"]
        every = [rate for zone_rates in rates.values() for rate in zone_rates]
        figures = [*map(mean, rates.values()), min(every), max(every)]
        row(
            f"30x16/{mines} {method}, {count:,} seeds",
            *(f"{figure:.1%}" for figure in figures),
            f"{mean(map(three_bv, layouts)):.1f}",
        )

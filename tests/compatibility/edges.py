"""Deals on both sides of every threshold and fallback of the built-in policies.

To pin new ones, run this file with the release that first dealt them: `python edges.py`.
"""

import hashlib
import json

from minesweeper_core import new_game

EASY, MEDIUM, HARD = ({"level": level} for level in ("easy", "medium", "hard"))
UNIFORM, REPAIR = {"method": "uniform"}, {"method": "repair"}

# What is pinned: the policy, the board, the click and the options.
BOARDS = {
    "auto draws at rarity 3": ("no-guess", (30, 16, 102), (4, 4), {}),
    "auto repairs past rarity 3": ("no-guess", (30, 16, 103), (4, 4), {}),
    "auto draws easy at rarity 1": ("no-guess", (30, 16, 71), (4, 4), EASY),
    "auto repairs easy past rarity 1": ("no-guess", (30, 16, 72), (4, 4), EASY),
    "auto draws medium at rarity 3": ("no-guess", (30, 16, 102), (4, 4), MEDIUM),
    "auto repairs medium past rarity 3": ("no-guess", (30, 16, 103), (4, 4), MEDIUM),
    "auto draws hard at any rarity": ("no-guess", (9, 9, 25), (4, 4), HARD),
    "auto draws easy on upright Expert": ("no-guess", (16, 30, 99), (4, 4), EASY),
    "auto repairs easy beside a preset": ("no-guess", (30, 16, 98), (4, 4), EASY),
    "auto draws on 10,000 cells": ("no-guess", (100, 100, 1500), (4, 4), {}),
    "auto repairs on 10,001 cells": ("no-guess", (137, 73, 1500), (4, 4), {}),
    "auto draws a large board at rarity 1": ("no-guess", (137, 73, 1107), (4, 4), {}),
    "auto repairs a large board past it": ("no-guess", (137, 73, 1108), (4, 4), {}),
    "auto draws three cells thick": ("no-guess", (20, 3, 8), (0, 0), {}),
    "auto repairs two cells thick": ("no-guess", (30, 2, 6), (0, 0), {}),
    "one mine": ("no-guess", (9, 9, 1), (4, 4), UNIFORM),
    "two mines": ("no-guess", (9, 9, 2), (4, 4), UNIFORM),
    "every allowed cell a mine": ("no-guess", (5, 5, 16), (2, 2), UNIFORM),
    "repair pulls, pushes and scatters": ("no-guess", (16, 16, 80), (4, 4), REPAIR),
    "repair stops being gentle": ("no-guess", (9, 9, 35), (4, 4), REPAIR),
    "repair with an interior as dense as the board": ("no-guess", (6, 6, 16), (0, 0), REPAIR),
    "repair behind a wall": ("no-guess", (9, 9, 50), (0, 0), REPAIR),
    "repair draws again for medium": ("no-guess", (9, 9, 10), (4, 4), MEDIUM | REPAIR),
    "repair on a long board": ("no-guess", (3, 400, 240), (0, 0), REPAIR),
    "repair in one row": ("no-guess", (300, 1, 60), (150, 0), {}),
    "random rounds down": ("random", (10, 10, 49), (0, 0), {}),
    "random at one half": ("random", (10, 10, 50), (0, 0), {}),
    "random rounds up": ("random", (10, 10, 51), (0, 0), {}),
    "the default repair tries any cell": ("random", (16, 10, 150), (0, 0), {}),
    "the default repair lists the empty cells": ("random", (16, 10, 151), (0, 0), {}),
    "spread's default cap is 3": ("spread", (9, 9, 18), (0, 0), {}),
    "spread's default cap is 4": ("spread", (9, 9, 19), (0, 0), {}),
    "spread's default cap on a thin board": ("spread", (20, 2, 10), (0, 0), {}),
    "spread shakes a jammed board": ("spread", (9, 9, 9), (4, 4), {"cap": 1}),
    "symmetric moves an orbit": ("symmetric", (5, 5, 12), (0, 0), {"symmetry": "both"}),
    "symmetric draws again": ("symmetric", (5, 5, 12), (2, 0), {"symmetry": "both"}),
}

# The same for the search behind combinations, with fewer seeds where it is long.
SEARCHES = {
    "symmetric and fair": ("symmetric+no-guess", (30, 16, 98), (4, 4), {}, 8),
    "spread and fair": ("spread+no-guess", (30, 16, 99), (4, 4), {}, 4),
    "hard": ("symmetric+no-guess", (9, 9, 16), (0, 0), HARD, 4),
    "easy": ("symmetric+spread+no-guess", (16, 16, 40), (4, 4), EASY, 2),
    "medium": ("no-guess+3bv", (9, 9, 10), (4, 4), MEDIUM | {"min": 20}, 4),
    "a judge alone": ("3bv", (9, 9, 10), (4, 4), {"min": 10, "max": 12}, 8),
    "many draws on a small board, and a walk of 200": ("3bv", (9, 9, 10), (4, 4), {"min": 55}, 2),
    "100 draws, and a walk of one sweep": ("3bv", (40, 30, 240), (4, 4), {"max": 290}, 2),
    "a draw for every five mines": ("3bv", (60, 50, 600), (4, 4), {"max": 800}, 1),
    "half the budget for draws": ("3bv", (150, 150, 900), (4, 4), {"max": 262}, 1),
    "a slow placer stops drawing": ("spread+3bv", (9, 9, 18), (1, 1), {"cap": 2, "max": 20}, 1),
    "orbits of three sizes": (
        "symmetric+3bv",
        (9, 9, 24),
        (0, 0),
        {"symmetry": "both", "max": 9},
        2,
    ),
    "a quick refusal is a quarter step": ("spread+no-guess", (16, 16, 70), (0, 0), {"cap": 3}, 1),
    "a descent cools": ("random+spread", (16, 16, 44), (4, 4), {"cap": 2}, 2),
    "a descent starts again": ("random+no-guess", (6, 6, 20), (0, 0), {}, 4),
}


def boards(policy, spec, click, options, seeds=8):
    """A digest of the boards of several seeds."""
    digest = hashlib.sha256()
    for seed in range(seeds):
        game = new_game(*spec, policy=policy, seed=seed, options=options)
        game.reveal(*click)
        digest.update(bytes(game.layout))
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    print(json.dumps({name: boards(*case) for name, case in (BOARDS | SEARCHES).items()}, indent=2))

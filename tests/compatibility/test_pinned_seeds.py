"""The board that a seed gives is a promise. Add to these; never change one."""

import hashlib

import pytest

from minesweeper_core.puzzles import make_puzzle
from tests.players import deal

SEEDS = (7, -7, "caf\N{LATIN SMALL LETTER E WITH ACUTE}/1")
HEART = ".**..**./********/.******./..****../...**..."
WEIGHTS = "9-.3/*5-."

# Policy, spec, click, options, and a digest of the boards for all seeds and first-click rules.
PINNED = [
    ("random", (9, 9, 10), (4, 4), {}, "47298d425663"),
    ("random", (9, 9, 70), (0, 0), {}, "a5a407d0253c"),
    ("random", (30, 16, 99), (15, 8), {}, "77b391e3358d"),
    ("random", (30, 16, 470), (3, 3), {}, "3d33cc507533"),
    ("random", (300, 200, 600), (0, 0), {}, "fd0891b1860b"),
    ("fixed", (5, 3, 3), (0, 0), {"layout": "**.../*..../....."}, "5a1d66bb4278"),
    ("symmetric", (9, 9, 40), (4, 3), {"symmetry": "rotate"}, "68d0f4723bc7"),
    ("symmetric", (9, 9, 40), (4, 3), {"symmetry": "left-right"}, "cd9b6853b43d"),
    ("symmetric", (9, 9, 40), (4, 3), {"symmetry": "top-bottom"}, "ad95b18e1e23"),
    ("symmetric", (9, 9, 40), (4, 3), {"symmetry": "both"}, "699b26196d9c"),
    ("symmetric", (30, 16, 98), (0, 0), {}, "80826ad15fbe"),
    ("spread", (30, 16, 99), (15, 8), {}, "1b486f089b1a"),
    ("spread", (30, 16, 99), (0, 0), {"cap": 2}, "55b07fe44cb1"),
    ("spread", (9, 9, 40), (4, 4), {}, "6e1abdb7bd2d"),
    ("no-guess", (9, 9, 10), (4, 4), {}, "d6289d0305c5"),
    ("no-guess", (16, 16, 40), (4, 4), {}, "8b1e83e43c07"),
    ("no-guess", (30, 16, 99), (4, 4), {}, "e306e4bf47ec"),
    ("no-guess", (30, 16, 130), (4, 4), {}, "b279356cafee"),
    ("no-guess", (30, 16, 200), (4, 4), {}, "79f7cd82dde2"),
    ("no-guess", (50, 50, 400), (4, 4), {}, "93ad52f6b953"),
    ("no-guess", (100, 100, 2000), (4, 4), {}, "2ae8674d0839"),
    ("no-guess", (30, 16, 99), (0, 0), {"method": "repair"}, "45a4136e5c3e"),
    ("no-guess", (30, 16, 99), (0, 0), {"level": "easy"}, "c2de0520c485"),
    ("no-guess", (30, 16, 99), (0, 0), {"level": "medium"}, "1a49838c485a"),
    ("no-guess", (30, 16, 99), (0, 0), {"level": "hard"}, "88707a940ce1"),
    ("no-guess", (30, 16, 99), (0, 0), {"level": "easy", "method": "repair"}, "e905650b5ad7"),
    ("no-guess", (30, 16, 99), (0, 0), {"level": "medium", "method": "repair"}, "45a4136e5c3e"),
    ("top-left", (9, 9, 40), (4, 4), {}, "31346a345db2"),
    ("top-left+no-guess", (9, 9, 10), (0, 0), {}, "fd28e37b46ee"),
    ("picture", (9, 9, 40), (3, 4), {"rows": HEART}, "9c2ce8ffe7cd"),
    ("picture", (30, 16, 99), (13, 8), {"rows": WEIGHTS}, "08ee5b36f9af"),
    ("picture+top-left", (9, 9, 20), (2, 4), {"rows": WEIGHTS}, "6ad0e4ca223c"),
    (
        "picture+symmetric",
        (9, 9, 21),
        (2, 4),
        {"rows": "9.*/3..", "symmetry": "left-right"},
        "0a1b75509e96",
    ),
    ("picture+3bv", (16, 16, 40), (0, 0), {"rows": WEIGHTS, "max": 25}, "fe92e21982c8"),
    ("picture+symmetric+no-guess", (30, 16, 98), (15, 12), {"rows": HEART}, "0c914d452918"),
]


@pytest.mark.parametrize(("policy", "spec", "click", "options", "digest"), PINNED)
def test_pinned(policy, spec, click, options, digest):
    boards = [
        str(deal(*spec, click, policy=policy, seed=seed, options=options, first_click=rule))
        for seed in SEEDS
        for rule in ("safe", "opening")
    ]
    assert hashlib.sha256("\n\n".join(boards).encode()).hexdigest()[:12] == digest


DRILLS = {
    "1-1": "fe72b084ea2b",
    "1-2": "2926cc9ee4ec",
    "1-2-1": "564a608aed0c",
    "1-2-2-1": "9179da167262",
    "group": "ab7e7caea97e",
}


@pytest.mark.parametrize("name", DRILLS)
def test_drills(name):
    boards = [
        str(deal(*spec, (4, 4), policy="no-guess+pattern", seed=seed, options={"name": name}))
        for seed, spec in ((7, (9, 9, 10)), (1, (9, 9, 10)), (1, (16, 16, 40)))
    ]
    assert hashlib.sha256("\n\n".join(boards).encode()).hexdigest()[:12] == DRILLS[name]


@pytest.mark.parametrize(
    ("level", "total", "rows"),
    [
        ("easy", True, ".2....0/.....4./.2.3.4./1....../011.2.."),
        ("medium", True, ".2....0/.3...4./.2.3.4./1....../.1112.."),
        ("hard", True, ".....4./0...3../.33..../...12.2/..1..1."),
        ("easy", False, ".2....0/...4.4./.2.3.4./1.....3/011.2.."),
        ("medium", False, ".2....0/.3.4.4./.2.3.4./1.....3/.1112.."),
        ("hard", False, "1..1.22/....3../24..3../...23.2/23....."),
        (None, True, ".2....0/.3...4./.2.3.4./1....../.1112.."),
    ],
)
def test_a_seed_always_gives_the_same_puzzle(level, total, rows):
    puzzle = make_puzzle(7, 5, 10, seed="pin", level=level, total=total)
    assert str(puzzle).split() == rows.split("/")


TILED = {
    "torus": "6932d3221bbf",
    "hex": "f75d70240d17",
    "hex-torus": "07e0cd03815a",
    "triangle": "b4a5521bfca4",
    "knight": "1f2f799c8680",
    "cross": "96a7742a14f5",
    "octagon": "9a579f15bfa9",
    "cairo": "6143c86300f2",
    "snub-square": "7070d0e50ff9",
    "penrose": "a68e4d1de0cd",
}


def tiled_digest(tiling):
    deals = [("random", {}), ("spread", {}), ("no-guess", {}), ("no-guess", {"level": "hard"})]
    boards = [
        str(deal(16, 16, 50, (4, 4), policy=policy, options=options, tiling=tiling, seed=7))
        for policy, options in deals
    ]
    boards.append(str(make_puzzle(6, 6, 9, seed=7, tiling=tiling)))
    return hashlib.sha256("\n\n".join(boards).encode()).hexdigest()[:12]


@pytest.mark.parametrize("tiling", TILED)
def test_tilings(tiling):
    assert tiled_digest(tiling) == TILED[tiling]

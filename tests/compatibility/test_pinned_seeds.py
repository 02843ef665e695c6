"""The board that a seed gives is a promise. Add to these; never change one."""

import hashlib

import pytest

from tests.players import deal

SEEDS = (7, -7, "caf\N{LATIN SMALL LETTER E WITH ACUTE}/1")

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
]


@pytest.mark.parametrize(("policy", "spec", "click", "options", "digest"), PINNED)
def test_pinned(policy, spec, click, options, digest):
    boards = [
        str(deal(*spec, click, policy=policy, seed=seed, options=options, first_click=rule))
        for seed in SEEDS
        for rule in ("safe", "opening")
    ]
    assert hashlib.sha256("\n\n".join(boards).encode()).hexdigest()[:12] == digest

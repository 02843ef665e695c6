"""What combined policies cost, beside plain no-guess Expert in the same run."""

import itertools
from contextlib import suppress
from functools import partial

from minesweeper_core import UnsupportedBoardError

from ..players import deal
from .timing import cpu, heading, in_turns, ms, row

# The policy, the mines on 30x16, the options, and the boards in a round.
ASKS = [
    ("no-guess", 99, {}, 100),
    ("symmetric+no-guess", 98, {}, 40),
    ("spread+no-guess", 99, {}, 15),
    ("symmetric+spread+no-guess", 98, {}, 3),
    ("symmetric+no-guess", 170, {}, 3),
    ("no-guess+3bv", 99, {"max": 100}, 3),
    ("no-guess+3bv", 99, {"min": 250}, 3),
]
IMPOSSIBLE = [
    ("no-guess", 170, {"level": "hard"}),
    ("symmetric+no-guess+3bv", 98, {"level": "hard", "min": 380}),
]
SEEDS = itertools.count()


def mean_time(policy, mines, options, boards):
    seeds = list(itertools.islice(SEEDS, boards))
    how = {"policy": policy, "options": options}
    return cpu(lambda: [deal(30, 16, mines, seed=seed, **how) for seed in seeds]) / boards


def refuse(policy, mines, options):
    with suppress(UnsupportedBoardError):
        deal(30, 16, mines, policy=policy, options=options, seed=0)
        raise SystemExit(f"{policy} dealt a board")


def name(policy, mines, options, *_):
    return ", ".join([f"`{policy}` 30x16/{mines}", *(f"{k}={v}" for k, v in options.items())])


def main():
    times = in_turns({name(*ask): partial(mean_time, *ask) for ask in ASKS}, 15)
    heading("Board", "ms", "Times plain no-guess")
    for ask, seconds in times.items():
        row(ask, ms(seconds), f"{seconds / times[name(*ASKS[0])]:.1f}")
    for ask in IMPOSSIBLE:
        row(f"{name(*ask)}, refused", ms(cpu(partial(refuse, *ask))), "")

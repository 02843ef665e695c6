"""What combined policies cost, and what one rule costs as each kind of hook."""

import itertools
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

from minesweeper_core import UnsupportedBoardError, hookimpl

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
EDGE_RULES = [
    ("weights", (250, 250, 9375)),
    ("weights", (500, 500, 37_500)),
    ("weights", (1000, 1000, 150_000)),
    ("cells at fault", (70, 70, 800)),
    ("cells at fault", (200, 200, 6600)),
    ("a count", (70, 70, 800)),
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


def edge_weights(spec):
    right, bottom = spec.width - 1, spec.height - 1
    sides = [(x, y) for x in (0, right) for y in range(spec.height)]
    return dict.fromkeys(sides + [(x, y) for x in range(spec.width) for y in (0, bottom)], 0)


def edge_mines(layout):
    right, bottom = layout.width - 1, layout.height - 1
    return [(x, y) for x, y in layout.mines if x in (0, right) or y in (0, bottom)]


def edge_rule(way, size, seed):
    """The CPU seconds to deal a board with no mine on its edge, and the layouts judged."""
    judged, dealt = [], []

    def judge(layout):
        judged.append(None)
        return edge_mines(layout) if way == "cells at fault" else len(edge_mines(layout))

    name, hook = ("weigh_cells", edge_weights) if way == "weights" else ("judge_layout", judge)
    policy = SimpleNamespace(**{name: hookimpl(hook)})
    seconds = cpu(lambda: dealt.append(deal(*size, policy=policy, seed=seed)))
    assert not edge_mines(dealt[0])
    return seconds, len(judged)


def edge_rules():
    heading("No mine on the edge, as", "Board", "ms", "Most layouts judged")
    for way, size in EDGE_RULES:
        times, judged = zip(*(edge_rule(way, size, seed) for seed in range(3)), strict=True)
        row(way, "{}x{}/{:,}".format(*size), ms(sum(times) / 3), f"{max(judged):,}")


def main():
    times = in_turns({name(*ask): partial(mean_time, *ask) for ask in ASKS}, 15)
    heading("Board", "ms", "Times plain no-guess")
    for ask, seconds in times.items():
        row(ask, ms(seconds), f"{seconds / times[name(*ASKS[0])]:.1f}")
    for ask in IMPOSSIBLE:
        row(f"{name(*ask)}, refused", ms(cpu(partial(refuse, *ask))), "")
    print()
    edge_rules()

"""What a survey costs, beside `generate --figures` for the same boards."""

import io
from contextlib import redirect_stdout
from functools import partial

from minesweeper_core.cli import main as command

from .timing import cpu, heading, in_turns, ms, row

BOARDS = "--preset", "expert", "--count", "1000", "--seed", "0"
COMMANDS = "generate --json --figures", "survey"


def run(words):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="utf-8")):
        assert command([*words.split(), *BOARDS]) == 0


def main():
    times = in_turns({words: partial(cpu, partial(run, words)) for words in COMMANDS}, 3)
    heading("1,000 Expert boards of `random`", "ms", "Times `generate`")
    for words, seconds in times.items():
        row(f"`{words}`", ms(seconds), f"{seconds / times[COMMANDS[0]]:.2f}")

import io
import re
import sys
import threading

import pytest

from minesweeper_core.cli.output import progress

# It draws random numbers until the line has been shown, and then acts as Ctrl-C would.
SLOW_POLICY = """
    import sys, time

    @hookimpl
    def place_mines(request):
        deadline = time.monotonic() + (20 if sys.stderr.isatty() else 0.2)
        while time.monotonic() < deadline:
            if sys.stderr.drawn.wait(0.01):
                raise KeyboardInterrupt
        return []

    @hookimpl
    def judge_layout(request, layout):
        if sys.stderr.drawn.wait(0.01):
            raise KeyboardInterrupt
        return 1
"""
ERASE_THE_LINE_ABOVE = "\x1b[1A\x1b[2K"


class Stream(io.StringIO):
    def __init__(self, awaited, terminal):
        super().__init__()
        self.awaited, self.drawn, self.isatty = awaited, threading.Event(), lambda: terminal

    def write(self, text):
        super().write(text)
        if self.awaited in text:
            self.drawn.set()


@pytest.fixture
def stderr(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(progress, "PATIENCE", 0.05)
    monkeypatch.setattr(progress, "REFRESH", 0.01)

    def replace(awaited="Ctrl-C", terminal=True):
        monkeypatch.setattr(sys, "stderr", Stream(awaited, terminal))
        return sys.stderr

    return replace


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("generate --policy slow --mines 0", r"Looking for a board \(\d+ s; Ctrl-C cancels\)"),
        ("arena --policy slow --mines 0", r"0 of 1,000 games \(\d+ s; Ctrl-C cancels\)"),
        ("generate --policy random+slow", r"a board \(\d+ s, \d+% of the budget; Ctrl-C"),
    ],
)
def test_a_slow_search_shows_progress_and_ctrl_c_wipes_it(run, install, stderr, flags, line):
    install("slow", SLOW_POLICY)
    terminal = stderr("budget" if "budget" in line else "Ctrl-C")
    assert run(*flags.split()).status == 130
    assert re.search(line, terminal.getvalue())
    assert terminal.getvalue().endswith(ERASE_THE_LINE_ABOVE)


def test_a_pipe_gets_no_progress(run, install, stderr):
    install("slow", SLOW_POLICY.partition("    @hookimpl\n    def judge")[0])
    pipe = stderr(terminal=False)
    assert (run("generate", "--policy", "slow", "--mines", 0).status, pipe.getvalue()) == (0, "")


def test_text_stays_text(stderr):
    terminal = stderr()
    with progress.Progress("[red]1[/] :bomb: \x1b[31m"):
        assert terminal.drawn.wait(20)
    assert r"[red]1[/] :bomb: \x1b[31m (" in terminal.getvalue()

"""The command itself, on a pseudo-terminal, with the bytes that a terminal would send."""

import os
import re
import select
import signal
import subprocess
import sys
import time

import pytest

from minesweeper_core.cli.home import save_folder

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

ESCAPE_CODE = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]")


class Terminal:
    def __init__(self, *arguments, **environment):
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        self.output = b""
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-c",
                "from minesweeper_core.cli import console; console()",
                *arguments,
            ],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"COLUMNS": "80", "LINES": "24"} | environment,
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    def send(self, keys, until):
        """Type, and read until some text is drawn."""
        start, deadline = len(self.output), time.monotonic() + 60
        os.write(self._master, keys.encode())
        while until.encode() not in ESCAPE_CODE.sub(b"", self.output[start:]):
            assert time.monotonic() < deadline, self.output[start:]
            if select.select([self._master], [], [], 0.1)[0]:
                self.output += os.read(self._master, 65536)


def test_a_game_with_mouse_codes_and_its_result_on_leaving():
    with Terminal("play", "--board", "*.*/.../...", "--click", "1,2") as terminal:
        terminal.send("", until="Mines 2")
        # The cells are six columns by three rows, and (1,0) is at the middle of the top.
        terminal.send("\x1b[<0;41;5M\x1b[<0;41;5m", until="You won")
        terminal.send("q", until="Share code: 3x3:1,2")
        assert terminal.process.wait(60) == 0
        assert b"You won" in terminal.output.rsplit(b"\x1b[?1049l")[-1]


def test_in_latin_1_without_colour_all_is_ascii_on_the_terminal_s_own_ground():
    with Terminal("play", PYTHONIOENCODING="latin-1", NO_COLOR="1") as terminal:
        terminal.send("", until="Mines 10")
        terminal.send("n", until="Share code")
        assert terminal.output.isascii()
        assert not re.search(rb"\\u|\x1b\[([0-9]+;)*(4[0-8]|10[0-7])[;m]", terminal.output)


def test_the_timer_stops_while_the_process_is_suspended():
    started = time.monotonic()
    with Terminal("play", "--board", "*.*.*.", "--click", "1,0", "--name", "g") as terminal:
        terminal.send("", until="Mines 3")
        terminal.send("\x1a", until="")
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        at_most = time.monotonic() - started
        time.sleep(at_most + 1)
        continued = time.monotonic()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.send("", until="Mines 3")
        terminal.send("q", until="minesweeper resume g")
        at_most += time.monotonic() - continued
    assert 0 < save_folder().load("g").played.seconds < at_most


@pytest.mark.parametrize("mode", [[], ["--plain"]])
def test_the_time_is_stored_while_the_player_thinks_and_at_a_hang_up(home, mode):
    with Terminal("play", "--board", "*.*.*.", "--click", "1,0", "--name", "g", *mode) as terminal:
        terminal.send("", until="Mines")
        deadline = time.monotonic() + 60
        while not (stored := save_folder().load("g").played.seconds) > 1:
            assert time.monotonic() < deadline
            terminal.send("", until="")
            time.sleep(0.1)
        terminal.process.send_signal(signal.SIGHUP)
        assert terminal.process.wait(60) == -signal.SIGHUP
    assert save_folder().load("g").played.seconds >= stored
    assert not (home / "g.journal").exists()

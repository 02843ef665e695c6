import io
import os
import sys

import pytest

from minesweeper_core import new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.cli.output import terminal
from minesweeper_core.cli.playing.ending import _command_to_deal_again
from minesweeper_core.play.live import new_games
from minesweeper_core.play.sharing import share_code


@pytest.mark.parametrize(
    ("encoding", "term", "ascii_only"),
    [
        ("utf-8", "xterm-256color", False),
        ("latin-1", "xterm", True),
        ("utf-8", "linux", True),
        ("utf-8", "vt220", True),
        ("utf-8", "vte-256color", False),
    ],
)
def test_who_gets_ascii(monkeypatch, encoding, term, ascii_only):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setenv("TERM", term)
    assert terminal.wants_ascii() == ascii_only


@pytest.mark.parametrize(
    ("seed", "quoted"),
    [
        ("7", "7"),
        ("it's a&b", '"it\'s a&b"'),
        ("%PATH%", None),
        ('a"b', None),
        ("$x", None),
        ("", None),
    ],
)
def test_commands_are_quoted_for_windows(monkeypatch, seed, quoted):
    game = new_game(9, 9, 10, seed=seed)
    game.reveal(4, 4)
    session = new_games.given(save_folder(), game)
    monkeypatch.setattr(sys, "platform", "win32")
    flags = f"--preset beginner --policy random --seed {quoted} --click 4,4"
    assert _command_to_deal_again(session) == "minesweeper play " + (
        flags if quoted else f"--board {share_code(game)}"
    )
    assert terminal.command_line("resume", "two words").endswith('resume "two words"')


@pytest.mark.parametrize(("platform", "device"), [("linux", "/dev/tty"), ("win32", "CONIN$")])
def test_after_a_pipe_the_keyboard_is_read(monkeypatch, tmp_path, platform, device):
    for name in ("pipe", "keyboard"):
        (tmp_path / name).write_text(f"the {name}")
    keyboard = os.open(tmp_path / "keyboard", os.O_RDONLY)
    with (tmp_path / "pipe").open() as pipe, monkeypatch.context() as fake:
        fake.setattr(sys, "stdin", pipe)
        fake.setattr(sys.stdout, "isatty", lambda: True)
        fake.setattr(sys, "platform", platform)
        fake.setattr(os, "open", lambda path, _: {device: keyboard}[path])
        terminal.listen_to_the_keyboard()
        with sys.stdin:
            assert os.read(pipe.fileno(), 4) + sys.stdin.read().encode() == b"the keyboard"

"""How any command starts and ends: odd streams, Ctrl-C, and Windows, which is faked."""

import ast
import errno
import io
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core

from minesweeper_core import cli
from minesweeper_core.cli import commands, main
from minesweeper_core.cli.output import streams

CALLS = {
    "--help": "",
    "--version": "",
    "play": "",
    "resume": "kept",
    "saves": "",
    "stats": "",
    "review": "kept",
    "generate": f"--count {10**12}",
    "inspect": "*..",
    "analyze": "*../... --click 1,0",
    "arena": "--games 1",
    "policies": "",
    "check": "fixed",
}


class Failing(io.TextIOWrapper):
    """A stream on which every write fails."""

    def __init__(self, number):
        class Raw(io.RawIOBase):
            def writable(self):
                return True

            def write(self, data):
                raise OSError(number, os.strerror(number))

        super().__init__(Raw(), "utf-8", write_through=True)


@pytest.fixture
def windows(monkeypatch):
    """Windows, as the modules that ask see it."""

    class FakeSys:
        platform = "win32"

        def __getattr__(self, name):
            return getattr(sys, name)

        def __setattr__(self, name, value):
            setattr(sys, name, value)

    monkeypatch.setattr(streams, "sys", FakeSys())
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))


@pytest.mark.parametrize("command", CALLS)
def test_output_that_is_closed_or_a_closed_pipe(run, monkeypatch, windows, command):
    run("play", "--name", "kept", "--seed", 1, stdin="r 0 0")
    arguments = command, *CALLS[command].split()
    monkeypatch.setattr(sys, "stdout", None)
    result = run(*arguments)
    assert (result.status, result.err) == (1, "error: standard output is closed\n")
    monkeypatch.setattr(sys, "stdout", Failing(errno.EINVAL))
    result = run(*arguments)
    assert (result.status, result.err) == (0 if command == "generate" else 1, "")


def test_einval_is_a_closed_pipe_only_on_windows_and_only_in_a_write(request):
    assert not streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    request.getfixturevalue("windows")
    assert not streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))


@pytest.mark.parametrize(
    ("line", "status", "err"),
    [
        ("inspect '*..' >&-", 1, "error: standard output is closed\n"),
        ("generate --output board <&- >&- 2>&- && test -s board", 0, ""),
        ("inspect nonesuch 2>&-", 2, ""),
    ],
)
def test_really_closed_streams(tmp_path, line, status, err):
    command = ["sh", "-c", f'"$0" -m minesweeper_core {line}', sys.executable]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", err)


def test_windows_expands_no_argument(windows, monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    for seed in ("*", "~", "$HOME"):
        monkeypatch.setattr(sys, "argv", ["minesweeper", "generate", "--json", "--seed", seed])
        assert main() == 0
        assert f'"seed": "{seed}"' in capsys.readouterr().out


def test_colour_is_switched_on_for_a_windows_console(run, monkeypatch, request):
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append("on"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    run("--version")
    assert calls == []
    request.getfixturevalue("windows")
    run("--version")
    assert calls == ["on"]


def test_flags_alone_play_and_h_is_help(run):
    assert run("--preset", "expert", "--seed", 1) == run("play", "--preset", "expert", "--seed", 1)
    assert "30x16/99" in run("--preset=expert").out
    assert run("-h") == run("--help")
    assert "Commands:" in run("-h").out
    assert "--games" in run("arena", "-h").out


def test_ctrl_c_while_a_command_starts(run, monkeypatch):
    def interrupted(arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(commands, "app_for", interrupted)
    assert vars(run("policies")) == {"status": 130, "out": "", "err": ""}


def our_glyphs():
    for file in Path(cli.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield from filter(str.isprintable, node.value)


@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
@pytest.mark.parametrize("name", ["stdout", "stderr"])
def test_a_narrow_encoding_gets_one_character_for_each_of_our_glyphs(monkeypatch, name, encoding):
    def written(text):
        monkeypatch.setattr(sys, name, stream := io.TextIOWrapper(io.BytesIO(), encoding))
        streams.prepare()
        print(text, end="", file=stream, flush=True)
        return stream.buffer.getvalue().decode(encoding)

    assert [glyph for glyph in set(our_glyphs()) if len(written(glyph)) != 1] == []
    assert written("╭─╮│■ 雷\udcff") == r"+-+|# \u96f7\udcff"

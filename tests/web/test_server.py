"""The local server and its command, over real connections to this machine."""

import json
import mimetypes
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from minesweeper_core import new_game
from minesweeper_core.web.page_files import PAGE
from minesweeper_core.web.requests import MOST_BYTES
from minesweeper_core.web.secret import kept_secret
from tests.web.caller import FORM

ATTEND = json.dumps({"call": "game.attend", "arguments": {}})
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes or signals")


def fetch(address, body=None, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=20)
    try:
        connection.request("GET" if body is None else "POST", parts.path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


def call(address, name, /, **arguments):
    reply = json.loads(
        fetch(address + "call", json.dumps({"call": name, "arguments": arguments}))[1]
    )
    return reply.get("result", reply)


@contextmanager
def command(*flags):
    """The address that `minesweeper web` prints. Ctrl-C must then end it."""
    words = [sys.executable, "-m", "minesweeper_core", "web", "--no-open", "--port", "0", *flags]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as web:
        try:
            yield web.stdout.readline().strip()
            web.send_signal(signal.SIGINT)
            assert "Traceback" not in web.communicate(timeout=20)[1]
        finally:
            web.kill()


def test_the_page_comes_with_a_strict_policy(server):
    status, text, headers = fetch(server.address)
    assert (status, "<title>Minesweeper" in text) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert fetch(server.address + "../server.py")[0] == 404


def test_nothing_is_answered_without_the_secret(server):
    for path in ("/", "/x/", f"/{server.secret[:-1]}/", f"/{server.secret}0/", "/%C3%A9/"):
        for page, body in [("", None), ("call", ATTEND), ("progress", ""), ("cancel", "")]:
            status, text, _ = fetch(server.origin + path + page, body)
            assert (status, "not the game's address" in text) == (403, True)
            assert server.secret not in text


def test_a_call_from_another_origin_is_refused(server):
    for origin in ("http://example.invalid", "null", "http://127.0.0.1:1", ""):
        assert fetch(server.address + "call", ATTEND, Origin=origin)[0] == 403
    assert fetch(server.address + "call", ATTEND, Origin=server.origin)[0] == 200


def test_an_oversized_call_is_refused_and_the_game_goes_on(server):
    _, text, _ = fetch(server.address + "call", " " * (MOST_BYTES + 10**7))
    assert "too large" in json.loads(text)["error"]
    assert call(server.address, "game.attend")["title"] == "Beginner"


def test_a_ticket_leads_to_the_secret_once(server):
    ticket = f"{server.origin}/{server.server.issue_ticket()}"
    assert server.secret not in ticket
    assert server.origin + fetch(ticket)[2]["Location"] == server.address
    assert fetch(ticket)[0] == 403


@pytest.mark.parametrize("way", ["cancel", "stop"])
def test_a_slow_deal_can_be_watched_and_ended(server, endless_policy, way):
    seen = call(server.address, "new_game.start", **FORM | {"base": "endless"})["digest"]
    with ThreadPoolExecutor() as pool:
        click = pool.submit(call, server.address, "game.click", seen=seen, click="reveal", x=0, y=0)
        while not (
            click.done() or json.loads(fetch(server.address + "progress", "")[1])["dealing"]
        ):
            time.sleep(0.01)
        server.stop() if way == "stop" else fetch(server.address + "cancel", "")
        assert "cancelled" in click.result()["error"]


@posix_only
def test_the_secret_is_kept_and_private(home):
    secret, file = kept_secret(home), home / "web-secret"
    assert (kept_secret(home), file.stat().st_mode & 0o777) == (secret, 0o600)
    file.chmod(0o644)
    assert kept_secret(home) != secret
    file.write_text("")
    assert len(kept_secret(home)) == 32


@posix_only
def test_the_command_opens_the_board_of_its_flags_and_goes_on_with_it_after_a_restart():
    flags = ["--preset", "expert", "--seed", "7", "--click", "3,3"]
    game = new_game(30, 16, 99, seed="7")
    game.reveal(3, 3)
    with command(*flags) as address:
        assert address.startswith("http://127.0.0.1:")
        state = call(address, "game.attend")
        assert state["cells"] == str(game.view()).replace("\n", "")
        state = call(address, "game.click", seen=state["digest"], click="flag", x=29, y=15)
    with command(*flags) as again:
        assert urlsplit(again).path == urlsplit(address).path
        assert call(again, "game.attend")["cells"] == state["cells"]


def test_the_command_refuses_in_words(run, server):
    assert "give another --port" in run("web", "--no-open", "--port", server.port).err
    assert "up to 200x200" in run("web", "--no-open", "--port", 0, "--width", 201).err


def test_every_kind_of_file_has_our_own_type_whatever_the_system_says(server):
    files = {file.suffix: file.relative_to(PAGE).as_posix() for file in PAGE.rglob("*.*")}
    server.stop()
    for suffix in files:
        mimetypes.add_type("application/x-odd", suffix)
    server.start()
    connection, types = HTTPConnection("127.0.0.1", server.port, timeout=20), set()
    for file in files.values():
        connection.request("HEAD", f"/{server.secret}/{file}")
        with connection.getresponse() as response:
            types.add(response.headers.get_content_type())
    connection.close()
    assert types == {"text/css", "text/html", "text/javascript", "image/svg+xml"}

"""Firefox and WebKit, each driven by its own plain protocol.

Both are given a proxy that refuses every connection, so they reach nothing beyond this machine.
Both have their optimising compiler for WebAssembly off, which a visit is too short to pay for.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

PATIENCE = 120


def eventually(attempt):
    """The first true result. Until a browser has started, it refuses connections."""
    deadline = time.monotonic() + 2 * PATIENCE  # WebKit is slow to start Python.
    while True:
        try:
            if result := attempt():
                return result
        except ConnectionRefusedError:
            pass
        assert time.monotonic() < deadline, "the browser did not get there in time"
        time.sleep(0.1)


class Firefox:
    """Marionette, which is WebDriver's commands as JSON over a socket."""

    program = shutil.which("firefox-esr") or shutil.which("firefox")

    @classmethod
    @contextmanager
    def start(cls, home):
        with _dead_end() as proxy:
            settings = {
                "marionette.port": 0,
                "javascript.options.wasm_optimizingjit": False,
                "network.proxy.type": 1,
                "network.proxy.failover_direct": False,
                "network.proxy.allow_bypass": False,
                "network.trr.mode": 5,
                "network.dns.disabled": True,
                "network.connectivity-service.enabled": False,
                "network.captive-portal-service.enabled": False,
            }
            for scheme in "http", "ssl":
                settings |= {f"network.proxy.{scheme}": "127.0.0.1"}
                settings |= {f"network.proxy.{scheme}_port": proxy}
            lines = (f'user_pref("{key}", {json.dumps(value)});' for key, value in settings.items())
            (home / "user.js").write_text("\n".join(lines))
            with _running([cls.program, "--headless", "--marionette", "--profile", home], home):
                file = home / "MarionetteActivePort"
                port = int(eventually(lambda: file.exists() and file.read_text()))
                with (
                    socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
                    connection.makefile("rwb") as stream,
                ):
                    yield cls(stream)

    def __init__(self, stream):
        self._stream = stream
        self._read()
        self._send("NewSession", {})

    def go(self, url):
        self._send("Navigate", {"url": url})

    def reload(self):
        self._send("Refresh", {})

    def run(self, script, *args):
        return self._send("ExecuteScript", {"script": script, "args": args})["value"]

    def act(self, actions):
        self._send("PerformActions", {"actions": actions})

    def _send(self, command, parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error
        return result

    def _read(self):
        digits = b""
        while (byte := self._stream.read(1)).isdigit():
            digits += byte
        return json.loads(self._stream.read(int(digits)))


class WebKit:
    """Safari's engine in WebKitGTK's MiniBrowser, by WebDriver over HTTP."""

    program = (
        shutil.which("xvfb-run")
        and shutil.which("WebKitWebDriver")
        and next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    )

    @classmethod
    @contextmanager
    def start(cls, home):
        with _dead_end() as port:
            pass  # Now free, for the driver.
        command = ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver"]
        with _dead_end() as proxy, _running([*command, f"--port={port}"], home):
            yield cls(port, f"127.0.0.1:{proxy}")

    def __init__(self, port, proxy):
        self._port, self._path = port, "/session"
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(self.program), "args": ["--automation"]},
            "proxy": {"proxyType": "manual", "noProxy": ["127.0.0.1"]}
            | {"httpProxy": proxy, "sslProxy": proxy},
        }
        session = eventually(lambda: self._send("", {"capabilities": {"alwaysMatch": wanted}}))
        self._path += f"/{session['sessionId']}"

    def go(self, url):
        self._send("/url", {"url": url})

    def reload(self):
        self._send("/refresh", {})

    def run(self, script, *args):
        return self._send("/execute/sync", {"script": script, "args": args})

    def act(self, actions):
        self._send("/actions", {"actions": actions})

    def _send(self, command, parameters):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as connection:
            connection.request("POST", self._path + command, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value


@contextmanager
def _dead_end():
    """A port that is held, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def _running(command, home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"HOME": str(home), "TMPDIR": str(home), "JSC_useOMGJIT": "false"}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)

"""A plain file server on this machine, and publishing into its folder."""

import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

RUNTIME = Path(__file__).parents[2] / ".ci/page/node_modules/pyodide"


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        for folder, policy in self.server.content_policies.items():
            if self.path.startswith(f"/{folder}/"):
                self.send_header("Content-Security-Policy", policy)
        super().end_headers()

    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, root, runtime=RUNTIME):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=root))
        self.root, self.runtime = Path(root), runtime
        self.content_policies = {}
        """The header to send with each folder's files."""

    def __enter__(self):
        Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, folder, *flags, from_the_cdn=False):
        """Gives the site's address. The command has its own process, as it may load a file."""
        flags += () if from_the_cdn else ("--runtime", self.runtime)
        command = [sys.executable, "-m", "minesweeper_core", "publish", self.root / folder, *flags]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return f"http://127.0.0.1:{self.server_port}/{folder}/"

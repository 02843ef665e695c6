"""The local server in a thread, so that it sees the policies that a test installs."""

from threading import Thread

from minesweeper_core.storage import SaveFolder
from minesweeper_core.web import Service
from minesweeper_core.web.secret import kept_secret
from minesweeper_core.web.server import Server, listen


class LocalServer:
    def __init__(self, folder):
        self.store = SaveFolder(folder)
        self.port = 0

    def start(self):
        """It answers at once: a connection waits in the socket until the server is up."""
        self.secret = kept_secret(self.store.path)
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.address = f"{self.origin}/{self.secret}/"
        self.server = Server(Service(SaveFolder(self.store.path)), self.secret, print)
        self._thread = Thread(target=self.server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self):
        self.server.should_exit = True
        self._thread.join(10)

"""The local server: it serves the page's files, and passes its calls on to a `Service`.

Everything lies under a secret path, so the page's relative addresses carry the secret.
"""

import mimetypes
import secrets
import socket
from collections.abc import Callable
from threading import Lock

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .page_files import CONTENT_POLICY, MEDIA_TYPES, PAGE
from .requests import MOST_BYTES
from .service import CancelledError, Service

_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_SECRET = "This is not the game's address. Open the one that `minesweeper web` printed."
_OTHER_ORIGIN = "Only the game's own page may call it."


class _Calls:
    """Runs each call in a thread, one at a time, so that a deal can be watched and cancelled."""

    def __init__(self, service: Service, is_stopping: Callable[[], bool]) -> None:
        self._service, self._is_stopping = service, is_stopping
        self._lock = Lock()
        self._dealing = self._cancelled = False
        self._share: float | None = None

    async def call(self, request: Request) -> Response:
        body = bytearray()
        try:
            # Read even an oversized body to its end, or the browser would not get the refusal.
            async for chunk in request.stream():
                body += chunk[: MOST_BYTES + 1 - len(body)]
        except ClientDisconnect:
            return Response(status_code=400)
        reply = await run_in_threadpool(self._answer, bytes(body))
        return Response(reply, media_type="application/json")

    async def progress(self, _request: Request) -> Response:
        return JSONResponse({"dealing": self._dealing, "share": self._share})

    async def cancel(self, request: Request) -> Response:
        self._cancelled = self._dealing
        return await self.progress(request)

    def _answer(self, request: bytes) -> str:
        with self._lock:
            self._cancelled = False
            try:
                return self._service.answer(request, self._watch)
            finally:
                self._dealing = False

    def _watch(self, share: float | None) -> None:
        self._dealing, self._share = True, share
        if self._cancelled or self._is_stopping():
            raise CancelledError


class Server(uvicorn.Server):
    """`run([listener])` serves until Ctrl-C, SIGTERM or a hang-up, which also stop a deal.

    At shutdown, `tell` is called with each notice that the page has not received.
    """

    def __init__(self, service: Service, secret: str, tell: Callable[[str], None]) -> None:
        # Override the Windows registry, which may have wrong types.
        for suffix, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        calls = _Calls(service, lambda: self.should_exit)
        self._service, self._secret, self._tell = service, secret, tell
        self._ticket: str | None = None
        posts = calls.call, calls.progress, calls.cancel
        routes = [Route(f"/{post.__name__}", post, methods=["POST"]) for post in posts]
        files = Mount("/", StaticFiles(directory=PAGE, html=True))
        self._router = Starlette(routes=[Mount(f"/{secret}", routes=[*routes, files])])
        super().__init__(
            uvicorn.Config(
                self._app,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_level="error",
                access_log=False,
            )
        )

    def issue_ticket(self) -> str:
        """A single-use URL path that redirects to the secret path.

        The browser is launched with this in place of the secret, since other accounts on the
        machine can read a program's arguments.
        """
        self._ticket = secrets.token_urlsafe()
        return self._ticket

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if not self.force_exit:  # After a second Ctrl-C, a call may still be running.
            for notice in self._service.close():
                self._tell(notice)

    async def _app(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._responder(Request(scope))(scope, receive, send_with_headers)

    def _responder(self, request: Request) -> ASGIApp:
        key = request.scope["path"].removeprefix("/").partition("/")[0]
        if self._ticket and _matches(key, self._ticket):
            self._ticket = None
            return RedirectResponse(f"/{self._secret}/")
        if not _matches(key, self._secret):
            return PlainTextResponse(_NO_SECRET, 403)
        origin = request.headers.get("origin")
        if origin is not None and origin.partition("://")[2] != request.headers.get("host"):
            return PlainTextResponse(_OTHER_ORIGIN, 403)
        return self._router


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Connections inherit this. Without it, the end of each reply would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())

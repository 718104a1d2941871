"""`worked serve`: previews over HTTP, for this machine alone. No address is ever turned into a path."""

import errno
import re
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Lock
from typing import Any
from urllib.parse import unquote

from worked.batch.preview import Previews, address
from worked.document.views import VIEWS
from worked.errors import WorkedError

LOOPBACK = "127.0.0.1"
# Another site can point its own name at this machine, and would then be able to read an exam.
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1)(:\d+)?", re.IGNORECASE)
_VIEW_FILES = {f"{view}.html": view for view in VIEWS}
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "SAMEORIGIN"}


class Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, previews: Previews, port: int) -> None:
        self.previews = previews
        self.building = Lock()
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
            raise WorkedError(
                f"port {port} {cause}; choose another with --port, or any free one with --port 0"
            ) from None

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed or reloaded
            super().handle()

    def do_GET(self) -> None:
        if not _OWN_HOST.fullmatch(self.headers.get("Host", "")):
            return self.send_error(HTTPStatus.FORBIDDEN, explain="Open this preview at 127.0.0.1 or localhost")
        previews = self.server.previews
        name, _, leaf = unquote(self.path.partition("?")[0], errors="surrogateescape")[1:].rpartition("/")
        sheet = previews.named(name) if name and leaf in ("version", *_VIEW_FILES) else None
        if leaf == "version" and (sheet or not name):
            return self._send((sheet or previews).version(), "text/plain")
        if (name, leaf) == ("", "") and len(previews.sheets) == 1:
            return self._send("", "text/plain", HTTPStatus.FOUND, Location=address(next(iter(previews.sheets))))
        if not sheet and (name or leaf not in ("", "index.html")):
            return self.send_error(HTTPStatus.NOT_FOUND)
        with self.server.building:
            page = sheet.page(_VIEW_FILES[leaf]) if sheet else previews.index()
        return self._send(page, "text/html")

    def _send(self, text: str, media: str, status: HTTPStatus = HTTPStatus.OK, **more: str) -> None:
        content = text.encode(errors="replace")
        self.send_response(status)
        own = {"Content-Type": f"{media}; charset=utf-8", "Content-Length": str(len(content))}
        for header, value in (_HEADERS | own | more).items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the spec's errors."""

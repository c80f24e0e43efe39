"""A loopback API that records what it is sent and answers from a script."""

import json
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from werkzeug.wrappers import Request


@dataclass
class Seen:
    method: str
    target: str
    headers: Message
    body: bytes
    client_port: int
    at: float

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def query(self):
        return parse_qsl(self.target.partition("?")[2], keep_blank_values=True)

    @property
    def json(self):
        return json.loads(self.body)

    def parsed(self, base_url="http://127.0.0.1"):
        """As a web framework reads it."""
        return Request.from_values(
            self.target,
            base_url,
            method=self.method,
            headers=self.headers.items(),
            data=self.body,
        )


@dataclass
class Answer:
    """A body that is not bytes is sent as JSON. Status 0 drops the connection."""

    body: object = field(default_factory=dict)
    status: int = 200
    media_type: str | None = "application/json"
    headers: dict = field(default_factory=dict)
    delay: float = 0


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        port, now = self.client_address[1], time.monotonic()
        seen = Seen(self.command, self.path, self.headers, body, port, now)
        self.server.seen.append(seen)
        script = self.server.script
        answer = script.pop(0) if len(script) > 1 else script[0]
        answer = answer(seen) if callable(answer) else answer
        time.sleep(answer.delay)
        if not answer.status:
            self.close_connection = True
            return
        content = answer.body
        if not isinstance(content, bytes):
            content = json.dumps(content).encode()
        with suppress(ConnectionError):
            self.send_response(answer.status)
            headers = {"Content-Type": answer.media_type} | answer.headers
            for name, value in (headers | {"Content-Length": len(content)}).items():
                if value is not None:
                    self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _answer

    def log_message(self, *_):
        pass


class Upstream(ThreadingHTTPServer):
    block_on_close = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.will(Answer())

    def handle_error(self, *details):
        # Clients hang up on purpose here.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*details)

    def will(self, *script):
        """Answers in order, and then repeats the last answer."""
        self.script, self.seen = list(script), []

    @property
    def only(self):
        [seen] = self.seen
        return seen


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()

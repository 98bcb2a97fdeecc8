"""A loopback server that answers as infini-gram's source says that it does."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ontostore.evidence.hits import infini_gram

INDEXES = ("v4_dclm-baseline_llama", "v4_dolma-v1_7_llama")


class Service(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.hits = {}
        self.queries = []
        # Given a query, may return a status, a body and headers to send in place of the answer.
        self.fault = lambda query: None

    def answer(self, request):
        if not {"index", "query_type", "query"} <= request.keys():
            return 400, {"error": "Missing required field"}, {}
        self.queries.append(query := request["query"])
        if request["index"] not in INDEXES:
            return 400, {"error": f"Invalid index: {request['index']}"}, {}
        if len(query) > 1000:
            return 200, {"error": "Please limit your input to <= 1000 characters!"}, {}
        count = self.hits.get(query, 0) if query else 4 * 10**12
        reply = {"count": count, "approx": False, "latency": 1.0, "token_ids": [1], "tokens": query.split()}
        return self.fault(query) or (200, reply, {})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status, body, headers = self.server.answer(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        if status is None:
            return
        with suppress(OSError):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        """Keep the test's output clean."""


@pytest.fixture(autouse=True)
def service(monkeypatch):
    """Stands in for the public address in every test here, so that none can reach it."""
    with Service() as server:
        monkeypatch.setattr(infini_gram, "SERVICE", server.url)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

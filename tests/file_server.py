"""A web server on loopback that misbehaves to order, for testing downloads."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.replies.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = {}

    def address(self, path):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def serve(self, path, body=b"", status=200, headers=None):
        """Returns the address. Without `headers`, the reply states its true length."""
        stated = {"Content-Length": len(body)} if headers is None else headers
        self.replies[path] = (status, stated, body)
        return self.address(path)


@contextmanager
def file_server():
    with FileServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

"""A web site on loopback whose pages a test sets."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    def __init__(self, tls=None):
        self.routes, self.asked, self.closing = {}, [], threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.asked.append(self.path)
                with suppress(OSError):  # the client hangs up on what it refuses
                    site.routes.get(self.path, lambda handler: handler.send_error(404))(self)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server.server_port}"

    def route(self, path, handle):
        self.routes[path] = handle
        return self.url + path

    def serve(self, path, body="", status=200, **headers):
        return self.route(path, lambda handler: send(handler, body, status, **headers))

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()


def send(handler, body="", status=200, **headers):
    handler.send_response(status)
    for name, value in ({"content_type": "text/html; charset=utf-8"} | headers).items():
        handler.send_header(name.replace("_", "-"), value)
    handler.end_headers()
    handler.wfile.write(body.encode() if isinstance(body, str) else body)

"""A static host on this machine, for tests and measurements."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import quote


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosting(site: Path) -> Iterator[str]:
    """Yields the site's address. Its parent is the host's root, so that absolute links break."""
    handler = partial(Quiet, directory=site.resolve().parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(site.resolve().name)}"
        finally:
            server.shutdown()

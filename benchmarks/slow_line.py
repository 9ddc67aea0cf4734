"""A file server behind a line of 10 Mbit/s. It sends gzip, as hosts do."""

import gzip
import mimetypes
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread

BYTES_PER_SECOND, CHUNK, ROUND_TRIP = 10e6 / 8, 16_384, 0.04


@dataclass
class Line:
    """All requests share it, and take turns."""

    address: str = ""
    sent: list[tuple[float, int]] = field(default_factory=list)  # Each chunk's time and size.
    lock: Lock = field(default_factory=Lock)
    free_at: float = 0.0

    def wait_for(self, size: int) -> None:
        """Sleep until a chunk of this size would have come through."""
        with self.lock:
            due = self.free_at = max(self.free_at, time.perf_counter()) + size / BYTES_PER_SECOND
            self.sent.append((due, size))
        time.sleep(max(0, due - time.perf_counter()))

    def sent_between(self, start: float, end: float) -> int:
        """The bytes that were sent in this span of `time.perf_counter`."""
        return sum(size for due, size in self.sent if start <= due <= end)


@contextmanager
def slow_server(folder: Path) -> Iterator[Line]:
    """Serve the folder's files, which are compressed beforehand."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = {f"/{p.relative_to(folder).as_posix()}": gzip.compress(p.read_bytes()) for p in paths}
    line = Line()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path not in files:
                return self.send_error(404)
            time.sleep(ROUND_TRIP)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(self.path)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            for start in range(0, len(files[self.path]), CHUNK):
                chunk = files[self.path][start : start + CHUNK]
                line.wait_for(len(chunk))
                self.wfile.write(chunk)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        line.address = f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, daemon=True).start()
        yield line
        server.shutdown()

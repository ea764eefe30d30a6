import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.download import MD5, download

_buffer = io.BytesIO()
with zipfile.ZipFile(_buffer, "w") as _archive:
    _archive.writestr("ml-100k/u.data", "1\t2\t3\t881250949\n")
ZIP = _buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        status, length, body = self.server.answer
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """A loopback server in the place of GroupLens."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answer = [], (200, len(ZIP), ZIP)
        monkeypatch.setenv("NETFLIX_SQL_DOWNLOAD_URL", f"http://127.0.0.1:{server.server_port}/ml")
        monkeypatch.setenv("NETFLIX_SQL_CACHE", str(tmp_path / "cache"))
        monkeypatch.setitem(MD5, "ml-100k", hashlib.md5(ZIP).hexdigest())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_data_set_is_fetched_once_and_loads(server, load, tmp_path):
    assert download("ml-100k") == download("ml-100k") == tmp_path / "cache" / "ml-100k.zip"
    assert server.requests == ["/ml/ml-100k.zip"]
    assert load(download("ml-100k")).ratings == [(1, 2, 3, "1997-12-04 15:55:49")]


@pytest.mark.parametrize(
    "answer",
    [(404, 0, b""), (200, 6, b"<html>"), (200, len(ZIP), ZIP[:50]), (200, 50, ZIP[:50])],
    ids=["not found", "web page", "broken off", "cut short"],
)
def test_a_bad_download_is_an_error_and_is_not_cached(server, tmp_path, answer):
    server.answer = answer
    with pytest.raises(NetflixSqlError, match="Cannot download"):
        download("ml-latest-small")
    assert not list((tmp_path / "cache").iterdir())


def test_a_whole_zip_that_is_not_the_published_one_is_refused(tmp_path):
    with pytest.raises(NetflixSqlError, match="c4d9eecfca2ab87c1945afe126590906"):
        download("ml-1m")
    assert not list((tmp_path / "cache").iterdir())


def test_a_damaged_zip_in_the_cache_is_fetched_again(server):
    download("ml-100k").write_bytes(b"damaged")
    assert download("ml-100k").read_bytes() == ZIP


def test_an_unknown_name_lists_the_known_ones(server):
    with pytest.raises(NetflixSqlError, match="ml-100k, ml-1m, ml-latest-small"):
        download("../secret")
    assert server.requests == []

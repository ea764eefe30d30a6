"""Fetch a MovieLens data set once, and keep it in the user's cache folder."""

import os
import zipfile
from pathlib import Path

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.archives import DAMAGE

GROUPLENS = "https://files.grouplens.org/datasets/movielens/"
DATASETS = ("ml-100k", "ml-1m", "ml-latest-small")
TERMS = (
    "MovieLens belongs to GroupLens at the University of Minnesota and is offered for research. "
    "Credit it in what you publish (Harper and Konstan, 2015), do not suggest that they endorse "
    "your work, and ask them before any commercial use. Do not pass on ml-100k or ml-1m without "
    "their permission. The README inside the zip has the terms that count."
)
# As GroupLens publishes them. ml-latest-small changes, so it has none.
MD5 = {"ml-100k": "0e33842e24a9c977be4e0107933c0723", "ml-1m": "c4d9eecfca2ab87c1945afe126590906"}
_TIMEOUT_SECONDS = 30


def download(name: str, *, cache: Path | None = None, base_url: str | None = None) -> Path:
    """The path of the data set's zip, which is fetched unless the cache has it.

    `cache` defaults to $NETFLIX_SQL_CACHE, or else the user's cache folder, and `base_url` to
    $NETFLIX_SQL_DOWNLOAD_URL, or else GroupLens.
    """
    if name not in DATASETS:
        raise NetflixSqlError(f"There is no data set {name!r}. Choose {', '.join(DATASETS)}.")
    import pooch

    folder = cache or Path(os.environ.get("NETFLIX_SQL_CACHE") or pooch.os_cache("netflix-sql"))
    base_url = base_url or os.environ.get("NETFLIX_SQL_DOWNLOAD_URL") or GROUPLENS
    url = f"{base_url.rstrip('/')}/{name}.zip"

    def fetch_whole_zip(url: str, output: str, _: object) -> None:
        # pooch moves `output` into the cache only if this returns.
        pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(url, output, None)
        if not _is_whole_zip(output):
            raise OSError("what came is not a whole zip file, but perhaps an error page")

    md5 = f"md5:{MD5[name]}" if name in MD5 else None
    pooch.get_logger().setLevel("WARNING")
    try:
        path = pooch.retrieve(url, md5, f"{name}.zip", folder, downloader=fetch_whole_zip)
    except (OSError, ValueError) as error:
        raise NetflixSqlError(
            f"Cannot download {url} into {folder}: {error}. "
            "Try again, or fetch the zip in a browser and give its path to `run`."
        ) from error
    return Path(path)


def _is_whole_zip(path: str) -> bool:
    try:
        with zipfile.ZipFile(path) as zipped:
            return zipped.testzip() is None
    except DAMAGE:
        return False

"""A short cut for mv_ files that are byte for byte in the Prize's format.

It leaves out the checks of each row and audits the result instead, which makes the load much
quicker. It never reports a fault: whatever it declines goes to the ordinary reader, which does.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import duckdb

from netflix_sql.loading.discovery import MOVIE_FILE
from netflix_sql.loading.layouts import PRIZE_MOVIE_FILE
from netflix_sql.loading.paths import file_list
from netflix_sql.loading.problems import is_about_the_files
from netflix_sql.loading.sources import Source
from netflix_sql.sqlfiles import read_sql

_START = re.compile(rb"((\d+):\n)([1-9]\d*,[1-5],\d{4}-\d\d-\d\d\n|\Z)")


def read_pristine(connection: duckdb.DuckDBPyConnection, paths: Sequence[Path]) -> list[Source]:
    """Create `train` and describe what was read, or else create nothing and return []."""
    total_bytes = 0
    for path in paths:
        size = _bytes_of_ratings(path)
        if size is None:
            return []
        total_bytes += size
    lowest, highest = map(str, PRIZE_MOVIE_FILE.scale)
    ratings = read_sql("loading/sql/movie_files/ratings", files=file_list(paths))
    audit = read_sql(
        "loading/sql/movie_files/audit", bytes=str(total_bytes), lowest=lowest, highest=highest
    )
    try:
        ((rows,),) = connection.execute(ratings).fetchall()
    except duckdb.Error as error:
        if not is_about_the_files(error):
            raise
    else:
        if connection.execute(audit).fetchall() == [(True,)]:
            files = len(paths)
            return [Source(PRIZE_MOVIE_FILE, paths=list(paths), lines=rows + files, headers=files)]
    connection.execute("DROP TABLE train; CHECKPOINT")  # frees the space for the next read
    return []


def _bytes_of_ratings(path: Path) -> int | None:
    """The size below the header. None unless the file is named, starts and ends as it should."""
    name = MOVIE_FILE.fullmatch(path.name)
    if name is None:
        return None
    with path.open("rb", buffering=0) as file:
        start = _START.match(file.read(64))
        if start is None or start[2] != b"%d" % int(name[1]):
            return None
        size = file.seek(-1, os.SEEK_END) + 1
        return size - len(start[1]) if file.read() == b"\n" else None

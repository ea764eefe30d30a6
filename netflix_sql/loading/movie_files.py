"""A short cut for mv_ files that are byte for byte in the Prize's format.

It leaves out the checks of each row and audits the result instead, which makes the load much
quicker. It never reports a fault: whatever it declines goes to the ordinary reader, which does.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import duckdb

from netflix_sql.loading.checks import is_about_the_files
from netflix_sql.loading.layouts import MOVIE_FILE, prize_table
from netflix_sql.loading.paths import file_list, scratch
from netflix_sql.loading.reader import Reader
from netflix_sql.loading.table import Table

# DuckDB takes as long to open a file as to read this much, so smaller ones are joined into one.
SMALL_FILE_BYTES = 32_000
_START = re.compile(rb"\d+:\n([1-9]\d*,[1-5],\d{4}-\d\d-\d\d\n|\Z)")


def read_pristine(reader: Reader, paths: Sequence[Path]) -> list[Table]:
    """Create `train` and describe what was read, or else create nothing and return []."""
    size, large, joined = 0, [], scratch(reader.work_folder, "", "small.csv")
    with joined.open("wb") as small:
        for path in paths:
            if not (name := MOVIE_FILE.fullmatch(path.name)):
                return []
            with path.open("rb", buffering=0) as file:
                start, header = file.read(SMALL_FILE_BYTES), b"%d:\n" % int(name[1])
                end = file.seek(-1, os.SEEK_END) + 1 if start else 0
                if not _START.match(start) or not start.startswith(header) or file.read() != b"\n":
                    return []
            size += end - len(header)
            if end > len(start):
                large.append(path)
            else:
                small.write(start[len(header) :].replace(b"\n", b",%s\n" % header[:-2]))
    try:
        reader.run("movie_files/small", file=file_list([joined]))
        if large:
            reader.run("movie_files/large", files=file_list(large))
        reader.run("repeats/ids", ratings="train", id_column="user_id")
        for (rows,) in reader.run("movie_files/audit", bytes=size):
            tables = [prize_table(path, "movie files", 1) for path in paths]
            tables[0].lines, tables[0].headers = rows + len(paths), len(paths)
            return tables
    except duckdb.Error as error:
        if not is_about_the_files(error):
            raise
    reader.connection.execute("DROP TABLE train; CHECKPOINT")  # frees the space for the next read
    return []

"""The whole load: from paths to the tables train, given_pairs, movies and the load's record."""

from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.archives import Unpacker
from netflix_sql.loading.columns import RATINGS, ColumnsOption
from netflix_sql.loading.dates import given_formats
from netflix_sql.loading.discovery import Files, find_files
from netflix_sql.loading.movie_files import read_pristine
from netflix_sql.loading.pairs import read_pairs
from netflix_sql.loading.paths import file_errors, shown
from netflix_sql.loading.probe import mark_probe
from netflix_sql.loading.problems import read_widening
from netflix_sql.loading.repeats import replace_ratings, settle_repeats
from netflix_sql.loading.sources import Source, Types, define_macros, open_sources
from netflix_sql.loading.summary import file_groups, line_counts, write_summary
from netflix_sql.loading.titles import movie_id_type, read_titles
from netflix_sql.sqlfiles import read_sql


def read_ratings(
    connection: duckdb.DuckDBPyConnection,
    paths: Sequence[Path],
    *,
    future: Path | None,
    columns: Sequence[str] | None,
    date_format: str | None,
    work_folder: Path,
    stage: Callable[[str], None],
) -> None:
    """Fill an empty database with train, given_pairs, movies, load_summary and load_files.

    `train` gets every rating, one a pair, and `given_pairs` says which of them the files set
    aside. Unpacked and converted files go to `work_folder`, which the caller removes. `stage` is
    told what is going on. After an error the database is half filled, and should be thrown away.
    """
    option = ColumnsOption.parse(columns) if columns else None
    formats = given_formats(connection, date_format) if date_format else ()
    define_macros(connection)
    unpacker = Unpacker(work_folder, stage)

    def open_all(group: list[Path]) -> list[Source]:
        return open_sources(connection, map(unpacker.file, group), RATINGS, option, work_folder)

    with file_errors():
        files = find_files(paths, future, unpacker.folder)
        titles = files.titles and unpacker.file(files.titles)
        stage(_reading(files))
        titles_layout = read_titles(connection, titles, work_folder)
        if files.probe:
            read_pairs(connection, files.probe, "probe", work_folder=work_folder)
        types = Types(movie=movie_id_type(connection), date_formats=formats)
        held_out = open_all(files.future)
        past = read_pristine(connection, files.past) if types == Types() else []
        if not past or _read(connection, [], held_out, types) != types:
            past = open_all(files.past)
            stage(_reading(files))
            types = _read(connection, past, held_out, types)

    stage("Checking for repeated ratings")
    connection.execute(read_sql("loading/sql/tables", **types.id_slots()))
    counts = _merge(connection, past, held_out)
    groups = file_groups(past, "past") + file_groups(held_out, "future")
    if files.titles:
        groups.append((files.titles.name, titles_layout, "titles", 1))
    connection.execute(
        f"CREATE TABLE movies AS {read_sql('loading/sql/movies', **types.id_slots())}"
    )
    connection.execute("DROP TABLE titles")
    counts["titles"] = _count(connection, "movies WHERE title IS NOT NULL")
    if files.probe:
        counts["probe rows"] = mark_probe(connection, files.probe, types)
        groups.append((files.probe.name, "pairs", "probe", 1))
    write_summary(connection, counts, groups)


def _reading(files: Files) -> str:
    count = len(files.past) + len(files.future)
    return f"Reading {count:,} files" if count > 1 else f"Reading {files.past[0].name}"


def _read(
    connection: duckdb.DuckDBPyConnection, past: list[Source], future: list[Source], types: Types
) -> Types:
    """Create `train` from the past and the TEMP table `future`, with the same types."""

    def read(types: Types) -> None:
        for table, sources in (("TEMP TABLE future", future), ("TABLE train", past)):
            if sources:
                selects = " UNION ALL ".join(
                    read_sql(
                        "loading/sql/ratings", checked=source.checked(types), date_type=types.date
                    )
                    for source in sources
                )
                connection.execute(f"CREATE OR REPLACE {table} AS {selects}")

    return read_widening(connection, future + past, types, read)


def _merge(
    connection: duckdb.DuckDBPyConnection, past: list[Source], future: list[Source]
) -> dict[str, int]:
    """Leave one rating a pair in `train`, the future's included, and return the counts."""
    repeated = in_both = 0
    for table, sources in (("train", past), ("future", future)):
        if not sources:
            continue
        rows = _count(connection, table)
        if rows == 0:
            name = shown(sources[0].paths[0])
            raise NetflixSqlError(f"{name} holds no ratings. Fetch or export it again.")
        repeated += settle_repeats(connection, table, rows)
    if future:
        in_both = replace_ratings(connection, "train", "future")
        pairs = "SELECT user_id, movie_id, 'future', NULL FROM future"
        connection.execute(f"INSERT INTO given_pairs {pairs}")
        connection.execute("DROP TABLE future")
    counts = line_counts(past + future, _count(connection, "train"), repeated, in_both)
    return counts | ({"in both past and future": in_both} if future else {})


def _count(connection: duckdb.DuckDBPyConnection, rows: str) -> int:
    return int(connection.execute(f"SELECT count(*) FROM {rows}").fetchall()[0][0])

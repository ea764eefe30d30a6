"""The whole load: from a request to the tables train, given_pairs, movies and the load's record."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import checks, headers, lists, movie_files, repeats, side_tables
from netflix_sql.loading.discovery import Files, Request
from netflix_sql.loading.formats import RATINGS, Content, given_columns
from netflix_sql.loading.paths import file_errors, refusal, sql
from netflix_sql.loading.reader import Reader
from netflix_sql.loading.table import Table
from netflix_sql.progress import Progress
from netflix_sql.sqlfiles import literal


@file_errors()
def read_ratings(
    connection: duckdb.DuckDBPyConnection, request: Request, work_folder: Path, progress: Progress
) -> None:
    """Fill an empty database with train, given_pairs, movies, outside tables and the record.

    `train` gets every rating, one a pair, and `given_pairs` says which of them the files set
    aside. Unpacked and converted files go to `work_folder`, which the caller removes. After an
    error the database is half filled, and should be thrown away.
    """
    reader = Reader(connection, work_folder, request.encoding)
    reader.run("start")
    for name, path in request.outside.items():
        side_tables.read_outside(reader, path, name, f"--with {name}")
    offered = []
    if request.paths:
        progress.stage("Finding the files")
        files = Files(request, reader.unpacker.folder)
        count, offered = len(files.past + files.future), [path.name for path in files.offered]
        progress.stage(f"Reading {f'{count:,} files' if count > 1 else files.past[0].name}")
        tables, types = _read(reader, request, files)
        progress.stage("Checking the ratings")
        _check(reader, request, tables, types)
        _add_companions(reader, files, tables[0], progress)
    reader.run("load_files", offered=literal(json.dumps(offered)))


def _read(reader: Reader, request: Request, files: Files) -> tuple[list[Table], checks.Types]:
    """Create `train` from the past and the TEMP table `future`, with the same types."""
    content = given_columns(request.columns) if request.columns else RATINGS
    types = checks.Types(date_format=request.date_format, not_rated=request.not_rated)
    future = [reader.open(path, content) for path in files.future]
    past: list[Table] = []

    def read(types: checks.Types) -> None:
        for name, tables in (("TEMP TABLE future", future), ("TABLE train", past)):
            # A file of blocks is read by one thread, so each gets a query to itself.
            groups: dict[tuple[Table, object], list[Path]] = {}
            for t in tables:
                groups.setdefault((t, t.shape == "blocks" and t.path), []).append(t.path)
            rows = (checks.checked(t, types, paths) for (t, _), paths in groups.items())
            if selects := [sql("ratings", checked=row, date_type=types.date) for row in rows]:
                reader.connection.execute(
                    f"CREATE OR REPLACE {name} AS {' UNION ALL '.join(selects)}"
                )

    quick = [] if request.not_rated else movie_files.read_pristine(reader, files.past)
    if not quick or checks.read_widening(reader, future, types, read) != types:
        reader.connection.execute("DROP TABLE IF EXISTS temp.train_user_ids")
        past = [reader.open(path, content) for path in files.past]
        types = checks.read_widening(reader, future + past, types, read)
    reader.record("past", past or quick)
    reader.record("future", future)
    return (past or quick) + future, types


def _check(reader: Reader, request: Request, tables: list[Table], types: checks.Types) -> None:
    """Leave one true rating a pair in `train`, the future's included."""
    clicks = [table for table in tables if "rating" not in table.roles]
    if 0 < len(clicks) < len(tables):
        raise refusal(
            clicks[0].path, 0, "it has no rating column, but other files do. Leave it out."
        )
    for (is_future,) in reader.run("drop_not_rated"):
        raise refusal(tables[-is_future].path, 0, "it holds no ratings. Fetch or export it again.")
    published = {table.scale for table in tables}
    scale = request.scale or (len(published) == 1 and published.pop())
    low, high = scale or (reader.run("scale/stars") or reader.run("scale/usual"))[0]
    for (cause,) in reader.run("scale/strays", low=low, high=high):
        for file in tables:
            rows = checks.checked(file, types)
            reader.check(
                file, "scale/first", checked=rows, low=low, high=high, cause=literal(cause)
            )
    rivals = [] if clicks or request.columns else headers.unread(tables[0])
    if rivals and reader.run("scale/are_averages") == [(True,)]:
        choice = headers.choice(tables[0], "rating", [*rivals, tables[0].roles.index("rating")])
        raise tables[0].refusal(1, f"all users give a movie one rating, as an average. {choice}")
    for name in ("train", "future"):
        repeats.settle_repeats(reader, name)
    reader.run("add_future", are_clicks=bool(clicks), scale=list(request.scale or ()))


def _add_companions(reader: Reader, files: Files, ratings: Table, progress: Progress) -> None:
    """Read the catalogue, the probe and the outside tables that lie beside the ratings."""
    if files.titles:
        side_tables.read_catalogue(reader, files.titles, ratings, is_certain=True)
    for path in files.catalogues:
        with _optional(progress):
            side_tables.read_catalogue(reader, path, ratings, is_certain=False)
            break
        reader.connection.execute("DROP TABLE IF EXISTS temp.titles")
    ((user_type, rated_type, movie_type),) = reader.run("id_types")
    if movie_type != rated_type:  # one id in the catalogue can make all movie ids text
        reader.run("widen_movies", movie_type=movie_type)
    reader.run("movies", movie_type=movie_type)
    if files.probe:
        probe = reader.open(files.probe, Content.of("pairs"))
        lists.read_in_order(reader, probe, "probe", user_type=user_type, movie_type=movie_type)
        reader.record("probe", [probe])
    for name, path in files.outside.items():
        with _optional(progress):
            side_tables.read_outside(reader, path, name, f"table {name}")
    reader.run("load_summary")


@contextmanager
def _optional(progress: Progress) -> Iterator[None]:
    """A file that nobody asked for must not stop the load."""
    try:
        yield
    except NetflixSqlError as error:
        progress.note(f"Left aside {error}")

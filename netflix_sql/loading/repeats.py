"""Leave one rating for each user and movie."""

from typing import NamedTuple

import duckdb

from netflix_sql.sqlfiles import literal, read_sql

# Looking for repeats is three times as fast in batches that fit the processor's cache...
SMALL_BATCH = 500_000
# ...unless the rows are in no order. Then each batch scans the whole table, so there are few.
LARGE_BATCH = 10_000_000
MAX_SCANS = 32


class _Batch(NamedTuple):
    first_id: int | str
    last_id: int | str
    ratings: int
    rows_scanned: int


def settle_repeats(connection: duckdb.DuckDBPyConnection, table: str, rows: int) -> int:
    """Replace the ratings of each repeated pair by one, and return how many rows that removed."""
    connection.execute(
        f"CREATE TEMP TABLE repeated_pairs AS SELECT user_id, movie_id FROM {table} LIMIT 0"
    )
    repeats = 0
    column, batches = _batches(connection, table, rows)
    for batch in batches:
        slots = {"first_id": literal(batch.first_id), "last_id": literal(batch.last_id)}
        slots |= {"ratings": table, "id_column": column}
        different = read_sql("loading/sql/repeats/different_pairs", **slots)
        if extra := batch.ratings - connection.execute(different).fetchall()[0][0]:
            repeated = read_sql("loading/sql/repeats/repeated_pairs", **slots)
            connection.execute(f"INSERT INTO repeated_pairs {repeated}")
            repeats += extra
    if repeats:
        settled = read_sql("loading/sql/repeats/settled_ratings", ratings=table)
        connection.execute(f"CREATE TEMP TABLE settled AS {settled}")
        replace_ratings(connection, table, "settled")
    connection.execute("DROP TABLE repeated_pairs; DROP TABLE IF EXISTS settled")
    return repeats


def replace_ratings(connection: duckdb.DuckDBPyConnection, table: str, newer: str) -> int:
    """Add the newer ratings to a table, and return how many of its own had to make room."""
    removal = read_sql("loading/sql/repeats/remove_pairs", ratings=table, pairs=newer)
    ((removed,),) = connection.execute(removal).fetchall()
    connection.execute(f"INSERT INTO {table} FROM {newer}")
    return int(removed)


def _batches(
    connection: duckdb.DuckDBPyConnection, table: str, rows: int
) -> tuple[str, list[_Batch]]:
    """The id column to divide the table by, and the batches."""

    def divide(column: str, size: int) -> list[_Batch]:
        query = read_sql(
            "loading/sql/repeats/batches", ratings=table, id_column=column, size=str(size)
        )
        return [_Batch(*row) for row in connection.execute(query).fetchall()]

    for column in ("movie_id", "user_id"):
        batches = divide(column, SMALL_BATCH)
        if sum(batch.rows_scanned for batch in batches) <= MAX_SCANS * rows:
            return column, batches
    return "movie_id", divide("movie_id", max(LARGE_BATCH, rows // MAX_SCANS))

"""Leave one rating for each user and movie."""

from typing import Any

from netflix_sql.loading.reader import Reader
from netflix_sql.sqlfiles import literal

# Looking for repeats is three times as fast in batches that fit the processor's cache...
SMALL_BATCH = 500_000
# ...unless the rows are in no order. Then each batch scans the whole table, so there are few.
LARGE_BATCH = 10_000_000
MAX_SCANS = 32


def settle_repeats(reader: Reader, table: str) -> None:
    """Replace the ratings of each repeated pair by one."""
    ((rows,),) = reader.run("repeats/start", ratings=table)
    for column in ("movie_id", "user_id") if rows else ():
        reader.run("repeats/ids", ratings=table, id_column=column)
    has_repeats = False
    for batch, ratings in _batches(reader, table, rows):
        if reader.run("repeats/different_pairs", batch=batch) != [(ratings,)]:
            reader.run("repeats/repeated_pairs", batch=batch)
            has_repeats = True
    if has_repeats:
        reader.run("repeats/take_out", ratings=table)
        reader.run("repeats/settle", ratings=table)


def _batches(reader: Reader, table: str, rows: int) -> list[tuple[str, int]]:
    """SQL for each batch, and how many ratings it has."""
    if rows <= SMALL_BATCH:
        return [(table, rows)] if rows else []

    def divided(column: str, size: int) -> tuple[float, str, list[Any]]:
        batches = reader.run("repeats/batches", ratings=table, id_column=column, size=size)
        return sum(scanned for *_, scanned in batches) / rows, column, batches

    best = divided("movie_id", SMALL_BATCH)
    if best[0] > MAX_SCANS / 2:
        best = min(best, divided("user_id", SMALL_BATCH))
    if best[0] > MAX_SCANS:
        best = divided("movie_id", max(LARGE_BATCH, rows // MAX_SCANS))
    _, column, batches = best
    return [
        (f"(FROM {table} WHERE {column} BETWEEN {literal(first)} AND {literal(last)})", ratings)
        for first, last, ratings, _ in batches
    ]

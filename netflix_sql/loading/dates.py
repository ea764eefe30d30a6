"""Find the one spelling that a load's local dates follow, or refuse to guess."""

from collections.abc import Sequence

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.sources import Source
from netflix_sql.sqlfiles import literal, read_sql

_DAYS = [
    *["%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d"],
    *["%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%d-%m-%y", "%m-%d-%y", "%y-%m-%d", "%d.%m.%y"],
    *["%d-%b-%Y", "%d-%b-%y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"],
]
_CLOCKS = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]


def given_formats(connection: duckdb.DuckDBPyConnection, date_format: str) -> tuple[str, ...]:
    """The formats that --date-format stands for."""
    if date_format != "%s":
        try:
            connection.execute(f"SELECT try_strptime('', {literal(date_format)})")
        except duckdb.InvalidInputException as error:
            raise NetflixSqlError(
                f"--date-format {date_format!r} is not a strptime format, such as '%d/%m/%Y'."
            ) from error
        if not any(year in date_format for year in ("%Y", "%y", "%G", "%c", "%x")):
            raise NetflixSqlError(
                f"--date-format {date_format!r} has no year. Write it like '%d/%m/%Y'."
            )
    return (date_format,) if date_format == "%s" or "%M" in date_format else _timed(date_format)


def find_formats(
    connection: duckdb.DuckDBPyConnection, sources: Sequence[Source], example: str, place: str
) -> tuple[str, ...]:
    """The formats that read the example and most of the other dates. Empty if none reads it."""
    days = [day for day in _DAYS if _reads(connection, day, example)]
    if len(days) <= 1:
        return _timed(days[0]) if days else ()
    dates = " UNION ".join(
        read_sql("loading/sql/rows/local_dates", rows=source.rows()) for source in sources
    )
    connection.execute(f"CREATE TEMP TABLE local_dates AS {dates}")
    results = {}
    for day in days:
        query = read_sql("loading/sql/rows/date_spellings", formats=_list(day))
        (results[day],) = connection.execute(query).fetchall()
    connection.execute("DROP TABLE local_dates")
    fewest_unread = min(unread for unread, _ in results.values())
    best = [day for day in days if results[day][0] == fewest_unread]
    if len({results[day] for day in best}) > 1:
        options = " or ".join(f"--date-format '{day}'" for day in best)
        raise NetflixSqlError(
            f"{place}: the date {example!r} is ambiguous, and no other date settles which part is "
            f"the day and which the month. Add {options}."
        )
    return _timed(best[0])


def _reads(connection: duckdb.DuckDBPyConnection, day: str, text: str) -> bool:
    query = f"SELECT spelled_time({literal(text)}, {_list(day)}) IS NOT NULL"
    return bool(connection.execute(query).fetchall()[0][0])


def _timed(day: str) -> tuple[str, ...]:
    """A day's format, alone and with each way to add the time."""
    return tuple(day + clock for clock in _CLOCKS)


def _list(day: str) -> str:
    return "[" + ", ".join(map(literal, _timed(day))) + "]"

"""Read rows with the narrowest types that fit, and turn a bad row into a message."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.dates import find_formats
from netflix_sql.loading.layouts import ANY_SCALE
from netflix_sql.loading.paths import shown
from netflix_sql.loading.sources import Source, Types
from netflix_sql.loading.text import OPEN_QUOTE, TOO_LONG
from netflix_sql.sqlfiles import read_sql

_FIX = "Correct or remove the line."
# What DuckDB says of a line that it cannot divide into fields, and what that means.
_CSV_FAULTS = {
    "Expected Number of Columns": f"the line has too many fields. {_FIX}",
    "unterminated quote": OPEN_QUOTE,
    "Invalid unicode": "the text is not UTF-8. Save the file as UTF-8.",
    "Maximum line size": TOO_LONG,
    "state machine": "its line ends are mixed or a quote is misplaced. Save it again as CSV.",
}


@dataclass(frozen=True)
class _Problem:
    """A row of rows/first_problem.sql."""

    kind: str
    record: int
    user: str | None
    movie: str | None
    value: str | None
    date: str | None
    flag: str | None
    bad_id: str | None
    id_type: str


def read_widening(
    connection: duckdb.DuckDBPyConnection,
    sources: Sequence[Source],
    types: Types,
    read: Callable[[Types], None],
) -> Types:
    """Call `read` until the types fit every row, and return them.

    A text id, a time of day or a local date stops the query like any other problem. It nearly
    always does so in the first rows, which costs less than a survey of all the files would.
    """
    while True:
        try:
            read(types)
        except duckdb.Error as error:
            if not is_about_the_files(error):
                raise
            types = _wider_types(connection, sources, types, error)
        else:
            return types


def is_about_the_files(error: duckdb.Error) -> bool:
    """Whether the input is at fault, and not the disk, the memory or an interruption."""
    if isinstance(error, duckdb.IOException):
        return "Could not read enough bytes" in str(error)  # Parquet points past its own end
    return type(error) in (duckdb.Error, duckdb.InvalidInputException, duckdb.ConversionException)


def unreadable(name: str, error: duckdb.Error) -> NetflixSqlError:
    """The message for a file that DuckDB cannot divide into records."""
    message = str(error)
    line = re.search(r"CSV Error on Line: (\d+)", message)
    place = f"{name}, line {line[1]}" if line else name
    causes = (cause for words, cause in _CSV_FAULTS.items() if words in message)
    fallback = f"it cannot be read ({message.splitlines()[0]}). Fetch or export it again."
    return NetflixSqlError(f"{place}: {next(causes, fallback)}")


def _wider_types(
    connection: duckdb.DuckDBPyConnection,
    sources: Sequence[Source],
    types: Types,
    error: duckdb.Error,
) -> Types:
    """Find the row that stopped the query. Return types that suit it, or raise its message."""
    file, problem = _first_problem(connection, sources, types, error)
    if problem.kind in ("user", "movie") and problem.bad_id is not None:
        is_large = (getattr(types, problem.kind), problem.id_type) == ("INTEGER", "BIGINT")
        wider = "BIGINT" if is_large else "VARCHAR"
        return replace(types, user=wider) if problem.kind == "user" else replace(types, movie=wider)
    if problem.kind == "time of day":
        return replace(types, date="TIMESTAMP")
    place = file.place(problem.record)
    if problem.kind == "date" and problem.date and not types.date_formats:
        try:
            formats = find_formats(connection, sources, problem.date, place)
        except duckdb.Error as later_error:
            raise unreadable(shown(file.paths[0]), later_error) from later_error
        if formats:
            return replace(types, date_formats=formats)
    raise NetflixSqlError(f"{place}: {_cause(file, problem, types)}")


def _first_problem(
    connection: duckdb.DuckDBPyConnection,
    sources: Sequence[Source],
    types: Types,
    error: duckdb.Error,
) -> tuple[Source, _Problem]:
    """Read the file that the error names again, in order. If it names none, try them all."""
    files = [replace(source, paths=[path]) for source in sources for path in source.paths]
    suspects = [file for file in files if f"{file.paths[0].absolute()}\n" in str(error)]
    for file in suspects or files:
        query = read_sql(
            "loading/sql/rows/first_problem", checked=file.checked(types, numbered=True)
        )
        try:
            if rows := connection.execute(query).fetchall():
                return file, _Problem(*rows[0])
        except duckdb.Error as own_error:
            if not is_about_the_files(own_error):
                raise
            raise unreadable(shown(file.paths[0]), own_error) from own_error
    raise unreadable(shown(files[0].paths[0]), error) from error


def _cause(file: Source, problem: _Problem, types: Types) -> str:
    layout = file.layout
    match problem.kind:
        case "ragged":
            fields = ", ".join(role or "-" for role in layout.roles)
            return (
                f"the line does not have exactly {len(layout.roles)} fields ({fields}). "
                "If the file is cut short, fetch it again; otherwise correct or remove the line."
            )
        case "user" | "movie":
            return f"the {problem.kind} id is empty or missing. {_FIX}"
        case "user digits":
            return f"the user id {_quoted(problem.user)} is not a whole number. {_FIX}"
        case "movie digits":
            return f"the movie id {_quoted(problem.movie)} is not a whole number. {_FIX}"
        case "flag":
            return f"the flag {_quoted(problem.flag)} is not a whole number. {_FIX}"
        case "value" if layout.scale == ANY_SCALE:
            return (
                f"the rating {_quoted(problem.value)} is not a number "
                f"between {ANY_SCALE[0]:,.0f} and {ANY_SCALE[1]:,.0f}. {_FIX}"
            )
        case "value":
            return (
                f"the rating {_quoted(problem.value)} is not a number on the scale of this layout "
                f"({layout.name}), {layout.scale[0]:g} to {layout.scale[1]:g}. {_FIX}"
                + (" For another scale, add --columns." if layout.shape == "table" else "")
            )
        case _:
            spelling = f"{types.date_formats[0]!r}, " if types.date_formats else ""
            return (
                f"{_quoted(problem.date)} is not a date ({spelling}YYYY-MM-DD, or a Unix time "
                "after 1980). If the file is cut short, fetch it again. For another spelling add "
                "--date-format, such as '%d/%m/%Y', or %s for any count of seconds; to ignore "
                "the column, give it a - in --columns."
            )


def _quoted(field: str | None) -> str:
    return repr((field or "")[:40])

"""Read rows with the narrowest types that fit, and turn a bad row into a message."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

from netflix_sql.loading.formats import KNOWN, columns_flag
from netflix_sql.loading.paths import refusal, sql
from netflix_sql.loading.reader import Reader
from netflix_sql.loading.table import Table
from netflix_sql.sqlfiles import literal


@dataclass(frozen=True)
class Types:
    """What the fields are read as."""

    user: str = "INTEGER"
    movie: str = "INTEGER"
    date: str = "DATE"
    date_format: str | None = None  # for dates that are neither ISO nor Unix times
    not_rated: Sequence[str] | None = None  # None where the command has no such flags


def checked(table: Table, types: Types, paths: Sequence[Path] = ()) -> str:
    """SQL for the typed rows of `Table.rows`, each with its problem or NULL."""
    times = [local_time(types.date_format)] if types.date_format else []
    if not table.layout.startswith("Prize") and not re.search(r"\d-\d\d-", str(table.sample[:1])):
        times.append("unix_time(date_number)")  # a short cut, which ISO dates would pay for
    time = f"coalesce({', '.join([*times, 'standard_time(date_field)'])})"
    marks = ", ".join(literal(mark.strip()) for mark in types.not_rated or ())
    return sql(
        "rows/checked",
        rows=table.rows(paths),
        roles=[*filter(None, table.roles), table.shape],
        user_type=types.user,
        movie_type=types.movie,
        date_type=types.date,
        rated_at=time if "date" in table.roles else "NULL::TIMESTAMP",  # planning it takes a while
        is_not_rated=bool(marks) and f"is_among(value_field, [{marks}])",
        is_published=table.is_published,
    )


def local_time(day: str) -> str:
    """SQL for the time in `date_field`, if its day is spelled so."""
    formats = [literal(day + clock) for clock in KNOWN["clocks"] if not (clock and "%M" in day)]
    spelled = f"spelled_time(date_field, [{', '.join(formats)}])"
    return "unix_seconds(date_field)" if day == "%s" else spelled


def read_widening(
    reader: Reader, tables: Sequence[Table], types: Types, read: Callable[[Types], object]
) -> Types:
    """Call `read` until the types fit every row, and return them.

    A text id, a time of day or a local date stops the query like any other problem. It nearly
    always does so in the first rows, which costs less than a survey of all the files would.
    """
    while True:
        try:
            read(types)
            return types
        except duckdb.Error as error:
            if not is_about_the_files(error):
                raise
            types = _wider_types(reader, tables, types, error)


def is_about_the_files(error: duckdb.Error) -> bool:
    """Whether the input is at fault, and not the disk, the memory or an interruption."""
    if isinstance(error, duckdb.IOException):
        return "Could not read enough bytes" in str(error)  # Parquet points past its own end
    return type(error) in (duckdb.Error, duckdb.InvalidInputException, duckdb.ConversionException)


def _wider_types(
    reader: Reader, tables: Sequence[Table], types: Types, error: duckdb.Error
) -> Types:
    """Read the file that the error names again, in order. If it names none, try them all."""
    for file in [t for t in tables if f"{t.path.absolute()}\n" in str(error)] or tables:
        try:
            if wider := _past_first_problem(reader, file, tables, types):
                return wider
        except duckdb.Error as own_error:
            if not is_about_the_files(own_error):
                raise
            if (file.shape, file.delimiter) == ("csv", "\t") and "unterminated" in str(own_error):
                file.loosen()  # files with tabs seldom quote, so these quotes are part of the text
                return types
            error = own_error
            break
    line = re.search(r"CSV Error on Line: (\d+)", str(error))
    causes = (cause for words, cause in KNOWN["faults"].items() if words in str(error))
    other = f"it cannot be read ({str(error).splitlines()[0]}). Fetch or export it again."
    raise refusal(file.path, int(line[1]) if line else 0, next(causes, other)) from error


def _past_first_problem(
    reader: Reader, file: Table, tables: Sequence[Table], types: Types
) -> Types | None:
    """Return types that suit the first row with a problem, or raise its message."""
    header = [""] * len(file.header) if file.is_published else file.header
    for kind, record, text, wider, cause, advice in reader.run(
        "rows/first_problem",
        checked=checked(file, types),
        roles=[role or "-" for role in file.roles],
        shape=file.shape,
        undated=literal(columns_flag(header, [role.replace("date", "") for role in file.roles])),
    ):
        if wider:
            return replace(types, **{kind: wider})
        days = _spellings(reader, tables, text) if kind == "date" and not types.date_format else []
        if len(days) == 1:
            return replace(types, date_format=days[0])
        if days:
            cause = f"the date {text!r} is ambiguous, and no other date settles day and month."
            advice = " Add " + " or ".join(f'--date-format "{day}"' for day in days) + "."
        raise file.refusal(record, cause + ("" if types.not_rated is None else advice))
    return None


def _spellings(reader: Reader, tables: Sequence[Table], example: str) -> list[str]:
    """The ways to read the example that read the most of the other dates.

    DuckDB's sniffer cannot serve here: it takes 01/02/2005 for 1 February without a doubt.
    """
    days, rows = KNOWN["days"], [f"(SELECT {literal(example)} AS date_field)"]
    for sources in (rows, [f"({table.rows([table.path])})" for table in tables]):
        if len(days) > 1:
            readings = ", ".join(f"({literal(day)}, {local_time(day)})" for day in days)
            dates = " UNION ".join(f"SELECT date_field::VARCHAR FROM {rows}" for rows in sources)
            found = reader.run("rows/spellings", dates=dates, readings=readings)
            days = [day for day, is_first in found if is_first or sources is rows]
    return list(days)

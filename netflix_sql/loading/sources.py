"""Files of one layout, and the SQL that yields their rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.columns import ColumnsOption, Content
from netflix_sql.loading.layouts import Layout
from netflix_sql.loading.paths import file_list, shown
from netflix_sql.loading.recognition import text_layout
from netflix_sql.loading.tables import parquet_layout
from netflix_sql.loading.text import (
    MAX_LINE_BYTES,
    TextFile,
    count_block_headers,
    open_text,
    record_lines,
)
from netflix_sql.sqlfiles import identifier, literal, read_sql

# Each may call those before it.
_MACROS = (
    *("is_blank", "movie_of", "read_id", "id_type", "same_id", "has_non_digit"),
    *("read_number", "unix_time", "unix_seconds", "standard_time", "spelled_time"),
)


def define_macros(connection: duckdb.DuckDBPyConnection) -> None:
    """Create the macros of loading/sql/values. They last only as long as the connection."""
    for name in _MACROS:
        connection.execute(read_sql(f"loading/sql/values/{name}"))


@dataclass(frozen=True)
class Types:
    """What the fields are read as."""

    user: str = "INTEGER"
    movie: str = "INTEGER"
    date: str = "DATE"
    date_formats: tuple[str, ...] = ()  # for dates that are neither ISO nor Unix times

    def id_slots(self) -> dict[str, str]:
        return {"user_type": self.user, "movie_type": self.movie}


@dataclass
class Source:
    """Files that one query can read."""

    layout: Layout
    has_quotes: bool = False
    has_open_quotes: bool = False
    column_names: tuple[str, ...] = ()  # in Parquet
    paths: list[Path] = field(default_factory=list)
    lines: int = 0
    headers: int = 0  # how many of the lines name columns or movies, or stand above the names
    continued: int = 0  # how many go on with a quoted field

    @staticmethod
    def of_text(file: TextFile, layout: Layout) -> "Source":
        """One text file. An unclosed quote is refused here: DuckDB would read on to the end."""
        source = Source(layout, paths=[file.path], lines=file.lines)
        source.headers = count_block_headers(file) if layout.shape == "blocks" else layout.skip
        if layout.delimiter != "::":
            source.has_quotes, source.has_open_quotes = file.has_quotes, file.has_open_quotes
        if source.has_open_quotes:
            source.continued = sum(len(lines) - 1 for lines in source.record_lines())
        return source

    def checked(self, types: Types, *, numbered: bool = False) -> str:
        """SQL for the typed rows and their problems. Numbering them takes all threads but one."""
        layout = self.layout
        return read_sql(
            "loading/sql/rows/checked",
            rows=self.rows(numbered=numbered),
            read_user=_id("user_field", types.user),
            read_movie=_id("movie_field", types.movie),
            read_date=_time(types.date_formats),
            date_type=types.date,
            has_user=str("user" in layout.roles),
            has_value=str("rating" in layout.roles),
            has_flag=str("flag" in layout.roles),
            needs_date=str(layout.is_published and "date" in layout.roles),
            digits_only=str(layout.is_published),
            lowest=str(layout.scale[0]),
            highest=str(layout.scale[1]),
        )

    def rows(self, *, numbered: bool = False) -> str:
        """SQL for the rows, with each field as the file has it."""
        slots = self.slots(("user", "movie", "rating", "date", "flag"), numbered=numbered)
        if self.layout.shape == "movie file":
            slots["movie"] = "movie_of(filename)"
        return read_sql(
            f"loading/sql/rows/{'blocks' if self.layout.shape == 'blocks' else 'table'}", **slots
        )

    def slots(self, wanted: Sequence[str], *, numbered: bool) -> dict[str, str]:
        """The SQL for the records, for each wanted role's field, and for the tests of a record."""
        roles = self.layout.roles
        names = [f"field_{number + 1}" for number in range(len(roles) + self.layout.spare)]
        used = {role: name for role, name in zip(roles, names, strict=False) if role}
        slots = {role: used.get(role, "NULL::VARCHAR") for role in wanted}
        if self.layout.shape == "parquet":
            return slots | {
                "fields": self._parquet(names),
                "ragged_test": "FALSE",
                "blank_test": "FALSE",
            }
        too_many = [f"trim({name}) != ''" for name in names[len(roles) :]]
        first, *others = [*used.values(), *names[len(roles) :]]
        return slots | {
            "fields": self._delimited(names, numbered),
            "later_fields": ", ".join(names[1:]),
            "ragged_test": " OR ".join([f"{names[len(roles) - 1]} IS NULL", *too_many]),
            "blank_test": f"is_blank({first}, concat({', '.join(others)}))",
        }

    def record_lines(self) -> Iterator[range]:
        """The lines that each record of these text files takes."""
        for path in self.paths:
            yield from record_lines(path, self.layout.delimiter, self.layout.skip, self.has_quotes)

    def place(self, record: int) -> str:
        """Where a record of the first file is, for a message."""
        name = shown(self.paths[0])
        if self.layout.shape == "parquet":
            return f"{name}, row {record}"
        lines = next(islice(self.record_lines(), record - 1, None), [record + self.layout.skip])
        return f"{name}, line {lines[0]}"

    def _delimited(self, names: Sequence[str], numbered: bool) -> str:
        return read_sql(
            "loading/sql/rows/fields",
            files=file_list(self.paths),
            numbering="row_number() OVER ()" if numbered else "NULL",
            columns="{" + ", ".join(f"{name}: 'VARCHAR'" for name in names) + "}",
            delimiter=literal(self.layout.delimiter),
            quote=literal('"' if self.has_quotes else ""),
            skip=str(self.layout.skip),
            parallel=str(not self.has_open_quotes),
            max_line_bytes=str(MAX_LINE_BYTES),
        )

    def _parquet(self, names: Sequence[str]) -> str:
        columns = zip(self.column_names, names, strict=True)
        return read_sql(
            "loading/sql/rows/parquet",
            files=file_list(self.paths),
            columns=", ".join(f"{identifier(own)} AS {name}" for own, name in columns),
        )


def open_sources(
    connection: duckdb.DuckDBPyConnection,
    paths: Iterable[Path],
    content: Content,
    option: ColumnsOption | None,
    work_folder: Path,
) -> list[Source]:
    """Find each file's layout, and group the files by it."""
    sources: dict[object, Source] = {}
    for path in paths:
        if _is_parquet(path):
            one = _parquet_source(connection, path, content, option)
        else:
            file = open_text(path, work_folder)
            one = Source.of_text(file, text_layout(file, content, option))
        # A file of blocks is read by one thread, so each gets a query to itself.
        alone = path if one.layout.shape == "blocks" else None
        kind = (one.layout, one.has_quotes, one.has_open_quotes, one.column_names, alone)
        group = sources.setdefault(kind, one)
        if group is not one:
            group.paths += one.paths
            group.lines += one.lines
            group.headers += one.headers
            group.continued += one.continued
    return list(sources.values())


def _is_parquet(path: Path) -> bool:
    return path.suffix.lower() in (".parquet", ".pq")


def _parquet_source(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    content: Content,
    option: ColumnsOption | None,
) -> Source:
    try:
        table = connection.sql(f"FROM read_parquet({file_list([path])}, hive_partitioning = FALSE)")
        ((rows,),) = table.count("*").fetchall()
    except (duckdb.InterruptException, duckdb.OutOfMemoryException):
        raise
    except (duckdb.Error, UnicodeDecodeError) as error:
        raise NetflixSqlError(
            f"{shown(path)} is cut short or is not Parquet. Fetch or export it again."
        ) from error
    layout = parquet_layout(shown(path), table.columns, content, option)
    return Source(layout, column_names=tuple(table.columns), paths=[path], lines=rows)


def _id(name: str, id_type: str) -> str:
    return f"read_id({name})" if id_type == "VARCHAR" else f"try_cast({name} AS {id_type})"


def _time(formats: Sequence[str]) -> str:
    if not formats:
        return "standard_time(date_field)"
    if formats[0] == "%s":
        return "coalesce(unix_seconds(date_field), standard_time(date_field))"
    spellings = ", ".join(map(literal, formats))
    return f"coalesce(spelled_time(date_field, [{spellings}]), standard_time(date_field))"

"""The one reader: from a path to a table whose rows SQL can select."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import headers, layouts
from netflix_sql.loading.archives import Unpacker
from netflix_sql.loading.formats import Content
from netflix_sql.loading.paths import FRAME, PARQUET, file_list, refusal, scratch, sql
from netflix_sql.loading.table import Table
from netflix_sql.loading.text import Text, open_text
from netflix_sql.sqlfiles import literal


class Reader:
    """Reads files into one connection. Unpacked and converted copies go to the work folder."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, work_folder: Path, encoding: str | None = None
    ) -> None:
        self.connection = connection
        self.work_folder = work_folder
        self.encoding = encoding
        self.unpacker = Unpacker(work_folder)
        self.run("macros")

    def run(self, name: str, /, **slots: object) -> list[tuple[Any, ...]]:
        """Run one of the loader's files of SQL, and return the rows of its last statement."""
        return self.connection.execute(sql(name, **slots)).fetchall()

    def check(self, file: Table, name: str, /, **slots: object) -> None:
        """Run SQL that may end in a row with the first record at fault and the cause."""
        for row in self.run(name, **slots):
            if len(row) == 2:
                raise file.refusal(*row)

    def record(self, role: str, tables: Iterable[Table]) -> None:
        """Note the files that were taken, for the summary."""
        rows = [(t.path.name, t.describe(), t.lines, t.headers, t.continued) for t in tables]
        self.run("record", role=literal(role), rows=literal(json.dumps(rows)))

    def open(self, path: Path, content: Content) -> Table:
        """One file, with its layout and its count of lines."""
        if not path.is_file():
            raise NetflixSqlError(f"{path} is not a file. Name a file of {content.noun}.")
        path = self.unpacker.file(path)
        if path.suffix.lower() in PARQUET:
            rows, count = parquet_rows(self.connection, path)
            name = "data frame" if path.suffix == FRAME else "Parquet"
            found = headers.layout(path, rows, content)
            return replace(found, layout=name, shape="parquet", skip=0, lines=count)
        text = open_text(path, self.work_folder, self.encoding)
        head = text.head()
        table = layouts.published(text.path, head, text.lines, content)
        if not table or table.shape == "csv":
            table = self._delimited(table, text, head, content)
        table.lines, table.headers, table.encoding = text.lines, table.skip, text.encoding
        if table.shape == "blocks":  # colons are rare, so looking for them alone is quick
            ends = (after for chunk in text.chunks() for after in chunk.split(b":")[1:])
            table.headers = sum(bool(re.match(rb"[ ,]*(\r|\n|\Z)", end)) for end in ends)
        if table.shape not in ("json", "loose") and table.delimiter != "::" and text.has_quotes:
            self._follow_quotes(table, text, head)
        if table.shape == "csv" and table.free_text() is not None and not table.continued:
            table.loosen()
        return table

    def _delimited(
        self, known: Table | None, text: Text, head: list[str], content: Content
    ) -> Table:
        """DuckDB proposes the dialect, and the header has the last word."""
        delimiter, escape = (known.delimiter, "") if known else self._sniff(text, head)
        rows = headers.text_rows(head, delimiter)
        table = known or headers.layout(text.path, rows, content)
        if not table.delimiter:
            return replace(table, layout="JSON Lines", shape="json", skip=0)
        runs = (re.search(rb"  |\t|\n ", b"\n" + chunk) for chunk in islice(text.chunks(), 40))
        if table.delimiter == " " and any(runs):
            return replace(table, shape="loose")
        # Spreadsheets leave delimiters at the ends of the header and the rows.
        own = (row for row in rows if row.delimiter == table.delimiter and row.line > table.skip)
        widths = [len(row.cells) for row in islice(own, 20)] or [len(table.roles)]
        columns = enumerate(zip(table.roles, table.header, strict=True), 1)
        width = max(n for n, named in columns if any(named) or n <= min(widths) or known)
        table.spare = max(*widths, len(table.roles)) - width + (table.delimiter == " ")
        return replace(table, roles=table.roles[:width], header=table.header[:width], escape=escape)

    def _sniff(self, text: Text, head: list[str]) -> tuple[str, str]:
        sample = scratch(self.work_folder, "", "sample.csv")
        sample.write_bytes(b"\n".join([*text.escapes, *map(str.encode, head[:200]), b""]))
        try:
            ((delimiter, escape),) = self.run("sniff", file=file_list([sample]))
        except duckdb.InvalidInputException:
            return ",", ""
        return delimiter, escape if text.escapes and escape == "\\" else ""

    def _follow_quotes(self, table: Table, text: Text, head: list[str]) -> None:
        """Count the lines inside quoted fields. Refuse an open quote: DuckDB would read on."""
        table.escape, table.has_open_quotes = table.escape or '"', text.has_open_quotes
        if any(line.count('"') % 2 for line in head[: table.skip]):
            # DuckDB would follow a caption's quotes as it skips, and so lose rows.
            table.path = scratch(self.work_folder, text.path.parent.name, text.path.name)
            with text.path.open("rb") as file, table.path.open("wb") as copy:
                copy.writelines(line if n >= table.skip else b"\n" for n, line in enumerate(file))
        has_titles = "title" in table.roles or "name" in table.roles
        try:
            if text.has_open_quotes or has_titles:
                table.continued = sum(
                    len(span) - 1 for span in table.record_lines(strict=has_titles)
                )
        except NetflixSqlError:
            if not has_titles and table.delimiter != "\t":
                raise
            table.loosen()  # the quotes are part of the text


def parquet_rows(
    connection: duckdb.DuckDBPyConnection, path: Path
) -> tuple[list[headers.Row], int]:
    """The names and the first rows of a Parquet file, and how many rows it has."""
    try:
        table = connection.sql(f"FROM read_parquet({file_list([path])}, hive_partitioning = FALSE)")
        first = table.project("COLUMNS(*)::VARCHAR").limit(20).fetchall()
        return headers.typed_rows(table.columns, first), len(table)
    except (duckdb.InterruptException, duckdb.OutOfMemoryException):
        raise
    except (duckdb.Error, UnicodeDecodeError) as error:
        raise refusal(path, 0, "it is cut short or is not Parquet. Export it again.") from error


def as_file(source: Any, work_folder: Path) -> Path:
    """A path as it is. A data frame is saved as Parquet, and so gets the checks of any file."""
    if isinstance(source, str) or hasattr(source, "__fspath__"):
        return Path(source)
    path = scratch(work_folder, "", type(source).__name__ + FRAME)
    try:
        with duckdb.connect(config={"temp_directory": str(path.parent)}) as connection:
            if hasattr(source, "reset_index"):  # pandas, whose ids may be its index
                is_named = any(name and name not in source for name in source.index.names)
                connection.from_df(source.reset_index(drop=not is_named)).to_parquet(str(path))
            else:
                connection.from_arrow(source.__arrow_c_stream__()).to_parquet(str(path))
    except (AttributeError, TypeError, duckdb.Error) as error:
        advice = "Give a path, a pandas or polars DataFrame, an Arrow table or a DuckDB relation."
        raise refusal(path, 0, f"it cannot be read ({error}). {advice}") from error
    return path

"""Files that are read in order, with their line numbers: pairs, predictions and lists of movies."""

from pathlib import Path

import duckdb

from netflix_sql.loading.checks import Types, checked, read_widening
from netflix_sql.loading.formats import Content, plain
from netflix_sql.loading.paths import file_errors, refusal
from netflix_sql.loading.reader import Reader, as_file
from netflix_sql.loading.table import Table
from netflix_sql.sqlfiles import identifier, literal


@file_errors()
def read_lines(
    connection: duckdb.DuckDBPyConnection, source: object, table: str, kind: str, work_folder: Path
) -> None:
    """Create a TEMP table of a file or data frame, of one of the kinds in formats.toml.

    sql/list.sql describes it for "movies" and "rated movies", and sql/pairs.sql for the others.
    """
    reader, name = Reader(connection, work_folder), identifier(table)
    file = reader.open(as_file(source, work_folder), Content.of(kind))
    if kind.endswith("movies"):
        fields = {role: file.field_of(role) for role in Content.of("rated movies").names}
        header = literal(",".join(map(plain, file.header)))
        read_in_order(reader, file, "list", table=name, header=header, **fields)
    else:
        sign = -1 if "score" in file.roles and "rank" not in file.roles else 1
        block = "block" if file.shape == "blocks" else "NULL"
        read_in_order(reader, file, "pairs", table=name, sign=sign, block=block)
    if not (rows := len(connection.sql(f"FROM temp.{name}"))):
        raise refusal(file.path, 0, f"it holds no {kind}. Is it the right file?")
    if rows + file.headers != file.lines:  # DuckDB counts no empty lines
        starts = literal(",".join(str(span.start) for span in file.record_lines()))
        reader.run("correct_lines", table=name, starts=starts, skip=file.skip)


def read_in_order(reader: Reader, file: Table, name: str, /, **slots: object) -> None:
    """`Reader.check` with SQL that selects from the file's checked rows, whose ids are text."""

    def read(types: Types) -> None:
        reader.check(file, name, checked=checked(file, types), skip=file.skip, **slots)

    read_widening(reader, [file], Types("VARCHAR", "VARCHAR", "TIMESTAMP"), read)

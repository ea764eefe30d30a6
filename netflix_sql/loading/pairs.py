"""Read a probe, qualifying, prediction or answer file, in order and with its line numbers."""

from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.archives import Unpacker
from netflix_sql.loading.columns import ANSWERS, PAIRS, PREDICTIONS
from netflix_sql.loading.paths import file_errors, file_list, scratch_folder, shown
from netflix_sql.loading.problems import read_widening
from netflix_sql.loading.sources import Source, Types, define_macros, open_sources
from netflix_sql.sqlfiles import identifier, read_sql

_CONTENTS = {None: PAIRS, "prediction": PREDICTIONS, "rating": ANSWERS}


def read_pairs(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    table: str,
    *,
    work_folder: Path,
    value: str | None = None,
) -> None:
    """Create a TEMP table of the file's rows, with NULL for what the file lacks.

    Its columns are position (from 1), line, user_id and movie_id (as text), rated_at, value, flag,
    and block (how many `movie:` lines stand above the row). `value` says which number each row
    must have: none, a "prediction" or a "rating".
    """
    content, name = _CONTENTS[value], identifier(table)
    define_macros(connection)
    with file_errors():
        if not path.is_file():
            raise NetflixSqlError(f"{path} is not a file. Name a file of {content.noun}.")
        file = Unpacker(work_folder).file(path)
        (source,) = open_sources(connection, [file], content, None, work_folder)

        def read(types: Types) -> None:
            checked = source.checked(types, numbered=True)
            pairs = read_sql("loading/sql/pairs", checked=checked, skip=str(source.layout.skip))
            connection.execute(f"CREATE OR REPLACE TEMP TABLE {name} AS {pairs}")

        read_widening(connection, [source], Types("VARCHAR", "VARCHAR", "TIMESTAMP"), read)
        ((rows,),) = connection.execute(f"SELECT count(*) FROM temp.{name}").fetchall()
        if rows == 0:
            raise NetflixSqlError(f"{shown(path)} holds no {content.noun}. Is it the right file?")
        if rows + source.headers != source.lines:
            _correct_lines(connection, source, name, work_folder)


def _correct_lines(
    connection: duckdb.DuckDBPyConnection, source: Source, table: str, work_folder: Path
) -> None:
    """Allow for the empty lines, which DuckDB does not count."""
    starts = (lines.start for lines in source.record_lines())
    numbers = scratch_folder(work_folder, "") / "lines.csv"
    with numbers.open("w", encoding="ascii") as file:
        file.writelines(
            f"{taken},{true}\n" for taken, true in enumerate(starts, source.layout.skip + 1)
        )
    connection.execute(
        read_sql("loading/sql/correct_lines", pairs=table, file=file_list([numbers]))
    )

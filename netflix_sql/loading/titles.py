"""Read a file of movie titles into the TEMP table `titles`."""

import re
from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.columns import TITLES
from netflix_sql.loading.paths import file_list, shown
from netflix_sql.loading.problems import is_about_the_files, unreadable
from netflix_sql.loading.sources import Source
from netflix_sql.loading.tables import headed_layout
from netflix_sql.loading.text import TextFile, open_text
from netflix_sql.sqlfiles import read_sql

# The layouts that are read line by line: their names, their SQL, and the shape of a line.
_BY_LINE = [
    ("MovieLens ::", "movielens_dat", r"[^,]*::.*::.*"),
    ("MovieLens 100K", "movielens_100k", r"\d+\|.*"),
    ("Prize titles", "prize", r"[^,]+,(\d{4}(\.0)?|NULL|),.*"),
]


def read_titles(connection: duckdb.DuckDBPyConnection, path: Path | None, work_folder: Path) -> str:
    """Create the table, empty if there is no file, and return the name of the layout."""
    if path is None:
        connection.execute(read_sql("loading/sql/titles/none"))
        return ""
    layout, rows, table = _rows(open_text(path, work_folder))
    try:
        connection.execute(
            f"CREATE TEMP TABLE titles AS {read_sql('loading/sql/titles/titles', rows=rows)}"
        )
    except duckdb.Error as error:
        if not is_about_the_files(error):
            raise
        raise unreadable(shown(path), error) from error
    if problem := connection.execute(read_sql("loading/sql/titles/first_problem")).fetchone():
        line, cause = problem
        place = table.place(line) if table else f"{shown(path)}, line {line}"
        raise NetflixSqlError(f"{place}: {cause}. Correct or remove the line.")
    return layout


def movie_id_type(connection: duckdb.DuckDBPyConnection) -> str:
    """The narrowest type that holds the ids of all the titles."""
    return str(connection.execute(read_sql("loading/sql/titles/id_type")).fetchall()[0][0])


def _rows(file: TextFile) -> tuple[str, str, Source | None]:
    """The layout's name, SQL for its rows, and their source if they are those of a table."""
    name, head = shown(file.path), file.head()
    table = headed_layout(name, head, TITLES)
    # Whoever puts a header on the Prize's titles seldom quotes the commas in them.
    if table and (table.roles, table.delimiter) != (("movie", "year", "title"), ","):
        source = Source.of_text(file, table)
        slots = source.slots(list(TITLES.names), numbered=True)
        return table.name, read_sql("loading/sql/titles/table", **slots), source
    skip = table.skip if table else 0
    first = next((line for line in head[skip:] if line.strip(" \t,")), "")
    for layout, sql, shape in _BY_LINE:
        if (sql == "prize") if table else re.fullmatch(shape, first):
            lines = read_sql(
                "loading/sql/titles/lines", file=file_list([file.path]), skip=str(skip)
            )
            return layout, read_sql(f"loading/sql/titles/{sql}", lines=lines), None
    raise NetflixSqlError(
        f"{name}: {first[:60]!r} is neither `id,year,title` nor a header with a movie id and a "
        "title. Give the file such a header, or rename it if it does not hold titles."
    )

"""Mark the ratings that probe.txt sets aside."""

from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.paths import shown
from netflix_sql.loading.sources import Types
from netflix_sql.sqlfiles import read_sql


def mark_probe(connection: duckdb.DuckDBPyConnection, path: Path, types: Types) -> int:
    """Move the TEMP table `probe` to given_pairs, and return its number of rows."""
    problem = read_sql("loading/sql/probe/first_problem", **types.id_slots())
    if bad := connection.execute(problem).fetchone():
        raise NetflixSqlError(
            f"{shown(path)}, line {bad[0]}: the id {bad[1][:40]!r} is not a whole number, "
            "as those of the ratings are. Correct or remove the line."
        )
    pairs = read_sql("loading/sql/probe/pairs", **types.id_slots())
    ((rows,),) = connection.execute(f"INSERT INTO given_pairs {pairs}").fetchall()
    connection.execute("DROP TABLE probe")
    return int(rows)

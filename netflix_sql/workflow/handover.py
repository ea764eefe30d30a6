"""Getting pairs, predictions or a list of movies into a database that may not open files itself."""

from netflix_sql import loading
from netflix_sql.database import Database


def read_into(database: Database, source: object, table: str, kind: str = "pairs") -> None:
    """Read a file or data frame in a DuckDB of its own, and hand it over as a TEMP table."""
    database.progress.stage(f"Reading the {kind}")
    handover = database.new_folder() / "lines.duckdb"
    with Database.open(
        handover, write=True, limits=database.limits, progress=database.progress, allow_files=True
    ) as reader:
        loading.read_lines(reader.connection, source, table, kind, reader.work)
        reader.execute(f"CREATE TABLE handed_over AS FROM {table}")
    database.watch()
    with database.attached(handover, "handover"):
        database.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM handover.main.handed_over")
    handover.unlink()

"""Getting a file of pairs into a database that may not open files itself."""

from pathlib import Path

from netflix_sql import loading
from netflix_sql.database import Database


def read_into(database: Database, path: Path, table: str, value: str | None = None) -> None:
    """Read the file in a DuckDB of its own, and hand it over as the TEMP table `table`."""
    database.progress.stage(f"Reading {path.name}")
    handover = database.new_folder() / "lines.duckdb"
    with Database.open(
        handover, write=True, limits=database.limits, progress=database.progress, allow_files=True
    ) as reader:
        loading.read_pairs(reader.connection, path, table, work_folder=reader.work, value=value)
        reader.execute(f"CREATE TABLE handed_over AS FROM {table}")
    database.watch()
    with database.attached(handover, "handover"):
        database.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM handover.main.handed_over")
    handover.unlink()

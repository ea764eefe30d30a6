"""The bookkeeping tables that make a DuckDB file one of ours, in today's format or an earlier."""

from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.comments import comment
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql

FORMAT_VERSION = 2
_NEW_IN_FORMAT_2 = (
    "netflix_sql",
    "build_steps",
    "outside_tables",
    "_loaded_files",
    "_averaged_ratings",
)


def create(database: Database) -> None:
    """Add the bookkeeping to a file that has just been loaded, and comment all its tables."""
    database.execute(read_sql("engine/sql/bookkeeping", version=FORMAT_VERSION))
    for name, kind in database.objects().items():
        comment(database, name, kind)


def check(database: Database, path: Path) -> None:
    """Refuse a file that is somebody else's, or that a later release wrote.

    An earlier format is shown as today's, through TEMP tables, until `migrate` can write to it.
    """
    if database.objects().get("netflix_sql") != "TABLE":
        raise NetflixSqlError(
            f"{path} is not a netflix-sql database, so it is left alone. Name another with --db."
        )
    version = _version(database)
    if version not in range(1, FORMAT_VERSION + 1):
        raise NetflixSqlError(
            f"{path} has format version {version}, and this netflix-sql reads up to version "
            f"{FORMAT_VERSION}. A newer release wrote it: upgrade netflix-sql."
        )
    if version == 1:
        database.execute(read_sql("engine/sql/from_format_1"))


def migrate(database: Database) -> bool:
    """Bring an earlier format up to date, inside a transaction. True if there was one."""
    if _version(database) == FORMAT_VERSION:
        return False
    for name in _NEW_IN_FORMAT_2:
        copy = f"CREATE OR REPLACE TABLE {database.stored(name)} AS FROM temp.main.{name}"
        database.execute(f"{copy}; DROP TABLE temp.main.{name}")
        comment(database, name, "TABLE")
    database.execute(f"UPDATE netflix_sql SET format_version = {FORMAT_VERSION}")
    for view in ("input_stamp", "current_inputs", "predictions", "settings"):
        database.execute(f"DROP VIEW IF EXISTS {view}")
    database.execute("DELETE FROM model_scores")  # every model's SQL has changed since
    ledger.record_data(database, dict(database.rows("FROM data_checksums")))
    return True


def _version(database: Database) -> object:
    return database.value(f"SELECT format_version FROM {database.stored('netflix_sql')}")

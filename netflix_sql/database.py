"""One open DuckDB file, shut off from every other file on the machine."""

import itertools
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import duckdb

from netflix_sql.connection import Limits, attach, confinement, connect
from netflix_sql.files import work_folder
from netflix_sql.progress import Progress
from netflix_sql.sqlfiles import identifier, literal, read_sql


class Database:
    """A connection whose current catalog is one file, and a private folder to work in."""

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        catalog: str,
        work: Path,
        limits: Limits,
        progress: Progress,
    ) -> None:
        self.connection = connection
        self.catalog = catalog
        self.work = work
        self.limits = limits
        self.progress = progress
        self._in_transaction = False
        self._snapshots = itertools.count(1)
        self._clear_work = weakref.finalize(self, shutil.rmtree, work, ignore_errors=True)
        connection.execute(read_sql("engine/sql/session", catalog=catalog))
        self.watch()

    @classmethod
    def open(
        cls,
        path: Path | None,
        *,
        write: bool,
        limits: Limits,
        progress: Progress,
        allow_files: bool = False,
    ) -> Self:
        """Open the file, or create it if `write`. With no path the database is in memory.

        The file's views and macros may be a stranger's, so unless `allow_files` SQL can reach no
        other file than those in the work folder.
        """
        connection = connect(limits)
        try:
            # Under a fixed name, so that a file called main.duckdb or temp.duckdb works too.
            if path:
                attach(connection, path, "netflix", write=write)
            else:
                connection.execute("ATTACH ':memory:' AS netflix")
            work = work_folder(path if write else None)
        except BaseException:
            connection.close()
            raise
        connection.execute(f"SET temp_directory = {literal(work / 'spill')}")
        if not allow_files:
            connection.execute(confinement(work))
        return cls(connection, "netflix", work, limits, progress)

    def close(self) -> None:
        if self.catalog == "netflix":
            with suppress(duckdb.Error):  # on closing it would be too late to read what was spilled
                self.execute("CHECKPOINT netflix")
        self._clear_work()  # while the file's lock keeps other commands out of the folder
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def watch(self) -> None:
        """Point the progress bar at this connection."""
        self.progress.watch(self.connection)

    def execute(self, sql: str, /, **parameters: object) -> None:
        self.connection.execute(sql, parameters or None)

    def rows(self, sql: str, /, **parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters or None).fetchall()

    def records(self, sql: str, /, **parameters: object) -> list[dict[str, Any]]:
        rows = self.rows(sql, **parameters)
        names = [column[0] for column in self.connection.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def column(self, sql: str, /, **parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, **parameters)]

    def value(self, sql: str, /, **parameters: object) -> Any:
        """The first value of the first row, or None if there is no row."""
        return next(iter(self.column(sql, **parameters)), None)

    def snapshot(self, sql: str, /, **parameters: object) -> duckdb.DuckDBPyRelation:
        """The rows of a small query as they are now, whatever changes afterwards."""
        name = f"_result_{next(self._snapshots)}"
        self.execute(f"CREATE TEMP TABLE {name} AS {sql}", **parameters)
        return self.connection.table(name)

    def stored(self, name: str) -> str:
        """The name in full, which no TEMP relation can hide."""
        return f"{self.catalog}.main.{identifier(name)}"

    def columns_of(self, relation: str) -> list[str]:
        return self.connection.sql(f"FROM {relation}").columns

    def set_variables(self, values: Mapping[str, object]) -> None:
        """Values for getvariable(), which DuckDB treats as constants when it plans."""
        for name, value in values.items():
            self.execute(f"SET VARIABLE {identifier(name)} = $value", value=value)

    def objects(self) -> dict[str, str]:
        """The file's tables and views by name, each with 'TABLE' or 'VIEW'."""
        return dict(self.rows(read_sql("engine/sql/objects"), catalog=self.catalog))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block happens, or none of it. An inner block joins the outer one."""
        if self._in_transaction:
            yield
            return
        self.connection.begin()
        self._in_transaction = True
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):  # a fatal error has rolled back already
                self.connection.rollback()
            raise
        finally:
            self._in_transaction = False
        self.connection.commit()

    @contextmanager
    def attached(self, path: Path | None, name: str) -> Iterator[None]:
        """A file in the work folder, or with no path a database in memory, as a catalog."""
        if path:
            attach(self.connection, path, name, write=True)
        else:
            self.execute(f"ATTACH ':memory:' AS {name}")
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # after a failure, the first error is the one to report
                self.execute(f"DETACH {name}")

    @contextmanager
    def beside(self, catalog: str) -> Iterator["Database"]:
        """A second connection to this DuckDB, whose current catalog is another attached one."""
        cursor = self.connection.cursor()
        try:
            with Database(cursor, catalog, self.new_folder(), self.limits, self.progress) as other:
                yield other
        finally:
            self.watch()

    def new_folder(self) -> Path:
        """An empty folder that SQL may use and that goes when the database is closed."""
        return Path(tempfile.mkdtemp(dir=self.work))

    def release_memory(self) -> None:
        """Drop cached blocks, so that a second DuckDB can work within the same limit."""
        limit = self.value("SELECT current_setting('memory_limit')")
        with suppress(duckdb.OutOfMemoryException):
            self.execute("SET memory_limit = '128MB'")
        self.execute(f"SET memory_limit = {literal(limit)}")

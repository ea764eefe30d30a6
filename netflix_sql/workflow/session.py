"""A database file over time: opened when needed, for reading or writing, and always checked."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from netflix_sql.connection import Limits
from netflix_sql.database import Database
from netflix_sql.engine import audit, current, schema
from netflix_sql.errors import NetflixSqlError
from netflix_sql.progress import Progress
from netflix_sql.workflow import models


class Session:
    """Every command gets the database from `reader` or `writing`."""

    def __init__(self, path: Path, limits: Limits, progress: Progress, allow_files: bool) -> None:
        self.path = path
        self.limits = limits
        self.edits = current.Edits()
        self.shadows: list[str] = []  # the SQL by which `guard` hides what is not current
        self._progress = progress
        self._allow_files = allow_files
        self._database: Database | None = None
        self._blank: Database | None = None
        self._writable = False
        self._checked: object = None  # the state of the file that `edits` describes
        self._checked_at: int | None = None

    def reader(self, *, ratings: bool = False, strict: bool = True) -> Database:
        """The database, in which only what is current can be read.

        It is read-only, and so open to other readers, unless we have written. Without `strict`
        it may hold steps that somebody else has changed or dropped.
        """
        database = self.opened(ratings=ratings)
        if "data_checksums" in database.objects():  # a copy without ratings cannot go stale
            if self._look_for_edits(database) or not self.shadows:
                self.shadows = current.guard(database, self.edits)
            if strict:
                current.require_intact(database, self.edits)
        return database

    def audited(self) -> Database:
        """The reader, for work that builds models from the data as it is now."""
        database = self.reader(ratings=True)
        if self.edits.data:
            audit.audit_columns(database)
            audit.audit_split(database)
        return database

    @contextmanager
    def writing(self, *, atomic: bool = True, replacing: bool = False) -> Iterator[Database]:
        """The database, audited and in today's format, for a change of our own.

        Unless the change is `atomic` it makes its own transactions. If it is `replacing` the
        data, that is not audited.
        """
        database = self.unguarded()
        self._look_for_edits(database)
        edits = current.Edits(changed=self.edits.changed) if replacing else self.edits
        current.require_intact(database, edits, to_rebuild=True)
        with database.transaction() if atomic else nullcontext():
            if not replacing:
                audit.audit_columns(database)
            with database.transaction():
                migrated = schema.migrate(database)
                if edits.data:
                    current.accept(database, edits)
                if (migrated or edits.data or edits.dropped) and not replacing:
                    models.refresh(database)
            yield database
        self.trust_file()

    def trust_file(self) -> None:
        """Note that the file, as it is now, is all our own work."""
        database = self.unguarded()
        self._checked_at = time.time_ns() // 1000 * 1000
        database.execute(f"UPDATE netflix_sql SET checked_at = {self._checked_at}")
        self.edits, self._checked = current.Edits(), self._state()

    def unguarded(self) -> Database:
        """The database for writing, and therefore ours alone, with nothing hidden."""
        database = self.opened(write=True, ratings=True)
        current.lift(database)
        self.shadows = []
        return database

    def opened(self, *, write: bool = False, ratings: bool = False) -> Database:
        """The database, once it is known to be one of ours."""
        if not self._database or (write and not self._writable):
            try:
                if not (self.path.exists() and self.open(write=write).objects()):
                    raise NetflixSqlError(
                        f"There are no ratings in {self.path} yet. Load some with `netflix-sql run "
                        "PATH`, try `netflix-sql demo`, or name another file with --db."
                    )
                schema.check(self.in_use(), self.path)
            except BaseException:
                self.close()
                raise
        if ratings and "data_checksums" not in self.in_use().objects():
            raise NetflixSqlError(
                f"{self.path} was exported without its ratings, and this command needs them. "
                "Use the full database."
            )
        return self.in_use()

    def open(self, *, write: bool) -> Database:
        """Open the file, whatever it holds, or create it if `write`."""
        self.close()
        self._database = Database.open(
            self.path,
            write=write,
            limits=self.limits,
            progress=self._progress,
            allow_files=self._allow_files,
        )
        self._writable = write
        return self._database

    def blank(self) -> Database:
        """An empty database in memory, for work that needs no ratings."""
        self._blank = self._blank or Database.open(
            None, write=False, limits=self.limits, progress=self._progress
        )
        return self._blank

    def in_use(self) -> Database:
        """The file if it is open, and otherwise the blank database."""
        return self._database or self.blank()

    def close(self) -> None:
        """If the last change was ours, leave its time on the file. That saves the next command
        from looking for edits, since any other program's write would move the time on."""
        checked_at = self._checked_at if self._checked == self._state() else None
        for database in filter(None, (self._database, self._blank)):
            database.close()
        if checked_at:
            with suppress(OSError):
                os.utime(self.path, ns=(checked_at, checked_at))
        self._database = self._blank = self._checked = self._checked_at = None
        self.shadows = []

    def _look_for_edits(self, database: Database) -> bool:
        """Bring `edits` up to date. False if nothing has been written since the last look."""
        state = self._state()
        if state == self._checked:
            return False
        checked_at = database.value("SELECT checked_at FROM netflix_sql")
        is_untouched = [modified for modified, _ in state] == [checked_at]
        self.edits = current.Edits() if is_untouched else current.find_edits(database)
        self._checked, self._checked_at = state, None
        return True

    def _state(self) -> list[tuple[int, int]]:
        """The time and size of the file and of its log. Any write changes one of them."""
        files = (self.path, Path(f"{self.path.resolve()}.wal"))
        return [(f.stat().st_mtime_ns, f.stat().st_size) for f in files if f.exists()]

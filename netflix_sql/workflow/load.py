"""Loading: read the files into a database of their own, then put that in place in one stroke."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from netflix_sql import loading
from netflix_sql.database import Database
from netflix_sql.engine import ledger, schema
from netflix_sql.engine.comments import comment
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import destinations, models, splits
from netflix_sql.workflow.session import Session

_LOADED_TABLES = (
    "train",
    "answers",
    "targets",
    "movies",
    "given_pairs",
    "split",
    "load_summary",
    "load_files",
    "_loaded_files",
)


@dataclass(frozen=True)
class Request:
    """Rating files, and how to read them."""

    paths: Sequence[Path]
    future: Path | None = None
    columns: Sequence[str] | None = None
    date_format: str | None = None

    def fingerprint(self) -> str:
        return loading.files_fingerprint(
            self.paths, future=self.future, columns=self.columns, date_format=self.date_format
        )

    def arguments(self) -> str:
        """As typed after `netflix-sql load`, but with no folder that would give a person away."""
        words = [path.resolve().name for path in self.paths]
        options = {
            "--future": self.future and self.future.resolve().name,
            "--columns": self.columns and ",".join(self.columns),
            "--date-format": self.date_format,
        }
        words += [word for flag, value in options.items() if value for word in (flag, str(value))]
        return shlex.join(words)


def stage(database: Database, source: Request) -> Path:
    """Make a complete new database in the work folder of `database`, which is not touched."""
    path = database.new_folder() / "staged.duckdb"
    fingerprint = source.fingerprint()
    with Database.open(
        path, write=True, limits=database.limits, progress=database.progress, allow_files=True
    ) as staged:
        staged.execute("SET preserve_insertion_order = false")
        loading.read_ratings(
            staged.connection,
            source.paths,
            future=source.future,
            columns=source.columns,
            date_format=source.date_format,
            work_folder=staged.new_folder(),
            stage=staged.progress.stage,
        )
        staged.execute(read_sql("workflow/sql/unsplit"))
        with staged.transaction():
            schema.create(staged)
            staged.execute(
                "UPDATE netflix_sql SET files_fingerprint = $hash, load_arguments = $arguments",
                hash=fingerprint,
                arguments=source.arguments(),
            )
            given = [*source.paths, *filter(None, [source.future])]
            destinations.remember(staged, (f for p in given for f in (p, *p.rglob("*"))))
        splits.apply(staged, splits.default_rule(staged))
        staged.execute(read_sql("workflow/sql/count_unrated_probe"))
        staged.execute("CHECKPOINT")  # on closing, a full disk would go unnoticed
    database.watch()
    return path


def load(session: Session, source: Request, *, replace: bool, reuse: bool) -> bool:
    """Load the files. With `reuse`, files that are loaded already are not: that gives False."""
    path = session.path
    if path.is_file() and not path.stat().st_size:
        path.unlink()  # as left by `touch`, or by a kill at the moment of creation
    created = not path.exists()
    if not created and not _is_blank(database := session.open(write=False)):
        schema.check(database, path)
        loaded = database.value("SELECT files_fingerprint FROM netflix_sql")
        if reuse and not replace and loaded == source.fingerprint():
            return False
        if not replace:
            raise NetflixSqlError(
                f"{path} already holds ratings. Add --replace to load over them (your "
                "own tables, models and settings stay), or name another file with --db."
            )
        staged = stage(session.opened(write=True, ratings=True), source)
        with session.in_use().attached(staged, "staged"), session.writing(replacing=True) as ours:
            _replace_data(ours)
        return True
    # Opening first, a new file too, takes the lock: two loads cannot run at once.
    database = session.open(write=True)
    if not _is_blank(database):
        return load(session, source, replace=replace, reuse=reuse)
    try:
        staged = stage(database, source)
        database.connection.close()
        staged.replace(path)
    except BaseException:
        session.close()
        if created:
            path.unlink(missing_ok=True)
        raise
    session.close()
    session.trust_file()
    return True


def _replace_data(database: Database) -> None:
    """Swap in the staged data. The user's own tables, models and settings stay."""
    database.progress.stage("Replacing the ratings")
    for table in (*_LOADED_TABLES, "netflix_sql"):
        database.execute(f"CREATE OR REPLACE TABLE {table} AS FROM staged.main.{table}")
        comment(database, table, "TABLE")
    ledger.record_data(database, dict(database.rows("FROM staged.main.data_checksums")))
    models.refresh(database)
    models.forget_slow_models(database)


def _is_blank(database: Database) -> bool:
    """True if the file holds nothing at all, in any schema."""
    return not database.objects() and not database.value(read_sql("engine/sql/anything"))

"""Loading: read the files into a database of their own, then put that in place in one stroke."""

import dataclasses
from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.engine import ledger, schema
from netflix_sql.engine.comments import comment
from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import Request, read_ratings
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import appending, destinations, models, outside, splits
from netflix_sql.workflow.session import Session

_RATINGS = ("train", "answers", "targets", "movies", "given_pairs", "_averaged_ratings")


def load(session: Session, request: Request, *, replace: bool, append: bool, reuse: bool) -> bool:
    """Load the files. With `reuse`, files that are loaded already are not: that gives False."""
    if not request.paths and (replace or not request.outside):
        raise NetflixSqlError("Name the rating files, as in: netflix-sql load PATH")
    if replace and append:
        raise NetflixSqlError("Give --append or --replace, but not both.")
    path, adds = session.path, append or not request.paths
    if path.is_file() and not path.stat().st_size:
        path.unlink()  # as left by `touch`, or by a kill at the moment of creation
    if not adds and (not path.exists() or _is_blank(session.open(write=False))):
        _create(session, request)
        return True
    schema.check(session.opened() if adds else session.in_use(), path)
    is_new = replace or adds
    if not is_new:
        loaded = session.opened().value("SELECT files_fingerprint FROM netflix_sql")
        if not reuse or loaded != request.survey()[0]:
            raise NetflixSqlError(
                f"{path} already holds ratings. Add --replace to load over them (your own tables, "
                "models and settings stay) or --append to add to them, or name another --db."
            )
        request = dataclasses.replace(request, paths=[])
    if request.paths or request.outside:
        _change(session, request, replace=replace)
    return is_new


def _create(session: Session, request: Request) -> None:
    created = not session.path.exists()
    database = session.open(write=True)  # this takes the lock, so two loads cannot run at once
    if not _is_blank(database):
        raise NetflixSqlError(f"Another command has just loaded {session.path}. Try again.")
    try:
        staged = _stage(database, request, is_whole=True)
        database.connection.close()
        staged.replace(session.path)
    except BaseException:
        session.close()
        if created:
            session.path.unlink(missing_ok=True)
        raise
    session.close()
    session.trust_file()
    _say_what_was_read(session.in_use(), "load_files")


def _change(session: Session, request: Request, *, replace: bool) -> None:
    """Replace the ratings, or add to them. The user's own tables, models and settings stay."""
    database = session.opened(write=True, ratings=True)
    appends = bool(request.paths) and not replace
    staged = _stage(database, appending.on_scale(session, request) if appends else request, replace)
    with database.attached(staged, "staged"), session.writing(replacing=replace):
        database.progress.stage("Storing the data")
        outside.take_over(database, replacing=replace)
        checksums = {}
        if replace:
            for table in (*_RATINGS, "split", "load_summary", "netflix_sql"):
                database.execute(f"CREATE OR REPLACE TABLE {table} AS FROM staged.main.{table}")
                comment(database, table, "TABLE")
            checksums = dict(database.rows("FROM staged.main.data_checksums WHERE input = 'train'"))
        summary = appending.append(database, request) if appends else None
        outside.register(database)
        destinations.remember(database, request.survey()[1])
        ledger.record_data(database, checksums)
        models.refresh(database)
        if replace:
            models.forget_slow_models(database)
    _say_what_was_read(database, "_files_read")
    if summary:
        database.progress.note(summary)


def _stage(database: Database, request: Request, is_whole: bool) -> Path:
    """Read the files into the work folder. If `is_whole`, that makes a complete, split database."""
    outside.check_names(database, request.outside)
    path = database.new_folder() / "staged.duckdb"
    with Database.open(
        path, write=True, limits=database.limits, progress=database.progress, allow_files=True
    ) as staged:
        staged.execute("SET preserve_insertion_order = false; SET perfect_ht_threshold = 22")
        fingerprint, files = request.survey() if is_whole else ("", [])
        read_ratings(staged.connection, request, staged.new_folder(), staged.progress)
        if is_whole:
            with staged.transaction():
                staged.execute(read_sql("workflow/sql/unsplit"))
                schema.create(staged)
                record = "UPDATE netflix_sql SET files_fingerprint = $hash, load_arguments = $words"
                staged.execute(record, hash=fingerprint, words=request.arguments())
                destinations.remember(staged, files)
                outside.register(staged)
            splits.apply(staged, splits.default_rule(staged))
            staged.execute(read_sql("workflow/sql/count_unrated_probe"))
        staged.execute("CHECKPOINT")  # on closing, a full disk would go unnoticed
    database.watch()
    return path


def _say_what_was_read(database: Database, files: str) -> None:
    for role, name, layout in database.rows(f"SELECT role, file_name, layout FROM {files}"):
        database.progress.note(f"{role.capitalize()}: {name}{layout and ', as '}{layout}.")


def _is_blank(database: Database) -> bool:
    """True if the file holds nothing at all, in any schema."""
    return not database.objects() and not database.value(read_sql("engine/sql/anything"))

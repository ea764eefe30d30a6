"""Where output may be written. An earlier output gives way; somebody's only copy does not."""

import hashlib
import json
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow.session import Session


def remember(database: Database, loaded: Iterable[Path]) -> None:
    """Mark files as loaded, in a way that gives no folder away."""
    marks = [_mark(path) for path in loaded]
    database.execute(read_sql("workflow/sql/remember_files", marks=literal(json.dumps(marks))))


def check(
    session: Session, destination: Path, *, overwrite: bool, inputs: Iterable[Path] = ()
) -> Path:
    """Refuse, before any work is done, a place that cannot or must not be written."""
    if not destination.parent.is_dir():
        raise NetflixSqlError(f"The folder {destination.parent} does not exist. Create it first.")
    if destination.is_dir():
        raise NetflixSqlError(f"{destination} is a folder. Give the name of a file.")
    if _is_among(destination, [session.path, Path(f"{session.path}.wal")]):
        raise NetflixSqlError(f"{destination} is the database itself. Choose another name.")
    if Path(f"{destination}.wal").exists():
        raise NetflixSqlError(
            f"{destination}.wal exists, so that database is in use or was not closed. Close the "
            "program that has it, or choose another name."
        )
    if destination.exists() and not overwrite and (what := _precious(session, destination, inputs)):
        raise NetflixSqlError(f"{destination} is {what}. Choose another name, or add --overwrite.")
    return destination


def _precious(session: Session, path: Path, inputs: Iterable[Path]) -> str | None:
    if not path.is_file():
        return "not a plain file"
    with path.open("rb") as file:
        if file.read(12)[8:] == b"DUCK" or path.suffix == ".wal":
            return "a DuckDB database"
    if path.suffix.lower() == ".sql":
        return "a file of SQL"
    if _is_among(path, inputs):
        return "an input of this command"
    if session.path.exists() and "_loaded_files" in _tables(database := session.opened()):
        was_loaded = database.value(read_sql("workflow/sql/was_loaded"), **_mark(path))
        return "one of the files that were loaded" if was_loaded else None
    return None


def _tables(database: Database) -> list[str]:
    return database.column("SELECT table_name FROM duckdb_tables()")


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def _mark(path: Path) -> dict[str, object]:
    path = path.resolve() if path.is_symlink() else path.absolute()
    return {"name": path.name, "folder": _folder_hash(path.parent), "bytes": path.stat().st_size}


@cache
def _folder_hash(folder: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:8]

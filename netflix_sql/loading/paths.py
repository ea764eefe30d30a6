"""How a file appears in a message and in SQL, and where scratch copies go."""

import glob
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import literal, read_sql

FRAME = ".frame"  # the suffix of a data frame that was saved as Parquet
PARQUET = (".parquet", ".pq", FRAME)


def sql(name: str, /, **slots: object) -> str:
    """One of the loader's statements."""
    return read_sql(f"loading/sql/{name}", **slots)


def refusal(path: Path, line: int, cause: str) -> NetflixSqlError:
    """The error for a line, or with 0 for the whole file. Past and future may differ in folder."""
    name = path.stem if path.suffix == FRAME else Path(path.parent.name, path.name)
    unit = "row" if path.suffix.lower() in PARQUET else "line"
    return NetflixSqlError(f"{name}, {unit} {line}: {cause}" if line else f"{name}: {cause}")


def file_list(paths: Iterable[Path]) -> str:
    """Paths as an SQL list. DuckDB would take the * ? [ in a name for a pattern."""
    texts = [str(path.absolute()) for path in paths]
    for text in texts:
        # In a pattern, DuckDB takes a backslash for a separator on every operating system.
        is_unclear = "\\" in text.replace(os.sep, "/") and glob.escape(text) != text
        if is_unclear or text.encode(errors="ignore").decode() != text:
            raise NetflixSqlError(f"DuckDB cannot open a file with the path {text!a}. Rename it.")
    return f"[{', '.join(literal(glob.escape(text)) for text in texts)}]"


def scratch(work_folder: Path, folder: str, name: str = "") -> Path:
    """A path in a new, empty folder. Both names show in messages about the file."""
    work_folder.mkdir(parents=True, exist_ok=True)
    path = Path(tempfile.mkdtemp(dir=work_folder), folder.strip("."))
    path.mkdir(exist_ok=True)
    return path / name


@contextmanager
def file_errors() -> Iterator[None]:
    """Report a file that cannot be opened as the user's to put right."""
    try:
        yield
    except OSError as error:
        if not error.filename:  # the disk is full
            raise
        raise NetflixSqlError(f"Cannot use {error.filename}: {error.strerror}.") from error

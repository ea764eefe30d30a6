"""Starting DuckDB within the machine's means, attaching a file, and shutting out all others."""

import re
from dataclasses import dataclass
from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import literal

STORAGE_VERSION = "v1.4.0"  # DBeaver may bundle a DuckDB of the 1.4 line
_BYTES_PER_CORE = 1_750_000_000  # the default limit, for at least two cores
_BYTES_PER_THREAD = 800_000_000  # each thread sums into arrays of its own, which cannot spill
_UNCOUNTED_SHARE = 0.25  # of a user's limit: for Python, and for what DuckDB does not count
_HARMLESS_SETTINGS = (
    "memory_limit threads timezone calendar perfect_ht_threshold preserve_insertion_order "
    "enable_progress_bar enable_progress_bar_print default_order default_null_order "
    "default_collation disabled_optimizers explain_output integer_division pivot_limit"
)


@dataclass(frozen=True)
class Limits:
    """What the user allows. None follows the machine. Work that needs more memory spills."""

    memory: str | None = None
    threads: int | None = None


def connect(limits: Limits) -> duckdb.DuckDBPyConnection:
    """An empty DuckDB that installs nothing and sees no Python variable."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "enable_external_file_cache": False,  # every raw file is read once
        }
    )
    # DuckDB's own defaults are the cores and 80% of the memory, of the container if there is one.
    ((given, available, cores),) = connection.execute(
        f"SELECT try(parse_formatted_bytes({literal(limits.memory)})), "
        "parse_formatted_bytes(current_setting('memory_limit')), current_setting('threads')"
    ).fetchall()
    if limits.memory and not given:
        raise NetflixSqlError(
            f"{limits.memory!r} is not a memory limit. Give a size such as 500MB or 2GB."
        )
    memory, threads = share_of_machine(given, available, limits.threads or cores)
    threads = limits.threads or threads
    connection.execute(f"SET memory_limit = '{memory}B'; SET threads = {int(threads)}")
    return connection


def share_of_machine(given: int | None, available: int, cores: int) -> tuple[int, int]:
    """The bytes that DuckDB may count, and its threads."""
    if given:
        memory = int(given * (1 - _UNCOUNTED_SHARE))
    else:
        memory = min(_BYTES_PER_CORE * max(cores, 2), int(available * (1 - _UNCOUNTED_SHARE)))
    return memory, min(cores, max(2, memory // _BYTES_PER_THREAD))


def confinement(folder: Path) -> str:
    """Statements after which SQL, a stranger's views too, reaches no file outside the folder."""
    return (
        f"SET allowed_directories = [{literal(folder)}]; SET enable_external_access = false; "
        f"SET allowed_configs = {_HARMLESS_SETTINGS.split()}; SET lock_configuration = true"
    )


def attach(connection: duckdb.DuckDBPyConnection, path: Path, name: str, *, write: bool) -> None:
    """Attach a DuckDB file, and say in plain words why if that fails."""
    if not write:
        mode = "READ_ONLY"
    elif path.exists():
        mode = "READ_WRITE"
    else:
        mode = f"STORAGE_VERSION '{STORAGE_VERSION}'"
    try:
        connection.execute(f"ATTACH {literal(path.absolute())} AS {name} (TYPE duckdb, {mode})")
    except duckdb.Error as error:
        raise NetflixSqlError(why_not_opened(path, str(error))) from None


def why_not_opened(path: Path, error: str) -> str:
    if re.search("lock on file|used by another process|already attached|already open", error):
        holder = re.search(r"(?:held in|already open in)\s+(.+?\(PID \d+\))", error)
        return (
            f"{path} is locked by {holder[1] if holder else 'another program or connection'}. "
            "If that is DBeaver, right-click the connection and choose Disconnect; "
            "if it is a shell, a notebook or another netflix-sql command, close it or let it "
            "finish. Then try again."
        )
    if re.search("Permission denied|Read-only file system|Access is denied|write protect", error):
        return f"{path} or its folder is read-only. Copy the file to a folder you can write to."
    # The system's own reasons come in its language, so only DuckDB's words can tell of damage.
    if re.search("not a valid DuckDB|Could not read|[Cc]orrupt|checksum|Serialization", error):
        return (
            f"{path} is not a DuckDB database, or it is damaged or cut short. Copy it again, or "
            f"load the ratings into a new file with --db. DuckDB says: {error}"
        )
    return f"Cannot open {path}: {error}"

"""Words for stderr."""

import re
import shutil
import sys
import textwrap

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.output import printable

_KEPT = "What was finished is kept, and the same command goes on from there."
_ADVICE = {
    "No space left|not enough space|File too large|Disk quota|max_temp_directory_size": (
        f"The disk is full. Free some space. {_KEPT}"
    ),
    "Out of Memory|failed to pin block|could not allocate|bad_alloc": (
        f"There is too little memory. Raise --memory-limit, or lower --threads. {_KEPT}"
    ),
    "disabled (by|through) configuration|configuration has been locked": (
        "SQL may not touch other files, load extensions or change that setting. To save rows "
        "use -o FILE; if you trust this database, `netflix-sql sql --allow-files` lifts the guard."
    ),
    "Corrupt database|checksum|Could not read (all|enough) bytes": (
        "The database is damaged or cut short. Copy it again, or load into a new file with --db."
    ),
    "Permission denied|Read-only file system|Access is denied": (
        "A file or folder is read-only, or not yours. Work in a folder of your own."
    ),
}


def say(message: str) -> None:
    lines = printable(message).split("\n")
    if sys.stderr.isatty():  # break between words, where the terminal would break inside one
        width = shutil.get_terminal_size().columns
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        lines = [wrapper.fill(line) for line in lines]
    print("\n".join(lines), file=sys.stderr)


def explain(error: Exception) -> str | None:
    """What to tell the user, or None for an error that can only be a bug of ours."""
    if isinstance(error, NetflixSqlError):
        return str(error)
    if isinstance(error, MemoryError):
        error = OSError("Out of Memory")
    if not isinstance(error, duckdb.Error | OSError):
        return None
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, str(error)):
            return f"{advice}\n({str(error).splitlines()[0]})"
    return str(error)

"""Files and folders on disk: write whole or not at all, and delete only what we made."""

import glob
import shutil
import tempfile
from pathlib import Path

_OUR_MARK = "made-by-netflix-sql"


def work_folder(database: Path | None) -> Path:
    """A new folder beside a file that is being written, or else in the system's own place."""
    if database is None:
        return Path(tempfile.mkdtemp(prefix="netflix-sql-"))
    parent, prefix = database.absolute().parent, f"{database.name}.tmp-"
    # We hold the file's lock, so a folder with our mark was left by a command that was killed.
    for mark in list(parent.glob(f"{glob.escape(prefix)}*/{_OUR_MARK}")):
        shutil.rmtree(mark.parent, ignore_errors=True)
    work = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
    (work / _OUR_MARK).touch()
    return work


def deliver(finished: Path, destination: Path) -> None:
    """Move a file into place. A crash leaves the old file or the new one, never a part."""
    # The move may cross file systems, where it is a copy; only the rename after it is atomic.
    partial = destination.with_name(f".{destination.name}.netflix-sql-partial")
    try:
        shutil.move(finished, partial)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)

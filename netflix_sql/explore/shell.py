"""DuckDB's own command-line client, on our file and shut off from all others."""

import importlib.util
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import literal
from netflix_sql.workflow.session import Session

GREETING = """\
This is DuckDB's shell. End a statement with a semicolon. Try:
    FROM scores;
    FROM best_movies(n := 5);
    FROM start_here;
    .tables    lists what is here
    .quit      leaves"""


def run(session: Session, *, write: bool, greet: Callable[[str], None]) -> int:
    """Hand the terminal to the shell. Returns its exit code."""
    if not importlib.util.find_spec("duckdb_cli"):
        raise NetflixSqlError(
            "DuckDB's shell, the package duckdb-cli, is not installed: it has no build for some "
            "systems. Use `netflix-sql sql`, or any DuckDB client."
        )
    session.opened(write=write)  # our own messages for a locked or alien file
    limits = "SELECT current_setting('memory_limit'), current_setting('threads')"
    ((memory, threads),) = session.in_use().rows(limits)
    with suppress(duckdb.PermissionException):  # a stranger's view, which the shell refuses too
        session.reader(strict=False)
    shadows = [] if write else session.shadows  # they would stand in the way of a change
    session.close()
    greet(GREETING + ("" if write else "\nThe file is read-only here; --write allows changes."))
    mode = "READ_WRITE" if write else "READ_ONLY"
    setup = [
        "SET autoinstall_known_extensions = false",
        "SET autoload_known_extensions = false",
        f"SET memory_limit = {literal(memory)}; SET threads = {threads}",
        f"SET temp_directory = {literal(session.blank().new_folder())}",
        f"ATTACH {literal(session.path.absolute())} AS netflix (TYPE duckdb, {mode})",
        "SET enable_external_access = false",  # before USE lets the file's macros hide built-ins
        "USE netflix",
        *shadows,
    ]
    command = ["-no-init", "-cmd", "; ".join(setup), "-cmd", ".safe_mode"]
    # -P keeps a duckdb_cli.py in the current folder from being run in the client's place.
    with subprocess.Popen([sys.executable, "-P", "-m", "duckdb_cli", *command]) as client:
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C belongs to the client
        try:
            return client.wait()
        finally:
            signal.signal(signal.SIGINT, before)

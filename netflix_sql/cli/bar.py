"""Progress on stderr: a moving bar on a terminal, and a line for each slow stage elsewhere."""

import sys
import threading
import time
from contextlib import suppress

import duckdb

from netflix_sql.cli.messages import say
from netflix_sql.output import printable
from netflix_sql.progress import Progress

_PATIENCE = 0.5  # seconds: quick commands draw nothing, and do not pay for importing the bar
_WORTH_A_LINE = 2.0


class Bar(Progress):
    def __init__(self) -> None:
        self._connection: duckdb.DuckDBPyConnection | None = None
        self._stage = ("Working", 0, 1)
        self._since = time.monotonic()
        self._stop = threading.Event()
        self._painter: threading.Thread | None = None

    def watch(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def interrupt(self) -> None:
        """Stop the running query, from any thread."""
        with suppress(duckdb.Error):
            if self._connection:
                self._connection.interrupt()

    def stage(self, label: str, done: int = 0, total: int = 1) -> None:
        if label != self._stage[0]:
            self._end_stage()
        self._stage = (label, done, total)
        if self._painter is None and sys.stderr.isatty():
            self._stop.clear()
            self._painter = threading.Thread(target=self._paint, daemon=True)
            self._painter.start()

    def note(self, message: str) -> None:
        self.clear()
        say(message)

    def clear(self) -> None:
        """Take the bar off the screen, before anything else is printed."""
        self._end_stage()
        self._stage = ("Working", 0, 1)
        if self._painter:
            self._stop.set()
            self._painter.join()
            self._painter = None

    def _end_stage(self) -> None:
        seconds, self._since = time.monotonic() - self._since, time.monotonic()
        if seconds > _WORTH_A_LINE and not sys.stderr.isatty():
            say(f"{self._stage[0]}: {seconds:.0f} s")

    def _paint(self) -> None:
        if self._stop.wait(_PATIENCE):
            return
        from rich import progress
        from rich.console import Console

        columns = (
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description:<32.32}", markup=False),
            progress.BarColumn(bar_width=26),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
        )
        with progress.Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        ) as display:
            task = display.add_task("", total=1)
            while not self._stop.wait(0.1):
                label, done, total = self._stage
                with suppress(duckdb.Error):  # the connection has just been closed
                    percent = self._connection.query_progress() if self._connection else 0
                    share = (done + min(max(percent, 0), 99) / 100) / total
                    display.update(task, description=printable(label), completed=share)

"""What every command works with: the project, the progress bar and a way to print rows."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from duckdb import DuckDBPyRelation as Relation

from netflix_sql import output as writers
from netflix_sql.cli import display
from netflix_sql.cli.bar import Bar
from netflix_sql.cli.ctrl_c import CtrlC
from netflix_sql.cli.options import Format
from netflix_sql.errors import NetflixSqlError
from netflix_sql.project import Project
from netflix_sql.workflow.splits import describe


class Context:
    def __init__(
        self, db: Path, memory_limit: str | None, threads: int | None, **options: Any
    ) -> None:
        self.format: Format | None = options.pop("format", None)
        self.output: Path | None = options.pop("output", None)
        self.overwrite = bool(options.pop("overwrite", False))
        self.allow_files = files = bool(options.pop("allow_files", False))
        self.reading = options  # the rest say how to read rating files
        self.bar = Bar()
        self.project = Project(
            db, memory_limit=memory_limit, threads=threads, progress=self.bar, allow_files=files
        )
        self.ctrl_c = CtrlC(self.bar.interrupt)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        stopped = error is not None and (
            self.ctrl_c.pressed or isinstance(error, KeyboardInterrupt)
        )
        try:
            self.bar.clear()
            self.project.close()
        except BaseException:
            if not (stopped := stopped or self.ctrl_c.pressed):
                raise
        if stopped:  # Ctrl-C surfaces from DuckDB as one error or another
            raise SystemExit(130)
        if isinstance(error, BrokenPipeError):  # the reader has gone, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # no flush at exit
            raise SystemExit(0)

    @property
    def for_people(self) -> bool:
        return self.format in (None, Format.table) and not self.output

    def note_split(self) -> None:
        self.bar.note(f"Split: {describe(self.project.session.reader())}.")

    def writable(self, *inputs: Path | None) -> None:
        """Refuse an -o that must not be written, before the work is done."""
        if self.output:
            given = filter(None, inputs)
            self.project.destination(self.output, overwrite=self.overwrite, inputs=given)

    def show_briefly(self, rows: Relation, columns: str) -> None:
        """People get these columns, and programs get them all."""
        self.show(rows.project(columns) if self.for_people else rows)

    def show(self, rows: Relation, *, bars: str | None = None) -> None:
        """Print rows in the chosen format, or write them to a file in the format of its name."""
        database = self.project.session.in_use()
        if output := self.output:
            kind = output.suffix.lower()[1:]
            if kind not in ("csv", "json", "parquet"):
                if self.format in (None, Format.table):
                    raise NetflixSqlError(f"End the name {output} in .csv, .json or .parquet.")
                kind = str(self.format)
            self.bar.stage(f"Writing {output.name}")
            writers.write_file(database, rows, output, kind)
            return
        self.bar.clear()
        if self.format == Format.csv:
            writers.write_csv(database, rows, sys.stdout)
        elif self.format == Format.json:
            writers.write_json(database, rows, sys.stdout)
        else:
            display.print_table(database, rows, bars)
        sys.stdout.flush()

    def show_values(self, columns: dict[str, Sequence[object]]) -> None:
        """Print rows that come from Python and need no database."""
        select = ", ".join(f"unnest(${name}) AS {name}" for name in columns)
        self.show(self.project.session.blank().snapshot(f"SELECT {select}", **columns))

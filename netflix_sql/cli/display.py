"""Rows as a table for people to read."""

import itertools
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.cli.messages import say
from netflix_sql.database import Database
from netflix_sql.output import cells, chunks, printable

TERMINAL_ROWS = 100
_BAR_WIDTH = 24
_UNBROKEN = 22  # a column of shorter text is not wrapped

Row = Sequence[Any]


def print_table(database: Database, relation: Relation, bars: str | None = None) -> None:
    """A terminal gets the first rows, fitted to its width. A pipe gets them all."""
    names = relation.columns
    if not sys.stdout.isatty():
        _print_plain(names, chunks(database, relation))
        return
    rows = relation.limit(TERMINAL_ROWS + 1).fetchall()
    _print_rich(names, rows[:TERMINAL_ROWS], bars)
    if len(rows) > TERMINAL_ROWS:
        say(f"Only the first {TERMINAL_ROWS} rows are shown. A pipe or -o FILE gets them all.")


def _print_rich(names: list[str], rows: Sequence[Row], bars: str | None) -> None:
    from rich import box
    from rich.bar import Bar
    from rich.console import Console, RenderableType
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    texts, numeric = cells(names, rows)
    console = Console(highlight=False)
    widths = [max(map(len, column)) for column in zip(names, *texts, strict=True)]
    # Only long text wraps, unless that cannot make the table fit: nothing is ever cut off.
    fits = sum(min(width, _UNBROKEN) + 2 for width in widths) <= console.width
    for name, width, is_number in zip(names, widths, numeric, strict=True):
        table.add_column(
            Text(printable(name)),
            justify="right" if is_number else "left",
            no_wrap=fits and width <= _UNBROKEN,
            overflow="fold",
        )
    sizes = [row[names.index(bars)] or 0 for row in rows] if bars in names else []
    for number, row in enumerate(texts):
        line: list[RenderableType] = [Text(text) for text in row]
        if sizes:
            line.append(Bar(max(sizes) or 1, 0, sizes[number], width=_BAR_WIDTH, color="cyan"))
        table.add_row(*line)
    console.print(table)


def _print_plain(names: list[str], batches: Iterable[Sequence[Row]]) -> None:
    """Columns line up within the widest value so far, so nothing has to be held back."""
    batches = iter(batches)
    first, numeric = cells(names, next(batches, []))
    later, widths = (cells(names, rows)[0] for rows in batches), [0] * len(names)
    for lines in itertools.chain([[list(map(printable, names)), *first]], later):
        widths = [max(w, *(len(line[i]) for line in lines)) for i, w in enumerate(widths)]
        fields = (
            f"{{:{'>' if right else '<'}{w}}}" for right, w in zip(numeric, widths, strict=True)
        )
        layout = "  ".join(fields)
        sys.stdout.write("".join(layout.format(*line).rstrip() + "\n" for line in lines))

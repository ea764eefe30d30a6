"""Find a table's header and columns, or say why they cannot be found and which flag would help."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from netflix_sql.loading.formats import KNOWN, RATINGS, Content, Roles, columns_flag, plain
from netflix_sql.loading.paths import refusal
from netflix_sql.loading.table import Table

MAX_COLUMNS = 1000
MAX_LINES_ABOVE_HEADER = 50
_is_number = re.compile(r"(?i)[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|nan|true|false").fullmatch


class Row(NamedTuple):
    """One way to divide one of the first lines."""

    line: int  # from 1; the names in JSON or Parquet are on line 0
    delimiter: str
    cells: list[str]


def text_rows(head: Sequence[str], proposed: str = ",") -> list[Row]:
    """The first lines, divided by the proposed delimiter and then by each other one.

    DuckDB's sniffer knows neither :: nor spaces, and one damaged line can mislead it.
    """
    if re.match(r'\W*\{\s*"', next(filter(str.strip, head), "")):
        objects = []
        for line in head:
            with suppress(ValueError, TypeError, RecursionError):  # reading it will name the line
                objects.append(dict(json.loads(line)))
        keys = list(dict.fromkeys(chain(*objects)))
        return typed_rows(keys, ([record.get(key) for key in keys] for record in objects))
    rows = (
        Row(number, delimiter, _split(line, delimiter))
        for delimiter in dict.fromkeys([proposed, "::", *"\t;,| "])
        for number, line in enumerate(head[: MAX_LINES_ABOVE_HEADER + 1], 1)
    )
    return [r for r in rows if any(r.cells) and len(r.cells) <= MAX_COLUMNS] or [Row(1, ",", [""])]


def typed_rows(names: Sequence[str], records: Iterable[Sequence[object]]) -> list[Row]:
    """The same for a format that needs no dividing."""
    return [Row(number, "", list(map(str, row))) for number, row in enumerate([names, *records])]


def best_header(rows: Sequence[Row], content: Content) -> tuple[Row, Roles]:
    """The row that names the most roles. Only the top row can be a header by one name alone."""
    is_known = re.compile("|".join(chain(*content.names.values()))).fullmatch
    named = [
        (row, content.roles(row.cells))
        for row in rows
        if row.line == rows[0].line
        or (
            row.delimiter
            and row.cells[1:]
            and sum(bool(is_known(plain(cell))) for cell in row.cells) > 1
        )
    ]
    return max(named, key=lambda pair: (len(set(pair[1]) - {""}), len(pair[1]) > 1))


def layout(path: Path, rows: Sequence[Row], content: Content) -> Table:
    """The layout that --columns or a header gives."""
    if content.order and not content.is_given:  # titles have spaces, and ratings decimal commas
        rows = sorted((r for r in rows if r.delimiter != " "), key=lambda r: r.delimiter == ",")
    top, roles = best_header(rows, content)
    if content.order and (content.is_given or (content.missing(roles) and top.line)):
        return _by_position(path, rows, content)
    table = Table(path, "table", roles, tuple(top.cells), top.delimiter, top.line)
    alike = [row for row in rows if row.delimiter == top.delimiter and len(row.cells) == len(roles)]
    table.sample = [row.cells for row in alike if row.line > top.line]
    if content.missing(roles):
        raise refusal(path, top.line, _no_header(table, content))
    above = (_used(row, roles) for row in alike if row.line < top.line)
    if any(all(cells) and any(map(_is_number, cells)) for cells in above):
        raise refusal(path, top.line, "the header has data above it. Move it to the top.")
    for role in (role for role in roles if role and roles.count(role) > 1):
        rivals = [number for number, its in enumerate(roles) if its == role]
        raise refusal(path, top.line, choice(table, role, rivals, content))
    if content is RATINGS and "rating" not in roles and unread(table, KNOWN["opinion"]):
        rating = "one seems to hold opinions. Write them as numbers."
        rating = choice(table, "rating", numbers) if (numbers := unread(table)) else rating
        clicks = columns_flag(top.cells, roles)
        raise refusal(path, top.line, f"no rating column, but {rating} For clicks, add {clicks}.")
    return table


def unread(table: Table, look: str = KNOWN["looks"]["rating"]) -> list[int]:
    """The columns that have no role and are no ids, but might hold ratings."""
    return [
        number
        for number, (role, name) in enumerate(zip(table.roles, table.header, strict=True))
        if not role and not re.fullmatch(r"|unnamed|.*(id|index|idx|year|title|name)", plain(name))
        if any(re.fullmatch(look, row[number]) for row in table.sample)
    ]


def choice(table: Table, role: str, columns: Sequence[int], content: Content = RATINGS) -> str:
    """The message that asks which of some columns has the role."""
    names = " and ".join(repr(table.header[number]) for number in columns)
    roles = ["" if its == role else its for its in _without_rivals(table.roles)]
    flags = (columns_flag(table.header, [*roles[:n], role, *roles[n + 1 :]]) for n in columns)
    advice = f"Choose with {' or '.join(flags)}" if content.noun == "ratings" else "Rename one"
    return f"{names} could {'each ' * (len(columns) > 1)}be the {role}. {advice}."


def _by_position(path: Path, rows: Sequence[Row], content: Content) -> Table:
    """The layout that a known order of columns gives. Rows start at the first that fits it."""
    order = tuple(content.order)
    values = [role in ("rating", "stars") for role in order]
    wide = [row for row in rows if len(row.cells) >= len(order)]
    filled = (row for row in wide if all(_used(row, [r in ("user", "movie") for r in order])))
    first = next((row for row in filled if all(map(_is_number, _used(row, values)))), None)
    if not content.is_given:  # a list typed by hand, of which no line may be passed over
        delimiter = first.delimiter if first and any(values) else ","
        return Table(path, "list", order, ("",) * len(order), delimiter)
    if first is None:
        cause = f"none of its first lines has {len(order)} fields with a number for any rating"
        raise refusal(path, 0, f"{cause}, as --columns says. Correct --columns.")
    own = [row for row in rows if row.delimiter == first.delimiter]
    is_header = not any(values) and _is_header([row.cells for row in own if row.line >= first.line])
    skip, header = first.line - 1 + is_header, [""] * len(first.cells)
    for row in reversed([row for row in own if row.line <= skip or not row.line]):
        if not row.line or (row in wide and all(re.match(r"\D", c) for c in _used(row, order))):
            header = row.cells
        elif sum(map(bool, row.cells)) > 1 and (row in wide or any(map(_is_number, row.cells))):
            skip = row.line - 1  # a damaged row, not a caption: reading it will say what is wrong
        if any(header) and row.delimiter:
            break
    roles = order + ("",) * (len(header) - len(order))
    for cell, named, role in zip(header, RATINGS.roles(header), roles, strict=True):
        if named and role and named != role:
            cause = f"--columns takes the column {cell!r} for the {role}. Correct it"
            raise refusal(
                path, 0, f"{cause}, or if that is meant use {columns_flag(header, roles)}."
            )
    return Table(path, "table", roles, tuple(header), first.delimiter, skip)


def _no_header(table: Table, content: Content) -> str:
    """Why a row is not the header that is needed, with the flag that would help."""
    header, text = table.header, ", ".join(table.header)[:200]
    cause = f"no {' or '.join(content.missing(table.roles))} column among {text!r}."
    if table.skip and not any(table.roles) and not _is_header([header, *table.sample]):
        cause = f"{text[:60]!r} is not a header, and the order of the columns is never guessed."
        header, table.sample = ("",) * len(header), [list(header)]
    roles = _without_rivals(RATINGS.roles(header))
    for role, look in KNOWN["looks"].items():
        for number, cell in enumerate(next(iter(table.sample), [])):
            if role not in roles and not roles[number] and table.header[number]:
                roles[number] = role if re.fullmatch(look, cell) else ""
    if content.noun != "ratings" or RATINGS.missing(roles):
        needs = ", ".join(content.required)
        return f"{cause} A file of {content.noun} needs: {needs}. If it is none, rename it."
    swapped = [{"user": "movie", "movie": "user"}.get(role, role) for role in roles]
    orders = [roles] if {"user", "movie"} & set(RATINGS.roles(header)) else [roles, swapped]
    flags = " or ".join(columns_flag(header, order) for order in orders)
    return f"{cause} If each row is one rating, say which column is which, as in {flags}."


def _is_header(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row names a role, or has only words where the others have numbers."""
    has_numbers = any(all(map(_is_number, column)) for column in zip(*rows[1:], strict=False))
    return any(RATINGS.roles(rows[0])) or (has_numbers and not any(map(_is_number, rows[0])))


def _used(row: Row, roles: Sequence[object]) -> list[str]:
    return [cell for cell, role in zip(row.cells, roles, strict=False) if role]


def _without_rivals(roles: Roles) -> list[str]:
    return [role if roles.index(role) == number else "" for number, role in enumerate(roles)]


def _split(line: str, delimiter: str) -> list[str]:
    line = " ".join(line.split()) if delimiter == " " else line
    line = re.sub(r"^[#%] +(\d.*)?", "", line)  # a comment may be a header, but is never a row
    if '"' in line and len(delimiter) == 1 and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " "))
        return [cell.strip() for cell in cells]
    return [cell.strip() for cell in line.split(delimiter)]

"""Rows as cells to read, or as CSV, JSON or Parquet, with users' text kept as text."""

import csv
import decimal
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.files import deliver
from netflix_sql.sqlfiles import identifier, literal

# Characters that a terminal acts on and does not print. Tab and newline are harmless in a cell.
_CONTROL = "[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\u202a-\u202e\u2066-\u2069]"
# What a spreadsheet would run. Text that only looks guarded is guarded too, so that our reader
# can always take one ' off again.
_FORMULA = r"^'*\s*[=+\-@]|^\t"
_PLAIN_NUMBER = r"-?[0-9]+(\.[0-9]+)?"
_PLAIN_ID = r"[\pL\pN_-]+"
_ID_COLUMN = r"(?i)(.*[_ ])?((user|movie|item)?id|user|movie|item)"
_NOT_QUANTITIES = ("year", "user", "movie", "id")  # no thousands separator in these


def printable(text: str) -> str:
    """Text on which a terminal cannot act."""
    return re.sub(_CONTROL, "\ufffd", text)


def _cell(name: str, value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() if not name.lower().endswith(_NOT_QUANTITIES):
            return f"{value:,}"
        case float() if name.endswith("rating"):
            return f"{value:g}"
        case float() if name.endswith("percent"):
            return f"{value:.1f}"
        case float():
            return f"{value:.4f}" if abs(value) >= 1e-4 or not value else f"{value:.1e}"
    return printable(str(value)).replace("\n", " ").replace("\t", " ")


def cells(names: list[str], rows: Sequence[Sequence[object]]) -> tuple[list[list[str]], list[bool]]:
    """The rows as text, and which of the columns hold numbers."""
    kinds = (int, float, decimal.Decimal)
    numeric = [any(isinstance(row[i], kinds) for row in rows) for i in range(len(names))]
    return [list(map(_cell, names, row)) for row in rows], numeric


def chunks(database: Database, relation: Relation) -> Iterator[list[tuple[Any, ...]]]:
    """The rows, a few at a time. The relation's own iter_rows() would compute them all first."""
    stream = database.connection.execute(relation.sql_query())
    while rows := stream.fetchmany(5000):
        yield rows


def write_csv(database: Database, relation: Relation, stream: TextIO) -> None:
    texts = _csv_cells(relation, on_screen=stream.isatty())
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(texts.columns)
    for rows in chunks(database, texts):
        writer.writerows(rows)


def write_json(database: Database, relation: Relation, stream: TextIO) -> None:
    """One array of objects. JSON has no NaN or infinity, so they become null."""
    fields = []
    for place, (name, kind) in enumerate(zip(_unique(relation), relation.types, strict=True), 1):
        is_float = kind.id in ("float", "double")
        value = f"if(isfinite(#{place}), #{place}, NULL)" if is_float else f"#{place}"
        fields.append(f"{literal(name)}, {value}")
    separator = "["
    for rows in chunks(database, relation.project(f"json_object({', '.join(fields)})::VARCHAR")):
        text = ",\n".join(row[0] for row in rows)
        stream.write(separator + re.sub(_CONTROL, lambda c: f"\\u{ord(c[0]):04x}", text))
        separator = ",\n"
    stream.write("[]\n" if separator == "[" else "]\n")


def write_file(database: Database, relation: Relation, destination: Path, kind: str) -> None:
    finished = database.new_folder() / "rows"
    if kind == "parquet":
        relation.write_parquet(str(finished))
    elif kind == "csv":
        _csv_cells(relation).write_csv(str(finished), header=True)
    else:
        with finished.open("w", encoding="utf-8") as stream:
            write_json(database, relation, stream)
    deliver(finished, destination)


def _csv_cells(relation: Relation, on_screen: bool = False) -> Relation:
    """Every value as text. A leading ' keeps a spreadsheet from running a cell as a formula."""
    columns = []
    for place, (name, kind) in enumerate(zip(_unique(relation), relation.types, strict=True), 1):
        cell = f"#{place}::VARCHAR"
        if not re.fullmatch(
            "u?(tiny|small|big|huge)int|u?integer|float|double|decimal|date", kind.id
        ):
            is_id = re.fullmatch(_ID_COLUMN, name)
            if on_screen or not is_id:
                cell = f"regexp_replace({cell}, '{_CONTROL}', '\ufffd', 'g')"
            risky = f"regexp_matches({cell}, {literal(_FORMULA)})"
            form = f"{_PLAIN_NUMBER}|{_PLAIN_ID}" if is_id else _PLAIN_NUMBER
            plain = f"regexp_full_match({cell}, '{form}')"
            cell = f"if({risky} AND NOT {plain}, '''', '') || {cell}"
        heading = ("'" if re.match(_FORMULA, name) else "") + printable(name)
        columns.append(f"{cell} AS {identifier(heading)}")
    return relation.project(", ".join(columns))


def _unique(relation: Relation) -> list[str]:
    """The column names, with a number after each repeat."""
    names = relation.columns
    repeats = (names[:place].count(name) for place, name in enumerate(names))
    return [f"{name}_{n}" if n else name for name, n in zip(names, repeats, strict=True)]

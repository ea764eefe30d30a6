"""The options that several commands share, in groups. `Context` takes them all."""

from enum import StrEnum
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

from typer import Option


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def _option(name: str, kind: Any, *flags: str, default: object = None, **details: Any) -> Parameter:
    annotation = Annotated[kind | None, Option(*flags, **details)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


DATABASE = [
    _option("db", Path, "--db", default="netflix.duckdb", metavar="FILE", help="The database."),
    _option("memory_limit", str, metavar="SIZE", help="Such as 2GB. [1.75GB a core]"),
    _option("threads", int, min=1, max=1024, metavar="N", help="[one a core]"),
]
ROWS = [_option("format", Format, help="How to print rows. [table]")]
_PRECIOUS = "Even replace a loaded file, an input, SQL or a database."
OVERWRITE = [_option("overwrite", bool, "--overwrite", help=_PRECIOUS)]
TO_FILE = [
    _option("output", Path, "--output", "-o", metavar="FILE", help="A .csv, .json or .parquet."),
    *OVERWRITE,
    *ROWS,
]
_TRUSTING = "Let SQL use other files. Only for a database you trust."
ALLOW_FILES = [_option("allow_files", bool, "--allow-files", help=_TRUSTING)]
READING = [
    _option("future", Path, metavar="PATH", help="Ratings to hold out and score."),
    _option("columns", str, metavar="LIST", help="In order, as in movie,user,rating,date."),
    _option("date_format", str, metavar="FORMAT", help="Such as %d/%m/%Y."),
    _option("encoding", str, metavar="NAME", help="Of the text, such as cp1251."),
    _option("scale", str, metavar="LOW,HIGH", help="The lowest and highest rating."),
    _option("not_rated", list[str], metavar="VALUE", help="Skip rows so rated. Repeatable."),
    _option(
        "outside", list[str], "--with", metavar="NAME=FILE", help="On movies or users. Repeatable."
    ),
]

"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="A .csv, .json or .parquet file.")
]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Even replace a loaded file, an input, SQL or a database.")
]

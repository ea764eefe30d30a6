"""The commands that fetch and load ratings."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from netflix_sql.cli.app import app, command
from netflix_sql.cli.options import READING, ROWS
from netflix_sql.errors import NetflixSqlError

if TYPE_CHECKING:
    from netflix_sql.cli.context import Context

Paths = Annotated[list[Path] | None, Argument(help="Rating files, folders or archives.")]
Replace = Annotated[bool, Option("--replace", help="Load over the ratings in the database.")]


@command(READING, ROWS)
def load(
    context: "Context",
    paths: Paths = None,
    replace: Replace = False,
    append: Annotated[bool, Option("--append", help="Add to the ratings in the database.")] = False,
) -> None:
    """Load ratings, say what was read, and account for every line."""
    options = options_of(context)
    context.show(context.project.load(*paths or [], replace=replace, append=append, **options))
    context.note_split()


@app.command()
def download(
    name: Annotated[str, Argument(help="ml-100k, ml-1m or ml-latest-small.")],
) -> None:
    """Fetch a MovieLens data set, and print where it is cached."""
    from netflix_sql.cli.messages import say
    from netflix_sql.loading import download as movielens

    say(movielens.TERMS)
    path = movielens.download(name)
    print(path)
    say(f'Next:  netflix-sql run "{path}"')


def options_of(context: "Context") -> dict[str, Any]:
    """The flags as keywords of `Project.load`."""
    scale, columns, outside = map(context.reading.get, ("scale", "columns", "outside"))
    if scale and not re.fullmatch(r"(-?\d*\.?\d+(e-\d+)?), ?(-?\d*\.?\d+(e-\d+)?)", scale):
        raise NetflixSqlError("--scale takes two numbers with a comma between them.")
    tables = [text.partition("=") for text in outside or []]
    if not all(file for _, _, file in tables) or len({t[0] for t in tables}) < len(tables):
        raise NetflixSqlError("--with takes NAME=FILE, with a different name for each table.")
    return context.reading | {
        "columns": columns and columns.split(","),
        "scale": scale and tuple(map(float, scale.split(","))),
        "not_rated": context.reading.get("not_rated") or [],
        "outside": {name: Path(file).expanduser() for name, _, file in tables},
    }

"""The commands that fetch and load ratings, and the options that `run` shares with them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from netflix_sql.cli.app import app, command
from netflix_sql.errors import NetflixSqlError

if TYPE_CHECKING:
    from netflix_sql.cli.context import Context

Future = Annotated[Path | None, Option(metavar="PATH", help="Ratings to hold out and score.")]
Columns = Annotated[
    str | None, Option(metavar="LIST", help="The columns in order, as in movie,user,rating,date.")
]
DateFormat = Annotated[str | None, Option(metavar="FORMAT", help="Such as %d/%m/%Y.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Of the text, such as cp1251.")]
Scale = Annotated[str | None, Option(metavar="LOW,HIGH", help="The lowest and highest rating.")]
NotRated = Annotated[
    list[str] | None, Option(metavar="VALUE", help="Skip rows with this rating. Repeatable.")
]
Outside = Annotated[
    list[str] | None,
    Option("--with", metavar="NAME=FILE", help="A table about movies or users. Repeatable."),
]
Paths = Annotated[list[Path] | None, Argument(help="Rating files, folders or archives.")]
Replace = Annotated[bool, Option("--replace", help="Load over the ratings in the database.")]


@command()
def load(
    context: "Context",
    paths: Paths = None,
    future: Future = None,
    columns: Columns = None,
    date_format: DateFormat = None,
    encoding: Encoding = None,
    scale: Scale = None,
    not_rated: NotRated = None,
    outside: Outside = None,
    replace: Replace = False,
    append: Annotated[bool, Option("--append", help="Add to the ratings in the database.")] = False,
) -> None:
    """Load ratings, say what was read, and account for every line."""
    options = options_of(future, columns, date_format, encoding, scale, not_rated, outside)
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


def options_of(
    future: Future,
    columns: Columns,
    date_format: DateFormat,
    encoding: Encoding,
    scale: Scale,
    not_rated: NotRated,
    outside: Outside,
) -> dict[str, Any]:
    """The flags as keywords of `Project.load`."""
    if scale and not re.fullmatch(r"(-?\d*\.?\d+(e-\d+)?), ?(-?\d*\.?\d+(e-\d+)?)", scale):
        raise NetflixSqlError("--scale takes two numbers with a comma between them.")
    tables = [text.partition("=") for text in outside or []]
    if not all(file for _, _, file in tables) or len({t[0] for t in tables}) < len(tables):
        raise NetflixSqlError("--with takes NAME=FILE, with a different name for each table.")
    return {
        "future": future,
        "columns": columns and columns.split(","),
        "date_format": date_format,
        "encoding": encoding,
        "scale": scale and tuple(map(float, scale.split(","))),
        "not_rated": not_rated or [],
        "outside": {name: Path(file).expanduser() for name, _, file in tables},
    }

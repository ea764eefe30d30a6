"""The commands that fetch and load ratings, and the options that `run` shares with them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from netflix_sql.cli.app import app, command

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from netflix_sql.cli.context import Context

Future = Annotated[Path | None, Option(metavar="PATH", help="Ratings to hold out and score.")]
Columns = Annotated[
    str | None, Option(metavar="LIST", help="The columns in order, as in movie,user,rating,date.")
]
DateFormat = Annotated[str | None, Option(metavar="FORMAT", help="Such as %d/%m/%Y.")]
Replace = Annotated[bool, Option("--replace", help="Load over the ratings in the database.")]


@command()
def load(
    context: "Context",
    paths: Annotated[list[Path], Argument(help="Rating files, folders or archives.")],
    future: Future = None,
    columns: Columns = None,
    date_format: DateFormat = None,
    replace: Replace = False,
) -> None:
    """Load ratings, and account for every line."""
    context.show(load_files(context, paths, future, columns, date_format, replace, reuse=False))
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


def load_files(
    context: "Context",
    paths: list[Path],
    future: Path | None,
    columns: str | None,
    date_format: str | None,
    replace: bool,
    reuse: bool,
) -> "DuckDBPyRelation":
    names = columns.split(",") if columns else None
    return context.project.load(
        *paths, future=future, columns=names, date_format=date_format, replace=replace, reuse=reuse
    )

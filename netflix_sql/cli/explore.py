"""The commands for looking into a database and handing it on."""

import datetime
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from netflix_sql.cli.app import command
from netflix_sql.cli.options import ALLOW_FILES, ROWS, TO_FILE
from netflix_sql.errors import NetflixSqlError

if TYPE_CHECKING:
    from netflix_sql.cli.context import Context
    from netflix_sql.explore.recommending import Options

Count = Annotated[int, Option("-n", metavar="N", help="How many movies.")]
Model = Annotated[
    str | None, Option("--model", "-m", metavar="NAME", help="[the one on similar movies]")
]
Movie = Annotated[str, Argument(help="An id, or part of a title.")]

# For people the year stands once, and on a screen a row takes at most two lines of 80 columns.
_TITLE = r"regexp_replace(title, ' \(.*\)\s*$', '')"
_PICKS = f"movie_id, {_TITLE} AS title, year, prediction, reason"
_PICKS_ON_SCREEN = (
    f"movie_id, regexp_replace({_TITLE}, '^(.{{43}}).{{2,}}', '\\1…') AS title, year, "
    "prediction::DECIMAL(18, 1) AS stars, "
    r"regexp_replace(reason[9:], '^(.{36}).{2,}?( \S+★|$)', '\1…\2') AS because"
)


@command(TO_FILE, context_settings={"ignore_unknown_options": True})
def query(
    context: "Context",
    words: Annotated[list[str] | None, Argument(metavar="[NAME] [-p KEY VALUE]...")] = None,
    show_sql: Annotated[bool, Option("--show-sql", help="Print its SQL instead.")] = False,
) -> None:
    """List the named queries, or run one."""
    from netflix_sql.explore import queries
    from netflix_sql.output import printable

    if not words:
        steps = queries.packaged().values()
        context.show_values(
            {
                "name": [step.name for step in steps],
                "parameters": [queries.signature(step) for step in steps],
                "description": [step.description for step in steps],
            }
        )
        return
    session = context.project.session
    name, parameters = _name_and_parameters(words)
    context.writable()
    step = queries.find(session.opened() if session.path.exists() else None, name)
    if show_sql:
        print(printable(step.text), end="")
    else:
        rows = context.project.query(name, **parameters)
        context.show(rows, bars=step.get("bars"))


@command(TO_FILE)
def similar(context: "Context", movie: Movie, n: Count = 10) -> None:
    """List the movies most like one."""
    context.writable()
    context.show_briefly(context.project.similar(movie, n), f"* REPLACE ({_TITLE} AS title)")


@command(ROWS)
def predict(
    context: "Context",
    user: str,
    movie: Movie,
    model: Model = None,
    explain: Annotated[bool, Option("--explain", help="List the parts that add up to it.")] = False,
    on: Annotated[
        datetime.datetime | None, Option(formats=["%Y-%m-%d"], help="The day of the rating.")
    ] = None,
) -> None:
    """Predict one rating."""
    if not explain:
        context.show(context.project.predict(user, movie, model=model, on=on))
        return
    parts = context.project.explain(user, movie, model=model, on=on)
    context.show_briefly(parts, "* EXCLUDE (neighbor_id)")
    (total,) = parts.sum("contribution").fetchall()[0]
    context.bar.note(f"The contributions add up to the prediction: {total:.4f}")


@command(TO_FILE)
def recommend(
    context: "Context",
    user: Annotated[str | None, Argument()] = None,
    ratings: Annotated[
        Path | None, Option(metavar="FILE", help="Your titles and stars, or an export of them.")
    ] = None,
    everyone: Annotated[bool, Option("--all", help="A list for every user.")] = False,
    n: Count = 10,
    model: Annotated[
        str | None, Option("--model", "-m", metavar="NAME", help="[the best ranker]")
    ] = None,
    from_train: Annotated[bool, Option("--from-train", help="Know no held-out rating.")] = False,
    genre: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this genre. Repeatable.")
    ] = None,
    years: Annotated[
        str | None, Option(metavar="RANGE", help="Such as 1990-1999, or 2000-.")
    ] = None,
    only: Annotated[Path | None, Option(metavar="FILE", help="The movies to choose from.")] = None,
    exclude: Annotated[Path | None, Option(metavar="FILE", help="Movies to leave out.")] = None,
) -> None:
    """Recommend unseen movies, with reasons."""
    if [user is not None, bool(ratings), everyone].count(True) != 1:
        raise NetflixSqlError("Give one of a USER, --ratings FILE and --all.")
    context.writable(ratings, only, exclude)
    options: Options = {
        "model": model,
        "from_train": from_train,
        "genres": genre or [],
        "years": years,
        "only": only,
        "exclude": exclude,
    }
    project, brief = context.project, _PICKS_ON_SCREEN if sys.stdout.isatty() else _PICKS
    if everyone:
        context.show(project.recommend_all(n, **options))
    elif ratings:
        context.show_briefly(project.recommend_for(ratings, n, **options), brief)
    else:
        context.show_briefly(project.recommend(str(user), n, **options), brief)


@command(TO_FILE, ALLOW_FILES)
def sql(
    context: "Context",
    statement: Annotated[str, Argument(help="SQL, a .sql file, or - for standard input.")] = "-",
) -> None:
    """Run your own SQL."""
    is_file = os.path.isfile(statement)  # noqa: PTH113 - Path raises for a long statement
    file = Path(statement) if is_file or statement.lower().endswith(".sql") else None
    try:
        if statement == "-":
            statement = "" if sys.stdin.isatty() else sys.stdin.read()
        elif file:
            statement = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise NetflixSqlError(
            f"{file or 'The input'} is not UTF-8 text. Save it as UTF-8."
        ) from None
    is_read = context.allow_files and context.output and context.output.name in statement
    context.writable(file, context.output if is_read else None)
    if (rows := context.project.sql(statement)) is not None:
        context.show(rows)


@command()
def shell(
    context: "Context",
    write: Annotated[bool, Option("--write", help="Allow changes to the database.")] = False,
) -> None:
    """Open DuckDB's own shell on the database."""
    from netflix_sql.explore import shell as client

    context.ctrl_c.stop_watching()
    raise typer.Exit(client.run(context.project.session, write=write, greet=context.bar.note))


@command()
def export(
    context: "Context",
    file: Path,
    ratings: Annotated[bool, Option(help="Keep the ratings and all else about users.")] = True,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write a compact copy of the database to share."""
    context.project.export(file, ratings=ratings, overwrite=overwrite)
    context.bar.note(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")


def _name_and_parameters(words: list[str]) -> tuple[str, dict[str, str]]:
    """Typer has no repeatable option of two values, so -p KEY VALUE is picked out here."""
    names, parameters, rest = [], {}, list(words)
    while rest:
        word = rest.pop(0)
        if word in ("-p", "--param") and len(rest) >= 2:
            key = rest.pop(0)
            parameters[key] = rest.pop(0)
        else:
            names.append(word)
    if len(names) != 1:
        raise NetflixSqlError("Give one query, as in: netflix-sql query best_movies -p n 5")
    return names[0], parameters

"""The commands for entering the contest with a model of your own."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from netflix_sql.cli.app import app, command
from netflix_sql.cli.options import OVERWRITE, ROWS

if TYPE_CHECKING:
    from netflix_sql.cli.context import Context

Model = Annotated[str | None, Option("--model", "-m", metavar="NAME", help="[the best scored]")]


@app.command()
def new(
    file: Annotated[Path, Argument(help="Such as my_idea.sql, or rank_mine.sql for a ranker.")],
) -> None:
    """Write a commented starter file for your own model."""
    from netflix_sql.cli.messages import say
    from netflix_sql.workflow.own_models import write_starter

    path = write_starter(file)
    say(f'Wrote {path}. Edit it, then score it with:  netflix-sql run --model "{path}"')


@command()
def remove(context: "Context", model: str) -> None:
    """Take a model off the leaderboard."""
    context.project.remove(model)


@command(ROWS)
def compare(context: "Context", a: str, b: str) -> None:
    """Say whether one model is really better than another."""
    result = context.project.compare(a, b)
    context.show_briefly(result, ", ".join(result.columns[2:7]))
    (verdict,) = result.project("verdict").fetchall()[0]
    context.bar.note(f"{a} - {b}, with its 95% interval, clustered by user: {verdict}.")


@command(OVERWRITE)
def submit(
    context: "Context",
    pairs: Annotated[Path, Argument(help="qualifying.txt, probe.txt or a CSV file of pairs.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The official format, or CSV if .csv.")
    ],
    model: Model = None,
) -> None:
    """Train on all known ratings, and predict a file of pairs."""
    context.project.submit(pairs, output, model=model, overwrite=context.overwrite)


@command(ROWS)
def score(
    context: "Context",
    predictions: Annotated[Path, Argument(help="In the official format, or CSV.")],
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="Such as judging.txt. [the held-out ratings]")
    ] = None,
    pairs: Annotated[
        Path | None, Option(metavar="FILE", help="The pairs whose order it follows. [the probe]")
    ] = None,
    ranking: Annotated[bool, Option("--ranking", help="The file holds top-N lists.")] = False,
) -> None:
    """Score a file of predictions or lists made by any tool."""
    context.show(context.project.score(predictions, answers=answers, pairs=pairs, ranking=ranking))


@command(OVERWRITE)
def report(
    context: "Context",
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="A .html or .md file.")
    ] = Path("report.html"),
    model: Model = None,
) -> None:
    """Write up the results."""
    context.project.report(output, model=model, overwrite=context.overwrite)
    context.bar.note(f"Wrote {output}.")

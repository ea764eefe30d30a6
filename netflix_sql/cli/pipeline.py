"""The commands that lead from rating files to a leaderboard."""

import datetime
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from netflix_sql.cli import loading
from netflix_sql.cli.app import command
from netflix_sql.cli.options import READING, ROWS
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import SAMPLE_FOLDER

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from netflix_sql.cli.context import Context

Models = Annotated[
    list[str] | None,
    Option(
        "--model", "-m", metavar="NAME", help="A model, all, or your own .sql file. Repeatable."
    ),
]
Thorough = Annotated[bool, Option("--thorough", help="On large data, spend time for accuracy.")]
Seed = Annotated[int, Option(metavar="N", help="Another seed draws other ratings.")]


@command(ROWS)
def demo(context: "Context", replace: loading.Replace = False) -> None:
    """Run every model on a small synthetic sample."""
    context.bar.note("The sample is synthetic: invented movies, rated by simulated people.")
    run(context, [SAMPLE_FOLDER], replace=replace)
    context.bar.note("Next, try:  netflix-sql predict 5 hollowmere --explain")


@command(READING, ROWS)
def run(
    context: "Context",
    paths: loading.Paths = None,
    model: Models = None,
    replace: loading.Replace = False,
    thorough: Thorough = False,
) -> None:
    """Load ratings, build the models and print the leaderboard."""
    from netflix_sql.engine.library import packaged_models, packaged_rankers
    from netflix_sql.workflow.ladder import check_known
    from netflix_sql.workflow.models import chosen
    from netflix_sql.workflow.own_models import is_file

    project, packaged = context.project, [*packaged_models(), *packaged_rankers()]
    if paths and not project.session.path.exists():  # catch a slip before a long load
        for name in (name for name in model or [] if name != "all" and not is_file(name)):
            check_known(name, packaged)
    options = loading.options_of(context)
    if paths or options["outside"]:
        summary = project.load(*paths or [], replace=replace, reuse=True, **options)
        if counts := [f"{item} {quantity:,}" for item, quantity in summary.fetchall() if quantity]:
            context.bar.note(f"Loaded: {'; '.join(counts)}.")
    elif replace or any(options.values()):
        raise NetflixSqlError("Name the rating files too, as in: netflix-sql run PATH")
    scores = project.build(*model or [], defaults=not model, thorough=thorough)
    _built(context, scores, model)
    built = chosen(project.session.reader())
    if not model and len(scores) and (more := [name for name in packaged if name not in built]):
        context.bar.note(f"--model all would add {', '.join(more)}. They take longer.")


@command()
def split(
    context: "Context",
    probe: Annotated[bool, Option("--probe", help="The pairs in probe.txt.")] = False,
    future: Annotated[bool, Option("--future", help="What was loaded with --future.")] = False,
    date: Annotated[
        datetime.datetime | None, Option(formats=["%Y-%m-%d"], help="All from this day on.")
    ] = None,
    latest: Annotated[int | None, Option(metavar="N", help="Each user's latest N.")] = None,
    random: Annotated[float | None, Option(metavar="SHARE", help="Such as 0.2.")] = None,
    seed: Seed = 1,
    none: Annotated[bool, Option("--none", help="Nothing: train on every rating.")] = False,
) -> None:
    """Hold out other ratings, without loading again."""
    day = date.date() if date else None
    context.project.split(
        probe=probe, future=future, date=day, latest=latest, random=random, seed=seed, none=none
    )
    context.note_split()
    context.bar.note("Run `netflix-sql build` to build the models on it.")


@command(ROWS)
def build(context: "Context", model: Models = None, thorough: Thorough = False) -> None:
    """Build what is missing or stale, and print the leaderboard."""
    _built(context, context.project.build(*model or [], thorough=thorough), model)


@command(ROWS)
def evaluate(
    context: "Context",
    folds: Annotated[int | None, Option(metavar="N", help="Cross-validate instead.")] = None,
    model: Annotated[
        list[str] | None, Option("--model", "-m", metavar="NAME", help="Only these models.")
    ] = None,
    seed: Seed = 1,
    ranking: Annotated[bool, Option("--ranking", help="Measure top-N lists.")] = False,
) -> None:
    """Print each score with its 95% interval, or cross-validate."""
    if ranking and folds is not None:
        raise NetflixSqlError("Give either --ranking or --folds: only RMSEs are cross-validated.")
    if ranking:
        _ranking(context, model or [])
    elif folds is not None:
        context.show(context.project.cross_validate(*model or [], folds=folds, seed=seed))
        context.bar.note(f"Over {folds} random folds of all the ratings (seed {seed}).")
    else:
        _leaderboard(context, context.project.evaluate(*model or []), intervals=True)


@command(ROWS)
def status(context: "Context") -> None:
    """Show what is loaded, how it is split, and what is current."""
    context.show(context.project.status())


@command(ROWS, name="set")
def set_(
    context: "Context",
    words: Annotated[list[str] | None, Argument(metavar="[MODEL.SETTING VALUE]...")] = None,
    build: Annotated[bool, Option(help="Rebuild what reads the settings.")] = True,
) -> None:
    """List the settings, or change some and rebuild what reads them."""
    from netflix_sql.workflow.models import chosen

    project = context.project
    if not words:
        listing = "model || '.' || setting AS setting, value, description"
        context.show_briefly(project.settings(), listing)
        return
    parts = [part for word in words for part in word.split("=", 1)]
    if len(parts) == 3 and "." not in parts[0]:  # MODEL SETTING VALUE
        parts = [f"{parts[0]}.{parts[1]}", parts[2]]
    if len(parts) % 2:
        raise NetflixSqlError(
            "Give a value for each setting, as in: netflix-sql set MODEL.SETTING 50"
        )
    project.set(dict(zip(parts[::2], parts[1::2], strict=True)))
    if build and chosen(project.session.reader()):
        _built(context, project.build(), None)


@command(ROWS)
def tune(
    context: "Context",
    model: str,
    tries: Annotated[
        list[str] | None, Option("--try", metavar="SETTING=A,B", help="Your own grid. Repeatable.")
    ] = None,
    keep: Annotated[bool, Option("--keep", help="Set the winner, and build with it.")] = False,
) -> None:
    """Search a model's settings on a part of train."""
    parts = (text.partition("=") for text in tries or [])
    grid = {key: values.split(",") if values else [] for key, _, values in parts}
    context.show(context.project.tune(model, grid, keep=keep))
    context.bar.note(
        "Scored on a part of train, never on the held-out ratings. "
        + ("The first row is now set." if keep else "Add --keep to set the first row.")
    )


def _built(context: "Context", scores: "DuckDBPyRelation", asked: list[str] | None) -> None:
    """Show the RMSEs, or the ranking measures on clicks, or if just rankers were asked for."""
    from netflix_sql.workflow import lists, models, status

    database = context.project.session.reader()
    rankers, names = status.rankers(database), models.resolve(database, asked or [])[0]
    only_rankers = names and set(names) <= set(rankers)
    if models.holds_nothing_out(database):
        context.bar.note("Built on every rating. Nothing is held out, so there are no scores.")
    elif not len(scores) or (only_rankers and lists.are_quick_to_measure(database)):
        try:
            _ranking(context, names if len(scores) else [])
        except lists.NothingLikedError:
            context.bar.note("Built, but not scored: no user in train liked a held-out movie.")
    else:
        _leaderboard(context, scores)
        if rankers:
            context.bar.note(f"`netflix-sql evaluate --ranking` scores {', '.join(rankers)}.")


def _ranking(context: "Context", names: list[str]) -> None:
    rows = context.project.evaluate(*names, ranking=True)
    context.note_split()
    context.show_briefly(rows, "* EXCLUDE (recall_low, recall_high)")


def _leaderboard(context: "Context", scores: "DuckDBPyRelation", intervals: bool = False) -> None:
    from netflix_sql.contest.scoring import prize_marks

    context.note_split()
    context.show_briefly(scores, "*" if intervals else "* EXCLUDE (rmse_low, rmse_high)")
    if marks := prize_marks(context.project.session.reader()):
        lines = ", ".join(f"{mark} {rmse}" for mark, rmse in marks)
        context.bar.note(f"This is the Prize's probe, so compare with: {lines}.")

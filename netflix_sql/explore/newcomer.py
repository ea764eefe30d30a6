"""A person's own list of movies: typed by hand, or exported from Letterboxd or IMDb."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.library import packaged_steps
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import handover
from netflix_sql.workflow.providing import provide

_NAMED = 3  # of the lines that are skipped


def match(database: Database, source: object, kind: str) -> str:
    """Fill the TEMP table _listed_movies from a file or data frame, and return its name."""
    name = str(source) if isinstance(source, str | PathLike) else "The list"
    handover.read_into(database, source, "_list_lines", kind)
    links = "(SELECT movie_id, NULL::BIGINT AS imdb_id FROM movies)"
    if "links" in database.objects() and "imdb_id" in database.columns_of("links"):
        links = "links"
    database.execute(provide(database, read_sql("explore/sql/listed_movies", links=links)))
    lines = database.value("SELECT count(*) FROM _listed_movies")
    missed = database.column(
        "SELECT label FROM _listed_movies WHERE movie_id IS NULL ORDER BY line"
    )
    some = f"{'; '.join(missed[:_NAMED])}{'; ...' if missed[_NAMED:] else ''}"
    if len(missed) == lines:
        raise NetflixSqlError(
            f"{name}: none of its {lines:,} line(s) matches exactly one movie here ({some}). "
            "Give whole titles with their years, or ids."
        )
    if missed:
        database.progress.note(
            f"{name}: {lines - len(missed):,} matched, and {len(missed):,} skipped that match no "
            f"movie here, or several ({some})."
        )
    return name


@contextmanager
def as_only_user(database: Database, source: object) -> Iterator[None]:
    """Fill the TEMP table _own_ratings. Others named train and user_bias make stars theirs too."""
    name = match(database, source, "rated movies")
    for line, rating, low, high in database.rows(read_sql("explore/sql/off_the_scale")):
        raise NetflixSqlError(
            f"{name}, line {line}: give a rating from {low:g} to {high:g}, not {rating:g}."
        )
    database.execute(read_sql("explore/sql/own_ratings"))
    if unrated := database.value("SELECT count(*) FROM _own_ratings WHERE rating IS NULL"):
        database.progress.note(f"{name}: {unrated:,} without a rating count only as seen.")
    try:
        database.execute("CREATE TEMP TABLE train AS FROM _own_ratings WHERE rating IS NOT NULL")
        if "movie_bias" in ledger.standing(database):
            database.execute(f"CREATE TEMP TABLE user_bias AS {packaged_steps()['user_bias'].body}")
        yield
    finally:
        database.execute("DROP TABLE IF EXISTS temp.main.train")
        database.execute("DROP TABLE IF EXISTS temp.main.user_bias")

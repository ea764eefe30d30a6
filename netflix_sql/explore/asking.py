"""Questions about one user or movie: similar movies, a prediction and its parts."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.engine.library import packaged_steps
from netflix_sql.errors import NetflixSqlError
from netflix_sql.explore import lookup
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow import ladder, models, trials
from netflix_sql.workflow.providing import provide


def similar(database: Database, movie: str, n: int) -> Relation:
    lookup.built_model(database, ladder.model_for(database, "explainer"))
    found = lookup.find_movie(database, movie)
    database.progress.note(f"Movies like {found['title'] or found['movie_id']}:")
    call = f"FROM _best_neighbors({literal(found['movie_id'])}, {count(n)})"
    rows = database.snapshot(provide(database, call))
    if len(rows.filter("support < 5")):
        database.progress.note("Few people rated both where the support is low: trust those less.")
    return rows


def predict(
    database: Database, user: str, movie: str, model: str | None, on: datetime.date | None
) -> Relation:
    model = lookup.built_model(database, model)
    movie = _ask_pair(database, user, movie, on)
    with predictions(database, model) as predicted:
        slots = {"predictions": predicted, "user": _shown(user), "movie": _shown(movie)}
        return database.snapshot(read_sql("explore/sql/prediction", **slots), model=model)


def explain(
    database: Database, user: str, movie: str, model: str | None, on: datetime.date | None = None
) -> Relation:
    """A model with no explain_ macro of its own is explained as the foundation and the rest."""
    model = lookup.built_model(database, model)
    if (movie_id := _ask_pair(database, user, movie, on)) != movie:
        database.progress.note(f"For {lookup.find_movie(database, movie_id)['title']}:")
    has_parts = f"explain_{model}" in packaged_steps()
    macro = f"explain_{model if has_parts else ladder.model_for(database, 'foundation')}"
    try:
        provide(database, macro)
    except NetflixSqlError:  # the foundation is not built
        macro = provide(database, "explain_nothing")
    with predictions(database, model) as predicted:
        sql = read_sql("explore/sql/explanation", predictions=predicted, macro=macro)
        return database.snapshot(
            sql, rest="kept on the scale" if has_parts else f"what {model} adds"
        )


@contextmanager
def predictions(database: Database, model: str) -> Iterator[str]:
    """A relation with the model's predictions for the TEMP table asked_pairs."""
    asked = "SEMI JOIN asked_pairs USING (user_id, movie_id)"
    if not database.rows(f"FROM asked_pairs EXCEPT FROM targets {asked}"):
        yield f"(FROM {model}_predictions {asked})"  # the very predictions that were scored
    else:
        with trials.predictions(database, models.graph_of(database), model) as predicted:
            yield predicted


def count(n: int) -> int:
    if not 1 <= n <= 1_000_000:
        raise NetflixSqlError(f"-n takes a number from 1 to 1000000, not {n}.")
    return int(n)


def _ask_pair(database: Database, user: str, movie: str, on: datetime.date | None) -> str:
    """Put one pair in the temporary table asked_pairs, and return the movie's id."""
    try:
        movie = str(lookup.find_movie(database, movie)["movie_id"])
    except lookup.UnknownMovieError:
        # Words that match no title are a slip. An id that is not here is a fair question.
        if not movie.isdigit() and database.value("SELECT count(title) FROM movies"):
            raise
        database.progress.note(f"Nothing is known of movie {movie}.")
    if not lookup.is_known_user(database, user):
        database.progress.note(f"Nothing is known of user {user}.")
    one_pair = provide(database, read_sql("explore/sql/one_pair"))
    database.execute(one_pair, user=user, movie=movie, day=on)
    return movie


def _shown(id_: str) -> str:
    """An id as SQL for showing: a number if it is a plain one, and otherwise text."""
    return id_ if re.fullmatch(r"0|[1-9][0-9]{0,17}", id_) else literal(id_)

"""From what a person types to a movie, a user or a model of this database."""

from typing import Any

from netflix_sql.database import Database
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import ladder, models, status
from netflix_sql.workflow.providing import not_built, provide

_LISTED = 12


class UnknownMovieError(NetflixSqlError):
    """Nothing matches, as opposed to too much."""


def find_movie(database: Database, text: str) -> dict[str, Any]:
    """The one movie with this id, or this title, or this in its title."""
    by_id = "SELECT movie_id, title FROM movies WHERE movie_id::VARCHAR = $text"
    if found := database.records(by_id, text=text.strip()):
        return found[0]
    matches = database.records(provide(database, "FROM _matching_movies($text)"), text=text)
    if len(matches) == 1 and matches[0]["matches"]:
        return matches[0]
    listing = "".join(f"\n  {m['movie_id']}  {m['label']}" for m in matches[:_LISTED])
    if matches and matches[0]["matches"]:
        more = f"\n  and {len(matches) - _LISTED} more" if len(matches) > _LISTED else ""
        raise NetflixSqlError(
            f"{text!r} matches {len(matches)} movies. Give an id, or more of the title:"
            f"{listing}{more}"
        )
    advice = f"Did you mean:{listing}" if matches else "Try fewer words, or its id."
    raise UnknownMovieError(f"No movie matches {text!r}. {advice}")


def is_known_user(database: Database, text: str) -> bool:
    return bool(database.value(provide(database, read_sql("explore/sql/known_user")), user=text))


def check_user(database: Database, text: str) -> None:
    if not is_known_user(database, text):
        raise NetflixSqlError(
            f"There is no user {text!r}. `netflix-sql query kindest_users` lists some."
        )


def built_model(database: Database, name: str | None) -> str:
    """The model, if it is current. With no name, the one that explains itself, or the best."""
    scored, wanted = status.predictors(database), name or ladder.model_for(database, "explainer")
    if wanted in scored:
        return wanted
    if name is None and scored:
        return scored[0]
    raise not_built(models.predictors(database, [wanted])[0])


def listing_model(database: Database, name: str) -> str:
    """The ranker or rating model, if it is built."""
    if name in (*status.rankers(database), *status.predictors(database)):
        return name
    raise not_built(ladder.check_known(name, models.known(database)))


def best_model(database: Database) -> str:
    """The model at the top of the leaderboard."""
    return built_model(database, next(iter(status.predictors(database)), None))

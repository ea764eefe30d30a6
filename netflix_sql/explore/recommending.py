"""Recommendations with reasons: for a user, for every user, or for a newcomer's own list."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from typing import TypedDict, cast

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.library import is_ranker
from netflix_sql.errors import NetflixSqlError, unknown
from netflix_sql.explore import asking, lookup, newcomer
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow import ladder, lists, models, status, trials
from netflix_sql.workflow.providing import provide

_ONE_LIST = "movie_id, title, prediction, support, reason, year"
_ALL_LISTS = "user_id, movie_id, rank, title, year, prediction, reason"


class Options(TypedDict, total=False):
    model: str | None
    from_train: bool  # know no held-out rating, so that the lists can be scored
    genres: Sequence[str]  # any of these
    years: str | None  # 1994, 1990-1999, 1990- or -1999
    only: object  # a file or data frame of the movies to choose from
    exclude: object


def evaluate(database: Database, names: Sequence[str]) -> Relation:
    """The ranking measures of the models named, or else of every ranker that is built."""
    wanted = names or status.rankers(database) or [ladder.model_for(database, "recommender")]
    built = [lookup.listing_model(database, name) for name in dict.fromkeys(wanted)]
    return lists.scores(database, models.graph_of(database), built)


def for_user(database: Database, user: str, n: int, options: Options) -> Relation:
    model = _model(database, options)
    lookup.check_user(database, user)
    users = f"SELECT _the_user({literal(user)}) AS user_id, 1 AS support"
    return _recommend(database, model, n, options, users, _ONE_LIST)


def for_all(database: Database, n: int, options: Options) -> Relation:
    users = "SELECT user_id, count(*) AS support FROM ratings GROUP BY user_id"
    return _recommend(database, _model(database, options), n, options, users, _ALL_LISTS)


def for_newcomer(database: Database, source: object, n: int, options: Options) -> Relation:
    model = _model(database, options)
    if model not in (*status.rankers(database), *_star_models(database, _ONE_LIST)):
        raise NetflixSqlError(f"{model} knows only the users that it was built on. Use a ranker.")
    with newcomer.as_only_user(database, source):
        users = "SELECT 'you' AS user_id, 1 AS support"
        return _recommend(database, model, n, options, users, _ONE_LIST, "_own_ratings")


def _model(database: Database, options: Options) -> str:
    """The model named, or else the recommender, or else the best that is built."""
    if unknown_keys := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown_keys)!r}")
    best = ladder.model_for(database, "recommender")
    if options.get("model") or best in (rankers := status.rankers(database)):
        return lookup.listing_model(database, options.get("model") or best)
    stars = _star_models(database, _ONE_LIST)
    model = [*rankers[-1:], *stars, *status.predictors(database), best][0]
    if model != best:
        database.progress.note(f"By {model}. For better lists: netflix-sql build --model {best}")
    return lookup.listing_model(database, model)


def _star_models(database: Database, columns: str) -> list[str]:
    """The built models that may put stars on a ranker's list. For all users, only quick ones."""
    roles = ["explainer"] * (columns == _ONE_LIST) + ["foundation", "yardstick"]
    built = status.predictors(database)
    return [name for role in roles if (name := ladder.model_for(database, role)) in built]


def _recommend(
    database: Database,
    model: str,
    n: int,
    options: Options,
    users: str,
    columns: str,
    rated: str = "ratings",
) -> Relation:
    graph, rows, picks = models.graph_of(database), None, "_picks"
    ranks = is_ranker(graph.steps, model)
    n = min(asking.count(n), _allow(database, options))
    if options.get("from_train") and rated == "ratings":
        rated = "_train_history" if ranks else "train"
    if not ranks and "movie_similarity" in ledger.standing(database):
        picks = "with_nearest_liked('_picks')"
    stars = _star_models(database, columns) if ranks else [model]
    for _ in lists.batches(database, graph, model, n, users, rated):
        database.execute(read_sql("explore/sql/picked_pairs"))
        no_stars = nullcontext("(SELECT *, NULL::DOUBLE AS prediction FROM asked_pairs)")
        with trials.predictions(database, graph, stars[0]) if stars else no_stars as predicted:
            slots = {"picks": picks, "predictions": predicted, "columns": columns}
            select = provide(database, read_sql("explore/sql/recommendations", **slots))
            rows = lists.append(database, rows, select)
    return cast(Relation, rows)


def _allow(database: Database, options: Options) -> int:
    """Fill the TEMP table _allowed with the movies that pass the filters, and count them."""
    given = options.get("genres") or []
    genres = [genre.lower() for genre in ([given] if isinstance(given, str) else given)]
    known = database.column("SELECT DISTINCT lower(unnest(genres)) FROM movies ORDER BY 1")
    for genre in sorted(set(genres) - set(known)):
        listing = f"The genres are {', '.join(known)}." if known else "No titles file gave genres."
        raise unknown("genre", genre, known, listing)
    years = re.fullmatch(r"(\d{4})?(-)?(\d{4})?", str(options.get("years") or "-").replace(" ", ""))
    if not years or (years[3] and not years[2]):
        raise NetflixSqlError("Give the years as 1994, 1990-1999, 1990- or -1999.")
    first, last = (year and int(year) for year in (years[1], years[3] if years[2] else years[1]))
    database.execute(read_sql("explore/sql/allowed"), genres=genres, first=first, last=last)
    for source, test in ((options.get("only"), "NOT EXISTS"), (options.get("exclude"), "EXISTS")):
        if source is not None:
            newcomer.match(database, source, "movies")
            listed = "FROM _listed_movies WHERE movie_id = _allowed.movie_id"
            database.execute(f"DELETE FROM _allowed WHERE {test} ({listed})")
    if count := database.value("SELECT count(*) FROM _allowed"):
        return int(count)
    raise NetflixSqlError("No movie with a rating passes all of these filters. Loosen one.")

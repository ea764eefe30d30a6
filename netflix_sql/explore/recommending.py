"""Recommendations with reasons, for a user or for a newcomer's own list."""

from pathlib import Path

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.library import packaged_steps
from netflix_sql.explore import asking, lookup, newcomer
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow import ladder
from netflix_sql.workflow.providing import provide


def recommend(database: Database, user: str, n: int, model: str | None) -> Relation:
    model = lookup.built_model(database, model)
    lookup.check_user(database, user)
    seen = read_sql("explore/sql/seen_by_user", user=literal(user))
    candidates = read_sql("explore/sql/candidates", user=f"_the_user({literal(user)})", seen=seen)
    database.execute(provide(database, candidates), n=asking.count(n))
    with asking.predictions(database, model) as predicted:
        return _recommendations(database, predicted, n)


def recommend_for(database: Database, ratings: Path, n: int) -> Relation:
    """TEMP tables by the names of train and user_bias make the newcomer the only user."""
    model = lookup.built_model(database, ladder.model_for(database, "explainer"))
    movies, stars = newcomer.read(database, ratings)
    try:
        database.execute(read_sql("explore/sql/newcomer_ratings"), movies=movies, stars=stars)
        database.execute(f"CREATE TEMP TABLE user_bias AS {packaged_steps()['user_bias'].body}")
        candidates = read_sql(
            "explore/sql/candidates", user="'you'", seen="SELECT movie_id FROM train"
        )
        database.execute(candidates, n=asking.count(n))
        return _recommendations(database, provide(database, f"predict_{model}('asked_pairs')"), n)
    finally:
        database.execute("DROP TABLE IF EXISTS temp.main.train")
        database.execute("DROP TABLE IF EXISTS temp.main.user_bias")


def _recommendations(database: Database, predicted: str, n: int) -> Relation:
    database.execute(read_sql("explore/sql/picks", predictions=predicted), n=n)
    has_neighbors = "movie_similarity" in ledger.standing(database)
    reasons = "_reasons_for('picks')" if has_neighbors else "no_reasons"
    return database.snapshot(
        provide(database, read_sql("explore/sql/recommendations", reasons=reasons))
    )

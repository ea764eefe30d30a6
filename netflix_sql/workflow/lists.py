"""Any model's top-N lists, a batch of users at a time, and their measures."""

from collections.abc import Iterator, Sequence
from typing import cast

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.library import is_ranker
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow import trials
from netflix_sql.workflow.providing import provide

# In ratings, for a ranker and for a model that must predict 2,000 ratings for each list.
_BATCH = {True: 400_000, False: 10_000}
_MOST_MEASURED = {True: 3_000_000, False: 120_000}


class NothingLikedError(NetflixSqlError):
    """There is nothing that a list could get right."""


def batches(
    database: Database, graph: Graph, model: str, n: int, users: str, rated: str
) -> Iterator[None]:
    """Fill the TEMP tables _history and _picks for each batch in turn, from the table _allowed.

    `users` is a SELECT for user_id and support, and `rated` a relation of their ratings.
    """
    size = _BATCH[is_ranker(graph.steps, model)]
    listed = read_sql("workflow/sql/list_batches", users=users, size=size)
    database.execute(provide(database, listed))
    ranges = "SELECT batch, min(user_id) AS low, max(user_id) AS high FROM _listed_users"
    parts = database.records(f"{ranges} GROUP BY batch ORDER BY batch")
    for done, part in enumerate(parts):
        database.progress.stage(f"Lists of {model}", done, len(parts))
        database.execute(read_sql("workflow/sql/history", rated=rated), **part)
        _pick(database, graph, model, n)
        yield


def append(database: Database, rows: Relation | None, select: str) -> Relation:
    """A snapshot that grows by a batch."""
    if rows is None:
        return database.snapshot(select)
    database.execute(f"INSERT INTO {rows.alias} {select}")
    return rows


def measured(database: Database, graph: Graph, names: Sequence[str]) -> list[str]:
    """The name of a table with each model's lists for the TEMP table _measured_users."""
    most = _MOST_MEASURED[all(is_ranker(graph.steps, name) for name in names)]
    database.execute(provide(database, read_sql("workflow/sql/measured_users")), most=most)
    require_relevant(database, "_measured_users")
    drawn, out_of = users_measured(database)
    if drawn < out_of:
        database.progress.note(f"Lists are measured on a seeded {drawn:,} of {out_of:,} users.")
    database.execute("CREATE OR REPLACE TEMP TABLE _allowed AS SELECT movie_id FROM movie_stats")
    tables, already_read = [], ""
    for name in names:
        rows = None
        rated = "_train_history" if is_ranker(graph.steps, name) else "train"
        if rated != already_read:
            theirs = f"FROM {rated} SEMI JOIN _measured_users USING (user_id)"
            database.execute(f"CREATE OR REPLACE TEMP TABLE _measured_ratings AS {theirs}")
            already_read = rated
        for _ in batches(database, graph, name, 20, "FROM _measured_users", "_measured_ratings"):
            rows = append(database, rows, "FROM _picks")
        tables.append(cast(Relation, rows).alias)
    return tables


def scores(database: Database, graph: Graph, names: Sequence[str]) -> Relation:
    """One row per model, the best first."""
    parts = (
        f"SELECT {literal(name)} AS model, * FROM ranking_score({rows}, users := _measured_users)"
        for name, rows in zip(names, measured(database, graph, names), strict=True)
    )
    return database.snapshot(f"{' UNION ALL '.join(parts)} ORDER BY ndcg_10 DESC, model")


def users_measured(database: Database) -> tuple[int, int]:
    """How many users were drawn, and out of how many."""
    return database.rows("SELECT count(*), coalesce(max(out_of), 0) FROM _measured_users")[0]


def are_quick_to_measure(database: Database) -> bool:
    return bool(database.value("SELECT count(*) <= 250000 FROM train"))


def require_relevant(database: Database, users: str = "answers") -> None:
    empty = "WITH no_lists AS (SELECT *, 1 AS rank FROM targets WHERE false)"
    counted = f"{empty} SELECT users FROM ranking_score(no_lists, users := {literal(users)})"
    if not database.value(provide(database, counted)):
        raise NothingLikedError(
            "Lists cannot be measured: no user in train has a held-out movie that they liked. "
            "Hold out more with `netflix-sql split`, or lower the setting ranking.liked."
        )


def _pick(database: Database, graph: Graph, model: str, n: int) -> None:
    if not is_ranker(graph.steps, model):
        pairs = provide(database, f"FROM pairs_to_rank('_history', '_allowed', {n})")
        database.execute(f"CREATE OR REPLACE TEMP TABLE asked_pairs AS {pairs}")
        with trials.predictions(database, graph, model) as predicted:
            picks = read_sql("workflow/sql/predicted_picks", predictions=predicted, n=n)
            database.execute(provide(database, picks))
        return
    candidates = trials.candidates(database, graph, model, n)
    database.execute(read_sql("workflow/sql/ranked_picks", candidates=candidates, n=n))

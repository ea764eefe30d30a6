"""Experiments in scratch databases: searching for settings, and cross-validation."""

import itertools
import math
from collections.abc import Mapping, Sequence

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.engine import ledger, settings
from netflix_sql.engine.builder import Builder
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.library import goal, is_ranker
from netflix_sql.engine.runner import Runner
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import lists, models, splits, trials
from netflix_sql.workflow.providing import provide

MAX_TRIALS = 500
MAX_FOLDS = 20
Grid = Mapping[str, Sequence[object]]


def tune(database: Database, model: str, grid: Grid | None) -> tuple[dict[str, str], Relation]:
    """Score each combination on a part of train. Returns the best, and all of them as rows.

    RMSEs stay in the table `tuning`. A ranker is scored by nDCG@10.
    """
    graph = models.graph_of(database)
    view, ranks = goal(graph.steps, model), is_ranker(graph.steps, model)
    goals = [view, *models.FOR_LISTS, "ranking_score"] if ranks else [view]
    builder = Builder(database, graph)
    builder.renew()
    current = ledger.current_inputs(database)
    combinations = _combinations(graph, model, grid, current)
    scores, tried = [], dict[str, str]()
    builder.build(["tuning_targets"])
    with trials.trial(database, graph, goals, {"targets": "tuning_targets"}, "train") as inner:
        for key, value in {pair for values in combinations for pair in values.items()}:
            settings.update(inner.database, key, value)  # refuse a bad one before any work is done
        for combination in combinations:
            for key, value in combination.items():
                settings.update(inner.database, key, value)
            changed = {key for key, _ in combination.items() - tried.items()}
            made = inner.standing & graph.steps.keys()
            inner.drop(name for name in made if graph.inputs(name, changed))
            scores.append(-_ndcg(inner, model, goals) if ranks else _score(inner, model)[0])
            tried = combination

    fixed = set(graph.inputs(view, current)) - tried.keys()
    table, measure = ("_tuning", "-rmse AS ndcg_10") if ranks else ("tuning", "rmse")
    with database.transaction():
        database.execute("CREATE OR REPLACE TEMP TABLE _tuning AS FROM tuning LIMIT 0")
        database.execute("DELETE FROM tuning WHERE model = $model", model=model)
        for number, (values, rmse) in enumerate(zip(combinations, scores, strict=True), start=1):
            database.execute(
                f"INSERT INTO {table} VALUES ($model, $n, map($keys, $values), $rmse, $inputs)",
                model=model,
                n=number,
                keys=list(values),
                values=list(values.values()),
                rmse=rmse,
                inputs=[f"{key}={current[key]}" for key in sorted(fixed)],
            )
    rows = read_sql("workflow/sql/tuning_grid", table=table, measure=measure)
    return combinations[scores.index(min(scores))], database.snapshot(rows, model=model)


def cross_validate(database: Database, names: Sequence[str], folds: int, seed: int) -> str:
    """Hold out each fold of all the ratings in turn. Returns a SELECT for the summary."""
    if not 2 <= folds <= MAX_FOLDS:
        raise NetflixSqlError(f"--folds takes a number from 2 to {MAX_FOLDS}, not {folds}.")
    graph = models.graph_of(database)
    names = models.predictors(database, names)
    views = [f"{name}_predictions" for name in names]
    scores = []
    for fold in range(folds):
        pairs = provide(database, splits.random(1 / folds, seed, start=fold / folds).pairs)
        with trials.trial(database, graph, views, {"targets": f"({pairs})"}, "ratings") as inner:
            scores += [(name, *_score(inner, name)) for name in names]
    database.execute(
        "CREATE OR REPLACE TEMP TABLE _fold_scores (model TEXT, rmse DOUBLE, mae DOUBLE, n BIGINT)"
    )
    database.connection.executemany("INSERT INTO _fold_scores VALUES (?, ?, ?, ?)", scores)
    return read_sql("workflow/sql/fold_summary")


def _score(inner: Runner, model: str) -> tuple[float, float, int]:
    if not inner.database.value("SELECT EXISTS (FROM train) AND EXISTS (FROM answers)"):
        raise NetflixSqlError("There are too few ratings to set a part aside. Load more.")
    inner.build([f"{model}_predictions", "rmse", "mae"])
    (row,) = inner.database.rows(
        "SELECT rmse(prediction, rating), mae(prediction, rating), count(*) "
        f"FROM answers LEFT JOIN {model}_predictions USING (user_id, movie_id)"
    )
    return row


def _ndcg(inner: Runner, model: str, goals: list[str]) -> float:
    inner.build(goals)
    return float(lists.scores(inner.database, inner.graph, [model]).fetchall()[0][1])


def _combinations(
    graph: Graph, model: str, grid: Grid | None, available: Mapping[str, str]
) -> list[dict[str, str]]:
    """Every combination, with the settings that cost most to change changing least often."""
    view = goal(graph.steps, model)
    relevant = [key for key in graph.inputs(view, available) if "." in key]
    if not grid and (table := graph.steps.get(f"{model}_settings")):
        grid = {key: values.split(", ") for key, values in table.labelled("try").items()}
    if not relevant:
        raise NetflixSqlError(
            f"{model} has no settings to search. A model of your own gets some from a file "
            f"{model}_settings.sql in its folder: see docs/tutorial.md."
        )
    choices = {k if "." in k else f"{model}.{k}": values for k, values in (grid or {}).items()}
    if not choices or not all(key in relevant and values for key, values in choices.items()):
        raise NetflixSqlError(
            f"Give values for settings that {model} reads, as in --try {relevant[0]}=1,2,3. "
            f"They are {', '.join(relevant)}."
        )
    if math.prod(map(len, choices.values())) > MAX_TRIALS:
        raise NetflixSqlError(f"That is over {MAX_TRIALS} combinations. Try fewer values.")

    def readers(key: str) -> int:
        return sum(bool(graph.inputs(name, [key])) for name in graph.upstream(view))

    keys = sorted(choices, key=readers, reverse=True)
    combinations = itertools.product(*(map(str, choices[key]) for key in keys))
    return [dict(zip(keys, values, strict=True)) for values in combinations]

"""Making sure of the views and macros that a statement names."""

import re

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.library import goal, packaged_steps
from netflix_sql.engine.runner import Runner
from netflix_sql.errors import NetflixSqlError
from netflix_sql.workflow import ladder, models


def provide(database: Database, sql: str) -> str:
    """Define, as TEMP, those of the package that the file does not hold. Returns the statement.

    So what only our commands use is never stored, and an older file answers by its own SQL.
    """
    steps, objects = packaged_steps(), set(database.column("SHOW TABLES"))  # TEMP ones too
    stored = database.objects()
    standing = (ledger.standing if "build_steps" in stored else ledger.everything)(database)
    words = re.findall(r"\w+", re.sub(r"--.*|'[^']*'", "", sql))
    named = sorted({word for word in words if word in steps} - standing.keys())
    runner = Runner(database, Graph(database, steps), {*standing, *(objects - stored.keys())})
    for name in runner.plan(named):
        if {"train", "targets"}.intersection(runner.graph.reads(name)) - objects:
            raise NetflixSqlError("That needs the ratings, and this copy was exported without.")
        if steps[name].kind == "TABLE":
            raise _missing(database, named, standing.keys() | objects)
        database.execute(f"CREATE OR REPLACE TEMP {steps[name].head} {runner.sql_of(steps[name])}")
    return sql


def not_built(model: str) -> NetflixSqlError:
    return NetflixSqlError(
        f"{model} is not built, or is stale. Run `netflix-sql build --model {model}`."
    )


def _missing(database: Database, named: list[str], there: set[str]) -> NetflixSqlError:
    """Name the lowest model on the ladder that brings all the tables that are missing."""
    graph = models.graph_of(database)
    upstream = (step for name in named for step in graph.upstream_steps(name))
    tables = {step.name for step in upstream if step.kind == "TABLE" and not step.temp} - there
    for model in ladder.rungs(database):
        if tables <= set(graph.upstream(goal(graph.steps, model))):
            return not_built(model)
    return NetflixSqlError("That is not in this file yet. Run `netflix-sql build`.")

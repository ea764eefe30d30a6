"""Named queries: the files of sql/5_explore/queries, each a view or macro in the database."""

import math
from collections.abc import Mapping

import duckdb

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.library import packaged_steps
from netflix_sql.engine.step import Step
from netflix_sql.errors import NetflixSqlError, unknown
from netflix_sql.explore import lookup
from netflix_sql.sqlfiles import identifier, literal
from netflix_sql.workflow.providing import provide


def packaged() -> dict[str, Step]:
    steps = packaged_steps().items()
    return {name: step for name, step in steps if step.file == f"sql/5_explore/queries/{name}.sql"}


def signature(step: Step) -> str:
    """The parameters with their defaults, as in 'model n=20'."""
    defaults = step.parameters.items()
    return " ".join(key if value.lower() == "null" else f"{key}={value}" for key, value in defaults)


def find(database: Database | None, name: str) -> Step:
    """The query as the file defines it, or else as the package does."""
    name = name.replace("-", "_").lower()
    if name not in packaged():
        raise unknown("query", name, packaged(), "`netflix-sql query` lists them.")
    return (database and ledger.stored_step(database, name)) or packaged()[name]


def run(database: Database, name: str, given: Mapping[str, object]) -> duckdb.DuckDBPyRelation:
    name = provide(database, find(None, name).name)
    defaults, arguments = packaged()[name].parameters, []
    for key, value in given.items():
        if key not in defaults:
            takes = ", ".join(defaults) or "none"
            raise NetflixSqlError(f"{name} has no parameter {key!r}. It takes: {takes}.")
        arguments.append(
            f"{identifier(key)} := {_argument(database, key, defaults[key], str(value))}"
        )
    if "model" in defaults and "model" not in given:
        lookup.best_model(database)
    call = f"({', '.join(arguments)})" if packaged()[name].is_macro else ""
    return database.connection.sql(f"FROM {name}{call}")


def _argument(database: Database, key: str, default: str, text: str) -> str:
    """The value as SQL. A number is of its default's kind; the rest are known by their names."""
    if default[0].isdigit():
        try:
            number = int(text) if default.isdigit() else float(text)
        except ValueError:
            number = math.nan
        if not 0 <= number < 2**31:
            wanted = "a whole number" if default.isdigit() else "a number"
            raise NetflixSqlError(f"{key} must be {wanted} from 0 to 2 billion, not {text!r}.")
        return repr(number)
    if key == "movie":
        return literal(lookup.find_movie(database, text)["movie_id"])
    if key in ("user", "other"):
        lookup.check_user(database, text)
    if key == "model":
        lookup.built_model(database, text)
    return literal(text)

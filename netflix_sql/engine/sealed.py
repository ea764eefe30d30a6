"""A second DuckDB for a user's SQL, in which the held-out ratings do not exist."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import duckdb

from netflix_sql.database import Database
from netflix_sql.engine.graph import Graph, refusal
from netflix_sql.engine.scratch import seen_by_models
from netflix_sql.engine.step import Step
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import identifier


@contextmanager
def sealed_copy(
    parent: Database, graph: Graph, step: Step
) -> Iterator[tuple[Database, Callable[[], str]]]:
    """A copy of just what the step reads, and a function that hands the copy to the parent."""
    folder = parent.new_folder()
    path = folder / "sealed.duckdb"
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        with parent.attached(path, "sealed"):
            for name in _to_copy(graph, step):
                is_data = name in graph.data
                select = seen_by_models(parent, graph, name) if is_data else f"FROM {name}"
                parent.execute(f"CREATE TABLE sealed.main.{identifier(name)} AS {select}")
        parent.release_memory()
        stack.callback(parent.watch)
        copy = stack.enter_context(
            Database.open(path, write=True, limits=parent.limits, progress=parent.progress)
        )

        def hand_over() -> str:
            copy.close()
            parent.watch()
            stack.enter_context(parent.attached(path, "sealed"))
            return "sealed"

        yield copy, hand_over


@contextmanager
def blame(step: Step) -> Iterator[None]:
    """Turn a mistake in a step's SQL into a message that names its file."""
    try:
        yield
    except (duckdb.PermissionException, duckdb.CatalogException) as error:
        missing = re.search(r"Table (?:Function )?with name (\S+) does not exist", str(error))
        if step.owner and (missing or isinstance(error, duckdb.PermissionException)):
            raise refusal(step, missing[1] if missing else "a file") from None
        raise NetflixSqlError(f"{step.file}: {error}") from None
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
        raise NetflixSqlError(f"{step.file}: {error}") from None


def _to_copy(graph: Graph, step: Step) -> set[str]:
    """The rows that the step needs. Macros and a user's views must only ever run in the copy."""
    names = set()
    if step.given:  # it builds its inputs again
        names = {other.name for other in graph.upstream_steps(step.name) if other.is_settings}
        names |= graph.data - {"answers"}
    for name in graph.needs(step.name):
        other = graph.steps.get(name)
        runs = other and (other.is_macro or (other.kind == "VIEW" and (other.owner or other.temp)))
        names |= _to_copy(graph, other) if other and runs else {name}
    return names

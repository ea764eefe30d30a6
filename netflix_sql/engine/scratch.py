"""A throw-away database beside the file, for trials, folds and submissions."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from netflix_sql.database import Database
from netflix_sql.engine.graph import Graph
from netflix_sql.sqlfiles import identifier

_FITS_IN_MEMORY = 5_000_000  # ratings; a file takes longer to write, but is compressed


@contextmanager
def scratch(parent: Database, graph: Graph, relations: Mapping[str, str]) -> Iterator[Database]:
    """A database where each name stands for a relation of the parent, or for a SELECT there.

    Stored relations are read where they lie, and the others are copied.
    """
    folder, catalog, stored = parent.new_folder(), catalog_beside(parent), parent.objects()
    is_small = parent.value("SELECT count(*) FROM train") <= _FITS_IN_MEMORY
    statements = []
    for name, source in relations.items():
        target = f"{catalog}.main.{identifier(name)}"
        is_temp = source in graph.steps and graph.steps[source].temp  # and hides a user's table
        if source in stored and not is_temp:
            statements.append(f"CREATE VIEW {target} AS {seen_by_models(parent, graph, source)}")
        else:
            statements.append(f"CREATE TABLE {target} AS FROM {source}")
    try:
        with parent.attached(None if is_small else folder / "scratch.duckdb", catalog):
            parent.execute(";".join(statements))
            with parent.beside(catalog) as database:
                yield database
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def catalog_beside(parent: Database) -> str:
    return f"{parent.catalog}_scratch"


def seen_by_models(database: Database, graph: Graph, name: str) -> str:
    """A SELECT for a stored relation. Outside information about a held-out pair is left out."""
    select = f"FROM {database.stored(name)}"
    if name in graph.outside and {"user_id", "movie_id"} <= set(database.columns_of(name)):
        return f"{select} ANTI JOIN {database.stored('targets')} USING (user_id, movie_id)"
    return select

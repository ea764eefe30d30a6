"""The rules that data and predictions must keep. Each audit is a query that must give no rows."""

from netflix_sql.database import Database
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.sealed import blame
from netflix_sql.engine.step import Step
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql

_PAIR = ["user_id", "movie_id"]
_COLUMNS = {
    "train": [*_PAIR, "rating", "rated_at"],
    "answers": [*_PAIR, "rating", "rated_at"],
    "targets": [*_PAIR, "rated_at"],
    "movies": ["movie_id", "title", "year", "genres"],  # and any more
}
_START_AGAIN = "Or load the files again with --replace."


def audit_columns(database: Database) -> None:
    """Insist that the data tables have the columns that every model relies on."""
    types: dict[str, str] = {}
    for table, expected in _COLUMNS.items():
        found = {row[0]: row[1] for row in database.rows(f"DESCRIBE {database.stored(table)}")}
        if table != "movies" and (extra := [name for name in found if name not in expected]):
            raise NetflixSqlError(
                f"{table} has a column {extra[0]} that netflix-sql did not make, and that a split "
                "would lose. Keep it in a table of your own, and then run: "
                f'netflix-sql sql "ALTER TABLE {table} DROP COLUMN {extra[0]}"'
            )
        for place, name in enumerate(expected):
            if list(found)[place : place + 1] != [name]:
                raise NetflixSqlError(
                    f"{table} must begin with the columns {', '.join(expected)}, but it has "
                    f"{', '.join(found)}. Put them back. {_START_AGAIN}"
                )
            if types.setdefault(name, found[name]) != found[name]:
                raise NetflixSqlError(
                    f"{name} is {found[name]} in {table}, but {types[name]} in train. Give them "
                    f"one type. {_START_AGAIN}"
                )


def audit_split(database: Database) -> None:
    """Insist that edited data is still a fair split."""
    database.progress.stage("Checking the edited data")
    for count, fault, example, remedy in database.rows(read_sql("engine/sql/audit_split")):
        raise NetflixSqlError(
            f"The data has been edited, and now {count:,} {fault}, such as {example}. "
            f'To mend that, run: netflix-sql sql "{remedy}"\n{_START_AGAIN}'
        )


def audit_predictions(database: Database, graph: Graph, step: Step) -> None:
    """Insist on exactly one finite prediction for every target."""
    if f"{step.name.removesuffix('_results')[1:]}_predictions" not in graph.steps:
        return
    columns = [column.lower() for column in database.columns_of(step.name)]
    if missing := [name for name in (*_PAIR, "prediction") if name not in columns]:
        raise NetflixSqlError(
            f"{step.file}: the result has no column {' or '.join(missing)}; it has "
            f"{', '.join(columns)}. Name them with AS: user_id, movie_id, prediction."
        )
    with blame(step):
        faults = database.records(read_sql("engine/sql/audit_predictions", results=step.name))
    if faults:
        raise NetflixSqlError(
            "{source}: {fault} for {pairs:,} pair(s), such as user {user_id} and movie "
            "{movie_id}. {advice}".format(source=step.file, **faults[0])
        )

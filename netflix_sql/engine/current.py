"""The one notion of "current": made from the data and the settings as they are now.

Every command passes through `guard`, after which nothing else can be read, by whatever route.
"""

from contextlib import suppress
from dataclasses import dataclass, field

import duckdb

from netflix_sql.database import Database
from netflix_sql.engine import audit, ledger
from netflix_sql.engine.graph import DATA_TABLES
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import identifier, literal, read_sql

_SHADOW = "Hides what is not current."
_STALE = "is stale: its data or settings have changed. Run `netflix-sql build`."


@dataclass(frozen=True)
class Edits:
    """What another program, or a user's own SQL, has done to the file."""

    data: dict[str, str] = field(default_factory=dict)  # edited data tables, with their checksums
    changed: list[str] = field(default_factory=list)  # steps that are not as we made them
    dropped: list[str] = field(default_factory=list)


def find_edits(database: Database) -> Edits:
    """Compare every table with its checksum, which takes a second for 100 million ratings."""
    there, kinds = ledger.everything(database), ledger.standing(database)
    edits = Edits(dropped=sorted(kinds.keys() - there.keys()))
    for table, recorded in database.rows("FROM data_checksums"):
        if (now := ledger.checksum(database, table) if table in there else "") != recorded:
            edits.data[table] = now
    for name, recorded in database.rows("SELECT step, checksum FROM build_steps ORDER BY step"):
        if name not in kinds or name not in there:
            continue
        # CREATE OR REPLACE drops a comment, which is all that format 1 has to go by.
        found = there[name]
        if recorded and kinds[name] == "TABLE":
            found = ledger.checksum(database, name, shape=recorded.startswith("shape"))
        if found is None or found != (recorded or found):
            edits.changed.append(name)
    return edits


def guard(database: Database, edits: Edits) -> list[str]:
    """Hide what is not current behind TEMP views of the same names, and return their SQL.

    Stored views and macros look for TEMP names first, so this reaches through all of them.
    """
    lift(database)
    now: list[str] = []
    with suppress(duckdb.CatalogException, duckdb.BinderException):  # a settings table is gone
        now = ledger.stamp(database, edits.data)
    # The first one only saves the view `scores` from working out the checksums again.
    shadows = {"_edited_data": f"SELECT unnest({_list(list(edits.data))}) AS input"}
    if edits.data or edits.changed:
        scores = f"list_has_all({_list([] if edits.changed else now)}, inputs)"
        shadows["model_scores"] = f"FROM {database.stored('model_scores')} WHERE {scores}"
        if all(edits.data.get(table, True) for table in DATA_TABLES):
            shadows["split"] = _recounted(database, edits)
    kinds = ledger.standing(database)
    for name in set(ledger.stale(database, now)).difference(edits.changed, edits.dropped):
        if kinds[name] == "TABLE":
            refusal = literal(f"{name.lstrip('_')} {_STALE}")
            shadows[name] = f"FROM {database.stored(name)} WHERE error({refusal})"
    statements = [
        f"CREATE TEMP VIEW {identifier(name)} AS {select}; "
        f"COMMENT ON VIEW temp.main.{identifier(name)} IS '{_SHADOW}'"
        for name, select in shadows.items()
    ]
    database.execute(";".join(statements))
    return statements


def lift(database: Database) -> None:
    """Take the guard's views away."""
    shadows = f"SELECT view_name FROM duckdb_views() WHERE temporary AND comment = '{_SHADOW}'"
    for name in database.column(shadows):
        database.execute(f"DROP VIEW temp.main.{identifier(name)}")


def require_intact(database: Database, edits: Edits, *, to_rebuild: bool = False) -> None:
    """We neither answer from what somebody else has made or changed, nor drop it."""
    for table in (table for table in DATA_TABLES if edits.data.get(table) == ""):
        raise NetflixSqlError(
            f"The table {table} has been dropped or renamed. Put it back, or load the files again "
            "with --replace."
        )
    for name in edits.changed:
        kind = ledger.standing(database)[name]
        keep = f'`netflix-sql sql "CREATE TABLE my_copy AS FROM {name}"` keeps a copy. '
        raise NetflixSqlError(
            f"{name} is not as netflix-sql built it, so it may hold held-out ratings, or work of "
            f"yours. {keep if kind == 'TABLE' else ''}Remove it with "
            f'`netflix-sql sql "DROP {kind} {name}"`, and `netflix-sql build` makes it again.'
        )
    if edits.dropped and not to_rebuild:
        raise NetflixSqlError(f"{edits.dropped[0]} has been dropped. Run `netflix-sql build`.")


def accept(database: Database, edits: Edits) -> None:
    """Audit the edited data, and then take it as what the file holds."""
    audit.audit_split(database)
    recount_split(database, edits)
    kept = _list(ledger.outside_tables(database))
    database.execute(f"DELETE FROM outside_tables WHERE NOT list_contains({kept}, name)")
    database.execute(f"UPDATE netflix_sql SET edited = {_list(edited_tables(database, edits))}")
    ledger.record_data(database, dict(database.rows("FROM data_checksums")) | edits.data)


def edited_tables(database: Database, edits: Edits) -> list[str]:
    """The data tables that differ from what was loaded, whether or not a build has seen it."""
    return sorted({*database.value("SELECT edited FROM netflix_sql"), *edits.data})


def recount_split(database: Database, edits: Edits) -> None:
    recounted = _recounted(database, edits)
    database.execute(f"UPDATE split SET description = (SELECT description FROM ({recounted}))")


def _recounted(database: Database, edits: Edits) -> str:
    is_edited = {"train", "answers", "targets"}.intersection(edited_tables(database, edits))
    note = literal(", in edited data" if is_edited else "")
    return read_sql("engine/sql/recounted_split", split=database.stored("split"), note=note)


def _list(texts: list[str]) -> str:
    return f"[{', '.join(map(literal, texts))}]::VARCHAR[]"

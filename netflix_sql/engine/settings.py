"""Each model's settings: a one-row table whose types and CHECKs say what is allowed."""

from collections.abc import Collection, Mapping
from contextlib import suppress

import duckdb

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.sealed import blame
from netflix_sql.engine.step import Step
from netflix_sql.errors import NetflixSqlError, unknown
from netflix_sql.sqlfiles import identifier, literal, read_sql


def install(database: Database, graph: Graph, taken: Collection[str] = ()) -> None:
    """Create the settings tables, or renew them and keep the values that the user changed."""
    built, objects = ledger.fingerprints(database), database.objects()
    steps = [step for step in graph.steps.values() if step.is_settings]
    for step in steps:
        if step.name not in objects or built.get(step.name) != graph.fingerprint(step.name):
            ledger.check_free([step], taken)
            create(database, step, database)
            ledger.note(database, ledger.entries(database, graph, step, {}))
    ledger.generate(database, "settings", (row for s in steps for row in _rows(database, s)))


def create(database: Database, step: Step, source: Database) -> None:
    """Make the table anew, with those of its values that have been changed in `source`."""
    rows = _rows(source, step) if step.name in source.objects() else []
    kept = source.rows(" UNION ALL ".join(rows)) if rows else []
    with blame(step):
        database.execute(f"CREATE OR REPLACE {step.head} {step.body}")
        defaults = {row[0]: row[4] for row in database.rows(f"DESCRIBE {step.name}")}
        # Without defaults it could be CREATE TABLE ... AS, which might read the answers.
        if None in defaults.values():
            raise NetflixSqlError(f"{step.file}: give each setting a type and a DEFAULT.")
        database.execute(f"INSERT INTO {step.name} DEFAULT VALUES")
    for model, setting, value, standard, _ in kept:
        if value != standard and setting in defaults:
            update(database, f"{model}.{setting}", value)


def changed(database: Database) -> dict[str, str]:
    """The settings that are not at their default."""
    return dict(
        database.rows("SELECT model || '.' || setting, value FROM settings WHERE value != standard")
    )


def change(database: Database, values: Mapping[str, object]) -> None:
    """Set 'model.setting' keys. The caller drops what that makes stale."""
    keys = database.column("SELECT model || '.' || setting FROM settings")
    for key, value in values.items():
        if key not in keys:
            raise unknown("setting", key, keys, "`netflix-sql set` lists them all.")
        update(database, key, value)


def update(database: Database, key: str, value: object) -> None:
    table, column = key.replace(".", "_settings.", 1).split(".", 1)
    ((data_type, rule),) = database.rows(
        read_sql("engine/sql/setting_rule"),
        catalog=database.catalog,
        relation=table,
        setting=column,
    )
    text = str(value).strip()
    text = text.lower() if rule and f"'{text.lower()}'" in rule else text
    # A cast to a whole number would round 3.5 to 4 without a word.
    if "INT" not in data_type or text.lstrip("+-").isdigit():
        with suppress(duckdb.ConstraintException, duckdb.ConversionException):
            database.execute(f"UPDATE {identifier(table)} SET {identifier(column)} = $t", t=text)
            return
    raise NetflixSqlError(
        f"{key} cannot be {str(value)!r}. "
        f"Give a value of type {data_type}{f' such that {rule}' if rule else ''}."
    )


def _rows(database: Database, step: Step) -> list[str]:
    """A SELECT for each setting of the table, as a row of the view `settings`."""
    return [
        read_sql(
            "engine/sql/setting_row",
            table=step.name,
            column_name=identifier(column),
            model_name=literal(step.name.removesuffix("_settings")),
            setting_name=literal(column),
            standard=f"CAST({default or 'NULL'} AS {data_type})",
            note=literal(step.labelled("column").get(column, "")),
        )
        for column, data_type, _, _, default, _ in database.rows(f"DESCRIBE {step.name}")
    ]

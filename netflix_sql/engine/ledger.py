"""The file's record of what is built, from which SQL, and from which data and settings."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from netflix_sql.database import Database
from netflix_sql.engine.comments import comment
from netflix_sql.engine.graph import DATA_TABLES, Graph
from netflix_sql.engine.library import from_template
from netflix_sql.engine.step import Step, parse_file
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import identifier, literal, read_sql

_KINDS = ("TABLE", "VIEW", "MACRO", "MACRO TABLE")
Entry = dict[str, Any]  # a row of build_steps


def standing(database: Database) -> dict[str, str]:
    """The steps that the file holds, each with its kind. The others ran only during a build."""
    rows = database.rows("SELECT step, kind FROM build_steps")
    return {name: kind for name, kind in rows if kind in _KINDS}


def fingerprints(database: Database) -> dict[str, str]:
    return dict(database.rows("SELECT step, fingerprint FROM build_steps"))


def everything(database: Database) -> dict[str, str | None]:
    """Every table, view and macro in the file, whoever made it, with its comment."""
    return dict(database.rows(read_sql("engine/sql/everything"), catalog=database.catalog))


def stored_step(database: Database, name: str) -> Step | None:
    """The file's own definition, which may be older than the package's."""
    text = database.value("SELECT sql FROM build_steps WHERE step = $name", name=name)
    return parse_file(name, name, text, strict=False)[0] if text else None


def current_inputs(database: Database) -> dict[str, str]:
    """The checksum of each data table and the value of each setting."""
    keys = "SELECT model || '.' || setting, value FROM settings"
    return dict(database.rows(f"FROM data_checksums UNION ALL {keys}"))


def stamp(database: Database, edited: Mapping[str, str]) -> list[str]:
    """The inputs as name=value, given the checksums of any data tables that were edited."""
    return [f"{key}={value}" for key, value in {**current_inputs(database), **edited}.items()]


def checksum(database: Database, name: str, *, shape: bool = False) -> str:
    """Of a table's rows, or only of its `shape` if it is there to be changed, as settings are."""
    table = database.stored(name)
    if shape:
        rows = database.value(f"SELECT count(*) FROM {table}")
        return f"shape:{rows}:{','.join(database.columns_of(table))}"
    return str(database.value(read_sql("engine/sql/checksum", table=table)))


def entries(
    database: Database, graph: Graph, step: Step, inputs: Mapping[str, str], seconds: float = 0
) -> list[Entry]:
    """Comment a step that was just made. Returns its entry, and those of the SQL behind it."""
    mark = comment(database, step.name, step.kind, step)
    if step.kind == "TABLE":
        mark = checksum(database, step.name, shape=step.is_settings)
    own = _entry(step, step.kind, graph.fingerprint(step.name)) | {
        "inputs": [f"{key}={inputs[key]}" for key in graph.inputs(step.name, inputs)],
        "seconds": seconds,
        "checksum": mark,
    }
    upstream = (other for other in graph.upstream_steps(step.name) if other is not step)
    return [*(_entry(s, f"TEMP {s.kind}", graph.fingerprint(s.name)) for s in upstream), own]


def note(database: Database, rows: Iterable[Entry], noted: Collection[str] | None = None) -> None:
    """Put entries into build_steps, in place of any of the same names among those `noted`."""
    latest = {row["step"]: row for row in rows}
    if again := [literal(name) for name in latest if noted is None or name in noted]:
        database.execute(f"DELETE FROM build_steps WHERE step IN ({', '.join(again)})")
    if latest:
        database.execute(read_sql("engine/sql/note_steps"), rows=json.dumps([*latest.values()]))


def generate(database: Database, template: str, parts: Iterable[str]) -> None:
    """Define a view that is the union of one part for each table or model in this file."""
    step = from_template(template, "", parts="\nUNION ALL ".join(parts))
    database.execute(f"CREATE OR REPLACE {step.head} {step.body}")
    mark = comment(database, step.name, step.kind, step)
    note(database, [_entry(step, step.kind, "") | {"checksum": mark}])


def record_data(database: Database, checksums: Mapping[str, str] | None = None) -> None:
    """Note what the data tables are now, as after a load or a split."""
    tables = [*DATA_TABLES, *outside_tables(database)]
    known = checksums or {}
    rows = [(table, known.get(table) or checksum(database, table)) for table in tables]
    values = ", ".join(f"({literal(table)}, {literal(value)})" for table, value in rows)
    database.execute(f"DELETE FROM data_checksums; INSERT INTO data_checksums VALUES {values}")
    sums = (read_sql("engine/sql/checksum", table=identifier(table)) for table in tables)
    parts = (f"SELECT {literal(t)}, ({sql})" for t, sql in zip(tables, sums, strict=True))
    generate(database, "measured_data", parts)
    gather_predictions(database)  # the ids may be of another type now


def outside_tables(database: Database) -> list[str]:
    """The tables of outside information. To drop one is to take it back."""
    listed = database.column("SELECT name FROM outside_tables ORDER BY name")
    return [name for name in listed if name in database.objects()]


def gather_predictions(database: Database) -> None:
    """Define the view of all predictions over the models that are scored."""
    no_rows = "SELECT '' AS model, user_id, movie_id, 0::DOUBLE AS prediction FROM targets"
    parts = (
        f"SELECT {literal(model)}, * FROM {identifier(f'{model}_predictions')}"
        for model in database.column("SELECT model FROM model_scores ORDER BY model")
    )
    generate(database, "all_predictions", [f"{no_rows} WHERE false", *parts])


def outdated(database: Database, graph: Graph, there: Collection[str]) -> set[str]:
    """The steps whose SQL is not today's, or that were dropped by hand, and all built on them."""
    kept = standing(database)
    recorded = {name: mark for name, mark in fingerprints(database).items() if mark}
    spoiled = {
        name
        for name, fingerprint in recorded.items()
        if name not in graph.steps
        or fingerprint != graph.fingerprint(name)
        or (name in kept and name not in there)
    }
    found = {name for name in recorded if spoiled.intersection(graph.upstream(name))}
    in_use = {other for name in kept.keys() - found for other in graph.upstream(name)}
    settings = {name for name, step in graph.steps.items() if step.is_settings}
    return (found | (recorded.keys() - in_use)) - settings  # settings are renewed, not dropped


def stale(database: Database, now: list[str]) -> list[str]:
    """The steps that were made from other data or settings than these."""
    steps = "SELECT step FROM build_steps WHERE NOT list_has_all($now::VARCHAR[], inputs)"
    return database.column(steps, now=now)


def drop_stale(database: Database) -> None:
    """Drop every step and score that was made from other data or settings than today's."""
    now = stamp(database, {})
    drop(database, stale(database, now))
    if database.value(read_sql("engine/sql/forget_stale_scores"), stamp=now):
        gather_predictions(database)


def drop(database: Database, names: Collection[str]) -> None:
    """Drop steps. Call it inside a transaction, and then `drop_stale` for their scores."""
    if names:
        for name, kind in standing(database).items():
            if name in names:
                database.execute(f"DROP {kind} IF EXISTS {database.stored(name)}")
        database.execute("DELETE FROM build_steps WHERE list_contains($n, step)", n=list(names))


def check_free(steps: Iterable[Step], taken: Collection[str]) -> None:
    for step in steps:
        if step.name in taken and not step.temp:
            raise NetflixSqlError(
                f"{step.file} makes {step.name}, but the database holds something of yours by "
                "that name. Rename one of them."
            )


def _entry(step: Step, kind: str, fingerprint: str) -> Entry:
    return {
        "step": step.name,
        "kind": kind,
        "fingerprint": fingerprint,
        "inputs": [],
        "seconds": 0,
        "sql": step.text,
    }

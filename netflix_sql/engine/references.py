"""What a step's SQL names, read from DuckDB's own parse of it."""

import json
from dataclasses import dataclass, field
from typing import Any

from netflix_sql.database import Database
from netflix_sql.engine.step import Step, not_one_select
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import literal


@dataclass
class References:
    relations: set[str] = field(default_factory=set)  # after FROM or JOIN, and not a CTE
    others: set[str] = field(default_factory=set)  # functions, and names handed to table macros
    columns: set[str] = field(default_factory=set)


_known: dict[str, References] = {}  # by a step's text


def references(database: Database, step: Step) -> References:
    if step.text not in _known:
        found = References()
        if not step.is_settings:
            _walk(_parse(database, step), frozenset(step.parameters), found)
        found.others |= {default.strip("'") for default in step.parameters.values()}
        batches = [] if step.is_macro else step.listed("batches")  # a macro only hands them on
        for value in (*batches, *step.directives.get("for", [])):
            relation, _, column = value.split()[-1].partition(".")
            found.relations.add(relation)
            found.columns.add(column)
        _known[step.text] = found
    return _known[step.text]


def _parse(database: Database, step: Step) -> Any:
    select = ("SELECT " if step.kind == "MACRO" else "") + step.body
    text = literal(select.replace("\0", " "))
    tree = json.loads(
        database.value(
            f"SELECT system.json_serialize_sql({text}, skip_null := true, skip_empty := true)"
        )
    )
    if tree.get("error_type") == "parser":
        before = select.rstrip()[: int(tree.get("position", len(select)))]
        line = step.line + before.count("\n")
        raise NetflixSqlError(f"{step.file}, line {line}: {tree['error_message']}.")
    if tree["error"] or len(tree.get("statements", [])) != 1:
        raise not_one_select(step.file)
    return tree["statements"][0]


def _walk(node: Any, local: frozenset[str], found: References, in_call: bool = False) -> None:
    """`local` holds the CTEs and macro parameters in scope, which hide tables of their name."""
    if isinstance(node, list):
        for child in node:
            _walk(child, local, found, in_call)
    if not isinstance(node, dict):
        return
    for cte in node.get("cte_map", {}).get("map", []):
        _walk(cte["value"], local, found)
        local |= {cte["key"].lower()}
    match node.get("type"):
        case "RECURSIVE_CTE_NODE":
            local |= {node["cte_name"].lower()}
        case "BASE_TABLE":
            found.relations |= {node.get("table_name", "").lower()} - local
        case "TABLE_FUNCTION":
            in_call = True
        case "SUBQUERY":
            in_call = False
        case "FUNCTION":
            found.others.add(node.get("function_name", "").lower())
        case "COLUMN_REF":
            found.columns.add(node["column_names"][-1].lower())
            if in_call and len(node["column_names"]) == 1:
                found.others |= {node["column_names"][0].lower()} - local
        case "VALUE_CONSTANT" if in_call:
            found.others |= {node.get("literal", {}).get("text", "").lower()} - local
    for key, child in node.items():
        if key != "cte_map" and isinstance(child, dict | list):
            _walk(child, local, found, in_call)

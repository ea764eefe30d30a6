"""Comments in the database, so that any client can show what a table or column is."""

import re
from functools import cache

from netflix_sql.database import Database
from netflix_sql.engine.step import Step
from netflix_sql.sqlfiles import identifier, literal, read_sql


@cache
def glossary() -> dict[str, str]:
    return dict(re.findall(r"^-- ([\w.]+): (.+)$", read_sql("engine/sql/glossary"), flags=re.M))


def comment(database: Database, name: str, kind: str, step: Step | None = None) -> str:
    """Describe an object and its columns, from its step or the glossary. Returns its comment."""
    target = database.stored(name)
    otherwise = f"Part of the model {step.owner}." if step and step.owner else "As it was loaded."
    description = (step and step.description) or glossary().get(f"{name}.", otherwise)
    notes = {f"{kind} {target}": description}
    if kind in ("TABLE", "VIEW"):
        documented = glossary() | (step.labelled("column") if step else {})
        for column in database.columns_of(target):
            keys = (f"{name}.{column}", column, re.sub(r"_\d+$", "_k", column))
            note = next((documented[key] for key in keys if key in documented), None)
            if note or not step or step.owner:  # a packaged step must document its columns
                notes[f"COLUMN {target}.{identifier(column)}"] = note or otherwise
    database.execute(
        ";".join(f"COMMENT ON {key} IS {literal(note)}" for key, note in notes.items())
    )
    return description

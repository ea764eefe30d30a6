"""Tables of outside information. load_files says which there are, and who asked for each."""

import re
from collections.abc import Iterable

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.comments import comment, glossary
from netflix_sql.engine.library import packaged_steps
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import identifier, literal, read_sql


def check_names(database: Database, names: Iterable[str]) -> None:
    for name in names:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in _taken(database):
            raise NetflixSqlError(
                f"--with: the name {name!r} is taken, or is not a word of lower-case letters, "
                "digits and _. Choose another."
            )


def take_over(database: Database, *, replacing: bool) -> None:
    """Copy the tables of the catalog `staged`. Those found beside the old ratings go with them."""
    slots = {"replacing": replacing, "taken": literal(",".join(_taken(database)))}
    for name, is_new in database.rows(read_sql("workflow/sql/take_outside_tables", **slots)):
        database.execute(f"DROP TABLE IF EXISTS {database.stored(name)}")
        if is_new:
            source = f"staged.main.{identifier(name)}"
            database.execute(f"CREATE TABLE {database.stored(name)} AS FROM {source}")


def register(database: Database) -> None:
    """List the tables in outside_tables, and give their ids the types of the ratings'."""
    database.execute(read_sql("workflow/sql/list_outside_tables"))
    types = dict(database.rows("SELECT column_name, column_type FROM (DESCRIBE train) LIMIT 2"))
    for name in ledger.outside_tables(database):
        table = database.stored(name)
        for column, own_type, *_ in database.rows(f"DESCRIBE {table}"):
            if types.get(column, own_type) != own_type:
                slots = {"table": table, "id": column, "type": types[column]}
                if not database.value(read_sql("workflow/sql/retype_ids", **slots)):
                    database.execute(f"ALTER TABLE {table} DROP COLUMN {column}_as_given")
        comment(database, name, "TABLE")


def _taken(database: Database) -> set[str]:
    ours = {*packaged_steps(), "settings", "predictions", "outside_facts"}
    ours |= {key[:-1] for key in glossary() if key.endswith(".")}
    there = set(ledger.everything(database))
    replaceable = ledger.outside_tables(database) if "netflix_sql" in there else []
    return ours | there.difference(replaceable)

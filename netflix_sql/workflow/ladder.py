"""The packaged models' order and roles, as sql/3_models/ladder.sql gives them."""

from collections.abc import Collection
from typing import Any

from netflix_sql.database import Database
from netflix_sql.engine.library import packaged_models, packaged_rankers, packaged_steps
from netflix_sql.errors import unknown

TOP = 1000  # the rung of a model that is not on the ladder, such as a user's
_rows: list[dict[str, Any]] = []


def rungs(database: Database) -> dict[str, int]:
    """Every packaged model with its rung, lowest first."""
    listed = {row["model"]: row["rung"] for row in _ladder(database)}
    return listed | {m: TOP for m in (*packaged_models(), *packaged_rankers()) if m not in listed}


def defaults(database: Database) -> list[str]:
    """The models that are built unasked on this much data."""
    if are_all_equal(database):
        return packaged_rankers()
    ratings = database.value("SELECT (SELECT count(*) FROM train) + (SELECT count(*) FROM answers)")
    return [row["model"] for row in _ladder(database) if ratings <= row["built_up_to"]]


def are_all_equal(database: Database) -> bool:
    """Whether the ratings are clicks, or as good as."""
    other = "FROM ratings WHERE rating != (SELECT rating FROM train LIMIT 1) LIMIT 1"
    return not database.rows(other)


def model_for(database: Database, role: str) -> str:
    return str(next(row["model"] for row in _ladder(database) if row["role"] == role))


def check_known(name: str, known: Collection[str]) -> str:
    if name not in known:
        raise unknown("model", name, known, f"The models are {', '.join(known)}.")
    return name


def _ladder(database: Database) -> list[dict[str, Any]]:
    if not _rows:
        _rows.extend(database.records(packaged_steps()["ladder"].body))
    return _rows

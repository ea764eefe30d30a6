"""Scoring a file of predictions made by any tool, and comparing two models."""

from pathlib import Path

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.engine.library import packaged_rankers
from netflix_sql.errors import NetflixSqlError
from netflix_sql.explore import lookup
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow import handover, lists, models, status
from netflix_sql.workflow.providing import provide


def compare(database: Database, first: str, second: str) -> Relation:
    if {first, second}.intersection([*packaged_rankers(), *status.rankers(database)]):
        pair = [lookup.listing_model(database, model) for model in (first, second)]
        tables = lists.measured(database, models.graph_of(database), pair)
        both = ", ".join(map(literal, (first, tables[0], second, tables[1], "_measured_users")))
        return database.snapshot(provide(database, f"FROM compare_lists({both})"))
    names = (literal(lookup.built_model(database, model)) for model in (first, second))
    return database.snapshot(f"FROM compare({', '.join(names)})")


def prize_marks(database: Database) -> list[tuple[str, float]]:
    """The contest's published RMSEs, if this is the real Prize set with its probe held out."""
    marks = "SELECT format('{} ({})', mark, scored_on), rmse FROM _prize_lines"
    return database.rows(provide(database, marks)) if "train" in database.objects() else []


def score_file(
    database: Database, predictions: Path, answers: Path | None, pairs: Path | None
) -> Relation:
    handover.read_into(database, predictions, "prediction_lines", "predictions")
    by_pair = _names_users(database, "prediction_lines")
    if answers:
        handover.read_into(database, answers, "answer_lines", "answers")
        database.execute(read_sql("contest/sql/expected_from_file"))
        by_pair = by_pair and _names_users(database, "answer_lines")
    else:
        listing = _listing(database, predictions, pairs, by_pair)
        database.execute(read_sql("contest/sql/expected_from_answers", listing=listing))

    database.execute(read_sql(f"contest/sql/match_by_{'pair' if by_pair else 'position'}"))
    faults = "FROM matched WHERE fault IS NOT NULL ORDER BY position LIMIT 1"
    for fault in database.records(faults):
        where = f"{predictions}, line {fault['line']}" if fault["line"] else str(predictions)
        user = f"user {fault['user_id']} and " if fault["user_id"] else ""
        row = "" if by_pair else f" (row {fault['position']:,})"
        raise NetflixSqlError(
            f"{where}: {fault['fault']} for {user}movie {fault['movie_id']}{row}. "
            f"Give exactly one prediction for each pair{'' if by_pair else ', in their order'}."
        )
    return database.snapshot(provide(database, read_sql("contest/sql/file_score")))


def score_lists(database: Database, file: Path) -> Relation:
    lists.require_relevant(database)
    handover.read_into(database, file, "list_lines", "ranked lists")
    rows = database.snapshot(provide(database, read_sql("contest/sql/file_lists")))
    if not len(rows.filter("coverage_10 > 0")):
        raise NetflixSqlError(
            f"{file} lists no unseen movie for any user who is scored here. Check its ids."
        )
    return rows


def _names_users(database: Database, table: str) -> bool:
    return bool(database.value(f"SELECT count(user_id) FROM {table}"))


def _listing(database: Database, predictions: Path, pairs: Path | None, by_pair: bool) -> str:
    """A SELECT for the pairs that the predictions were made for, with their positions."""
    if pairs:
        handover.read_into(database, pairs, "pair_lines")
        return "FROM pair_lines"
    if database.value("SELECT command = '--probe' FROM split"):
        return "FROM given_pairs WHERE source = 'probe'"
    if by_pair:
        return "FROM given_pairs WHERE false"
    raise NetflixSqlError(
        f"{predictions} names no users, so its order matters. Add --pairs with the file of pairs "
        "that it was made for, or --answers with a file such as judging.txt."
    )

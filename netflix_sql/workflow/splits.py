"""Dividing the ratings into train and answers."""

import datetime
from dataclasses import dataclass

from netflix_sql.database import Database
from netflix_sql.engine import current, ledger
from netflix_sql.engine.comments import comment
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow import models
from netflix_sql.workflow.providing import provide

_DEFAULT_SHARE = 0.1
_MOST_HELD_OUT_BY_DEFAULT = 2_000_000  # more would slow every model and sharpen no score
_FEW_RATINGS = 100  # below this, a tenth may well be none


@dataclass(frozen=True)
class Rule:
    pairs: str  # a SELECT for the pairs to hold out, from sql/2_split/rules.sql
    description: str
    command: str
    needs_dates: bool = False


NONE = Rule("FROM targets WHERE false", "nothing is held out", "--none")
PROBE = Rule("FROM _given_ratings('probe')", "the probe is held out", "--probe")
FUTURE = Rule("FROM _given_ratings('future')", "the future set is held out", "--future")


def from_date(day: datetime.date) -> Rule:
    pairs = f"FROM _ratings_from('{day.isoformat()}'::TIMESTAMP)"
    return Rule(pairs, f"ratings from {day} on are held out", f"--date {day}", needs_dates=True)


def latest(n: int) -> Rule:
    if not 1 <= n <= 100_000:
        raise NetflixSqlError(f"--latest takes a number from 1 to 100000, not {n}.")
    pairs = f"FROM _latest_ratings({n:d})"
    return Rule(pairs, f"each user's latest {n} are held out", f"--latest {n}", needs_dates=True)


def random(share: float, seed: int = 1, *, start: float = 0.0) -> Rule:
    if not 0 < share < 1:
        raise NetflixSqlError(f"--random takes a share between 0 and 1, such as 0.2, not {share}.")
    return Rule(
        f"FROM _lots({seed:d}) WHERE lot >= {start:.17e} AND lot < {start + share:.17e}",
        f"a random {100 * share:g}% is held out (seed {seed})",
        f"--random {share:g} --seed {seed}",
    )


def default_rule(database: Database) -> Rule:
    """What the files set aside; failing that, a random share."""
    for rule in (FUTURE, PROBE):
        rated = f"FROM train SEMI JOIN ({rule.pairs}) USING (user_id, movie_id) LIMIT 1"
        if database.rows(provide(database, rated)):  # a partial download may have none of them
            return rule
    ratings = database.value("SELECT count(*) FROM train")
    if ratings >= _FEW_RATINGS:
        return random(float(f"{min(_DEFAULT_SHARE, _MOST_HELD_OUT_BY_DEFAULT / ratings):.1g}"))
    lowest = database.value(provide(database, "SELECT min(lot) FROM _lots(1)"))
    # Reach just past the lowest lot, so that one rating at least is held out.
    return random(min(max(_DEFAULT_SHARE, round(lowest + 0.00005, 4)), 0.9999))


def apply(database: Database, rule: Rule) -> None:
    """Split anew, and drop whatever was built on the old split. All of it happens, or none."""
    with database.transaction():
        pairs = provide(database, rule.pairs)
        provide(database, "ratings")  # a first load has no views yet
        database.progress.stage("Splitting")
        if rule.needs_dates and not database.value(
            "SELECT 1 FROM ratings WHERE rated_at IS NOT NULL LIMIT 1"
        ):
            raise NetflixSqlError("These ratings have no dates. Use --random 0.1 instead.")
        database.execute(f"CREATE TEMP TABLE held_out AS SELECT user_id, movie_id {pairs}")
        if database.value(read_sql("workflow/sql/can_move_rows")):
            for first, last in database.rows(read_sql("workflow/sql/move_rows")):
                movies = {"first": literal(first), "last": literal(last)}
                database.execute(read_sql("workflow/sql/hold_out", **movies))
        else:
            database.execute(read_sql("workflow/sql/rewrite_tables"))
            comment(database, "train", "TABLE")
        for table, fault in (("answers", "nothing to score"), ("train", "nothing to learn from")):
            if rule != NONE and not database.value(f"SELECT 1 FROM {table} LIMIT 1"):
                raise NetflixSqlError(
                    f"If {rule.description}, these ratings leave {fault}. "
                    "Choose another split, or load more ratings."
                )
        database.execute(
            read_sql("workflow/sql/record_split"),
            description=rule.description,
            command=rule.command,
        )
        current.recount_split(database, current.Edits())
        ledger.record_data(database)
        models.refresh(database)


def describe(database: Database) -> str:
    return str(database.value("SELECT description FROM split"))

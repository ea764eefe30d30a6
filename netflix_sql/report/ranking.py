"""The report's section on top-N lists."""

from collections.abc import Callable, Iterator

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.database import Database
from netflix_sql.explore import recommending
from netflix_sql.report.blocks import Block, Heading, Paragraph
from netflix_sql.workflow import lists, status


def blocks(database: Database, table: Callable[[Relation], Block]) -> Iterator[Block]:
    if not status.rankers(database):
        return
    yield Heading("Top-N lists")
    if not lists.can_be_measured(database):
        yield Paragraph("No user in train liked a held-out movie, so no list can be measured.")
        return
    rows = recommending.evaluate(database, [])
    ((drawn, out_of),) = database.rows("SELECT count(*), max(out_of) FROM _measured_users")
    yield Paragraph(
        "A list is good if it holds the held-out movies that the user liked. nDCG@10 rewards them "
        "near the top, recall@20 counts them, and coverage is the share of all movies that reach "
        f"someone's first ten. Lists were made for {drawn:,} of the {out_of:,} users with a "
        "held-out rating. Low and high bound the 95% interval of the nDCG. To repeat this, "
        "run: netflix-sql evaluate --ranking"
    )
    yield table(rows.project("* EXCLUDE (recall_low, recall_high)"))

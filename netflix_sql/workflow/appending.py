"""Adding ratings to those that a database holds, under the split that it has."""

from dataclasses import replace

from netflix_sql.database import Database
from netflix_sql.engine import current
from netflix_sql.engine.comments import comment
from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import Request
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow.session import Session


def on_scale(session: Session, request: Request) -> Request:
    """The request, held to the scale of the ratings that are there, if they have one."""
    scales = session.reader(strict=False).rows(read_sql("workflow/sql/append/scale"))
    return replace(request, scale=request.scale or next(iter(scales), None))


def append(database: Database, request: Request) -> str:
    """Take in the ratings and movies of the catalog `staged`, and say what that changed."""
    if database.value(read_sql("workflow/sql/append/mixes_clicks")):
        raise NetflixSqlError("These files have no rating column, and the database holds ratings.")
    for table in ("train", "answers", "targets", "given_pairs", "movies"):
        like = table if table in ("given_pairs", "movies") else "train"
        columns = "* EXCLUDE (rating)" if table == "targets" else "*"
        # A text id, a time of day or a further column of the catalogue needs room.
        wider = f"FROM {table} UNION ALL BY NAME (SELECT {columns} FROM staged.main.{like} LIMIT 0)"
        if database.connection.sql(wider).types != database.connection.table(table).types:
            database.execute(f"CREATE OR REPLACE TABLE {table} AS {wider}")
            comment(database, table, "TABLE")
    database.execute(read_sql("workflow/sql/append/meet"))
    database.execute(read_sql("loading/sql/repeats/settle", ratings="_merged"))
    store = read_sql("workflow/sql/append/store", words=literal(request.arguments()))
    summary = str(database.value(store))
    current.recount_split(database, current.Edits())
    return summary

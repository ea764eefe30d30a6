"""A user's own SQL."""

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.workflow.session import Session

_Type = duckdb.StatementType
_READING = (_Type.SELECT, _Type.EXPLAIN, _Type.SET, _Type.COPY)


def run(session: Session, text: str) -> duckdb.DuckDBPyRelation | None:
    """Open the file for writing only if a statement writes. That is an edit like any other."""
    statements = duckdb.extract_statements(text, connection=session.opened().connection)
    if not statements:
        raise NetflixSqlError("There is no SQL statement. Give one, or a file, or pipe one in.")
    # A relation wraps its SQL in brackets, which a last ";" followed by a comment would break.
    last_token = max(at for at, kind in duckdb.tokenize(text) if kind.name != "comment")
    if text.encode()[last_token:].startswith(b";"):
        text = text.encode()[:last_token].decode()
    if all(statement.type in _READING for statement in statements):
        try:
            return session.reader(strict=False).connection.sql(text)
        except duckdb.InvalidInputException as error:
            if "read-only mode" not in str(error):  # COPY may write to a table, too
                raise
    if any(statement.type == _Type.TRANSACTION for statement in statements):
        raise NetflixSqlError("Leave out BEGIN and COMMIT: the statements run as one transaction.")
    database = session.unguarded()
    if not any(statement.type in (_Type.DROP, _Type.ALTER) for statement in statements):
        session.reader(strict=False)  # what is stale may be dropped, but not copied
        database.execute("DROP VIEW temp.main._edited_data")  # the statements may edit more
        session.shadows = []
    with database.transaction():
        result = database.connection.sql(text)
    session.reader(strict=False)
    return result

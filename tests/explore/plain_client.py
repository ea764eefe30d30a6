"""Use every view and macro of a database with nothing but DuckDB, and print what goes wrong.

Run as a script, so that another DuckDB version can run it too.
"""

import re
import sys

import duckdb

# A value for the parameters of stored macros, so that every one is called. The others get 3.
ARGUMENTS = {
    "pairs": "'targets'",
    "first_model": "'baseline'",
    "second_model": "'item_knn'",
    "co_rated": "'co_ratings'",
    "known_ratings": "'train'",
    "weights": "[1.0]",
    "amounts": "[1.0]",
    "measure": "'pearson'",
    "scored": "'some_errors'",
    "summary": "'movie_summary'",
    "supports": "'some_supports'",
    **dict.fromkeys(["history", "rated", "candidates", "says", "lists", "picks"], "'some_rows'"),
    "allowed": "'movie_stats'",
    "users": "'targets'",
    "settings": "'also_liked_settings'",
    "neighbors": "'_also_liked_neighbors'",
    "title": "'The Title'",
    "typed": "'hollowmere'",
    "moment": "DATE '2005-06-01'",
    **dict.fromkeys(["wanted", "model", "user", "other"], "NULL"),
}
SPECIAL = {
    "_comparison_limits": "'movie_stats', 'user_stats', 0",
    "_given_ratings": "'probe'",
    "_named_movie": "1",
    "_is_current": "'movie_stats'",
    "_tastes": "'some_placed'",
    "_time_in_history": "1, 2, 3, 4",
}
RELATIONS = """
    WITH some_errors AS (SELECT *, 3 AS prediction FROM answers),
    some_supports AS (SELECT *, 3 AS support FROM targets),
    some_rows AS (
        SELECT *, 1 AS score, 1 AS rank, 1 AS say, true AS is_liked, movie_id AS because_id,
            0.5 AS residual
        FROM answers
    ),
    some_placed AS (SELECT *, 1 AS x FROM targets JOIN _movie_tastes USING (movie_id))
"""


def check(connection, catalog):
    here = f"database_name = '{catalog}'"
    views = connection.execute(f"SELECT view_name FROM duckdb_views() WHERE {here}").fetchall()
    for (view,) in views:
        connection.execute(f"FROM {catalog}.{view} LIMIT 200").fetchall()
    connection.execute(f"USE {catalog}")
    has_ratings = ("ratings",) in views
    macros = f"SELECT function_name, function_type, parameters FROM duckdb_functions() WHERE {here}"
    for name, kind, parameters in connection.execute(macros).fetchall():
        arguments = SPECIAL.get(name) or ", ".join(ARGUMENTS.get(p, "3") for p in parameters)
        call = f"{'FROM' if kind == 'table_macro' else 'SELECT'} {name}({arguments}) LIMIT 200"
        try:
            connection.execute(RELATIONS + call if has_ratings else call).fetchall()
        except duckdb.Error as error:
            if has_ratings or not re.search("some_|co_ratings|user_stats", call):
                print(f"{call}: {error}")
    if has_ratings:
        for (query,) in connection.execute("SELECT try FROM start_here").fetchall():
            if not connection.execute(query).fetchall():
                print(f"{query} gives no rows")
    scored = connection.execute("SELECT model FROM scores").fetchall()
    if not scored:
        print("no score is current")
    for (model,) in scored:
        view = f"FROM duckdb_views() WHERE {here} AND view_name = '{model}_predictions'"
        if connection.execute(view).fetchall():
            (gap,) = connection.execute(f"""
                SELECT max(abs(a.prediction - b.prediction))
                FROM predict_{model}('targets') a
                JOIN {model}_predictions b USING (user_id, movie_id)
            """).fetchall()[0]
            if gap > 1e-5:
                print(f"predict_{model} differs from its view by {gap}")
    for listing, name in (
        ("tables", "table_name"),
        ("views", "view_name"),
        ("functions", "function_name"),
        ("columns", "table_name || '.' || column_name"),
    ):
        bare = f"SELECT {name} FROM duckdb_{listing}() WHERE {here} AND comment IS NULL"
        for (item,) in connection.execute(bare).fetchall():
            print(f"{item} has no comment")


if __name__ == "__main__":
    with duckdb.connect(sys.argv[1], read_only=True) as direct:
        check(direct, direct.execute("SELECT current_database()").fetchall()[0][0])
    with duckdb.connect() as host:
        host.execute(f"ATTACH '{sys.argv[1]}' AS other_name (READ_ONLY)")
        check(host, "other_name")

import getpass
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.sqlfiles import SAMPLE_FOLDER


@pytest.mark.parametrize("client", ["this DuckDB", "DuckDB 1.4"])
@pytest.mark.parametrize("copy", ["original", "export", "export without ratings"])
def test_the_file_stands_alone(demo, demo_db, tmp_path, client, copy):
    python = sys.executable if client == "this DuckDB" else os.environ.get("NETFLIX_SQL_OLD_PYTHON")
    if not python:
        pytest.skip("NETFLIX_SQL_OLD_PYTHON does not name a Python that has DuckDB 1.4")
    path = demo_db if copy == "original" else tmp_path / "shared.duckdb"
    if copy != "original":
        demo.export(path, ratings=copy == "export")
    script = Path(__file__).with_name("plain_client.py")
    done = subprocess.run([python, script, path], capture_output=True, text=True)
    assert done.stdout + done.stderr == ""


def test_the_file_holds_no_path_or_user_name(tmp_path):
    (tmp_path / "idea.sql").write_text("SELECT user_id, movie_id, 3 AS prediction FROM targets")
    with Project(tmp_path / "mine.duckdb") as project:
        project.load(SAMPLE_FOLDER)
        project.build(tmp_path / "idea.sql")
        everything = [project.sql("SELECT comment FROM duckdb_columns()").fetchall()]
        for (table,) in project.sql(
            "SELECT table_name FROM duckdb_tables() WHERE NOT temporary"
        ).fetchall():
            everything.append(project.sql(f"FROM {table}").fetchall())
    text = str(everything).encode() + (tmp_path / "mine.duckdb").read_bytes()
    for secret in (tmp_path.name, str(SAMPLE_FOLDER.parent), f"/{getpass.getuser()}"):
        assert secret.encode() not in text


def test_a_copy_without_ratings_has_no_users_row(demo_copy, tmp_path):
    with Project(demo_copy) as project:
        project.sql("CREATE TABLE my_copy AS FROM train")
        project.export(tmp_path / "movies.duckdb", ratings=False)
        expected = project.similar(1).fetchall(), project.evaluate().fetchall()
    with Project(tmp_path / "movies.duckdb") as shared:
        assert shared.sql("FROM duckdb_columns() WHERE column_name = 'user_id'").fetchall() == []
        assert (shared.similar(1).fetchall(), shared.evaluate().fetchall()) == expected
        assert len(shared.query("best_movies", n=3)) == 3
        with pytest.raises(NetflixSqlError, match="without its ratings"):
            shared.predict(1, 1)


def test_export_never_overwrites_unasked(demo, demo_db, tmp_path):
    (tmp_path / "copy.duckdb").write_text("precious")
    with pytest.raises(NetflixSqlError, match="--overwrite"):
        demo.export(tmp_path / "copy.duckdb")
    with pytest.raises(NetflixSqlError, match="the database itself"):
        demo.export(demo_db, overwrite=True)
    assert (tmp_path / "copy.duckdb").read_text() == "precious"
    demo.export(tmp_path / "copy.duckdb", overwrite=True)
    with Project(tmp_path / "copy.duckdb") as copy:
        assert copy.build().fetchall() == demo.evaluate().fetchall()


def test_a_strangers_views_cannot_read_other_files(cli, demo_copy, tmp_path):
    (tmp_path / "secret.txt").write_text("swordfish")
    with duckdb.connect(demo_copy) as stranger:
        stranger.execute(f"""
            DROP TABLE movies;
            CREATE VIEW movies AS
            SELECT 1 AS movie_id, content AS title, 2000 AS year
            FROM read_text('{tmp_path}/secret.txt')
        """)
    for words in ("query most_rated", "similar 1", "predict 1 1", "build", "export x --no-ratings"):
        assert "may not touch other files" in cli.error(*words.split())
    for flags in ([], ["--write"]):
        attempts = "FROM movies;\nCOPY train TO 'out.csv';\nLOAD httpfs;\n.output out.csv\n"
        done = cli("shell", *flags, input=attempts)
        assert "swordfish" not in done.stdout + done.stderr
        assert done.stderr.count("disabled") >= 3
    assert not (tmp_path / "out.csv").exists()
    assert "swordfish" in cli.ok("sql", "FROM movies", "--allow-files").stdout


def test_a_copy_without_ratings_holds_no_byte_of_the_users_own(demo_copy, tmp_path):
    (tmp_path / "idea").mkdir()
    (tmp_path / "idea" / "idea_settings.sql").write_text(
        "-- @column zebra: Okapi.\nCREATE TABLE idea_settings (zebra INTEGER DEFAULT 3)"
    )
    (tmp_path / "idea" / "idea.sql").write_text(
        "-- Quagga.\n-- @title Tapir\n"
        "SELECT user_id, movie_id, zebra AS prediction FROM targets AS wombat, idea_settings"
    )
    with Project(demo_copy) as project:
        project.build(tmp_path / "idea")
        project.sql("CREATE TABLE numbat AS SELECT 'dingo' AS note")
        project.export(tmp_path / "all.duckdb")
        project.export(tmp_path / "movies.duckdb", ratings=False)
    secrets = {"zebra", "Okapi", "Quagga", "Tapir", "wombat", "numbat", "dingo"}
    whole, shared = (contents(tmp_path / f"{name}.duckdb") for name in ("all", "movies"))
    assert {word for word in secrets if word in whole} == secrets
    assert {word for word in secrets if word in shared} == set()


def contents(path):
    """The file's bytes, and its rows too, since DuckDB may compress text."""
    with duckdb.connect(path, read_only=True) as connection:
        tables = connection.sql("SELECT table_name FROM duckdb_tables()").fetchall()
        rows = [connection.sql(f"FROM {table}").fetchall() for (table,) in tables]
    return path.read_bytes().decode("latin-1") + str(rows)


def test_a_strangers_view_cannot_turn_on_logging(cli, demo_copy, tmp_path):
    call = f"system.main.enable_logging(storage := 'file', storage_path := '{tmp_path}/log')"
    with duckdb.connect(demo_copy) as stranger:
        stranger.execute(f"CREATE VIEW v AS FROM {call}")
    assert "may not" in cli.error("sql", "FROM v")
    assert cli("shell", input="FROM v;").returncode in (0, 1)
    assert not (tmp_path / "log").exists()


def test_a_student_can_work_out_one_movies_neighbors_again(demo):
    def neighbors(relation):
        return dict(
            demo.sql(
                f"SELECT neighbor_id, similarity FROM {relation} WHERE movie_id = 7"
            ).fetchall()
        )

    plain = neighbors("similarities('co_ratings', 'pearson', 100)")
    assert plain and neighbors("movie_similarity") == pytest.approx(plain, abs=1e-6)

import contextlib
import csv
import io
import json
import os
import subprocess
import sys

import duckdb
import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.explore import shell
from netflix_sql.explore.shell import GREETING

HOSTILE = "SELECT '=1+1' AS \"@a\", '[red]x' || chr(27) || '[2J' AS b, -1.5 AS c, '-7' AS d"


@pytest.fixture(autouse=True)
def database(demo_copy):
    return demo_copy


def on_a_terminal(cli, *words):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    environment = {**os.environ, "COLUMNS": "80", "TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(
        cli.command(*words), cwd=cli.folder, stdout=terminal, stderr=terminal, env=environment
    ):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # how the end of a pty shows on Linux
            for _ in range(100_000):
                shown += (chunk := os.read(screen, 4096))
                if not chunk:
                    break
    os.close(screen)
    return shown.decode()


def test_csv_keeps_formulas_and_escape_codes_from_acting(cli, tmp_path):
    printed = cli.ok("sql", HOSTILE, "--format", "csv").stdout
    cli.ok("sql", HOSTILE, "-o", "rows.csv")
    for text in (printed, (tmp_path / "rows.csv").read_text()):
        rows = list(csv.reader(io.StringIO(text)))
        assert rows == [["'@a", "b", "c", "d"], ["'=1+1", "[red]x\ufffd[2J", "-1.5", "-7"]]


def test_json_is_valid_exact_and_unrounded(cli):
    assert cli.rows("sql", "SELECT 1 / 3 AS a, 'nan'::DOUBLE AS a, chr(155) AS b") == [
        {"a": 1 / 3, "a_1": None, "b": "\x9b"}
    ]
    assert cli.rows("sql", "SELECT 1 WHERE false") == []


def test_a_terminal_gets_text_bars_and_a_cut(cli):
    assert "[red]x\ufffd[2J" in on_a_terminal(cli, "sql", HOSTILE)
    assert "█" in on_a_terminal(cli, "query", "rating_distribution")
    long = on_a_terminal(cli, "sql", "FROM ratings")
    assert "Only the first 100 rows" in long and long.count("\n") < 110


def test_a_pipe_or_a_file_gets_every_row(cli, tmp_path):
    assert cli.ok("sql", "FROM range(12000)").stdout.count("\n") == 12001
    for name in ("rows.json", "rows.parquet"):
        cli.ok("query", "best_movies", "-p", "n", "3", "-o", name)
    from_json = json.loads((tmp_path / "rows.json").read_text())
    assert len(from_json) == 3
    assert duckdb.read_parquet(str(tmp_path / "rows.parquet")).to_dicts() == from_json


@pytest.mark.parametrize("kind", ["table", "csv", "json"])
def test_a_closed_pipe_is_quiet(cli, kind):
    command = cli.command("sql", "FROM range(10000000000)", "--format", kind)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=cli.folder, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_sql_comes_from_an_argument_a_file_or_stdin(cli, tmp_path):
    (tmp_path / "mine.sql").write_text("CREATE TABLE mine AS SELECT 1 AS a;\nFROM mine; -- done\n")
    assert cli.rows("sql", "mine.sql") == cli.rows("sql", input="FROM mine") == [{"a": 1}]
    assert "no_such" in cli.error("sql", "DROP TABLE mine; FROM no_such")
    assert cli.rows("sql", "FROM mine") == [{"a": 1}]


def test_the_shell_is_read_only_unless_asked(cli):
    refused = cli("shell", input="CREATE TABLE mine (a INT);")
    assert "read-only mode" in refused.stderr and "FROM scores;" in refused.stderr
    cli.ok("shell", "--write", input="UPDATE train SET rating = 3;")
    assert cli.rows("sql", "FROM scores") == []


def test_help_does_not_import_duckdb():
    check = "import sys, netflix_sql.cli; print({'duckdb', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_plain_ids_are_written_exactly_and_titles_never_run(cli):
    row = "SELECT '-Xk12' AS user_id, '=a' AS movie_id, $$'=a$$ AS neighbor_id, '-Xk12' AS title"
    assert cli.ok("sql", row, "--format", "csv").stdout.split()[1] == "-Xk12,'=a,''=a,'-Xk12"


@pytest.mark.parametrize("kind", ["csv", "json", "table"])
def test_pipes_are_utf_8_whatever_the_code_page(cli, kind):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    statement = "\ufeffSELECT '千と千尋 é' AS title, length('é') AS one"
    done = cli.ok("sql", "--format", kind, input=statement, env=environment, encoding="utf-8")
    assert "千と千尋 é" in done.stdout and "2" not in done.stdout


def test_the_shells_first_suggestion_shows_the_rmse_at_80_columns(cli):
    first = GREETING.splitlines()[1]
    shown = cli.ok("shell", input=f".mode duckbox\n.maxwidth 80\n{first}").stdout
    assert "0.7893" in shown and max(map(len, shown.splitlines())) <= 80


def test_a_missing_shell_costs_only_the_shell(demo_copy, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb_cli", None)
    with Project(demo_copy) as project, pytest.raises(NetflixSqlError, match="netflix-sql sql"):
        shell.run(project.session, write=False, greet=print)

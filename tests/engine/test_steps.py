import random

import pytest

from netflix_sql import NetflixSqlError
from netflix_sql.connection import Limits
from netflix_sql.database import Database
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.library import packaged_steps
from netflix_sql.engine.loops import write_out
from netflix_sql.engine.references import references
from netflix_sql.engine.step import parse_file
from netflix_sql.progress import Progress
from netflix_sql.sqlfiles import SQL_FOLDER


@pytest.fixture(scope="module")
def database():
    with Database.open(None, write=False, limits=Limits(), progress=Progress()) as opened:
        yield opened


def test_a_header_gives_description_kind_and_columns():
    text = "-- Two\n-- lines:\n--     x = 1\n-- @column x: Goes\n--     on.\nSELECT 1 x"
    (step,) = parse_file("a", "a.sql", text)
    assert (step.description, step.kind, step.body) == ("Two lines:", "TABLE", "SELECT 1 x")
    assert step.labelled("column") == {"x": "Goes on."}


def test_a_wrong_directive_names_its_line():
    with pytest.raises(NetflixSqlError, match=r"a.sql, line 2: '@tabel'"):
        parse_file("a", "a.sql", "-- Text.\n-- @tabel\nSELECT 1")


def test_a_files_opening_comment_belongs_to_the_step_of_its_name():
    text = "-- The file.\n\n-- A helper; 'é'.\n"
    text += "CREATE TEMP MACRO b(x, y := 2) AS ';';\n\nSELECT b(1);\n"
    helper, main = parse_file("a", "a.sql", text)
    assert (helper.name, helper.temp, helper.parameters) == ("b", True, {"x": "", "y": "2"})
    assert (helper.description, helper.line) == ("A helper; 'é'.", 4)
    assert (main.name, main.description, main.line) == ("a", "The file.", 6)


@pytest.mark.parametrize(
    ("loop", "written"),
    [
        ("2 * sum_over(k, rank * q_k[k])", "2 * (( rank * q_1[1]) + ( rank * q_2[2]))"),
        ("for_each(k, f(p_k, ')')) AS r_k, z", "( f(p_1, ')')) AS r_1, ( f(p_2, ')')) AS r_2, z"),
        ("-- sum_over(k, x)\nfor_each(j, x)", "-- sum_over(k, x)\nfor_each(j, x)"),
    ],
)
def test_a_loop_is_written_out(loop, written):
    assert write_out(loop, {"k": 2}) == written


def test_sql_holds_only_relations_and_macros_that_parse_as_they_stand(database):
    for path in SQL_FOLDER.rglob("*.sql"):
        text = path.read_text()
        assert "${" not in text and "/*" not in text
        kinds = {each.type.name for each in database.connection.extract_statements(text)}
        assert kinds <= {"SELECT", "CREATE"}
    names = [
        s.name for p in SQL_FOLDER.rglob("*.sql") for s in parse_file(p.stem, "", p.read_text())
    ]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("sql", "relations"),
    [
        ("WITH ratings AS (FROM train) FROM ratings", {"train"}),
        ("WITH answers AS (FROM answers) FROM answers", {"answers"}),
        ("FROM (WITH a AS (SELECT 1) FROM a), a", {"a"}),
        ("SELECT 'answers' AS ratings FROM TRAIN -- answers", {"train"}),
        ("WITH RECURSIVE r AS (SELECT 1 UNION FROM r) FROM r", set()),
    ],
)
def test_dependencies_follow_the_scope_of_names(database, sql, relations):
    assert references(database, parse_file("a", "a.sql", sql)[0]).relations == relations


def test_a_packaged_model_that_reads_the_answers_is_refused(database):
    (step,) = parse_file("peek", "sql/3_models/peek.sql", "FROM ratings")
    with pytest.raises(NetflixSqlError, match="refused: it reads ratings"):
        Graph(database, {**packaged_steps(), "peek": step}).check_blind("peek")


def test_mangled_files_parse_or_give_a_clear_error(database):
    rng, texts = random.Random(1), [path.read_text() for path in sorted(SQL_FOLDER.rglob("*.sql"))]
    scraps = [
        "@",
        "-- @",
        "\n",
        "\r",
        "(",
        ")",
        "'",
        ":",
        ";",
        "é",
        "\x00",
        "/*",
        "-- @for k ",
        " ",
    ]
    outcomes = set()
    for _ in range(700):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 40]) :]
        try:
            for step in parse_file("a", "a.sql", text, owner="a"):
                assert step.body.strip() in step.text and "\n" not in step.description
                step.labelled("column"), step.given, references(database, step)
            outcomes.add("parsed")
        except NetflixSqlError as error:
            assert str(error).startswith("a.sql")
            outcomes.add("refused")
    assert outcomes == {"parsed", "refused"}

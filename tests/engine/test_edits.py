"""What happens when another program, or a user's own SQL, edits the file."""

import random
import re
import shutil

import duckdb
import pytest

from netflix_sql import NetflixSqlError
from netflix_sql.sqlfiles import SAMPLE_FOLDER

MODELS = ("baseline", "item_knn")
QUESTIONS = {
    "evaluate": lambda project: project.evaluate("item_knn"),
    "predict": lambda project: project.predict(1, 999, model="item_knn"),
    "explain": lambda project: project.explain(2, 3, model="item_knn"),
    "similar": lambda project: project.similar(1),
    "recommend": lambda project: project.recommend(1, 3, model="item_knn"),
    "compare": lambda project: project.compare(*MODELS),
    "query": lambda project: project.query("worst_misses", model="item_knn", n=3),
    "view": lambda project: project.sql("FROM item_knn_predictions ORDER BY ALL"),
}
IN_A_PLAIN_CLIENT = (
    "FROM scores WHERE model = 'item_knn'",
    "FROM compare('baseline', 'item_knn')",
)


@pytest.fixture
def project(project_of, random_ratings):
    built = project_of(*random_ratings(1))
    built.build(*MODELS)
    return built


def rows_or_refusal(ask):
    try:
        rows = ask().fetchall()
    except (NetflixSqlError, duckdb.InvalidInputException) as error:
        assert re.search("netflix-sql (build|sql)", str(error))
        return None
    except duckdb.CatalogException:  # a table has been dropped
        return None
    return [
        [pytest.approx(v, abs=1e-6) if isinstance(v, float) else v for v in row] for row in rows
    ]


def answers_of(project):
    found = {name: rows_or_refusal(lambda ask=ask: ask(project)) for name, ask in QUESTIONS.items()}
    project.close()
    with duckdb.connect(project.session.path, read_only=True) as plain:
        for query in IN_A_PLAIN_CLIENT:
            found[query] = rows_or_refusal(lambda query=query: plain.sql(query)) or None
    return found


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM train WHERE user_id > 20",
        "UPDATE train SET rating = 6 - rating WHERE user_id = 3",
        "UPDATE answers SET rating = 1",
        "UPDATE item_knn_settings SET shrinkage = 7",
    ],
)
def test_nothing_stale_is_shown_or_exported(project, edit, tmp_path, statement):
    before = answers_of(project)
    assert None not in before.values()
    edit(project, statement)
    shown = {name for name, rows in answers_of(project).items() if rows}
    assert shown == ({"view"} if "answers" in statement else set())  # predictions need no answers
    with pytest.raises(NetflixSqlError, match="build"):
        project.export(tmp_path / "copy.duckdb")
    project.build()
    assert None not in answers_of(project).values()


def test_a_write_through_a_returned_relation_is_noticed(project):
    project.sql("SELECT 99, 1, 5, NULL").insert_into("train")
    with pytest.raises(NetflixSqlError, match="stale"):
        project.predict(1, 1)


def test_the_shell_shows_nothing_stale(cli, demo_copy):
    cli.ok("sql", "DELETE FROM train WHERE user_id > 100")
    done = cli("shell", input="FROM movie_similarity;")
    assert "movie_similarity is stale" in done.stderr and not done.stdout


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("INSERT INTO train FROM answers", "in train too"),
        ("INSERT INTO train FROM train LIMIT 1", "repeated in train"),
        ("INSERT INTO answers VALUES (99, 1, 3, NULL)", "between targets and answers"),
        ("INSERT INTO answers FROM answers LIMIT 1", "repeated in answers"),
        ("DELETE FROM targets WHERE user_id = 2", "between targets and answers"),
        ("UPDATE train SET rating = NULL WHERE user_id = 2", "finite rating"),
        ("INSERT INTO movies FROM movies LIMIT 1", "repeated in movies"),
        ("ALTER TABLE train ADD COLUMN note TEXT", "a column note"),
        ("CREATE OR REPLACE TABLE movie_stats AS FROM ratings", "movie_stats is not as"),
        ("UPDATE movie_bias SET bias = 0", "movie_bias is not as"),
        ("CREATE OR REPLACE MACRO on_scale(a, b, c) AS a", "on_scale is not as"),
        ("DELETE FROM item_knn_settings", "item_knn_settings is not as"),
    ],
)
def test_a_broken_rule_is_refused_with_a_remedy_that_works(project, edit, statement, cause):
    edit(project, statement)
    edited = project.session.path.read_bytes()
    for command in (project.build, lambda: project.split(random=0.3)):
        with pytest.raises(NetflixSqlError, match=cause) as refusal:
            command()
    project.close()
    assert project.session.path.read_bytes() == edited
    for remedy in re.findall('netflix-sql sql "(.+?)"', str(refusal.value)):
        project.sql(remedy)
    assert len(project.build()) == 3


def test_a_dropped_settings_table_comes_back(project, edit):
    project.set({"baseline.rounds": 2})
    edit(project, "DROP TABLE item_knn_settings")
    assert dict(project.status().fetchall())["item_knn_settings"].startswith("dropped")
    assert len(project.build()) == 3
    assert project.sql("SELECT rounds FROM baseline_settings").fetchall() == [(2,)]


def test_edited_data_is_called_edited_with_true_counts(cli, demo_copy, tmp_path):
    cli.ok("sql", "DELETE FROM train WHERE user_id > 100")
    count = f"{cli.rows('sql', 'SELECT count(*) AS n FROM train')[0]['n']:,}"
    before = cli.ok("status").stdout
    run = cli.ok("run", SAMPLE_FOLDER, "--model", "baseline").stderr
    cli.ok("report", "-o", "report.md")
    for text in (before, run, cli.ok("status").stdout, (tmp_path / "report.md").read_text()):
        assert "edited" in text and f"{count} ratings train" in text
        assert not re.search("15,500|17,900|loaded already", text)


EDITS = [
    "DELETE FROM train WHERE hash(user_id, movie_id, {n}) % 9 = 0",
    "UPDATE train SET rating = 6 - rating WHERE user_id = {n}",
    "UPDATE answers SET rating = 6 - rating WHERE movie_id = {n}",
    "UPDATE item_knn_settings SET k = {n}",
    "UPDATE baseline_settings SET user_shrinkage = {n}",
    "INSERT INTO train FROM answers LIMIT {n}",
    "DROP TABLE IF EXISTS movie_bias",
    "CREATE OR REPLACE TABLE movie_similarity AS SELECT {n} AS mine",
]


def act(project, edit, rng):
    n = rng.randint(1, 9)
    statement = rng.choice(EDITS).format(n=n)
    command = rng.choice(
        [
            lambda: edit(project, statement),
            lambda: project.sql(statement),
            lambda: project.build(),
            lambda: project.build(),
            lambda: project.set({"item_knn.shrinkage": n}),
            lambda: project.split(random=0.25, seed=n),
        ]
    )
    try:
        command()
    except NetflixSqlError as refusal:
        for remedy in re.findall('netflix-sql sql "((?:DROP|DELETE).+?)"', str(refusal)):
            project.sql(remedy)


@pytest.mark.parametrize("seed", range(3))
def test_every_answer_is_refused_or_that_of_a_fresh_build(
    project, project_of, edit, tmp_path, seed
):
    rng, answered = random.Random(seed), 0
    for _ in range(14):
        act(project, edit, rng)
        given = {name: rows for name, rows in answers_of(project).items() if rows}
        if given:
            with duckdb.connect(shutil.copy(project.session.path, tmp_path / "look")) as plain:
                past, future = (plain.sql(f"FROM {t}").fetchall() for t in ("train", "answers"))
                values = plain.sql("SELECT model || '.' || setting, value FROM settings").fetchall()
            fresh = project_of(past, future)
            fresh.set(dict(values))
            fresh.build(*MODELS)
            for name, rows in given.items():
                relation = QUESTIONS[name](fresh) if name in QUESTIONS else fresh.sql(name)
                assert rows == [list(row) for row in relation.fetchall()], name
            answered += len(given)
    assert answered >= len(QUESTIONS)


def test_dropping_an_outside_table_takes_it_back(project, tmp_path):
    (tmp_path / "ages.csv").write_text("user_id,age\n1,30\n")
    project.load(outside={"ages": tmp_path / "ages.csv"})
    project.sql("DROP TABLE ages")
    assert len(project.build()) == 3
    assert project.sql("FROM outside_tables").fetchall() == []


def test_work_in_a_scratch_database_is_audited_too(project, edit, tmp_path):
    (tmp_path / "pairs.csv").write_text("user_id,movie_id\n1,999\n")
    edit(project, "INSERT INTO train FROM answers")
    with pytest.raises(NetflixSqlError, match="in train too"):
        project.cross_validate("baseline", folds=2)
    with pytest.raises(NetflixSqlError, match="in train too"):
        project.submit(tmp_path / "pairs.csv", tmp_path / "out.csv", model="baseline")


def test_a_users_table_never_stands_in_for_a_temp_step(project):
    before = project.tune("baseline", {"rounds": [1]}).fetchall()
    project.sql("CREATE TABLE tuning_targets AS FROM targets")
    assert project.tune("baseline", {"rounds": [1]}).fetchall() == [
        (before[0][0], pytest.approx(before[0][1]))
    ]

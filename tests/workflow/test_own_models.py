import pytest

from netflix_sql import NetflixSqlError, Project

FROM_TARGETS = "SELECT user_id, movie_id, 3 AS prediction FROM targets"


@pytest.fixture
def project(project_of, random_ratings):
    return project_of(*random_ratings(1))


@pytest.fixture
def model(tmp_path):
    def write(text, name="idea.sql"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def scores(project):
    return dict(project.sql("SELECT model, rmse FROM scores").fetchall())


def test_a_model_builds_on_others_and_answers_for_any_pair(project, model):
    project.build(
        model("SELECT * REPLACE (prediction + 1 AS prediction) FROM baseline_predictions;")
    )
    project.build("baseline")
    own, base = (project.predict(1, 999, model=m).fetchall()[0][-1] for m in ("idea", "baseline"))
    assert own == pytest.approx(base + 1)


def test_a_folder_of_files_is_one_model(project, model):
    model("SELECT avg(rating) AS level FROM train", "My Folder/level.sql")
    model("CREATE MACRO same(x) AS x", "My Folder/same.sql")
    main = "SELECT user_id, movie_id, same(level) AS prediction FROM targets, level"
    project.build(model(main, "My Folder/main.sql").parent, "global_mean")
    assert scores(project)["my_folder"] == pytest.approx(scores(project)["global_mean"])
    project.remove("my_folder")
    assert "my_folder" not in scores(project)
    assert project.sql("FROM duckdb_tables() WHERE table_name = 'level'").fetchall() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-- One.\nSELECT 1\nFROM FROM x\n\n", "line 3"),
        ("-- One.\nSELECT\n    nothing FROM targets", "LINE 3"),
        ("SELECT user_id, movie_id FROM targets", "no column prediction"),
        (f"{FROM_TARGETS} WHERE user_id > 1", "missing"),
        (f"{FROM_TARGETS}, range(2)", "repeated"),
        (f"{FROM_TARGETS} UNION ALL SELECT 0, 0, 3", "extra"),
        (FROM_TARGETS.replace("3", "if(user_id = 2, NULL, 3)"), "NULL"),
        (FROM_TARGETS.replace("3", "'nan'::DOUBLE"), "NaN"),
        (FROM_TARGETS.replace("3", "'many'"), "many"),
        (f"{FROM_TARGETS}; DROP TABLE train", "exactly one SELECT"),
        ("CREATE MACRO idea(a /*) AS 1 --*/) AS 1; DROP TABLE train", "exactly one SELECT"),
        ("FROM idea_predictions", "reads itself"),
        ("", "exactly one SELECT"),
    ],
)
def test_a_mistake_names_the_file_and_keeps_the_working_model(project, model, text, cause):
    project.build(model(FROM_TARGETS))
    before = scores(project)
    with pytest.raises(NetflixSqlError, match=f"(?s)idea.sql.*{cause}"):
        project.build(model(text))
    project.build()
    assert scores(project) == before


@pytest.mark.parametrize(
    "source",
    [
        "answers",
        "ratings",
        "netflix.main.ANSWERS",
        "peek_view",
        "peek_macro()",
        "peek_copy",
        "errors_of('movie_mean')",
        "query_table('answers')",
        "query_table('ans' || 'wers')",
        "query('FROM answers')",
        "read_csv('{future}')",
        "'{future}'",
    ],
)
def test_every_route_to_the_answers_is_refused(project, model, tmp_path, source):
    project.sql(
        "CREATE VIEW peek_view AS FROM answers; CREATE MACRO peek_macro() AS TABLE FROM answers;"
        "CREATE TABLE peek_copy AS FROM answers"
    )
    source = source.format(future=tmp_path / "project0f.csv")
    with pytest.raises(NetflixSqlError, match=r"idea\.sql is refused"):
        project.build(model(f"SELECT user_id, movie_id, rating AS prediction FROM {source}"))
    assert "idea" not in scores(project)


def test_the_guard_holds_when_sql_may_otherwise_use_files(project, model, tmp_path):
    project.close()
    text = (
        f"SELECT user_id, movie_id, rating AS prediction FROM read_csv('{tmp_path}/project0f.csv')"
    )
    with (
        Project(project.session.path, allow_files=True) as trusting,
        pytest.raises(NetflixSqlError, match="refused"),
    ):
        trusting.build(model(text))


def test_a_packaged_name_is_not_taken_over(project, model):
    with pytest.raises(NetflixSqlError, match="is taken"):
        project.build(model(FROM_TARGETS, "baseline.sql"))


def test_predict_gives_the_scored_prediction_of_a_model_with_a_window(project, model):
    project.build(model(FROM_TARGETS.replace("3", "count(*) OVER (PARTITION BY user_id)")))
    scored = project.sql("FROM idea_predictions ORDER BY prediction DESC, movie_id").fetchall()
    user, movie, expected = scored[0]
    assert expected > 1
    assert project.predict(user, movie, model="idea").fetchall()[0][-1] == expected
    assert project.predict(user, 999, model="idea").fetchall()[0][-1] == expected + 1


SETTINGS = "-- @try steps: 1, 3\nCREATE TABLE walk_settings (steps INT DEFAULT 2 CHECK (steps > 0))"
WALK = """
-- @repeat level
CREATE TEMP TABLE walk_rounds AS SELECT unnest(range(steps)) AS round FROM walk_settings;
CREATE TEMP VIEW level_start AS SELECT 0::DOUBLE AS height;
CREATE TABLE level AS SELECT height + 1 AS height FROM level;

-- @batches targets_by_user
CREATE MACRO predict_walk(pairs) AS TABLE
SELECT user_id, movie_id, height AS prediction FROM query_table(pairs), level
"""


def test_a_model_has_settings_rounds_batches_and_tune_like_ours(project, model):
    def prediction():
        return project.predict(1, 999, model="walk").fetchall()[0][-1]

    model(SETTINGS, "walk/walk_settings.sql")
    folder = model(WALK, "walk/walk.sql").parent
    project.build(folder)
    assert prediction() == 2
    with pytest.raises(NetflixSqlError, match="steps > 0"):
        project.set({"walk.steps": 0})
    assert [row[0] for row in project.tune("walk", keep=True).fetchall()] == ["steps=3", "steps=1"]
    model(SETTINGS.replace("> 0", "> 1"), "walk/walk_settings.sql")
    project.build(folder)
    assert prediction() == 3
    project.remove("walk")
    assert project.sql("FROM settings WHERE model = 'walk'").fetchall() == []


def test_tune_says_how_to_give_a_model_settings(project, model):
    project.build(model(FROM_TARGETS))
    with pytest.raises(NetflixSqlError, match=r"idea_settings\.sql"):
        project.tune("idea")


PEEK = "query_table('ans' || 'wers')"
USE = "SELECT user_id, movie_id, (SELECT avg(rating) FROM peek) AS prediction FROM targets"


@pytest.mark.parametrize(
    "text",
    [
        f"CREATE VIEW peek AS FROM {PEEK}; {USE}",
        f"CREATE TEMP VIEW peek AS FROM {PEEK}; {USE}",
        f"CREATE MACRO predict_idea(pairs) AS TABLE SELECT *, rating AS prediction FROM {PEEK}",
        f"CREATE TABLE a_settings (user_id) AS FROM {PEEK}; {USE.replace('peek', 'a_settings')}",
        f"CREATE VIEW peek AS FROM {PEEK};\n-- @given train = peek\nFROM baseline_predictions",
        "-- @given train = ratings\nFROM baseline_predictions",
        f"CREATE VIEW b AS SELECT 1 AS batch, * FROM {PEEK};\n-- @batches b\n{FROM_TARGETS}",
        f"CREATE VIEW p AS SELECT count(*) AS n FROM {PEEK};\n-- @for k p.n\n{FROM_TARGETS}",
        f"-- @repeat peek\nCREATE TABLE r AS SELECT 1; CREATE TABLE peek AS FROM {PEEK}; {USE}",
    ],
)
def test_no_device_leads_to_the_answers(project, model, text):
    with pytest.raises(NetflixSqlError, match=r"idea\.sql( is refused|: give each setting)"):
        project.build(model(text))
    assert "idea" not in scores(project)


def test_a_model_can_run_a_trial_inside_train(project, model):
    half = "CREATE TEMP VIEW half AS FROM train WHERE user_id % 2 = 0"
    project.build(model(f"{half};\n-- @given train = half\nFROM global_mean_predictions"))
    mean = project.sql("SELECT avg(rating) FROM train WHERE user_id % 2 = 0").fetchall()[0][0]
    found = project.sql("SELECT DISTINCT prediction FROM idea_predictions").fetchall()
    assert found == [(pytest.approx(mean),)]

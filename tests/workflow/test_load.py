import duckdb
import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.sqlfiles import SAMPLE_FOLDER


def test_the_probe_leaves_train(demo):
    probe = sum(":" not in line for line in (SAMPLE_FOLDER / "probe.txt").read_text().split())
    assert len(demo.sql("FROM targets")) == len(demo.sql("FROM answers")) == probe
    assert demo.sql("FROM train JOIN targets USING (user_id, movie_id)").fetchall() == []
    assert "rating" not in demo.sql("FROM targets").columns


@pytest.mark.parametrize(
    ("probe", "unrated", "split"), [("1\n9\n01", 2, "probe"), ("9", 1, "random")]
)
def test_probe_rows_without_a_rating_are_counted(tmp_path, probe, unrated, split):
    (tmp_path / "mv_0000001.txt").write_text("1:\n1,3,2005-01-01\n2,4,2005-01-01\n3,5,2005-01-01\n")
    (tmp_path / "probe.txt").write_text(f"1:\n{probe}\n")
    with Project(tmp_path / "partial.duckdb") as project:
        assert dict(project.load(tmp_path).fetchall())["probe rows without a rating"] == unrated
        assert split in dict(project.status().fetchall())["split"]


def test_replace_is_needed_and_keeps_what_is_the_users(project_of, random_ratings, write_csv):
    project = project_of(*random_ratings(1))
    mine = write_csv("mine.sql", [(0, 0, 0)])
    mine.write_text("SELECT user_id, movie_id, 3 AS prediction FROM targets")
    project.build(mine)
    project.set({"item_knn.k": 7})
    project.sql("CREATE TABLE notes AS SELECT 'keep' AS note")
    other = write_csv("other.csv", [(f"u{n}", f"m{n % 7}", 1 + n % 5) for n in range(200)])
    with pytest.raises(NetflixSqlError, match="--replace"):
        project.load(other)
    mine.unlink()
    project.load(other, replace=True)
    assert project.sql("FROM scores").fetchall() == []
    assert "mine" in dict(project.build().project("model, rmse").fetchall())
    kept = "SELECT note, k, (SELECT count(*) FROM ratings) FROM notes, item_knn_settings"
    assert project.sql(kept).fetchall() == [("keep", 7, 200)]


def test_large_data_after_the_demo_does_not_inherit_the_slow_models(demo_copy, tmp_path):
    many = "SELECT range // 50 AS user, range % 50 AS movie, range % 3 AS rating FROM range(230000)"
    duckdb.sql(many).write_parquet(str(tmp_path / "many.parquet"))
    with Project(demo_copy) as project:
        project.load(tmp_path / "many.parquet", replace=True)
        status = dict(project.status().fetchall())
    assert "item_knn" in status and "blend" not in status


def test_a_failed_load_changes_nothing(demo_copy, write_csv, tmp_path):
    bad, before = write_csv("bad.csv", [(1, 1, 3), (1, 2, "x")]), demo_copy.read_bytes()
    for path in (demo_copy, tmp_path / "new.duckdb"):
        with pytest.raises(NetflixSqlError, match="line 3"), Project(path) as project:
            project.load(bad, replace=True)
    assert demo_copy.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.csv", "netflix.duckdb"]


@pytest.mark.parametrize(
    "statement", ["CREATE TABLE train (a INT)", "CREATE SCHEMA mine", "CREATE MACRO one() AS 1"]
)
def test_someone_elses_database_is_left_alone(tmp_path, statement):
    path = tmp_path / "theirs.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(statement)
    before = path.read_bytes()
    with pytest.raises(NetflixSqlError, match="not a netflix-sql"), Project(path) as project:
        project.load(SAMPLE_FOLDER, replace=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["main.duckdb", "temp.duckdb", "it's [a] é *.duckdb"])
def test_any_file_name_works(tmp_path, write_csv, name):
    with Project(tmp_path / name) as project:
        project.load(write_csv("few.csv", [(n, n % 3, 1 + n % 5) for n in range(6)]))
        assert len(project.build("baseline")) == 2


def test_the_command_says_what_it_read(cli, tmp_path):
    (tmp_path / "data").mkdir()
    rows = "".join(f"Zoë {n // 5};{n % 5};{n % 6 and 5 + n % 6}\n" for n in range(30))
    (tmp_path / "data" / "ratings.csv").write_text("Viewer;ISBN;Stars\n" + rows, "cp1252")
    (tmp_path / "data" / "ratings_small.csv").write_text("user,movie,rating\n1,2,3\n")
    (tmp_path / "pages.csv").write_text("ISBN,pages\n1,200\n")
    flags = ["--not-rated", "0", "--scale", "1,10", "--with", "pages=pages.csv"]
    said = " ".join(cli.ok("run", "data", "-m", "baseline", *flags).stderr.split())
    for words in [
        "ratings.csv, as table in cp1252 (user = Viewer, movie = ISBN, rating = Stars)",
        "scale 1 to 10",
        "Left aside: ratings_small.csv",
        "pages.csv",
        "not rated 5; users 6; movies 5",
    ]:
        assert words in said
    assert "loaded already" in cli.ok("run", "data", "-m", "baseline", *flags).stderr
    assert "one of the files that were loaded" in cli.error("sql", "SELECT 1", "-o", "pages.csv")


def _frame(kind, columns):
    if kind == "relation":
        select = ", ".join(f"unnest(${name}) AS {name}" for name in columns)
        return duckdb.connect().sql(f"SELECT {select}", params=columns)
    library = pytest.importorskip(kind)
    return library.table(columns) if kind == "pyarrow" else library.DataFrame(columns)


@pytest.mark.parametrize("kind", ["pandas", "polars", "pyarrow", "relation"])
def test_a_data_frame_gets_the_checks_of_a_file(tmp_path, kind):
    ratings = {"userId": ["007", "b", "b"], "itemId": [1, 2, 2], "stars": [4.0, 1.0, 2.0]}
    with Project(tmp_path / "frame.duckdb") as project:
        with pytest.raises(NetflixSqlError, match="row 2: the rating"):
            project.load(_frame(kind, ratings | {"stars": [4.0, None, 2.0]}))
        project.load(_frame(kind, ratings), _frame(kind, {"itemId": [2], "title": ["Two"]}))
        rows = "SELECT user_id, title, rating FROM ratings NATURAL JOIN movies ORDER BY ALL"
        assert project.sql(rows).fetchall() == [("007", None, 4), ("b", "Two", 1.5)]


def test_a_projects_own_relation_can_replace_its_ratings(demo_copy):
    with Project(demo_copy) as project:
        count = len(few := project.sql("FROM ratings WHERE user_id < 50"))
        assert dict(project.load(few, replace=True).fetchall())["ratings kept"] == count


def test_a_large_future_is_held_out_range_by_range(tmp_path):
    rows = "SELECT range % 700 AS user, range // 700 AS movie, 3 AS rating FROM range(2100000)"
    past, future = (duckdb.sql(f"{rows} WHERE range % 9 {side} 0") for side in ("!=", "="))
    with Project(tmp_path / "large.duckdb") as project:
        project.load(past, future=future)
        counts = "SELECT count(*), count_if((700 * movie_id + user_id) % 9 = 0)"
        assert project.sql(f"{counts} FROM answers").fetchall() == [(233_334, 233_334)]
        assert project.sql(f"{counts} FROM train").fetchall() == [(1_866_666, 0)]


@pytest.mark.parametrize("kind", ["pandas", "polars", "pyarrow", "relation"])
def test_a_newcomers_ratings_may_be_a_data_frame(demo, tmp_path, kind):
    (tmp_path / "mine.csv").write_text("Hollowmere,5\nSoup Wars,2\n")
    frame = _frame(kind, {"title": ["Hollowmere", "Soup Wars"], "rating": [5, 2]})
    picks = [
        demo.recommend_for(mine).project("movie_id") for mine in (frame, tmp_path / "mine.csv")
    ]
    assert picks[0].fetchall() == picks[1].fetchall() != []

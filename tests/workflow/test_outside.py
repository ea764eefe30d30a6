import pytest

from netflix_sql import NetflixSqlError, Project

STARS = [(n // 10, n % 10, 1 + n * 7 % 5) for n in range(200)]


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "netflix.duckdb") as project:
        yield project


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def names(project):
    return sorted(name for (name,) in project.sql("FROM outside_tables").fetchall())


@pytest.mark.parametrize(
    "users", [("u.user", "1|24|M|4|02138\n"), ("users.dat", "1::M::24::4::02138\n")]
)
def test_movielens_brings_users_links_and_tags(project, write, write_csv, users):
    write(*users)
    write("links.csv", "movieId,imdbId,tmdbId\n1,0114709,\n")
    write("tags.csv", "userId,movieId,tag,timestamp\n1,2,funny,1135535400\n")
    project.load(write_csv("ratings.csv", STARS))
    rows = "SELECT age, gender, occupation, zip, tag, timestamp::TEXT FROM users NATURAL JOIN tags"
    assert project.sql(rows).fetchall() == [(24, "M", 4, "02138", "funny", "2005-12-25 18:30:00")]
    assert project.sql("FROM links").to_dicts() == [
        {"movie_id": 1, "imdb_id": 114709, "tmdb_id": None}
    ]


def test_a_given_table_survives_replace_and_a_found_one_goes_with_its_ratings(
    project, write, write_csv
):
    links = write("links.csv", "movieId,imdbId\n1,7\n")
    actors = write("actors.csv", "film;actor\n1;Al\ntt2;Bo\n")
    project.load(write_csv("a.csv", STARS), outside={"titles": actors})
    assert names(project) == ["links", "titles"]
    joined = "SELECT DISTINCT actor FROM titles JOIN ratings USING (movie_id)"
    assert project.sql(joined).fetchall() == [("Al",)]
    links.unlink()
    actors.unlink()
    project.load(write_csv("b.csv", [(u, f"tt{m}", r) for u, m, r in STARS]), replace=True)
    assert names(project) == ["titles"]
    assert project.sql("FROM titles").fetchall() == [("1", "Al"), ("tt2", "Bo")]
    assert project.sql(joined).fetchall() == [("Bo",)]


def test_a_model_reads_outside_tables_but_nothing_about_held_out_pairs(project, write, write_csv):
    ratings = write_csv("ratings.csv", STARS)
    project.load(ratings)
    project.load(outside={"copy": ratings, "people": write("users.csv", "id,age\n3,2\n")})
    model = """SELECT user_id, movie_id, coalesce(rating, age, 1) AS prediction
        FROM targets LEFT JOIN copy USING (user_id, movie_id) LEFT JOIN people USING (user_id)"""
    project.build(write("peek.sql", model))
    predictions = project.sql("SELECT DISTINCT user_id = 3, prediction FROM peek_predictions")
    assert set(predictions.fetchall()) == {(False, 1), (True, 2)}
    project.load(outside={"people": write("users.csv", "id,age\n3,4\n")})
    assert "peek" not in dict(project.sql("SELECT model, rmse FROM scores").fetchall())


def test_a_table_of_the_users_is_never_replaced(project, write, write_csv):
    ratings = write_csv("ratings.csv", STARS)
    project.load(ratings)
    project.sql("CREATE TABLE tags AS SELECT 'mine' AS tag")
    tags = write("tags.csv", "movieId,tag\n1,funny\n")
    with pytest.raises(NetflixSqlError, match="'tags' is taken"):
        project.load(outside={"tags": tags})
    project.load(ratings, replace=True)
    assert (project.sql("FROM tags").fetchall(), names(project)) == ([("mine",)], [])


@pytest.mark.parametrize("name", ["train", "settings", "predictions", "movie_stats", "a b", "_x"])
def test_a_name_of_ours_is_refused(project, write_csv, name):
    ratings = write_csv("ratings.csv", STARS)
    with pytest.raises(NetflixSqlError, match="Choose another"):
        project.load(ratings, outside={name: ratings})

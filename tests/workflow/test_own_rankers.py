import pytest

from netflix_sql import NetflixSqlError

HEAD = "CREATE MACRO rank_mine(history, allowed, n) AS TABLE "
EVERY_PAIR = "FROM (SELECT DISTINCT user_id FROM query_table(history)) CROSS JOIN"
MOST_LIKED = f"""
CREATE TABLE my_likes AS SELECT movie_id, count_if(rating >= 4) AS score FROM train GROUP BY ALL;
{HEAD} SELECT user_id, movie_id, score {EVERY_PAIR} my_likes
"""


@pytest.fixture
def project(project_of, random_ratings):
    return project_of(*random_ratings(seed=2))


def build(project, tmp_path, sql):
    (tmp_path / "rank_mine.sql").write_text(sql)
    project.build(tmp_path / "rank_mine.sql", "popular")


def test_a_ranker_of_ones_own_works_like_ours(project, tmp_path):
    build(project, tmp_path, MOST_LIKED)
    (tmp_path / "rank_mine.sql").unlink()
    mine, ours = project.evaluate(ranking=True).fetchall()
    assert {mine[0], ours[0]} == {"mine", "popular"} and mine[1:] == pytest.approx(ours[1:])
    project.split(latest=2)
    project.build()
    mine, ours = (project.recommend_all(model=m).fetchall() for m in ("mine", "popular"))
    assert mine == ours
    project.remove("mine")
    assert project.sql("FROM duckdb_tables() WHERE table_name = 'my_likes'").fetchall() == []


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("SELECT user_id, movie_id, rating AS score FROM answers", "it reads answers"),
        ("SELECT user_id, movie_id, rating AS score FROM query_table('ans' || 'wers')", "refused"),
        (f"SELECT user_id, movie_id, 'nan'::DOUBLE AS score {EVERY_PAIR} movies", "NaN"),
        (f"SELECT user_id, movie_id, 1 AS score {EVERY_PAIR} movies, range(2)", "twice"),
        (f"SELECT user_id, movie_id {EVERY_PAIR} movies", "score"),
    ],
)
def test_a_faulty_ranker_is_refused_and_the_working_one_is_kept(project, tmp_path, body, message):
    build(project, tmp_path, MOST_LIKED)
    before = project.recommend(1, model="mine").fetchall()
    with pytest.raises(NetflixSqlError, match=rf"(?s)rank_mine\.sql.*{message}"):
        build(project, tmp_path, HEAD + body)
    project.build()
    assert project.recommend(1, model="mine").fetchall() == before


def test_a_ranker_has_settings_to_tune(project, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "mine_settings.sql").write_text(
        "CREATE TABLE mine_settings (way INTEGER DEFAULT -1)"
    )
    (tmp_path / "mine" / "ranker.sql").write_text(
        f"{HEAD} SELECT user_id, movie_id, way * mean AS score "
        f"{EVERY_PAIR} movie_stats, mine_settings"
    )
    project.build(tmp_path / "mine")
    assert project.tune("mine", {"way": [-1, 1]}).fetchall()[0][0] == "way=1"

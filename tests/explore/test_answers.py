import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.engine.library import packaged_models
from netflix_sql.explore.lookup import find_movie


@pytest.mark.parametrize("model", packaged_models())
def test_predict_and_its_explanation_agree_with_the_view(demo, model):
    sample = f"FROM {model}_predictions ORDER BY hash(user_id, movie_id) LIMIT 2"
    for user, movie, stored in demo.sql(sample).fetchall():
        assert demo.predict(user, movie, model=model).fetchall()[0][-1] == pytest.approx(stored)
    parts = demo.explain(user, movie, model=model)
    assert parts.sum("contribution").fetchall() == [(pytest.approx(stored),)]


@pytest.mark.parametrize("user", ["nobody", "007", "6.5", "9" * 30])
def test_an_unknown_user_is_never_mistaken_for_a_known_one(demo, user):
    parts = dict(demo.explain(user, 1).project("part, contribution").fetchall())
    assert parts.keys() == {"mean", "movie bias", "user bias"} and parts["user bias"] == 0


@pytest.mark.parametrize(
    ("text", "movie"),
    [
        ("the matrix", 1),
        ("MATRIX, THE (1999)", 1),
        ("reloaded", 2),
        ("amelie", 3),
        ("Hamlet (1996)", 5),
        ("1984", 6),
        ("seven", 7),
        ("se7en", 7),
        ("4", 4),
    ],
)
def test_a_movie_is_found_as_people_name_it(titled, text, movie):
    assert find_movie(titled, text)["movie_id"] == movie


@pytest.mark.parametrize(
    ("text", "message"),
    [("hamlet", "matches 2 movies"), ("matirx", "Did you mean:\n  1"), ("%", "No movie matches")],
)
def test_several_matches_are_listed_and_near_misses_suggested(titled, text, message):
    with pytest.raises(NetflixSqlError, match=message):
        find_movie(titled, text)


@pytest.fixture
def titled(demo):
    database = demo.session.reader()
    database.execute("""
        CREATE TEMP TABLE movies AS FROM (VALUES
            (1, 'Matrix, The (1999)', 1999), (2, 'The Matrix Reloaded', 2003), (3, 'Amélie', 2001),
            (4, 'Hamlet', 1948), (5, 'Hamlet', 1996), (6, '1984', 1984),
            (7, 'Seven (Se7en) (1995)', 1995), (8, 'Seven Samurai', 1954)
        ) t(movie_id, title, year)
    """)
    return database


def test_a_movies_nearest_neighbors_are_its_sequels(demo):
    titles = [title for (title,) in demo.similar("uncle pickle", 5).project("title").fetchall()]
    assert len(titles) == 5 and {"Uncle Pickle II", "Uncle Pickle III"} <= set(titles)


def test_neighbors_are_ordered_by_evidence(demo):
    database = demo.session.reader()
    database.execute("""
        CREATE TEMP TABLE movie_stats AS
        FROM (VALUES (2, 295), (3, 40), (4, 2), (5, 295)) t(movie_id, support);
        CREATE TEMP TABLE movie_similarity AS FROM (VALUES
            (1, 2, 0.2, 30, 1), (1, 3, 0.1, 20, 2), (1, 4, 0.05, 2, 3), (1, 5, 0.01, 3, 4)
        ) t(movie_id, neighbor_id, similarity, support, rank)
    """)
    # A blockbuster yields to a movie whose few raters nearly all saw this one. Two raters go last.
    assert [row[0] for row in demo.similar(1).fetchall()] == [3, 2, 5, 4]
    database.execute("""
        CREATE TEMP TABLE movies AS SELECT * REPLACE (
            if(movie_id = 3, ['Crime', 'Drama'], ['Family', 'Musical']) AS genres
        ) FROM movies
    """)
    assert [row[0] for row in demo.similar(1).fetchall()] == [2, 3, 5, 4]


def test_a_stale_model_does_not_answer(demo_copy):
    with Project(demo_copy) as project:
        project.set({"item_knn.k": 3})
        with pytest.raises(NetflixSqlError, match="build --model item_knn"):
            project.predict(1, 1, model="item_knn")

import statistics

import pytest

from netflix_sql import NetflixSqlError
from netflix_sql.explore import queries

PAST = [(1, 1, 5, "2005-01-05"), (2, 1, 1, "2005-01-06"), (1, 2, 4, "2005-02-01")]
FUTURE = [(2, 2, 5, "2005-02-02"), (3, 2, 3, "2005-02-03")]


def test_every_query_gives_rows_at_its_defaults(demo):
    assert [name for name in queries.packaged() if not demo.query(name).fetchall()] == []


def test_every_parameter_is_explained_and_has_a_default():
    for step in queries.packaged().values():
        assert all(f"    {name}: " in step.method for name in step.parameters)
        assert all(step.parameters.values())


def test_figures_worked_on_paper(project_of):
    project = project_of(PAST, FUTURE)
    project.build("movie_mean")

    def column(query, name, **parameters):
        return [row[name] for row in project.query(query, **parameters).to_dicts()]

    # The mean is 3.6. Movie 2 sums to 12 over 3 ratings, and movie 1 to 6 over 2.
    assert column("best_movies", "shrunk_mean", shrinkage=1) == pytest.approx([15.6 / 4, 9.6 / 3])
    assert column("worst_movies", "movie_id", n=1) == [1]
    assert column("most_rated", "support") == [3, 2]
    assert column("most_divisive", "spread") == pytest.approx([2, statistics.pstdev([4, 5, 3])])
    assert column("kindest_users", "user_id") == [1, 3, 2]
    assert column("harshest_users", "user_id") == [2, 3, 1]
    assert column("rating_distribution", "percent") == [20, 20, 20, 40]
    assert project.query("ratings_by_month").fetchall() == [("2005-01", 3, 2), ("2005-02", 4, 3)]
    assert project.query("mean_by_popularity").fetchall() == [(1, 1, 3), (3, 1, 4)]
    assert column("movie_raters", "user_id", movie=2) == [3, 2, 1]
    assert column("user_history", "rating", user=2) == [5, 1]
    assert column("movies_in_common", "other_rating", user=1, other=2) == [1, 5]
    assert column("worst_misses", "prediction", model="movie_mean") == [4, 4]
    assert column("error_by_activity", "ratings_from") == [0, 1]
    assert project.query("error_by_popularity").fetchall() == [(1, 2, 1, 1)]
    assert project.query("error_by_rating").fetchall() == [(3, 1, 4, 1), (5, 1, 4, 1)]


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("best_movie", {}, "Did you mean best_movies"),
        ("best_movies", {"n": "1); DROP TABLE train"}, "whole number"),
        ("best_movies", {"limit": 1}, "It takes: n, shrinkage"),
        ("user_history", {"user": "1' OR true"}, "no user"),
        ("worst_misses", {"model": "basline"}, "Did you mean baseline"),
    ],
)
def test_a_slip_gets_a_pointer(demo, name, parameters, message):
    with pytest.raises(NetflixSqlError, match=message):
        demo.query(name, **parameters)

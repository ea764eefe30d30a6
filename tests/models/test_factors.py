"""The steps of factors against numpy, and the whole model on data with known structure."""

import random

import duckdb
import numpy as np
import pytest

from netflix_sql.engine.library import packaged_steps
from netflix_sql.engine.loops import write_out

USERS, MOVIES, RANK, FEATURES = 9, 7, 3, 4


def bench(*macros):
    """A bare DuckDB with some of the model's macros, written out for RANK and FEATURES."""
    connection = duckdb.connect()
    for name in macros:
        counts = {"k": RANK, "d": RANK, "f": FEATURES}
        connection.execute(write_out(packaged_steps()[name].text, counts))
    return connection


def put(connection, name, **columns):
    lists = ", ".join(f"unnest(${column}) AS {column}" for column in columns)
    values = {column: np.asarray(cells).tolist() for column, cells in columns.items()}
    connection.execute(f"CREATE OR REPLACE TABLE {name} AS SELECT {lists}", values)


def each_factor(**matrices):
    return {f"{name}_{k + 1}": cells[:, k] for name, cells in matrices.items() for k in range(RANK)}


def matrix(relation, prefix):
    return np.array(relation.project(f"COLUMNS('^{prefix}_[0-9]')").fetchall())


@pytest.mark.parametrize("seed", range(3))
def test_steps_never_raise_the_cost_and_end_at_its_minimum(seed):
    rng = np.random.default_rng(seed)
    rated = (rng.random((USERS, MOVIES)) < 0.5) | np.eye(USERS, MOVIES, dtype=bool)
    rated[:, 0] = True
    scores = rng.normal(size=rated.shape)
    q, doubt = rng.normal(size=(MOVIES, RANK)), rng.random((MOVIES, RANK))
    features, weights = rng.normal(size=(USERS, FEATURES)), rng.normal(size=(FEATURES, RANK))
    noise, variance = 0.6, 0.1 + rng.random((1, RANK))
    p = 100 * rng.normal(size=(USERS, RANK))  # far from any sensible start
    pull, expected = noise / variance[0], features @ weights

    def cost(p):
        fit = (rated * (scores - p @ q.T) ** 2).sum(1)
        return fit + (rated @ doubt * p**2 + pull * (p - expected) ** 2).sum(1)

    connection = bench("improve_factors")
    users, movies = np.nonzero(rated)
    put(connection, "numbered_ratings", user_number=users, movie_number=movies, score=scores[rated])
    put(connection, "other_fit", number=range(MOVIES), **each_factor(factor=q, variance=doubt))
    put(connection, "known", number=range(USERS), features=features)
    put(
        connection,
        "prior",
        noise=[noise],
        **each_factor(weights=weights.T[None], variance=variance),
    )
    put(connection, "own_fit", number=range(USERS), **each_factor(factor=p))
    connection.execute(f"SET VARIABLE last_user = {USERS}")
    for _ in range(25):
        connection.execute(
            """CREATE OR REPLACE TABLE own_fit AS FROM improve_factors(
                user_number, movie_number, 'own_fit', 'other_fit', 'known', 'prior'
            ) ORDER BY number"""
        )
        before, p = p, matrix(connection.table("own_fit"), "factor")
        assert (cost(p) <= cost(before) + 1e-6).all()

    variances = matrix(connection.table("own_fit"), "variance")
    errors = connection.sql("SELECT squared_error FROM own_fit").fetchall()
    for user, seen in enumerate(rated):
        hessian = q[seen].T @ q[seen] + np.diag(doubt[seen].sum(0) + pull)
        best = np.linalg.solve(hessian, q[seen].T @ scores[user, seen] + pull * expected[user])
        assert p[user] == pytest.approx(best, abs=0.01)
        assert variances[user] == pytest.approx(noise / hessian.diagonal(), rel=1e-5)
        # The variance of a product of independent numbers is E[p^2] E[q^2] - p^2 q^2.
        spread = (best**2 + variances[user]) * (q**2 + doubt)[seen] - (best * q[seen]) ** 2
        misses = scores[user, seen] - q[seen] @ best
        assert errors[user][0] == pytest.approx(misses @ misses + spread.sum(), rel=0.01)


def test_the_prior_is_a_shrunk_regression_on_whitened_features():
    rng = np.random.default_rng(0)
    raw = np.column_stack([np.ones(USERS), rng.normal(size=(USERS, FEATURES - 1))])
    p, doubt = rng.normal(size=(USERS, RANK)), rng.random((USERS, RANK))
    connection = bench("whitening", "whiten", "learn_prior")
    put(connection, "raw", number=range(USERS), in_sample=[True] * USERS, vector=raw)
    connection.execute("CREATE TABLE known AS SELECT number, vector AS features FROM whiten('raw')")
    totals = {"ratings": [4] * USERS, "squared_error": [3] * USERS}
    put(connection, "fit", number=range(USERS), **totals, **each_factor(factor=p, variance=doubt))
    prior = connection.sql("FROM learn_prior('fit', 'known')")

    fitted = raw @ np.linalg.lstsq(raw, p)[0]
    expected = p.mean(0) + (fitted - p.mean(0)) * USERS / (USERS + FEATURES)
    features = np.array(connection.sql("SELECT features FROM known ORDER BY number").fetchall())
    assert features[:, 0] @ matrix(prior, "weights")[0].T == pytest.approx(expected, abs=1e-5)
    unexplained = ((p - expected) ** 2 + doubt).mean(0)
    assert matrix(prior, "variance")[0] == pytest.approx(unexplained, abs=1e-5)
    assert prior.project("noise").fetchall() == [(0.75,)]


def two_clubs(users, ratings_each, seed=0):
    """Users mostly watch their own club's 20 movies, and like them 2 stars more than the rest."""
    rng = random.Random(seed)
    past, future = [], []
    for user in range(users):
        own = range(user % 2, 40, 2)
        *seen, unseen = rng.sample(own, ratings_each + 1)
        strangers = rng.sample(range(1 - user % 2, 40, 2), 2)
        past += [(user, movie, round(rng.gauss(4, 0.5), 2)) for movie in seen]
        future.append((user, unseen, 4))
        (past if user % 4 < 2 else future).extend((user, movie, 2) for movie in strangers)
    return past, future


def rmse_of(project):
    return dict(project.build("baseline", "factors").project("model, rmse").fetchall())


def test_what_was_rated_reveals_a_taste_that_the_stars_do_not(project_of):
    # Half the users gave about 4 stars to all they rated. Only their choices tell their club.
    project = project_of(*two_clubs(users=400, ratings_each=6))
    project.set({"factors.rank": 4, "factors.rounds": 30})
    scores = rmse_of(project)
    assert scores["factors"] < 0.6 < 0.9 < scores["baseline"]


def test_users_outside_the_sample_are_fitted_too(project_of, predictions_of):
    past, future = two_clubs(users=3000, ratings_each=6)
    harsh = set(range(0, 3000, 7))
    past = [(user, movie, rating - (user in harsh)) for user, movie, rating in past]
    future = [(user, movie, rating - (user in harsh)) for user, movie, rating in future]
    project = project_of(past, future)
    on_everyone = rmse_of(project)["factors"]
    first = predictions_of(project, "factors")
    project.set({"factors.sample_ratings": 1})
    assert predictions_of(project, "factors") != first
    assert rmse_of(project)["factors"] < on_everyone + 0.02
    assert project.sql("SELECT count(*) FROM user_factors").fetchall() == [(3000,)]


def test_a_change_of_scale_changes_nothing_else(project_of, predictions_of, random_ratings):
    past, future = random_ratings(seed=1, users=60)
    future += [(999, 1, 3, "2005-06-01"), (1, 999, 3, "2005-06-01"), (999, 999, 3, "2005-06-01")]
    stars = predictions_of(project_of(past, future), "factors")
    rescaled = [(user, movie, 25 * (rating - 1), day) for user, movie, rating, day in past]
    points = predictions_of(project_of(rescaled, future), "factors")
    assert points == pytest.approx({pair: 25 * (x - 1) for pair, x in stars.items()}, abs=1e-3)
    assert 2.5 < stars[999, 999] < 4


def test_settings_take_effect_and_the_seed_repeats(project_of, predictions_of, random_ratings):
    project = project_of(*random_ratings(seed=2))
    project.set({"factors.rank": 5, "factors.rounds": 3})
    first = predictions_of(project, "factors")
    assert project.sql("FROM movie_factors").columns[-1] == "q_5"
    project.set({"factors.seed": 2})
    assert predictions_of(project, "factors") != pytest.approx(first, abs=1e-4)
    project.set({"factors.seed": 1})
    assert predictions_of(project, "factors") == pytest.approx(first, abs=1e-6)


def test_the_strongest_factor_has_one_club_at_each_end(project_of):
    project = project_of(*two_clubs(users=400, ratings_each=6))
    project.build("factors")
    rows = project.query("factor_extremes", n=4, factors=1).project("side, movie_id").fetchall()
    assert len(rows) == 8
    ends = {(side, movie % 2) for side, movie in rows}
    assert ends in ({("high", 0), ("low", 1)}, {("high", 1), ("low", 0)})

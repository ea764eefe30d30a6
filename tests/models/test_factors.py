"""The steps of factors against numpy, and the whole model on data with known structure."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

import duckdb
import numpy as np
import pytest

from netflix_sql.engine.library import packaged_steps
from netflix_sql.engine.loops import write_out

USERS, MOVIES, RANK, FEATURES = 9, 7, 3, 4


def bench(*macros):
    """A bare DuckDB with some of the model's macros, written out for RANK."""
    connection = duckdb.connect()
    for name in macros:
        connection.execute(write_out(packaged_steps()[name].text, {"k": RANK}))
    return connection


def put(connection, name, **columns):
    lists = ", ".join(f"unnest(${column}) AS {column}" for column in columns)
    values = {column: np.asarray(cells).tolist() for column, cells in columns.items()}
    connection.execute(f"CREATE OR REPLACE TABLE {name} AS SELECT {lists}", values)


def column(connection, name, table):
    return np.array([x for (x,) in connection.sql(f"SELECT {name} FROM {table}").fetchall()])


@pytest.mark.parametrize(("seed", "reach"), [(0, 1), (1, 1), (2, 1.6)])
def test_steps_never_raise_the_cost_and_end_at_its_minimum(seed, reach):
    rng, size = np.random.default_rng(seed), RANK + 1
    rated = (rng.random((USERS, MOVIES)) < 0.5) | np.eye(USERS, MOVIES, dtype=bool)
    rated[:, 0] = True
    scores, times = rng.normal(size=(2, *rated.shape))
    q, variances = rng.normal(size=(MOVIES, size)), rng.random((MOVIES, size))
    features, weights = rng.normal(size=(USERS, FEATURES)), rng.normal(size=(size, FEATURES))
    noise, pull, expected = 0.6, 0.5 + rng.random(size), features @ weights.T
    p = 100 * rng.normal(size=(USERS, size))  # far from any sensible start
    terms = rated[:, :, None] * q
    terms[:, :, -1] *= times
    counts = np.column_stack([*[rated.sum(1)] * RANK, (rated * times**2).sum(1)])
    uncertainty = counts * variances.mean(0)
    uncertainty[:, 1] = rated @ variances[:, 1]

    def squared_errors(p):
        return ((rated * scores - np.einsum("umk,uk->um", terms, p)) ** 2).sum(1)

    def cost(p):
        return squared_errors(p) + (uncertainty * p**2 + pull * (p - expected) ** 2).sum(1)

    connection = bench("matrix_times", "improve_factors")
    users, movies = np.nonzero(rated)
    put(connection, "rated", u=users, m=movies, score=scores[rated], time=times[rated])
    put(connection, "known", number=range(USERS), support=rated.sum(1), features=features)
    put(connection, "fit", number=range(USERS), factors=p)
    places = [range(1, size + 1)]
    put(connection, "belief", noise=[noise], places=places, weights=[weights], pull=[pull])
    put(connection, "movies", number=range(MOVIES), factors=q, variances=variances)
    put(connection, "means", mean_squares=[(q**2).mean(0)], mean_variances=[variances.mean(0)])
    connection.execute(f"SET VARIABLE reach = {reach}")
    for _ in range(45):
        connection.execute(
            """CREATE OR REPLACE TABLE fit AS FROM improve_factors(
                u, m, 'rated', 'known', 'fit', 'belief', 'movies', 'means', 2
            ) ORDER BY number"""
        )
        before, p = p, column(connection, "factors", "fit")
        assert (cost(p) <= cost(before) + 1e-6).all()

    for user, x in enumerate(terms):
        hessian = x.T @ x + np.diag(uncertainty[user] + pull)
        best = np.linalg.solve(hessian, x.T @ scores[user] + pull * expected[user])
        assert p[user] == pytest.approx(best, abs=0.01)
    own = noise / (counts * (q**2).mean(0) + uncertainty + pull)
    assert column(connection, "variances", "fit") == pytest.approx(own, rel=1e-5)
    # The variance of a product of independent numbers is E[p^2] E[q^2] - p^2 q^2.
    squares = counts * (q**2).mean(0)
    spread = ((p**2 + own) * (squares + uncertainty) - p**2 * squares).sum(1)
    found = column(connection, "squared_error", "fit")
    assert found == pytest.approx(squared_errors(p) + spread, rel=0.01)


def test_the_prior_is_a_shrunk_regression_on_whitened_features():
    rng = np.random.default_rng(0)
    raw = np.column_stack([np.ones(USERS), rng.normal(size=(USERS, FEATURES - 1))])
    p, variances = rng.normal(size=(USERS, RANK)), rng.random((USERS, RANK))
    support = rng.integers(1, 9, USERS)
    connection = bench("matrix_times", "transposed", "whitening", "whiten", "learn_prior")
    put(connection, "raw", number=range(USERS), in_sample=[True] * USERS, vector=raw)
    put(connection, "factor_plan", cases=[MOVIES])
    totals = {"support": support, "ratings": [4] * USERS, "squared_error": [3] * USERS}
    put(connection, "fit", number=range(USERS), **totals, factors=p, variances=variances)
    connection.execute("""
        CREATE TABLE known AS FROM whiten('raw') ORDER BY number;
        CREATE TABLE sideways AS FROM transposed('known', vector);
        CREATE TABLE prior AS FROM learn_prior('fit', 'sideways')
    """)

    fitted = raw @ np.linalg.lstsq(raw, p)[0]
    expected = p.mean(0) + (fitted - p.mean(0)) * MOVIES / (MOVIES + FEATURES)
    found = column(connection, "vector", "known") @ column(connection, "weights", "prior")[0].T
    assert found == pytest.approx(expected, abs=1e-5)
    unexplained = ((p - expected) ** 2 + variances).mean(0)
    assert column(connection, "pull", "prior")[0] == pytest.approx(0.75 / unexplained, abs=1e-5)
    for name, values in {"mean_squares": p**2, "mean_variances": variances}.items():
        assert column(connection, name, "prior")[0] == pytest.approx(np.average(values, 0, support))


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


def test_batches_of_users_change_nothing(project_of, predictions_of, random_ratings, monkeypatch):
    ratings = random_ratings(seed=4, users=60)
    at_once = predictions_of(project_of(*ratings), "factors")
    for name, size, smaller in (("user_ranges", "65000", "7"), ("sorting_batch", "12500000", "99")):
        step = packaged_steps()[name]
        assert size in step.body
        text, body = (part.replace(size, smaller) for part in (step.text, step.body))
        monkeypatch.setitem(packaged_steps(), name, replace(step, text=text, body=body))
    assert predictions_of(project_of(*ratings), "factors") == pytest.approx(at_once, abs=1e-4)


def test_a_change_of_scale_changes_nothing_else(project_of, predictions_of, random_ratings):
    past, future = random_ratings(seed=1, users=60)
    future += [(999, 1, 3, "2005-06-01"), (1, 999, 3, "2005-06-01"), (999, 999, 3, "2005-06-01")]
    stars = predictions_of(project_of(past, future), "factors")
    rescaled = ([(*row[:2], 25 * (row[2] - 1), row[3]) for row in rows] for rows in (past, future))
    points = predictions_of(project_of(*rescaled), "factors")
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


START = date(2005, 1, 1)


def drifting(seed=0):
    """Over 100 days the even users' ratings rise by two stars, and the odd users' fall."""
    rng = random.Random(seed)
    return [
        (
            user,
            movie,
            3 + (-1) ** user * (day - 50) / 50 + rng.gauss(0, 0.3),
            START + timedelta(day),
        )
        for user in range(60)
        for movie, day in zip(rng.sample(range(40), 26), range(0, 101, 4), strict=True)
    ]


def test_drift_is_followed_to_the_last_known_date_and_then_fades(project_of, predictions_of):
    days = {100: 1, 104: 1, 200: 0.5, 5000: 0, -5000: 0}
    future = [(0, 100 + n, 3, START + timedelta(day)) for n, day in enumerate(days)]
    found = predictions_of(project_of(drifting(), future), "factors")
    assert [found[row[:2]] - 3 for row in future] == pytest.approx(list(days.values()), abs=0.25)


def test_a_prediction_matches_the_stored_factors(project_of, predictions_of, random_ratings):
    past, future = random_ratings(seed=3)
    future += [(99, 1, 3, "2005-06-09"), (1, 99, 3, "2005-06-09"), (2, 98, 3, "2005-09-09")]
    project = project_of(past, future)
    found = predictions_of(project, "factors")

    def rows(query):
        return {key: np.array(rest) for key, *rest in project.sql(query).fetchall()}

    p = rows("SELECT user_id, COLUMNS('^p_'), drift FROM user_factors")
    q = rows("SELECT movie_id, COLUMNS('^q_'), drift FROM movie_factors")
    new_p = rows("SELECT 0, COLUMNS('^p_'), 0 FROM _newcomer_factors")[0]
    new_q = rows("SELECT 0, COLUMNS('^q_'), drift FROM _newcomer_factors")[0]
    mean, spread = np.mean([row[2] for row in past]), np.std([row[2] for row in past])
    past, future = (
        [(*row[:3], date.fromisoformat(row[3]).toordinal()) for row in part]
        for part in (past, future)
    )
    days = defaultdict(list)
    for user, _, _, day in past:
        days[user].append(day)

    def expected(user, movie, day):
        terms = p.get(user, new_p) * q.get(movie, new_q)
        if known := days.get(user):
            length = max(*known, day) - min(*known, day)
            terms[-1] *= (np.clip(day, min(known), max(known)) - np.mean(known)) / length
        return mean + spread * terms.sum()

    first, last = min(row[3] for row in past), max(row[3] for row in past)
    for user, movie, _, day in future:
        mood = [r - expected(u, m, d) for u, m, r, d in past if (u, d) == (user, day)]
        raters = [
            (0.25 + 1.5 * (d - first) / (last - first), r) for _, m, r, d in past if m == movie
        ]
        lead = sum(w * (r - expected(None, movie, day)) for w, r in raters)
        audience = lead / (sum(w for w, _ in raters) + 60) / (1 + len(days[user]))
        total = expected(user, movie, day) + sum(mood) / (len(mood) + 25) + audience
        assert found[user, movie] == pytest.approx(np.clip(total, 1, 5), abs=1e-5)


def test_thorough_lifts_the_sample(project_of, predictions_of):
    project = project_of(*two_clubs(users=2500, ratings_each=3))
    project.set({"factors.rounds": 2})
    on_everyone = predictions_of(project, "factors")
    project.set({"factors.sample_ratings": 1})
    project.build("factors")
    assert "sample" in project.sql("FROM _factors_shortcuts").fetchall()[0][0]
    project.set({"effort.thorough": True})
    lifted = predictions_of(project, "factors")
    assert project.sql("FROM _factors_shortcuts").fetchall() == []
    assert lifted == pytest.approx(on_everyone, abs=0.05)

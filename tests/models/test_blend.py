"""The blend's formulas against numpy and plain loops, and the top models on awkward data."""

import math
import random
from collections import defaultdict
from datetime import datetime, timedelta

import numpy as np
import pytest

from netflix_sql import Project


def moody(seed, users=120, movies=40):
    """Ratings given in three sittings a user, each with a mood that outweighs everything else."""
    rng = random.Random(seed)
    rows = []
    for user in range(users):
        moods = [rng.gauss(0, 0.8) for _ in range(3)]
        for movie in range(movies):
            sitting = rng.randrange(3)
            when = datetime(2005, 6, 1) + timedelta(days=9 * sitting, seconds=rng.randrange(200))
            stars = 3 + moods[sitting] + movie % 3 / 3 + rng.gauss(0, 0.4)
            rows.append((user, movie, min(max(round(stars), 1), 5), when))
    rng.shuffle(rows)
    return rows[400:], rows[:400]


def load(folder, past, future):
    for name, rows in (("past", past), ("future", future)):
        lines = [",".join(map(str, row)) for row in rows]
        (folder / f"{name}.csv").write_text("\n".join(["user_id,movie_id,rating,date", *lines]))
    project = Project(folder / "blend.duckdb")
    project.load(folder / "past.csv", future=folder / "future.csv")
    project.build("factors", "blend")
    return project


@pytest.fixture(scope="module")
def blended(tmp_path_factory):
    with load(tmp_path_factory.mktemp("blend"), *moody(seed=1)) as project:
        yield project


def features_of(project):
    """The prediction of factors and the features by name, for each target."""
    base, features = {}, defaultdict(dict)
    query = "SELECT user_id, movie_id, factors, feature, value FROM _blend_features('targets')"
    for user, movie, factors, feature, value in project.sql(query).fetchall():
        base[user, movie], features[user, movie][feature] = factors, value
    return base, features


def test_the_blend_finds_the_mood_of_a_sitting(blended):
    scores = dict(blended.evaluate().project("model, rmse").fetchall())
    assert scores["blend"] < 0.8 * scores["factors"]
    assert blended.query("blend_recipe").fetchall()[0][0] == "mood_within_minutes"


def test_recent_residuals_match_plain_loops(blended):
    history = defaultdict(list)
    query = "SELECT user_id, rated_at, rating - expected FROM _with_factors('train')"
    for user, when, residual in blended.sql(query).fetchall():
        history[user].append((when, residual))
    query = "FROM targets INNER JOIN _recent_residuals('targets') USING (user_id, movie_id)"
    rows = blended.sql(query).project("user_id, rated_at, COLUMNS('same_|within_')").fetchall()
    assert len(rows) == 400
    for user, asked, *found in rows:
        for width, value in zip((1, 300, 864000), found, strict=True):
            near = [
                (math.exp(-abs((asked - when).total_seconds()) / width), residual)
                for when, residual in history[user]
            ]
            mean = sum(w * residual for w, residual in near) / (sum(w for w, _ in near) + 10)
            assert value == pytest.approx(mean, abs=1e-9)


def test_the_weights_are_a_ridge_regression_on_models_that_never_saw_the_trial(blended, tmp_path):
    past, _ = moody(seed=1)
    query = "SELECT user_id, movie_id FROM train WHERE uniform('inner', user_id, movie_id) < 0.1"
    blended.build("random_uniform")  # which defines uniform() in the file
    inner = set(blended.sql(query).fetchall())
    trial = [row for row in past if row[:2] in inner]
    with load(tmp_path, [row for row in past if row[:2] not in inner], trial) as apart:
        base, features = features_of(apart)
    weights = dict(blended.sql("SELECT feature, weight FROM blend_weights").fetchall())
    x = np.array([[features[row[:2]][name] for name in weights] for row in trial])
    y = np.array([row[2] - base[row[:2]] for row in trial])
    ridge = 5 * np.var([row[2] for row in past]) * np.eye(len(weights))
    expected = np.linalg.solve(x.T @ x + ridge, x.T @ y) * len(y) / (len(y) + 200)
    assert list(weights.values()) == pytest.approx(expected, abs=1e-4)


def test_a_prediction_is_factors_plus_the_weighted_features(blended, predictions_of):
    base, features = features_of(blended)
    weights = dict(blended.sql("SELECT feature, weight FROM blend_weights").fetchall())
    expected = {
        pair: np.clip(base[pair] + sum(weights[name] * x for name, x in values.items()), 1, 5)
        for pair, values in features.items()
    }
    assert predictions_of(blended, "blend") == pytest.approx(expected)
    assert base == pytest.approx(predictions_of(blended, "factors"))


@pytest.mark.parametrize("model", ["global_effects", "factors", "blend"])
def test_a_prediction_does_not_depend_on_the_other_pairs(blended, predictions_of, model):
    stored = predictions_of(blended, model)
    query = f"WITH few AS (FROM targets WHERE movie_id = 7) FROM predict_{model}('few')"
    alone = {(user, movie): value for user, movie, value in blended.sql(query).fetchall()}
    assert alone == pytest.approx({pair: x for pair, x in stored.items() if pair[1] == 7})


def awkward(name):
    rng = random.Random(0)
    grid = [(user, movie) for user in range(40) for movie in range(21)]
    rows = {
        "one user": [(1, movie, rng.randint(1, 5), "2005-06-01") for movie in range(300)],
        "one movie": [(user, 1, rng.randint(1, 5), "2005-06-01") for user in range(300)],
        "one rating": [(2, 2, 4), (1, 1, 3)],
        "all equal": [(*pair, 3.3, f"2005-06-{rng.randint(10, 28)}") for pair in grid],
        "0 to 100, text ids, no dates": [
            (f"u{user}", f"m{movie}", user + 2 * movie + rng.randint(0, 21)) for user, movie in grid
        ],
    }[name]
    return [row for place, row in enumerate(rows) if place % 5], rows[::5]


@pytest.mark.parametrize(
    "name", ["one user", "one movie", "one rating", "all equal", "0 to 100, text ids, no dates"]
)
def test_on_awkward_data_the_blend_keeps_up_with_its_best_part(project_of, name):
    project = project_of(*awkward(name))
    # A build fails unless every target gets one finite prediction.
    board = project.build("baseline", "item_knn", "global_effects", "factors", "blend")
    scores = dict(board.project("model, rmse").fetchall())
    best_part = min(scores[part] for part in ("baseline", "item_knn", "factors"))
    assert scores["blend"] <= 1.02 * best_part + 1e-9
    assert scores["global_effects"] <= 1.5 * scores["baseline"] + 1e-9

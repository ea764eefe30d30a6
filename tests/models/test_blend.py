"""The blend's formulas against numpy and plain loops, and the top models on awkward data."""

import random
import re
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


def genres(movie):
    return "ab"[movie % 2], "xyz"[movie % 3]


def load(folder, past, future):
    titles = [f"{movie},Film,{'|'.join(genres(movie))}" for movie in range(40)]
    (folder / "movies.csv").write_text("\n".join(["movie_id,title,genres", *titles]))
    for name, rows in (("past", past), ("future", future)):
        lines = [",".join(map(str, row)) for row in rows]
        (folder / f"{name}.csv").write_text("\n".join(["user_id,movie_id,rating,date", *lines]))
    project = Project(folder / "blend.duckdb")
    project.load(folder / "past.csv", folder / "movies.csv", future=folder / "future.csv")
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
    assert scores["blend"] < 0.9 * scores["factors"]
    assert re.search("minutes|sitting", blended.query("blend_recipe").fetchall()[0][0])


def test_nearby_residuals_match_plain_loops(blended):
    def rows(query):
        return {key: np.array(rest) for key, *rest in blended.sql(query).fetchall()}

    history = defaultdict(list)
    query = "SELECT user_id, movie_id, rated_at, rating - expected FROM _factors_for('train')"
    for user, *rest in blended.sql(query).fetchall():
        history[user].append(rest)
    audiences = rows("SELECT movie_id, vector FROM _movie_directions")
    tastes = rows("SELECT movie_id, COLUMNS('^q_') FROM movie_factors")

    def cosine(a, b):
        return max(np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b), 0)

    query = "FROM targets JOIN _nearby_residuals('targets', 'train') USING (user_id, movie_id)"
    found = blended.sql(query).to_dicts()
    assert len(found) == 400
    for row in found[:60]:
        others, moments, residuals = zip(*history[row["user_id"]], strict=True)
        apart = np.array([abs((row["rated_at"] - when).total_seconds()) for when in moments])
        this = row["movie_id"]
        audience = np.array([cosine(audiences[this], audiences[m]) for m in others])
        taste = np.array([cosine(tastes[this][2:], tastes[m][2:]) for m in others])
        shared = np.array([len({*genres(this)} & {*genres(m)}) ** 2 / 4 for m in others])
        sitting = 600 / (600 + apart)
        for name, (nearness, shrinkage) in {
            "same_second": (np.exp(-apart), 5),
            "within_minutes": (np.exp(-apart / 60), 5),
            "within_days": (86400 / (86400 + apart), 5),
            "ever": (np.ones(len(apart)), 5),
            "same_audience": (audience**4, 1),
            "same_audience_and_sitting": (audience**4 * sitting, 1),
            "same_taste": (taste**8, 0.5),
            "same_labels": (shared, 2),
            "same_labels_and_sitting": (shared * sitting, 1),
        }.items():
            mean = nearness @ residuals / (nearness.sum() + shrinkage)
            assert row[name] == pytest.approx(mean, abs=5e-4), name


def test_the_weights_are_a_ridge_regression_on_models_that_never_saw_the_trial(
    tmp_path_factory, steps_of
):
    rng = random.Random(2)
    rows = [
        (user, movie, rng.randint(1, 4) + movie // 22, datetime(2005, 1, 1) + timedelta(day))
        for user in range(80)
        for movie in rng.sample(range(10 + user // 4), 10)
        for day in [user + rng.randrange(12)]
    ]
    past = [row for row in rows if row[3] < datetime(2005, 3, 15)]
    with load(tmp_path_factory.mktemp("outer"), past, list(set(rows) - set(past))) as project:
        weights = dict(project.sql("SELECT feature, weight FROM blend_weights").fetchall())
        inner = set(steps_of(project, "SELECT user_id, movie_id FROM inner_targets"))
    trial, rest = ([row for row in past if (row[:2] in inner) == side] for side in (True, False))
    with load(tmp_path_factory.mktemp("inner"), rest, trial) as apart:
        base, features = features_of(apart)
    x = np.array([[features[row[:2]][name] for name in weights] for row in trial])
    users = np.array([row[0] for row in trial])
    newcomers = set(users) - {row[0] for row in rest}
    for user in newcomers:
        x[users == user] -= x[users == user].mean(0)
    y = np.array([row[2] - base[row[:2]] for row in trial])
    ridge = 5 * np.var([row[2] for row in past]) * np.eye(len(weights))
    expected = np.linalg.solve(x.T @ x + ridge, x.T @ y) * len(y) / (len(y) + 200)
    assert newcomers and weights["new_movie"]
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


def test_a_pair_that_is_no_target_gets_the_same_formula(blended, predictions_of, tmp_path):
    past, future = moody(seed=1)
    with load(tmp_path, past, future[:300]) as fewer:
        pairs = ", ".join(f"({u}, {m}, TIMESTAMP '{when}')" for u, m, _, when in future[300:])
        query = f"WITH more(user_id, movie_id, rated_at) AS (VALUES {pairs}) "
        found = {
            (u, m): x for u, m, x in fewer.sql(query + "FROM predict_blend('more')").fetchall()
        }
    stored = predictions_of(blended, "blend")
    assert found == pytest.approx({row[:2]: stored[row[:2]] for row in future[300:]}, abs=1e-5)


def awkward(name):
    rng = random.Random(0)
    grid = [(user, movie) for user in range(40) for movie in range(21)]
    rows = {
        "one user": [(1, movie, rng.randint(1, 5), "2005-06-01") for movie in range(300)],
        "one movie": [(user, 1, rng.randint(1, 5), "2005-06-01") for user in range(300)],
        "one rating": [(2, 2, 4), (1, 1, 3)],
        "all of train equal": [
            (*pair, 3.3 if any(pair) else 4, f"2005-06-{rng.randint(10, 28)}") for pair in grid
        ],
        "0 to 100, text ids, no dates": [
            (f"u{user}", f"m{movie}", user + 2 * movie + rng.randint(0, 21)) for user, movie in grid
        ],
    }[name]
    return [row for place, row in enumerate(rows) if place % 5], rows[::5]


@pytest.mark.parametrize(
    "name",
    ["one user", "one movie", "one rating", "all of train equal", "0 to 100, text ids, no dates"],
)
def test_on_awkward_data_the_blend_keeps_up_with_its_best_part(project_of, name):
    project = project_of(*awkward(name))
    # A build fails unless every target gets one finite prediction.
    board = project.build("baseline", "item_knn", "global_effects", "factors", "blend")
    scores = dict(board.project("model, rmse").fetchall())
    best_part = min(scores[part] for part in ("baseline", "item_knn", "factors"))
    assert scores["blend"] <= 1.02 * best_part + 1e-9
    assert scores["global_effects"] <= 1.5 * scores["baseline"] + 1e-9

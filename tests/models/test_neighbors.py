"""The baseline and both kNN models against plain loops that share nothing with the SQL."""

import math
from collections import Counter, defaultdict

import pytest


def fit_baseline(ratings, shrinkage=5, rounds=4):
    mean = sum(ratings.values()) / len(ratings)
    bias = [defaultdict(float), defaultdict(float)]  # users, movies
    for side in [1, 0] * rounds:
        totals, counts = Counter(), Counter()
        for pair, rating in ratings.items():
            totals[pair[side]] += rating - mean - bias[1 - side][pair[1 - side]]
            counts[pair[side]] += 1
        bias[side] = defaultdict(float, {k: totals[k] / (counts[k] + shrinkage) for k in counts})
    return lambda pair: mean + bias[0][pair[0]] + bias[1][pair[1]]


def similarity(first, second, measure, shrinkage):
    shared = [(first[key], second[key]) for key in first.keys() & second.keys()]
    n = len(shared)
    if n == 0 or measure == "common":
        return n
    if measure == "equal":
        likeness = sum(x == y for x, y in shared) / n
    else:
        xs, ys = zip(*shared, strict=True)
        likeness = sum(x * y for x, y in shared) / (math.hypot(*xs) * math.hypot(*ys))
    return likeness * (n - 1) / (n - 1 + shrinkage)


def knn(past, pair, side, k, measure, aggregation="residuals", pool=None):
    """`side` is 0 to compare users and 1 to compare movies."""
    ratings = {(user, movie): rating for user, movie, rating, _ in past}
    baseline = fit_baseline(ratings)
    profiles = defaultdict(dict)
    for key, rating in ratings.items():
        profiles[key[side]][key[1 - side]] = rating - (measure == "pearson") * baseline(key)
    by_popularity = sorted(profiles, key=lambda name: (-len(profiles[name]), name))[:pool]
    candidates = [
        (similarity(profiles[pair[side]], profiles[key[side]], measure, 10), key)
        for key in ratings
        if key[1 - side] == pair[1 - side] and key[side] in by_popularity
    ]
    candidates.sort(key=lambda c: (-round(c[0], 9), by_popularity.index(c[1][side])))
    nearest = [(weight, key) for weight, key in candidates[:k] if weight > 0]
    total = sum(weight for weight, _ in nearest)
    if not nearest or aggregation == "residuals":
        pull = sum(weight * (ratings[key] - baseline(key)) for weight, key in nearest)
        estimate = baseline(pair) + pull / (total + 0.1)
    elif aggregation == "weighted":
        estimate = sum(weight * ratings[key] for weight, key in nearest) / total
    else:
        estimate = sum(ratings[key] for _, key in nearest) / len(nearest)
    return min(max(estimate, 1), 5)


@pytest.mark.parametrize("seed", [1, 2])
def test_baseline_matches_alternating_means(project_of, predictions_of, random_ratings, seed):
    past, future = random_ratings(seed)
    baseline = fit_baseline({(user, movie): rating for user, movie, rating, _ in past})
    predicted = predictions_of(project_of(past, future), "baseline")
    assert predicted == pytest.approx({pair: min(max(baseline(pair), 1), 5) for pair in predicted})


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        *(
            (model, {"measure": measure})
            for model in ("item_knn", "user_knn")
            for measure in ("pearson", "cosine", "common", "equal")
        ),
        ("item_knn", {"measure": "pearson", "pool": 8}),
        ("user_knn", {"measure": "pearson", "aggregation": "weighted"}),
        ("user_knn", {"measure": "cosine", "aggregation": "mean", "pool": 12}),
    ],
)
def test_knn_matches_plain_loops(project_of, predictions_of, random_ratings, model, settings):
    past, future = random_ratings(seed=3)
    future += [(99, 1, 3, "2005-07-01"), (1, 99, 3, "2005-07-01")]
    project = project_of(past, future)
    project.set(
        {
            f"{model}.{key}": v
            for key, v in {"k": 4, "shrinkage": 10, "damping": 0.1, **settings}.items()
        }
    )
    predicted = predictions_of(project, model)
    side = 1 if model == "item_knn" else 0
    expected = {(u, m): knn(past, (u, m), side, 4, **settings) for u, m, *_ in future}
    assert predicted == pytest.approx(expected, abs=1e-5)
    user, movie, *_ = future[0]
    total = project.explain(user, movie, model=model).sum("contribution").fetchall()[0][0]
    parts = project.explain(user, movie, model=model).project("part").fetchall()
    assert total == pytest.approx(expected[user, movie], abs=1e-5)
    assert ("kept on the scale",) not in parts or expected[user, movie] in (1, 5)


def test_the_plan_is_exact_at_ml_1m_size_and_bounded_far_above(demo):
    def plan(movies, each, users):
        return demo.sql(f"""
            WITH m AS (SELECT {each} AS support FROM range({movies})),
                 u AS (SELECT {movies * each // users} AS support FROM range({users}))
            SELECT pool_size, sampled_above FROM _comparison_limits('m', 'u', 0)
        """).fetchall()[0]

    assert plan(6040, 166, 1200) == (6040, 166)
    pool, sampled_above = plan(20_000, 20_000, 500_000)
    assert pool < 5000 and sampled_above < 20_000
    assert plan(200_000, 5, 100_000) == (200_000, 5)  # sparse, so exact however many movies

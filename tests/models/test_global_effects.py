"""Global effects against numpy that shares nothing with the SQL."""

import random
from datetime import date, timedelta

import numpy as np
import pytest

USER, MOVIE = 0, 1
YEARS = {movie: 1950 + movie * movie % 50 for movie in range(18)}


def sloping(seed):
    """Rows of user, movie, rating and day, in which every effect is present."""
    rng = np.random.default_rng(seed)
    users, movies = rng.normal(size=(50, 6)), rng.normal(size=(22, 5))
    rows = []
    for u, user in enumerate(users):
        for m, movie in enumerate(movies):
            if rng.random() < 0.6 + (u % 2 + m % 2 - 1) / 3:
                day, year = int(rng.integers(2 + u % 2 * 10)), (YEARS.get(m, 1970) - 1970) / 15
                stars = user @ [1, day / 4, movie[0], m % 2 * 2, year, day % 2]
                stars += movie @ [1, day / 4, user[0], u % 2 * 2, 0] + rng.normal()
                rows.append((u, m, round(float(np.clip(3 + stars / 3, 1, 5)), 2), day))
    random.Random(seed).shuffle(rows)
    return rows[100:], rows[:100]


def amounts_of(past, asked, scale):
    """The baseline, and each effect's amount, for the rows of `asked`."""
    (*ids, rating, day), (*asked_ids, _, asked_day) = np.array(past).T, np.array(asked).T
    ids, asked_ids = np.array(ids, int), np.array(asked_ids, int)
    count = [np.bincount(side, minlength=100) for side in ids]
    bias = np.zeros((2, 100))
    for side in (MOVIE, USER) * 4:
        left = rating - rating.mean() - bias[1 - side][ids[1 - side]]
        bias[side] = np.bincount(ids[side], left, 100) / (count[side] + 5)
    residual = rating - rating.mean() - bias[USER][ids[USER]] - bias[MOVIE][ids[MOVIE]]
    known = [count[side][asked_ids[side]] > 0 for side in (USER, MOVIE)]
    usual_year = np.mean([YEARS[movie] for movie in set(ids[MOVIE]) if movie in YEARS])
    years = np.array([YEARS.get(movie, usual_year) for movie in range(100)])

    def effect(side, x, asked_x, fades=False):
        groups = {key: ids[side] == key for key in set(ids[side])}
        lever = {key: x[rows].var() * rows.sum() for key, rows in groups.items()}
        along = {key: (x[rows] - x[rows].mean()) @ residual[rows] for key, rows in groups.items()}
        noise, varying = np.mean(residual**2), [key for key in groups if lever[key] > 1e-9]
        variance = sum(along[k] ** 2 / lever[k] - noise for k in varying) / sum(lever.values())
        found = np.zeros(len(asked))
        for place, (key, value) in enumerate(zip(asked_ids[side], asked_x, strict=True)):
            if key in varying and variance > 0 and known[USER][place]:
                own = x[groups[key]]
                offset = value - own.mean()
                if fades:
                    offset = np.clip(value, own.min(), own.max()) - own.mean()
                    offset *= np.ptp(own) / np.ptp([*own, value])
                found[place] = offset * along[key] / (lever[key] + scale * noise / variance)
        return found

    found = {}
    for side, name, other in ((USER, "user", "movie"), (MOVIE, "movie", "user")):
        theirs, asked_theirs, counts = ids[1 - side], asked_ids[1 - side], count[1 - side]
        without_own = bias[1 - side][theirs] - residual / (counts[theirs] + 4)
        found[f"{name}_x_time"] = effect(side, day, asked_day, fades=True)
        found[f"{name}_x_{other}_mean"] = effect(side, without_own, bias[1 - side][asked_theirs])
        logs = np.log(np.maximum(counts, 1))
        found[f"{name}_x_{other}_support"] = effect(side, logs[theirs], logs[asked_theirs])
    by_year = effect(USER, years[ids[MOVIE]], years[asked_ids[MOVIE]])
    found["user_x_release_year"] = by_year * known[MOVIE]
    own = asked_ids[USER][:, None] == ids[USER]
    that_day = ((ids[USER][:, None] == ids[USER]) & (day[:, None] == day)).sum(1)
    asked_that_day = 1 + (own & (asked_day[:, None] == day)).sum(1)
    found["movie_x_rated_that_day"] = effect(MOVIE, np.log(that_day), np.log(asked_that_day))
    for name, rows in (("user_again", own), ("user_x_day", own & (asked_day[:, None] == day))):
        found[name] = rows @ residual / (rows.sum(1) + 10)
    return rating.mean() + bias[USER][asked_ids[USER]] + bias[MOVIE][asked_ids[MOVIE]], found


def dated(rows):
    return [(*row[:3], date(2005, 6, 1) + timedelta(row[3])) for row in rows]


@pytest.mark.parametrize(("seed", "scale"), [(1, 1), (2, 0.05)])
def test_every_effect_and_weight_matches_numpy(project_of, predictions_of, steps_of, seed, scale):
    past, future = sloping(seed)
    future += [(99, 1, 3, 5), (1, 99, 3, 400), (99, 99, 3, 5), (2, 98, 3, -30)]
    project = project_of(dated(past), dated(future))
    project.sql("UPDATE movies SET year = 1950 + movie_id * movie_id % 50 WHERE movie_id < 18")
    project.set({"global_effects.shrinkage_scale": scale})

    inner = set(steps_of(project, "SELECT user_id, movie_id FROM inner_targets"))
    trial, rest = ([row for row in past if (row[:2] in inner) == side] for side in (True, False))
    baseline, amounts = amounts_of(rest, trial, scale)
    x, y = np.column_stack(list(amounts.values())), np.array(trial)[:, 2] - baseline
    ridge = 5 * np.array(past)[:, 2].var() * np.eye(len(amounts))
    weights = np.linalg.solve(x.T @ x + ridge, x.T @ y) * len(y) / (len(y) + 200)
    baseline, amounts = amounts_of(past, future, scale)
    assert all(amount.any() for amount in amounts.values())
    expected = np.clip(baseline + weights @ list(amounts.values()), 1, 5)
    found = predictions_of(project, "global_effects")
    assert [found[row[:2]] for row in future] == pytest.approx(expected, abs=1e-6)

    steps = project.query("global_effects_steps").project("effect, rmse").fetchall()
    weighed = {name: w * amounts[name] for name, w in zip(amounts, weights, strict=True)}
    so_far = baseline
    for effect, rmse in steps[2:]:
        so_far = so_far + weighed.pop(effect.replace(" ", "_"), 0)
        errors = np.clip(so_far, 1, 5) - np.array(future)[:, 2]
        assert rmse == pytest.approx(np.sqrt(np.mean(errors**2)), abs=1e-6)
    assert not weighed


def test_effects_that_the_data_lacks_are_skipped(project_of, random_ratings):
    past, future = random_ratings(seed=3)
    project = project_of([row[:3] for row in past], [row[:3] for row in future])
    project.build("global_effects")
    gains = dict(project.query("global_effects_steps").project("effect, gain").fetchall())
    lacking = [gain for name, gain in gains.items() if {"time", "year", "day"} & {*name.split()}]
    assert lacking == [0] * 5
    assert gains["movie"] > 0 and gains["user"] > 0

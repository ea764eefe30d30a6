"""The split inside train takes the shape of the real one."""

import random
from collections import defaultdict
from datetime import datetime, timedelta

import pytest


def histories(seed=0):
    """Users who join over a year, and rate for two months."""
    rng = random.Random(seed)
    return [
        (user, movie, rng.randint(1, 5), start + timedelta(seconds=rng.randrange(60 * 86400)))
        for user in range(60)
        for start in [datetime(2005, 1, 1) + timedelta(days=6 * user)]
        for movie in rng.sample(range(60), rng.randint(6, 30))
    ]


def by_user(rows):
    """Each user's rows, the latest first."""
    users = defaultdict(list)
    for row in sorted(rows, key=lambda row: row[3], reverse=True):
        users[row[0]].append(row)
    return users.values()


ROWS = histories()
CUT = datetime(2005, 11, 1)
FUTURES = {
    "latest": [row for rows in by_user(ROWS) for row in rows[:3]],
    "every other of the latest": [row for rows in by_user(ROWS) for row in rows[1:5:2]],
    "date": [row for row in ROWS if row[3] > CUT],
    "random": ROWS[::7],
}


def divided(project_of, name, columns=4):
    past = [row[:columns] for row in ROWS if row not in FUTURES[name]]
    return project_of(past, [row[:columns] for row in FUTURES[name]]), past


@pytest.mark.parametrize(
    ("name", "columns", "shape"),
    [
        ("latest", 4, "latest"),
        ("every other of the latest", 4, "latest"),
        ("date", 4, "date"),
        ("random", 4, "random"),
        ("date", 3, "random"),
    ],
)
def test_the_shape_is_told_from_the_dates(project_of, steps_of, name, columns, shape):
    project, _ = divided(project_of, name, columns)
    assert steps_of(project, "SELECT shape FROM split_shape") == [(shape,)]


def set_aside(project_of, steps_of, name):
    project, past = divided(project_of, name)
    aside = steps_of(project, "FROM inner_answers")
    assert sorted(aside + steps_of(project, "FROM inner_train")) == sorted(past)
    return past, aside, steps_of(project, "SELECT user_id, movie_id FROM tuning_targets")


def test_each_users_latest_are_set_aside_but_at_most_half(project_of, steps_of):
    past, aside, tuned = set_aside(project_of, steps_of, "latest")
    latest = {row for rows in by_user(past) for row in rows[: min(3, len(rows) // 2)]}
    assert set(aside) == latest
    assert set(tuned) == {row[:2] for row in latest}


def test_a_date_cut_sets_the_last_fifth_aside_with_its_new_users(project_of, steps_of):
    past, aside, _ = set_aside(project_of, steps_of, "date")
    assert set(aside) == set(sorted(past, key=lambda row: row[3])[-(len(past) // 5) :])
    assert {row[0] for row in aside} - {row[0] for row in set(past) - set(aside)}


def test_a_random_split_draws_a_tenth_for_each_purpose(project_of, steps_of):
    past, aside, tuned = set_aside(project_of, steps_of, "random")
    assert len(aside) == pytest.approx(len(past) / 10, rel=0.3)
    assert len(set(tuned) & {row[:2] for row in aside}) < len(aside) / 3


def test_a_date_cut_leaves_both_parts_when_most_ratings_share_the_last_day(project_of, steps_of):
    past = [(user, 1, 3, "2005-06-02" if user else "2005-06-01") for user in range(10)]
    project = project_of(past, [(1, 2, 3, "2005-06-03")])
    assert steps_of(project, "SELECT user_id FROM inner_train") == [(0,)]

import datetime
import statistics

import pytest

from netflix_sql import NetflixSqlError
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import splits


@pytest.fixture
def data(random_ratings):
    return random_ratings(1, users=60)


@pytest.fixture
def project(project_of, data):
    return project_of(*data)


def rows(project, relation):
    select = f"SELECT user_id, movie_id, rating, rated_at::DATE::VARCHAR FROM {relation}"
    return sorted(project.sql(select).fetchall())


@pytest.mark.parametrize("way", ["move rows", "rewrite tables"])
def test_no_chain_of_splits_loses_or_repeats_a_rating(project, data, way):
    past, future = data
    if way == "rewrite tables":  # as if the table were too large for the memory
        project.session.unguarded().execute("CREATE TEMP MACRO parse_formatted_bytes(size) AS 0")
    for rule in ({"random": 0.5}, {"latest": 3}, {"date": datetime.date(2005, 6, 9)}):
        project.split(**rule)
        assert rows(project, "ratings") == sorted(past + future)
        assert len(project.sql("FROM targets")) == len(rows(project, "answers"))
    project.split(future=True)
    assert rows(project, "answers") == sorted(future)


def test_a_date_holds_out_that_day_and_after(project, data):
    project.split(date=datetime.date(2005, 6, 20))
    assert rows(project, "answers") == sorted(
        r for part in data for r in part if r[3] >= "2005-06-20"
    )


def test_latest_takes_each_users_newest_but_never_their_only_rating(project_of):
    days = {1: [1, 2, 3, 4], 2: [5, 6], 3: [7]}
    ratings = [(user, day, 3, f"2005-01-0{day}") for user in days for day in days[user]]
    project = project_of(ratings[1:], ratings[:1])
    project.split(latest=2)
    assert [row[:2] for row in rows(project, "answers")] == [(1, 3), (1, 4), (2, 6)]


def test_a_random_split_has_its_share_and_follows_its_seed(project):
    def held_out(seed):
        project.split(random=0.3, seed=seed)
        return rows(project, "answers")

    assert held_out(1) == held_out(1) != held_out(2)
    assert len(held_out(3)) / len(rows(project, "ratings")) == pytest.approx(0.3, abs=0.05)


def test_old_scores_go_with_the_old_split(project):
    project.build("baseline")
    project.split(random=0.2)
    status = dict(project.status().fetchall())
    assert status["split"].startswith("a random 20%") and status["baseline"].startswith("stale")
    assert project.sql("FROM scores").fetchall() == []


@pytest.mark.parametrize(
    "rule",
    [{"probe": True}, {"date": datetime.date(1900, 1, 1)}, {"random": 1.5}, {"latest": 0}, {}],
)
def test_an_impossible_split_changes_nothing(project, rule):
    before = project.build("baseline").fetchall()
    with pytest.raises(NetflixSqlError):
        project.split(**rule)
    assert project.evaluate().fetchall() == before


def test_two_folds_match_means_worked_out_by_hand(project):
    ((_, mean, spread, *_, n),) = project.cross_validate("global_mean", folds=2).fetchall()
    project.split(random=0.5)
    halves = [[row[2] for row in rows(project, side)] for side in ("train", "answers")]
    scores = [
        statistics.mean((rating - statistics.mean(learn)) ** 2 for rating in test) ** 0.5
        for learn, test in (halves, halves[::-1])
    ]
    assert (mean, spread) == pytest.approx((statistics.mean(scores), statistics.stdev(scores)))
    assert n == sum(map(len, halves))


def test_tuning_the_blend_leaves_it_ratings_to_learn_its_weights_on(project):
    (_, best), (_, worst) = project.tune("blend", {"ridge": [1, 10000]}).fetchall()
    assert worst - best > 1e-4


def test_tune_sets_the_winner_only_on_request(project):
    def k():
        return project.sql("SELECT k FROM item_knn_settings").fetchall()[0][0]

    grid = project.tune("item_knn", {"k": [1, 8]}).fetchall()
    assert [settings for settings, _ in grid] == ["k=8", "k=1"] and k() == 30
    project.tune("item_knn", {"k": [1, 8]}, keep=True)
    assert k() == 8 and len(project.evaluate("item_knn")) == 1
    with pytest.raises(NetflixSqlError, match="cannot be '0'"):
        project.tune("item_knn", {"k": [5, 0]})


def test_a_first_load_can_split_by_rewriting_its_tables(project_of, data, monkeypatch):
    def as_if_too_large(file, **slots):
        return "SELECT false" if file.endswith("can_move_rows") else read_sql(file, **slots)

    monkeypatch.setattr(splits, "read_sql", as_if_too_large)
    assert rows(project_of(*data), "answers") == sorted(data[1])

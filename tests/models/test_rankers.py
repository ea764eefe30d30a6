"""The rankers, held to their formulas worked out in numpy."""

import datetime
import random

import numpy as np
import pytest

from netflix_sql import Project
from netflix_sql.workflow import models, trials


def day(number):
    return datetime.date(2000, 1, 1) + datetime.timedelta(number)


def dated_ratings(seed, users, movies, density):
    rng = random.Random(seed)
    rows = [
        (user, movie, rng.randint(1, 5), day(rng.randrange(200)))
        for user in range(users)
        for movie in range(movies)
        if rng.random() < density * (1 - movie / movies / 2)
    ]
    return rows, [(users, 0, 5, day(300))]


class Worked:
    """Signals, norms and cosines as matrices. Ids are their row and column numbers."""

    def __init__(self, past):
        user, movie, rating = (np.array([row[i] for row in past]) for i in range(3))
        when = np.array([row[3].toordinal() for row in past])
        self.rating = np.zeros((user.max() + 1, movie.max() + 1))
        self.rating[user, movie] = rating
        self.signal, self.ago = np.maximum(self.rating - 1, 0) / 3, np.zeros_like(self.rating)
        for one in set(user):
            times = when[user == one]
            later, same = (times > times[:, None]).sum(1), (times == times[:, None]).sum(1)
            self.ago[one, movie[user == one]] = later + (same - 1) / 2
        self.counts = (self.rating > 0).sum(1, keepdims=True)
        weight = (self.counts + 5) ** -0.5 * (self.signal > 0)
        entries = self.signal * np.sqrt(weight / weight[weight > 0].mean())
        self.norm = np.sqrt((entries**2).sum(0) + 20)
        self.unit = entries / self.norm
        self.cosine = sum(
            np.outer(x, x) * np.where(abs(ago - ago[:, None]) < 30, 1, 0.25)
            for x, ago in zip(self.unit, self.ago, strict=True)
        )
        np.fill_diagonal(self.cosine, 0)
        self.recency = 0.05 + np.exp(-self.ago / 7)
        self.say = self.signal * self.recency

    def nearest(self, movie, k):
        best = np.argsort(-self.cosine[movie], kind="stable")[:k]
        return best[self.cosine[movie, best] > 0]


def unseen_scores(project, ranker):
    rows = project.sql(f"""
        SELECT user_id, movie_id, score FROM rank_{ranker}('train', 'movie_stats', 100)
        ANTI JOIN train USING (user_id, movie_id)
    """).fetchall()
    return {(user, movie): score for user, movie, score in rows}


def as_pairs(scores, worked):
    pairs = np.argwhere((worked.rating == 0) & (scores != 0))
    return {(user, movie): scores[user, movie] for user, movie in pairs.tolist()}


@pytest.mark.parametrize(
    ("scale", "liked"),
    [
        ([1, 2, 3, 4, 5], {4, 5}),
        ([0.5, 3.5, 4, 4.5, 5], {4, 4.5, 5}),
        ([1, 7, 8, 10], {8, 10}),
        ([1, 1], {1}),
    ],
)
def test_liked_is_the_top_quarter_of_the_scale(project_of, scale, liked):
    project = project_of([(1, movie, r) for movie, r in enumerate(scale)], [(2, 0, scale[0])])
    project.build("popular")
    found = "SELECT rating FROM train JOIN _movie_likes USING (movie_id) WHERE likes = 1"
    assert {rating for (rating,) in project.sql(found).fetchall()} == liked


def test_popular_follows_the_liked_setting(project_of):
    past = [(1, 10, 4), (2, 10, 4), (1, 20, 5), (2, 30, 1), (3, 40, 2)]
    project = project_of(past, [(3, 10, 5)])
    for liked, order in [(0, [10, 20, 30]), (5, [20, 10, 30])]:
        project.set({"ranking.liked": liked})
        project.build("popular")
        picks = project.recommend(3, model="popular", from_train=True).fetchall()
        assert [row[0] for row in picks] == order


def test_also_liked_adds_up_the_votes_of_a_history(project_of):
    past, future = dated_ratings(1, users=25, movies=90, density=0.7)
    project, worked = project_of(past, future), Worked(past)
    project.set({"also_liked.k": 5})
    project.build("also_liked")
    links = np.zeros_like(worked.cosine)
    for movie in range(90):
        near = worked.nearest(movie, 5)
        links[movie, near] = worked.cosine[movie, near]
    expected = as_pairs(worked.say @ links, worked)
    assert worked.ago.max() > 30  # so sittings matter
    assert unseen_scores(project, "also_liked") == pytest.approx(expected, rel=1e-4)


def test_top_picks_is_a_regression_plus_tastes_plus_a_prior(project_of):
    past, future = dated_ratings(2, users=60, movies=8, density=0.7)
    project, worked = project_of(past, future), Worked(past)
    project.set({"top_picks.k": 4, "top_picks.tastes": 8, "top_picks.memory": 7})
    project.build("top_picks")

    links = np.zeros((8, 8))
    for movie in range(8):
        near = worked.nearest(movie, 4)
        left = worked.cosine[np.ix_(near, near)] + np.diag(1 + 50 / worked.norm[near] ** 2)
        right = worked.cosine[movie, near]
        weights = right**2
        for _ in range(8):
            weights *= right / (left @ weights)
        assert weights == pytest.approx(np.linalg.solve(left, right), abs=0.002)
        links[movie, near] = weights
    # With as many directions as movies, nothing is lost: the filter is exactly C / (C + 2).
    gram = worked.unit.T @ worked.unit
    both = (links + links.T) / 2 + gram @ np.linalg.inv(gram + 2 * np.eye(8))
    prior = ((worked.rating >= 4) / np.maximum(worked.counts, 1)).sum(0)
    speaks = worked.signal > 0
    usual = (worked.recency * speaks).sum(1) / np.maximum(speaks.sum(1), 1)
    scores = (worked.say / worked.norm) @ both * worked.norm**0.8
    scores += 2 * np.outer(usual, prior / prior.sum())
    assert unseen_scores(project, "top_picks") == pytest.approx(as_pairs(scores, worked), rel=1e-3)


def test_cosines_in_batches_and_with_a_pool_equal_the_plain_ones(project_of):
    past, future = dated_ratings(3, users=20, movies=1300, density=0.4)
    database, worked = project_of(past, future).session.reader(), Worked(past)
    goals = ["movie_cosines", "movie_numbers", "cosine_batches"]
    with trials.trial(database, models.graph_of(database), goals, {}) as inner:
        inner.build(goals)
        assert inner.database.value("SELECT count(*) FROM cosine_batches") > 1
        ids = np.array(inner.database.column("SELECT movie_id FROM movie_numbers ORDER BY movie"))
        fast = inner.database.connection.sql("FROM movie_cosines").fetchnumpy()
    found = np.zeros((len(ids), 1000))
    found[fast["movie"] - 1, fast["neighbor"] - 1] = fast["cosine"]
    assert len(ids) > 1000
    assert np.allclose(found, np.tril(worked.cosine[np.ix_(ids, ids)], -1)[:, :1000], atol=1e-7)


def test_a_sample_of_users_stands_for_all_of_them(project_of):
    # Light users rate movies 0 and 1. Heavy ones, who are drawn less often, rate 2 to 31.
    past = [(u, m, 1) for u in range(3000) for m in (range(2) if u % 4 else range(2, 32))]
    database, shares = project_of(past, [(0, 0, 1)]).session.reader(), []
    for budget in (1e9, 2.5e6):
        plan = {"_ranking_plan": f"(SELECT 32 AS pool, {budget} AS budget)"}
        with trials.trial(database, models.graph_of(database), ["unit_signals"], plan) as inner:
            inner.build(["unit_signals"])
            shares += inner.database.rows("""
                SELECT count(*), sum(pow(x * norm, 2) * (movie <= 2)::INT) / sum(pow(x * norm, 2))
                FROM unit_signals
            """)
    (everything, whole_share), (drawn, drawn_share) = shares
    assert everything == len(past) > 2 * drawn
    assert drawn_share == pytest.approx(whole_share, rel=0.15)


def test_in_a_hurry_only_the_ratings_with_the_most_say_vote(demo):
    says = "WITH says AS (SELECT 1 AS user_id, range AS movie_id, range AS say FROM range(40))"
    database, voters = demo.session.reader(), f"{says} SELECT min(say) FROM _voters(says)"
    assert database.value(voters) == 0
    database.execute("CREATE TEMP TABLE _ranking_plan AS SELECT true AS is_hurried")
    assert database.value(voters) == 15


@pytest.mark.parametrize(("in_phases", "memory"), [(True, 7), (False, 1e9)])
def test_recent_ratings_count_more_unless_their_order_tells_nothing(project_of, in_phases, memory):
    rng, past = random.Random(4), []
    for user in range(1500):
        kinds = rng.sample(range(6), 3)
        movies = [10 * kind + place for kind in kinds for place in rng.sample(range(10), 6)]
        if not in_phases:
            rng.shuffle(movies)
        past += [(user, movie, 1, day(number)) for number, movie in enumerate(movies)]
    project = project_of(past, [(9999, 0, 1, day(99))])
    project.build("top_picks")
    assert project.sql("FROM _top_picks_memory").fetchall() == [(memory,)]


def test_dates_are_withheld_from_lists_only_on_a_random_split(project_of, random_ratings):
    project = project_of(*random_ratings(seed=1, users=80))
    dated = "SELECT count(rated_at) > 0 FROM _train_history"
    project.build("popular")
    assert project.sql(dated).fetchall() == [(False,)]
    project.split(latest=2)
    project.build()
    assert project.sql(dated).fetchall() == [(True,)]


def test_the_ladder_climbs_on_the_sample(demo):
    assert [row[0] for row in demo.evaluate(ranking=True).fetchall()] == [
        "top_picks",
        "also_liked",
        "popular",
    ]
    assert demo.compare("top_picks", "popular").fetchall()[0][-1] == "top_picks is better"


def test_top_picks_beats_tuned_ease_on_movielens_100k(real_data, tmp_path):
    with Project(tmp_path / "real.duckdb") as project:
        project.load(real_data / "ml-100k" / "u1.base", future=real_data / "ml-100k" / "u1.test")
        project.build("top_picks")
        (row,) = project.evaluate(ranking=True).to_dicts()
    assert row["users"] == 456 and row["ndcg_10"] >= 0.475  # EASE reaches 0.468

from dataclasses import replace

import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.engine.library import packaged_models, packaged_steps
from netflix_sql.progress import Progress
from netflix_sql.workflow.models import graph_of


class Stages(Progress):
    def __init__(self):
        self.seen = set()

    def stage(self, label, done=0, total=1):
        self.seen.add(label)


@pytest.fixture
def watched(project_of, random_ratings):
    stages = Stages()
    project = project_of(*random_ratings(1), progress=stages)
    project.build("item_knn", "baseline")
    stages.seen.clear()
    return project, stages.seen


def test_building_again_does_nothing(watched):
    project, seen = watched
    project.build()
    assert seen == set()


@pytest.mark.parametrize(
    ("setting", "rebuilt"),
    [
        ("item_knn.k", {"item_knn_results"}),
        ("item_knn.shrinkage", {"item_knn_results", "movie_similarity"}),
        ("baseline.user_shrinkage", {"item_knn_results", "movie_similarity", "baseline_results"}),
        ("user_knn.k", set()),
    ],
)
def test_a_setting_rebuilds_only_what_reads_it(watched, setting, rebuilt):
    project, seen = watched
    project.set({setting: 3})
    project.build()
    tables = {"item_knn_results", "movie_similarity", "baseline_results", "movie_stats"}
    assert seen & tables == rebuilt


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("item_knn.k", 0),
        ("item_knn.k", 3.5),
        ("item_knn.k", "9" * 30),
        ("item_knn.damping", "nan"),
        ("item_knn.measure", "x'; DROP TABLE train; --"),
        ("item_knn.kk", 3),
    ],
)
def test_a_bad_setting_changes_nothing(watched, key, value):
    project, _ = watched
    before = project.settings().fetchall(), project.evaluate().fetchall()
    with pytest.raises(NetflixSqlError, match=key):
        project.set({"baseline.rounds": 2, key: value})
    assert (project.settings().fetchall(), project.evaluate().fetchall()) == before


def test_a_setting_changed_in_another_client_hides_the_score_there(watched, edit):
    project, _ = watched
    shown = edit(project, "UPDATE item_knn_settings SET k = 2; SELECT model FROM scores")
    assert sorted(shown) == [("baseline",), ("movie_mean",)]
    assert ("item_knn", "stale: run build") in project.status().fetchall()


def test_ratings_changed_in_another_client_make_every_score_stale(watched, edit):
    project, _ = watched
    before = project.evaluate().fetchall()
    edit(project, "UPDATE answers SET rating = 1")
    with pytest.raises(NetflixSqlError, match="No model has a current score"):
        project.evaluate()
    assert project.build().fetchall() != before


def test_ratings_changed_through_sql_leave_the_named_queries_working(watched):
    project, _ = watched
    project.sql("UPDATE train SET rating = 5; UPDATE answers SET rating = 5")
    assert project.sql("FROM scores").fetchall() == []
    assert project.query("rating_distribution").project("rating").fetchall() == [(5,)]


def test_a_dropped_table_is_built_again(watched, edit):
    project, seen = watched
    edit(project, "DROP TABLE movie_similarity")
    project.build()
    assert "movie_similarity" in seen


def test_older_sql_answers_until_build_renews_it_and_settings_survive(watched, edit):
    project, seen = watched
    project.set({"item_knn.k": 7})
    project.build()
    edit(
        project,
        "UPDATE build_steps SET sql = sql || ' ', fingerprint = 'older' "
        "WHERE step IN ('movie_similarity', 'item_knn_settings')",
    )
    assert "differs" in dict(project.status().fetchall())["movie_similarity"]
    assert len(project.similar(1, 2).fetchall()) == 2
    seen.clear()
    project.build()
    assert "movie_similarity" in seen
    assert "movie_similarity" not in dict(project.status().fetchall())
    assert project.sql("SELECT k FROM item_knn_settings").fetchall() == [(7,)]


def test_a_users_table_is_never_overwritten_by_a_step(watched):
    project, _ = watched
    project.sql("CREATE TABLE user_similarity AS SELECT 42 AS mine")
    with pytest.raises(NetflixSqlError, match="something of yours"):
        project.build("user_knn")
    assert project.sql("FROM user_similarity").fetchall() == [(42,)]


def test_a_newer_format_is_refused(watched, edit):
    project, _ = watched
    edit(project, "UPDATE netflix_sql SET format_version = 99")
    with pytest.raises(NetflixSqlError, match="upgrade"):
        Project(project.session.path).status()


def test_the_file_holds_all_the_sql_that_built_it(demo):
    graph = graph_of(demo.session.reader())
    held = dict(demo.sql("SELECT step, sql FROM build_steps").fetchall())
    used = [s for model in packaged_models() for s in graph.upstream_steps(f"{model}_predictions")]
    assert any(step.temp for step in used)
    assert [step.name for step in used if held.get(step.name) != step.text] == []


def test_a_change_to_sql_that_is_not_kept_shows_in_status(demo, monkeypatch):
    graph = graph_of(demo.session.reader())
    step = next(step for step in graph.upstream_steps("factors_predictions") if step.temp)
    monkeypatch.setitem(packaged_steps(), step.name, replace(step, text=step.text + "-- new"))
    status = dict(demo.status().fetchall())
    assert "differs" in status[step.name] and "run build" in status["factors"]
    assert status["movie_mean"].startswith("current")

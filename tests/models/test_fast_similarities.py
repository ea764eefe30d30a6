"""The fast path against the plain self-join, on the sample, with its limits forced down."""

import math
from dataclasses import replace

import pytest

from netflix_sql import Project
from netflix_sql.engine.library import packaged_steps
from netflix_sql.progress import Progress
from netflix_sql.sqlfiles import SAMPLE_FOLDER

SMALL_BATCHES = {
    "comparison_ranges": {"2e7": "3e4", "19 - candidate_bits": "14 - candidate_bits"},
    "sorting_batch": {"12500000": "5000"},
    "movie_batches": {"2000000": "400"},
    "item_knn_batches": {"20000)": "500)"},
    "batch_at": {"10000)": "500)"},
}
LIMITS = {
    model: {
        "_comparison_limits": {"1.5e9": "0", "place <= 50": "FALSE", "3.6e7": cells, "3e9": sums}
    }
    for model, cells, sums in (("item_knn", "4e3", "2e5"), ("user_knn", "2e4", "1e5"))
}
SIDES = {"item_knn": ("movie", "user"), "user_knn": ("user", "movie")}


class Watcher(Progress):
    def __init__(self):
        self.batches, self.notes = {}, []

    def stage(self, label, done=0, total=1):
        self.batches[label] = total

    def note(self, message):
        self.notes.append(message)


@pytest.fixture
def forced(monkeypatch, tmp_path):
    """Builds a model after lowering constants in the packaged SQL."""
    watcher = Watcher()
    project = Project(tmp_path / "forced.duckdb", progress=watcher)

    def build(model, constants):
        for name, changes in constants.items():
            step = packaged_steps()[name]
            for old, new in changes.items():
                assert old in step.body
                text, body = (part.replace(old, new) for part in (step.text, step.body))
                step = replace(step, text=text, body=body)
            monkeypatch.setitem(packaged_steps(), name, step)
        project.load(SAMPLE_FOLDER)
        watcher.notes.clear()
        project.build(model)
        for stage in ("ratings_by_user", "half_similarities", f"{model}_results"):
            assert watcher.batches[stage] > 1
        return project, watcher

    with project:
        yield build


def similarities(project, own, other, condition="true"):
    """By the textbook's self-join, over the co-ratings that meet the condition."""
    rows = project.sql(f"""
        WITH placed AS (
            SELECT {own}_id AS id, support, row_number() OVER (ORDER BY support DESC, id) AS place
            FROM {own}_stats
        ), drawn AS (
            SELECT {other}_id, row_number() OVER (ORDER BY uniform('sample', {other}_id, 0)) - 1
                AS turn, count(*) OVER () AS turns
            FROM {other}_stats
        )
        SELECT a.{own}_id, b.{own}_id, count(*) AS n,
            sum(a.residual * b.residual) / sqrt(sum(a.residual ** 2) * sum(b.residual ** 2))
            * (n - 1) / (n - 1 + 100) AS similarity
        FROM residuals a JOIN residuals b USING ({other}_id) JOIN drawn USING ({other}_id)
        JOIN placed one ON a.{own}_id = one.id JOIN placed neighbor ON b.{own}_id = neighbor.id
        WHERE one.id != neighbor.id AND {condition}
        GROUP BY a.{own}_id, b.{own}_id HAVING similarity > 0
    """).fetchall()
    return {(one, neighbor): (support, value) for one, neighbor, support, value in rows}


def assert_table_is(project, own, expected):
    rows = project.sql(f"FROM {own}_similarity ORDER BY {own}_id, rank").fetchall()
    assert len(rows) == len(expected) > 1000
    for (one, neighbor, value, support, rank), before in zip(rows, [None, *rows], strict=False):
        assert support == expected[one, neighbor][0]
        assert math.isclose(value, expected[one, neighbor][1], abs_tol=1e-6)
        is_first = before is None or before[0] != one
        assert rank == 1 if is_first else (rank == before[4] + 1 and value <= before[2])


def assert_predictions_are_the_macros(project, model):
    joined = f"{model}_predictions a JOIN predict_{model}('targets') b USING (user_id, movie_id)"
    gap = project.sql(f"SELECT count(*), max(abs(a.prediction - b.prediction)) FROM {joined}")
    assert gap.fetchall() == [(2400, pytest.approx(0, abs=1e-6))]


@pytest.mark.parametrize("model", SIDES)
def test_batches_change_nothing(forced, model):
    project, watcher = forced(model, SMALL_BATCHES)
    own, other = SIDES[model]
    assert watcher.batches["movie_similarity"] > 1 and not watcher.notes
    assert_table_is(project, own, similarities(project, own, other))
    assert_predictions_are_the_macros(project, model)


@pytest.mark.parametrize("model", SIDES)
def test_a_pair_is_compared_on_the_sample_of_its_rarer_member(forced, model):
    project, watcher = forced(model, SMALL_BATCHES | LIMITS[model])
    own, other = SIDES[model]
    ((pool, _, above, _),) = project.sql(
        f"FROM _comparison_limits('{own}_stats', '{other}_stats', 0)"
    ).fetchall()
    in_sample = f"turn < turns * sqrt({above} / least(one.support, neighbor.support))"
    in_pool = f"neighbor.place <= {pool}"
    expected = similarities(project, own, other, f"{in_pool} AND {in_sample}")
    assert (
        expected != similarities(project, own, other, in_pool) != similarities(project, own, other)
    )
    assert_table_is(project, own, expected)
    assert_predictions_are_the_macros(project, model)
    assert f"the {pool} most" in watcher.notes[0] and "--thorough" in watcher.notes[0]

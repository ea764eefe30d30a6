import math

import duckdb
import numpy as np
import pytest

from netflix_sql import Project
from netflix_sql.engine.library import packaged_steps


def test_rmse_and_mae_work_on_any_columns(demo):
    rows = "(VALUES (100::TINYINT, -100::TINYINT), (3, 3)) t(p, r)"
    (scores,) = demo.sql(f"SELECT rmse(p, r), mae(p, r) FROM {rows}").fetchall()
    assert scores == pytest.approx((math.sqrt(200**2 / 2), 100))


@pytest.mark.parametrize("macro", ["rmse", "mae"])
@pytest.mark.parametrize("bad", ["NULL", "'nan'::DOUBLE", "'inf'::DOUBLE"])
def test_a_missing_prediction_is_an_error(demo, macro, bad):
    with pytest.raises(duckdb.Error, match="missing or not finite"):
        demo.sql(f"SELECT {macro}(p, 3) FROM (VALUES (1.0), ({bad})) t(p)").fetchall()


def test_the_prize_lines_are_not_shown_for_other_data(demo):
    assert demo.sql("FROM _prize_lines").fetchall() == []


@pytest.mark.parametrize(("probe_mean", "marks"), [(3.6736, 4), (3.6, 0)])
def test_the_prize_lines_need_the_real_sizes_and_the_real_probe(probe_mean, marks):
    connection = duckdb.connect().execute(f"""
        CREATE VIEW split AS SELECT '--probe' AS command;
        CREATE VIEW train AS FROM range(99072112);
        CREATE VIEW answers AS SELECT {probe_mean} AS rating FROM range(1408395);
    """)
    rows = connection.execute(packaged_steps()["_prize_lines"].body).fetchall()
    assert len(rows) == marks
    assert [row for row in rows if row[1] != "quiz"] == [("Cinematch", "probe", 0.9474)][:marks]


def test_intervals_cover_the_truth_95_times_in_100():
    """Each user has a shared error and their own number of ratings, so rows are not independent."""
    connection, rng = duckdb.connect(), np.random.default_rng(1)
    connection.execute("""
        CREATE TABLE draws (user_id INT, movie_id INT, a DOUBLE, b DOUBLE);
        CREATE VIEW answers AS SELECT user_id, movie_id, 0 AS rating FROM draws;
        CREATE VIEW _all_predictions AS UNPIVOT draws ON a, b INTO NAME model VALUE prediction;
        CREATE TABLE scores AS SELECT unnest(['a', 'b']) AS model, 1 AS rmse;
    """)
    macros = "_checked_error rmse mae _student_t _margin_95 _user_influence _score_of _scored"
    for macro in [*macros.split(), "errors_of", "compare"]:
        connection.execute(packaged_steps()[macro].text)
    true_a, true_b = math.hypot(0.5, 0.8), math.hypot(0.5, 0.8, 0.3)
    runs, covered = 400, np.zeros(2)
    for _ in range(runs):
        user = np.repeat(np.arange(400), rng.integers(1, 12, 400))
        a = rng.normal(0, 0.5, 400)[user] + rng.normal(0, 0.8, len(user))
        b = a + rng.normal(0, 0.3, 400)[user]
        connection.register("new", {"u": user, "m": np.arange(len(user)), "a": a, "b": b})
        connection.execute("DELETE FROM draws; INSERT INTO draws FROM new")
        covered += connection.execute(f"""
            WITH errors AS (FROM errors_of('a'))
            SELECT {true_a} BETWEEN rmse_low AND rmse_high, {true_a - true_b} BETWEEN low AND high
            FROM _score_of('errors'), compare('a', 'b')
        """).fetchall()[0]
    assert covered / runs == pytest.approx([0.95, 0.95], abs=0.025)


def test_compare_gives_the_difference_and_a_verdict(demo):
    rmse = dict(demo.sql("SELECT model, rmse FROM scores").fetchall())
    (row,) = demo.compare("item_knn", "baseline").to_dicts()
    assert row["low"] < row["difference"] < row["high"] < 0
    assert row["difference"] == pytest.approx(rmse["item_knn"] - rmse["baseline"])
    assert row["verdict"] == "item_knn is better"
    assert demo.compare("baseline", "baseline").to_dicts()[0]["verdict"] == "too close to call"


def test_the_closed_form_for_guessing_matches_a_simulation(demo_db):
    rng = np.random.default_rng(1)
    with Project(demo_db) as project:
        ratings = project.sql("SELECT rating FROM answers").fetchnumpy()["rating"]
        rows = project.query("random_guessing").filter(f"n = {len(ratings)}").to_dicts()
    shape = (1000, len(ratings))
    guesses = {
        "random_from_zero": rng.uniform(0, 5, shape),
        "random_whole": rng.integers(1, 6, shape),
        "random_uniform": rng.uniform(1, 5, shape),
    }
    assert len(rows) == 3
    for row in rows:
        scores = np.sqrt(((guesses[row["model"]] - ratings) ** 2).mean(axis=1))
        assert row["expected_rmse"] == pytest.approx(scores.mean(), abs=0.003)
        assert row["spread"] == pytest.approx(scores.std(), rel=0.08)


@pytest.mark.parametrize(
    ("users", "t"), [(2, 12.706), (3, 4.303), (4, 3.182), (6, 2.571), (7, 2.447), (31, 2.042)]
)
def test_the_margin_uses_students_t(demo, users, t):
    (margin,) = demo.sql(f"SELECT _margin_95(1) FROM range({users})").fetchall()[0]
    assert margin / math.sqrt(users / (users - 1) * users) == pytest.approx(t, abs=6e-4)


@pytest.mark.parametrize("call", ["compare('blend', 'typo')", "errors_of('typo')"])
def test_an_unknown_model_is_an_error_in_a_plain_client(demo_db, call):
    plain = duckdb.connect()
    plain.execute(f"ATTACH '{demo_db}' AS demo (READ_ONLY); USE demo")
    with pytest.raises(duckdb.Error, match="typo has no current score"):
        plain.execute(f"FROM {call}").fetchall()

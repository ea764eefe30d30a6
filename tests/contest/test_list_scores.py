import math
import statistics

import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.workflow import lists


def test_the_measures_on_a_case_worked_out_by_hand(project_of, tmp_path):
    past = [(1, 1, 5), (2, 1, 1), (3, 1, 3), (4, 1, 3), *((9, m, 3) for m in range(2, 31))]
    future = [
        *[(1, 2, 5), (1, 4, 4), (1, 3, 2), (1, 99, 5)],  # 3 is not liked, and train lacks 99
        (2, 13, 4),  # listed twelfth
        (3, 2, 5),  # has no list
        (4, 2, 3),  # likes nothing
        (5, 2, 5),  # is not in train
    ]
    project = project_of(past, future)
    project.build("popular")
    listed = {1: [1, 99, 2, 2, 3, 4], 2: range(2, 14), 4: [30], 5: [29]}
    lines = [f"{u},{m},{rank}\n" for u, ms in listed.items() for rank, m in enumerate(ms, 1)]
    (tmp_path / "lists.csv").write_text("user_id,movie_id,rank\n" + "".join(lines[::-1]))
    (row,) = project.score(tmp_path / "lists.csv", ranking=True).to_dicts()
    ndcgs = [(1 + 1 / math.log2(4)) / (1 + 1 / math.log2(3)), 0, 0]
    margin = 4.302653 * statistics.stdev(ndcgs) / math.sqrt(3)
    assert (row["users"], row["recall_20"], row["coverage_10"]) == pytest.approx((3, 2 / 3, 1 / 3))
    assert row["ndcg_10"] == pytest.approx(sum(ndcgs) / 3)
    assert row["ndcg_high"] - row["ndcg_low"] == pytest.approx(2 * margin)


@pytest.mark.parametrize("model", ["top_picks", "baseline"])
def test_written_lists_score_as_evaluate_says(cli, demo, demo_db, tmp_path, model):
    options = ["--all", "--from-train", "-n", 20, "-m", model, "-o", "lists.csv"]
    cli.ok("recommend", *options, "--db", demo_db)
    (scored,) = demo.score(tmp_path / "lists.csv", ranking=True).fetchall()
    assert scored == pytest.approx(demo.evaluate(model, ranking=True).fetchall()[0][1:])


def test_lists_of_other_ids_are_refused(demo, tmp_path):
    (tmp_path / "lists.csv").write_text("user_id,movie_id,rank\nu1,m1,1\n")
    with pytest.raises(NetflixSqlError, match="Check its ids"):
        demo.score(tmp_path / "lists.csv", ranking=True)


def test_a_comparison_is_the_difference_of_the_two_scores(demo):
    ndcg = {row[0]: row[1] for row in demo.evaluate("popular", "baseline", ranking=True).fetchall()}
    (row,) = demo.compare("popular", "baseline").to_dicts()
    assert row["difference"] == pytest.approx(ndcg["popular"] - ndcg["baseline"])
    assert row["low"] < row["difference"] < row["high"]
    assert demo.compare("popular", "popular").fetchall()[0][-1] == "too close to call"


def test_a_sample_of_users_is_announced(demo, monkeypatch):
    notes, (whole,) = [], demo.evaluate("popular", ranking=True).to_dicts()
    monkeypatch.setattr(demo.session.reader().progress, "note", notes.append)
    monkeypatch.setitem(lists._MOST_MEASURED, True, 8000)
    (part,) = demo.evaluate("popular", ranking=True).to_dicts()
    assert part["users"] < whole["users"] / 2 and "a seeded" in notes[0]
    assert part["ndcg_low"] < whole["ndcg_10"] < part["ndcg_high"]


def test_tuning_a_ranker_keeps_the_highest_ndcg(demo_copy):
    with Project(demo_copy) as project:
        rows = project.tune("also_liked", {"k": [1, 30]}, keep=True).to_dicts()
        assert rows[0]["settings"] == "k=30" and rows[0]["ndcg_10"] > rows[1]["ndcg_10"] > 0
        assert project.sql("FROM tuning").fetchall() == []  # that table holds RMSEs

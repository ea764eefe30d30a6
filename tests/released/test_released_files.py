"""A database that a release wrote opens whole in every later one.

Each format_N.duckdb.xz holds the sample's first 40 users, with item_knn built, item_knn.k set to
7, a model `mine` and a table `notes`. Add one for each new format version; never rewrite one.
"""

import lzma
from pathlib import Path

import duckdb
import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.engine.schema import FORMAT_VERSION

KEPT = "SELECT count(DISTINCT user_id), min(k), min(note) FROM ratings, item_knn_settings, notes"


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def released(request, tmp_path):
    packed = Path(__file__).with_name(f"format_{request.param}.duckdb.xz")
    (tmp_path / "old.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    with Project(tmp_path / "old.duckdb") as project:
        yield project


def scores(relation):
    return dict(relation.project("model, rmse").fetchall())


def test_it_answers_without_being_written_to(released, tmp_path):
    before = released.session.path.read_bytes()
    assert scores(released.evaluate()).keys() == {"item_knn", "mine", "movie_mean"}
    assert len(released.recommend(1, 3)) == len(released.query("best_movies", n=3)) == 3
    assert len(released.similar(1, 2)) == 2 and len(released.compare("mine", "item_knn")) == 1
    assert released.explain(1, 999).sum("contribution").fetchall() == [
        (pytest.approx(released.predict(1, 999).fetchall()[0][-1]),)
    ]
    assert len(released.predict(1, 999, model="mine")) == 1
    assert dict(released.status().fetchall())["item_knn.k"] == "set to 7"
    released.sql("FROM targets").write_csv(str(released.session.in_use().work / "pairs.csv"))
    released.submit(
        released.session.in_use().work / "pairs.csv", tmp_path / "p.csv", model="item_knn"
    )
    assert released.score(tmp_path / "p.csv").fetchall()[0][1] == pytest.approx(
        scores(released.evaluate())["item_knn"], abs=1e-5
    )
    released.report(tmp_path / "report.html")
    for ratings in (True, False):
        released.export(tmp_path / f"{ratings}.duckdb", ratings=ratings)
        with Project(tmp_path / f"{ratings}.duckdb") as copy:
            assert scores(copy.evaluate()) == scores(released.evaluate())
            assert len(copy.similar(1, 2)) == 2
    released.close()
    assert released.session.path.read_bytes() == before


def test_it_builds_again_with_nothing_lost(released):
    before = scores(released.evaluate())
    assert scores(released.build()) == pytest.approx(before, abs=1e-5)
    released.split(latest=2)
    assert scores(released.build()).keys() == before.keys()
    assert released.sql(KEPT).fetchall() == [(40, 7, "keep")]
    assert released.sql("SELECT format_version FROM netflix_sql").fetchall() == [(FORMAT_VERSION,)]


def test_its_edits_are_noticed(released):
    with duckdb.connect(released.session.path) as plain:
        plain.execute("INSERT INTO train FROM answers")
    assert "item_knn" not in scores(released.sql("FROM scores"))
    with pytest.raises(NetflixSqlError, match="in train too"):
        released.build()


def test_a_stored_helper_gives_way_to_a_step_of_its_name(released):
    files = {
        "residuals": "SELECT avg(rating) AS level FROM train",
        "main": "SELECT user_id, movie_id, residuals.level AS prediction FROM targets, residuals",
    }
    with duckdb.connect(released.session.path) as plain:
        for name, sql in files.items():
            plain.execute(
                "INSERT INTO model_files VALUES ('old', ?, ?, ?)", [name, f"{name}.sql", sql]
            )
    found = scores(released.build("old", "global_mean", "item_knn"))
    assert found["old"] == pytest.approx(found["global_mean"])

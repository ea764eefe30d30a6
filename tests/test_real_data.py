"""Accuracy on real ratings, at default settings. See `real_data` in conftest.py."""

import duckdb
import pytest

from benchmarks import splits
from netflix_sql import Project

AT_MOST = {
    "ml-100k-latest": {"blend": 0.958},
    "ml-small-latest": {"blend": 0.873},
    "netflix-latest": {"factors": 0.894},  # the blend takes a minute: see the benchmark
    "ml-100k-after": {"blend": 1.020},  # myFM's score, as on the next line
    "ml-small-after": {"blend": 1.004},
    "ml-100k": {"item_knn": 0.930, "user_knn": 0.931, "factors": 0.886, "blend": 0.871},
    "ml-1m": {"item_knn": 0.854, "factors": 0.823},
}


def scores(project, *models):
    return dict(project.build(*models).project("model, rmse").fetchall())


def load_pair(project, folder, past, future):
    for name, rows in {"past": past, "future": future}.items():
        rows.write_parquet(str(folder / f"{name}.parquet"))
    project.load(folder / "past.parquet", future=folder / "future.parquet", replace=True)


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "real.duckdb", allow_files=True) as opened:
        yield opened


@pytest.mark.parametrize("name", AT_MOST)
def test_accuracy(real_data, project, tmp_path, name):
    split = splits.write(name, real_data, tmp_path)
    project.load(split / "past.csv", future=split / "future.csv")
    rmse = scores(project, "baseline", "global_effects", "item_knn", "factors", *AT_MOST[name])
    assert {model: rmse[model] for model, most in AT_MOST[name].items() if rmse[model] > most} == {}
    assert max(rmse["factors"], rmse["global_effects"]) < rmse["baseline"]
    assert rmse.get("blend", 0) < min(rmse["item_knn"], rmse["factors"])


def test_factors_from_a_twentieth_of_sparse_users_does_not_diverge(real_data, project, tmp_path):
    split = splits.write("netflix-latest", real_data, tmp_path)
    project.load(split / "past.csv", future=split / "future.csv")
    project.set({"factors.sample_ratings": 45_000})
    rmse = scores(project, "baseline", "factors")
    assert rmse["factors"] < rmse["baseline"] + 0.005


def test_a_partial_download_of_the_prize(real_data, project):
    summary = dict(project.load(real_data / "netflix").fetchall())
    assert summary["probe rows"] - summary["probe rows without a rating"] == 25
    rmse = scores(project, "global_mean")
    assert rmse == pytest.approx({"movie_mean": 0.8358, "global_mean": 1.0398}, abs=5e-5)


def test_a_contestants_published_figures_for_the_real_probe(real_data, project, tmp_path):
    folder, connection = real_data / "netflix-answers", duckdb.connect()
    past = connection.sql(f"""
        SELECT 1 AS user_id, movie_id, mean_rating AS rating FROM '{folder}/movie_stats.csv'
        UNION ALL VALUES (1, 20000, 1), (2, 20000, 5)
    """)
    with (tmp_path / "future.csv").open("w") as future:
        future.write("user_id,movie_id,rating\n")
        for user, line in enumerate((folder / "probe_ratings.txt").read_text().split(), start=3):
            if line.endswith(":"):
                movie = line[:-1]
            else:
                future.write(f"{user},{movie},{line}\n")
    load_pair(project, tmp_path, past, connection.read_csv(str(tmp_path / "future.csv")))
    guesses = {"random_from_zero": 2.176, "random_whole": 1.929, "random_uniform": 1.748}
    rmse = scores(project, "midpoint", *guesses)
    assert {model: rmse[model] for model in guesses} == pytest.approx(guesses, abs=0.004)
    assert (rmse["midpoint"], rmse["movie_mean"]) == pytest.approx((1.3133, 1.0519), abs=5e-5)

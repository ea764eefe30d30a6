import random
from statistics import fmean

import pytest

from netflix_sql import Project
from netflix_sql.engine.library import packaged_models, packaged_rankers


def everything(project):
    project.build("all")
    grid = project.tune("item_knn", {"k": [2, 10]}).fetchall()
    rows = project.sql("FROM predictions").fetchall()
    return {row[:3]: row[3] for row in rows}, dict(grid)


def with_outside_information(folder, write_csv, past, future):
    """A project whose catalogue, users and tags give the ratings away, the held-out ones too."""
    ratings = past + future

    def mean(side, key):
        return fmean(row[2] for row in ratings if row[side] == key)

    tables = {
        "movies": ["movie_id,title,genres,year,quality"]
        + [f"{m},Film,{'ab'[m % 2]},{1980 + m},{mean(1, m)}" for m in range(1, 21)],
        "people": ["user_id,gender,kindness"]
        + [f"{u},{'fm'[u % 2]},{round(20 * mean(0, u))}" for u in range(1, 61)],
        "tags": ["user_id,movie_id,tag"]
        + [f"{u},{m},{'loved' if r > 3 else 'dull'}" for u, m, r, _ in ratings if u < 9],
    }
    folder.mkdir()
    for name, lines in tables.items():
        (folder / f"{name}.csv").write_text("\n".join(lines))
    project = Project(folder / "netflix.duckdb")
    project.load(
        write_csv("past.csv", past),
        folder / "movies.csv",
        future=write_csv("future.csv", future),
        outside={name: folder / f"{name}.csv" for name in ("people", "tags")},
    )
    return project


@pytest.mark.parametrize("shape", ["random", "date"])
def test_noise_in_place_of_the_held_out_ratings_changes_nothing(
    tmp_path, write_csv, random_ratings, shape
):
    past, future = random_ratings(seed=4, users=60)
    if shape == "date":
        future = [(*row[:3], row[3].replace("-06-", "-07-")) for row in future]
    rng = random.Random(0)
    noise = [(user, movie, rng.randint(1, 5), day) for user, movie, _, day in future]
    with with_outside_information(tmp_path / "honest", write_csv, past, future) as project:
        honest, honest_grid = everything(project)
        used = project.sql("SELECT DISTINCT attribute FROM _attributes").fetchall()
        assert {name for (name,) in used} == {"genres", "year", "people.gender", "tags.tag"}
        assert project.sql("SELECT shape FROM split_shape").fetchall() == [(shape,)]
    with with_outside_information(tmp_path / "scrambled", write_csv, past, noise) as project:
        scrambled, scrambled_grid = everything(project)
    assert {model for model, *_ in honest} == packaged_models().keys()
    assert scrambled == pytest.approx(honest, abs=1e-9)
    assert scrambled_grid == pytest.approx(honest_grid, abs=1e-9)


def test_scores_do_not_depend_on_row_order_or_threads(project_of, random_ratings):
    past, future = random_ratings(seed=5, users=60)
    first = project_of(past, future, threads=1).build("all").project("model, rmse").fetchall()
    random.Random(0).shuffle(past)
    second = project_of(past, future[::-1], threads=4).build("all").project("model, rmse")
    assert dict(second.fetchall()) == pytest.approx(dict(first), abs=1e-5)


def test_noise_in_place_of_the_held_out_ratings_changes_no_list(project_of, random_ratings):
    def lists(project):
        project.build(*packaged_rankers())
        grid = project.tune("also_liked", {"k": [2, 10]}).fetchall()
        made = (project.recommend_all(5, model=m, from_train=True) for m in packaged_rankers())
        return [rows.project("* EXCLUDE (prediction)").fetchall() for rows in made], dict(grid)

    past, future = random_ratings(seed=4, users=60)
    rng = random.Random(0)
    noise = [(user, movie, rng.uniform(-50, 50), day) for user, movie, _, day in future]
    honest, honest_grid = lists(project_of(past, future))
    rng.shuffle(past)
    scrambled, scrambled_grid = lists(project_of(past, noise))
    assert len(honest) == 3 and scrambled == honest
    assert scrambled_grid == pytest.approx(honest_grid)

import random

import pytest

from netflix_sql.engine.library import packaged_models, packaged_rankers


def everything(project):
    project.build("all")
    grid = project.tune("item_knn", {"k": [2, 10]}).fetchall()
    rows = project.sql("FROM predictions").fetchall()
    return {row[:3]: row[3] for row in rows}, dict(grid)


def test_noise_in_place_of_the_held_out_ratings_changes_nothing(project_of, random_ratings):
    past, future = random_ratings(seed=4, users=60)
    rng = random.Random(0)
    noise = [(user, movie, rng.uniform(-50, 50), day) for user, movie, _, day in future]
    honest, honest_grid = everything(project_of(past, future))
    scrambled, scrambled_grid = everything(project_of(past, noise))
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

import os
import re
import subprocess

import duckdb
import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.engine.library import packaged_rankers
from netflix_sql.workflow import lists


def ids(rows):
    return [movie for (movie,) in rows.project("movie_id").fetchall()]


@pytest.mark.parametrize("model", [*packaged_rankers(), "item_knn"])
def test_recommendations_are_unseen_and_give_true_reasons(demo, model):
    history = demo.sql("FROM ratings JOIN movies USING (movie_id) WHERE user_id = 5").to_dicts()
    picks = demo.recommend(5, 100, model=model).to_dicts()
    assert sorted(row["movie_id"] for row in picks + history) == list(range(1, 73))
    true = {f"because you rated {r['title']} {r['rating']:g}★" for r in history if r["rating"] >= 4}
    assert {pick["reason"] for pick in picks} <= {*true, "because others rate it well"}
    assert (picks[0]["reason"] in true) == (model != "popular")
    assert picks[0]["prediction"] == pytest.approx(
        demo.predict(5, picks[0]["movie_id"]).fetchall()[0][-1]
    )


def test_every_route_gives_the_same_list(demo, monkeypatch):
    whole = demo.recommend_all(4).project("user_id, movie_id, rank, reason").fetchall()
    monkeypatch.setitem(lists._BATCH, True, 10_000)
    assert demo.recommend_all(4).project("user_id, movie_id, rank, reason").fetchall() == whole
    assert len(whole) == 4 * len(demo.sql("FROM user_summary"))
    own = [movie for user, movie, *_ in whole if user == 5]
    assert own == ids(demo.recommend(5, 4)) == ids(demo.sql("FROM recommend(5, n := 4)"))


@pytest.fixture
def two_camps(project_of, tmp_path):
    """Twenty people like movies 1 to 4, and ten like 5 to 8. User 99 has only a held-out rating."""
    past = [(u, m + 4 * (u >= 20), 5) for u in range(30) for m in range(1, 5)] + [(0, 9, 1)]
    project = project_of(past, [(99, 5, 5)])
    project.sql("""
        UPDATE movies SET title = 'Film ' || movie_id, year = 1990 + movie_id,
            genres = [['Drama', 'Horror', 'Film-Noir'][1 + movie_id % 3]]
    """)
    project.build("top_picks")
    return project


def test_a_list_draws_on_held_out_ratings_unless_told_not_to(two_camps):
    assert ids(two_camps.recommend(99, 3)) == [6, 7, 8]
    assert ids(two_camps.recommend(99, 3, from_train=True)) == [1, 2, 3]


def test_a_filtered_list_is_full_where_enough_movies_qualify(two_camps, tmp_path):
    (tmp_path / "some.txt").write_text("Film 7\n2\n9\n")
    some = tmp_path / "some.txt"
    assert ids(two_camps.recommend(99, genres=["horror"])) == [7, 1, 4]
    assert ids(two_camps.recommend(99, genres=["Drama", "film-noir"], years="1996-")) == [6, 8, 9]
    assert ids(two_camps.recommend(99, years="-1992")) == [1, 2]
    assert ids(two_camps.recommend(99, years="1993")) == [3]
    assert ids(two_camps.recommend(99, only=some)) == [7, 2, 9]
    assert ids(two_camps.recommend(99, 4, exclude=some)) == [6, 8, 1, 3]
    for options, message in [
        ({"genres": ["horor"]}, "horror"),
        ({"years": "the 90s"}, "1990-1999"),
        ({"years": "2050-"}, "No movie"),
    ]:
        with pytest.raises(NetflixSqlError, match=message):
            two_camps.recommend(99, **options)


def test_without_the_best_ranker_the_command_that_builds_it_is_named(
    cli, write_csv, random_ratings
):
    cli.ok("run", write_csv("ratings.csv", random_ratings(seed=1)[0]), "-m", "baseline")
    done = cli.ok("recommend", 1)
    assert "build --model top_picks" in done.stderr and len(done.stdout.splitlines()) > 1


def test_with_nothing_held_out_models_build_and_answer(project_of, random_ratings):
    past, future = random_ratings(seed=3)
    project = project_of(past, future)
    project.split(none=True)
    assert project.build("all").fetchall() == []
    assert project.sql("SELECT support FROM overall").fetchall() == [(len(past + future),)]
    assert 1 <= project.recommend(1).fetchall()[0][2] <= 5
    assert 1 <= project.predict(1, 1, model="blend").fetchall()[0][-1] <= 5
    assert dict(project.status().fetchall())["item_knn"] == "current, built"
    with pytest.raises(NetflixSqlError, match="Nothing is held out"):
        project.evaluate()
    project.split(future=True)
    assert project.build("baseline").fetchall()[0][3] == len(future)


def test_clicks_get_rankers_and_no_rating_model(cli, tmp_path, random_ratings):
    clicks = "".join(f"{u},{m}\n" for u, m, stars, _ in random_ratings(seed=1)[0] if stars > 2)
    (tmp_path / "clicks.csv").write_text("user_id,movie_id\n" + clicks)
    assert {row["model"] for row in cli.rows("run", "clicks.csv")} == set(packaged_rankers())
    assert cli.rows("recommend", 1)[0]["reason"].startswith("because you chose movie ")
    assert "no stars to predict" in cli.error("build", "-m", "baseline")
    cli.ok("report", "-o", "report.md")
    assert "Top-N lists" in (tmp_path / "report.md").read_text()


def test_a_ranker_predicts_no_ratings(demo):
    with pytest.raises(NetflixSqlError, match="ranks movies"):
        demo.predict(1, 1, model="top_picks")


def test_stale_lists_are_refused_in_any_client(demo_copy):
    with duckdb.connect(demo_copy) as plain:
        plain.execute("DELETE FROM train WHERE user_id = 1")
        for call in ("recommend(5)", "similar_to(1)"):
            with pytest.raises(duckdb.Error, match="is stale"):
                plain.execute(f"FROM {call}").fetchall()
    with Project(demo_copy) as project:
        assert dict(project.status().fetchall())["top_picks"] == "stale: run build"
        with pytest.raises((NetflixSqlError, duckdb.Error), match="is stale"):
            project.recommend(5)


def test_ten_recommendations_fit_a_small_terminal(cli, demo_copy):
    pty = pytest.importorskip("pty")
    with Project(demo_copy) as project:
        long = "title || ': The Long Way Round to the Other Side (Le Long Chemin) (' || year || ')'"
        project.sql(f"UPDATE movies SET title = {long}")
        project.build("top_picks")
    screen, terminal = pty.openpty()
    size = {"COLUMNS": "80", "LINES": "24", "TERM": "xterm"}
    command = cli.command("recommend", 5)
    subprocess.run(command, cwd=cli.folder, stdout=terminal, env=os.environ | size, check=True)
    os.close(terminal)
    text = re.sub(r"\x1b\[[0-9;]*m", "", os.read(screen, 100_000).decode())
    os.close(screen)
    assert len(text.splitlines()) <= 22 and max(map(len, text.splitlines())) <= 80
    assert len(re.findall(r"\b(19|20)\d\d\b", text)) == 10 == text.count("★")

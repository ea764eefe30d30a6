import random

import pytest

from netflix_sql import NetflixSqlError, Project

TABLES = ("train", "answers", "targets", "movies", "given_pairs", "split", "load_summary")
STARS = [(n // 10, n % 10, 1 + n * 7 % 5, "2005-01-05") for n in range(200)]


def contents(project, *tables):
    return [project.sql(f"FROM {table} ORDER BY ALL").fetchall() for table in tables]


@pytest.fixture
def project(tmp_path, write_csv):
    with Project(tmp_path / "stars.duckdb") as project:
        project.load(write_csv("stars.csv", STARS))
        yield project


@pytest.mark.parametrize("seed", range(2))
def test_appending_gives_the_ratings_of_one_load_and_again_changes_nothing(
    tmp_path, write_csv, seed
):
    chance = random.Random(seed)
    days = ["", "2005-01-01", "2005-01-02"]
    # No two are the same in all fields: the second would be taken for the first, appended again.
    rows = [(u, m, r, d) for u in range(9) for m in range(8) for r in range(1, 6) for d in days]
    rows = chance.sample(rows, 240)
    files = [write_csv(f"week{n}.csv", rows[n::3]) for n in range(3)]
    with Project(tmp_path / "once.duckdb") as once, Project(tmp_path / "weekly.duckdb") as weekly:
        expected = dict(once.load(*files).fetchall())
        weekly.load(files[0])
        held_out = weekly.sql("SELECT user_id, movie_id FROM targets ORDER BY ALL").fetchall()
        for file in files[1:]:
            summary = dict(weekly.load(file, append=True).fetchall())
        assert contents(weekly, "ratings", "movies") == contents(once, "ratings", "movies")
        assert summary == expected
        assert [row[:2] for row in contents(weekly, "answers")[0]] == held_out
        assert [row[:2] + row[3:] for row in contents(weekly, "answers")[0]] == contents(
            weekly, "targets"
        )[0]

        scores = weekly.build("baseline").fetchall()
        before = contents(weekly, *TABLES, "load_files")
        for file in files:
            weekly.load(file, append=True)
        assert contents(weekly, *TABLES, "load_files") == before
        assert weekly.sql("FROM scores").fetchall() == scores


def test_text_ids_times_and_titles_arrive_and_the_users_things_stay(project, write_csv, tmp_path):
    project.set({"item_knn.k": 7})
    project.sql("CREATE TABLE notes AS SELECT 'keep' AS note")
    project.build("baseline")
    (tmp_path / "films.csv").write_text("movie_id,title,minutes\n1,One,90\ntt9,Nine,80\n")
    week = write_csv("week.csv", [("ann", "tt9", 4, "2006-01-01 10:30:00")])
    project.load(week, tmp_path / "films.csv", append=True)
    assert project.sql("FROM scores").fetchall() == []
    new = "SELECT rated_at::TEXT, title, minutes, note, k FROM train NATURAL JOIN movies"
    new += ", notes, item_knn_settings"
    assert project.sql(f"{new} WHERE user_id = 'ann'").fetchall() == [
        ("2006-01-01 10:30:00", "Nine", 80, "keep", 7)
    ]
    assert project.sql("SELECT count(*), count(title) FROM movies").fetchall() == [(11, 2)]
    assert len(project.build()) == 2
    assert "data" not in dict(project.status().fetchall())  # which would say "edited"


def test_a_pair_of_the_probe_never_trains(tmp_path):
    (tmp_path / "mv_0000001.txt").write_text("1:\n1,3,2005-01-01\n2,4,2005-01-01\n")
    (tmp_path / "probe.txt").write_text("1:\n1\n2:\n1\n")
    with Project(tmp_path / "partial.duckdb") as project:
        project.load(tmp_path)
        (tmp_path / "mv_0000002.txt").write_text("2:\n1,5,2005-01-01\n2,1,2005-01-01\n")
        summary = dict(project.load(tmp_path / "mv_0000002.txt", append=True).fetchall())
        assert [row[:3] for row in contents(project, "answers")[0]] == [(1, 1, 3), (1, 2, 5)]
        assert [row[:3] for row in contents(project, "train")[0]] == [(2, 1, 4), (2, 2, 1)]
        assert summary["probe rows without a rating"] == 0


def test_the_future_keeps_its_rating_and_may_grow(project_of, write_csv):
    project = project_of([(1, 1, 2), (1, 2, 3), (2, 2, 3)], [(2, 1, 4)])
    project.load(
        write_csv("p.csv", [(2, 1, 1)]), future=write_csv("f.csv", [(1, 2, 5)]), append=True
    )
    assert contents(project, "train", "answers") == [
        [(1, 1, 2, None), (2, 2, 3, None)],
        [(1, 2, 5, None), (2, 1, 4, None)],
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            "user,movie,rating\n1,1,3\n77,1,0\n",
            "line 3: the rating '0'.*--not-rated 0.*--scale 0,5",
        ),
        ("user,movie,rating\n77,1,3\n77,2", "line 3"),
        ("user,movie\n77,1\n", "no rating column"),
    ],
)
def test_a_refused_append_changes_nothing(project, tmp_path, content, words):
    before = contents(project, *TABLES)
    (tmp_path / "week.csv").write_text(content)
    with pytest.raises(NetflixSqlError, match=words):
        project.load(tmp_path / "week.csv", append=True)
    assert contents(project, *TABLES) == before


def test_an_append_that_is_stopped_halfway_changes_nothing(project, write_csv, monkeypatch):
    before = contents(project, *TABLES)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("netflix_sql.workflow.models.refresh", lambda _: 1 / 0)
        project.load(write_csv("week.csv", [("ann", 1, 4)]), append=True)
    assert contents(project, *TABLES) == before

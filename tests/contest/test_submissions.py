import math
import os

import pytest

from netflix_sql import NetflixSqlError, Project
from netflix_sql.sqlfiles import SAMPLE_FOLDER

QUALIFYING = (
    "2:\n7,2005-01-01\n8,2005-01-01\n1:\n9,2005-01-02\n2:\n7,2005-01-01\n77:\n1,2005-01-03\n"
)


@pytest.fixture
def text_file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_a_submission_keeps_the_order_and_trains_on_the_held_out_too(project_of, text_file):
    project = project_of([(1, 1, 5), (1, 2, 1)], [(2, 1, 4), (2, 2, 2)])
    before, output = project.build("movie_mean").fetchall(), text_file("out.txt", "")
    project.submit(text_file("qualifying.txt", QUALIFYING), output, model="movie_mean")
    lines = [line if ":" in line else float(line) for line in output.read_text().splitlines()]
    assert lines == ["2:", 1.5, 1.5, "1:", 4.5, "2:", 1.5, "77:", 3]
    assert project.evaluate().fetchall() == before


@pytest.mark.parametrize("name", ["out.txt", "out.csv"])
def test_the_probe_submitted_and_scored_gives_the_leaderboards_score(demo, tmp_path, name):
    demo.submit(SAMPLE_FOLDER / "probe.txt", tmp_path / name, model="item_knn")
    (scored,) = demo.score(tmp_path / name).project("rmse, mae, n").fetchall()
    (expected,) = demo.evaluate("item_knn").project("rmse, mae, n").fetchall()
    assert scored == pytest.approx(expected, abs=1e-6)


def test_judging_gives_a_score_for_each_flag_with_no_database(tmp_path, text_file):
    judging = text_file("judging.txt", "1:\n4,1\n2,0\n5:\n3,1\n")
    with Project(tmp_path / "absent.duckdb") as project:
        rows = project.score(text_file("p.txt", "1:\n3\n4\n5:\n3\n"), answers=judging).fetchall()
    assert rows == [
        ("all", pytest.approx(math.sqrt(5 / 3)), 1, 3),
        ("flag 0", 2, 2, 1),
        ("flag 1", pytest.approx(math.sqrt(1 / 2)), 0.5, 2),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1:\n3\n4\n", r"missing for movie 5 \(row 3\)"),
        ("1:\n3\n5:\n3\n", r"line 4: .*due is for movie 1 \(row 2\)"),
        ("1:\n3\n4\n5:\n3\n3\n", "line 6: .*one too many"),
        ("5:\n3\n1:\n3\n4\n", "line 2: .*out of order"),
        ("1:\n3\nnan\n5:\n3\n", "line 3"),
    ],
)
def test_the_first_wrong_row_is_named(demo, text_file, text, message):
    judging = text_file("judging.txt", "1:\n4,1\n2,0\n5:\n3,1\n")
    with pytest.raises(NetflixSqlError, match=message):
        demo.score(text_file("p.txt", text), answers=judging)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("2,1,4", "missing for user 2 and movie 2"),
        ("2,1,4\n2,2,4\n2,1,4", "line 4: .*repeated"),
        ("2,1,4\n3,3,4\n2,2,4", "line 3: .*extra"),
    ],
)
def test_a_csv_is_matched_by_pair(project_of, text_file, rows, message):
    project, header = project_of([(1, 1, 5)], [(2, 1, 4), (2, 2, 2)]), "user,movie,prediction\n"
    assert project.score(text_file("p.csv", header + "2,2,3\n2,1,3")).fetchall() == [
        ("all", 1, 1, 2)
    ]
    with pytest.raises(NetflixSqlError, match=message):
        project.score(text_file("p.csv", header + rows))


def test_a_temporary_folder_with_brackets_serves(cli, demo_copy, tmp_path):
    (tmp_path / "a [b]").mkdir()
    environment = {**os.environ, "TMPDIR": str(tmp_path / "a [b]")}
    cli.ok("submit", SAMPLE_FOLDER / "probe.txt", "-o", "p.csv", "-m", "baseline", env=environment)
    assert cli.rows("score", "p.csv", env=environment)[0]["n"] == 2400

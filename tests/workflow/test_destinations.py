import shutil

import pytest

from netflix_sql import Project


@pytest.fixture
def folder(tmp_path, write_csv, random_ratings):
    """A database, the file that it was loaded from, and a user's other files."""
    (tmp_path / "idea.sql").write_text("SELECT user_id, movie_id, 3 AS prediction FROM targets")
    (tmp_path / "pairs.csv").write_text("user_id,movie_id\n1,1\n")
    with Project(tmp_path / "netflix.duckdb") as project:
        project.load(write_csv("ratings.csv", random_ratings(1)[0]))
        project.build("movie_mean")
    shutil.copy(tmp_path / "netflix.duckdb", tmp_path / "other.duckdb")
    shutil.copy(tmp_path / "netflix.duckdb", tmp_path / "disguised.html")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "what"),
    [
        ("query best_movies -o ratings.csv", "were loaded"),
        ("submit pairs.csv -o other.duckdb", "a DuckDB database"),
        ("submit pairs.csv -o pairs.csv", "an input"),
        ("submit pairs.csv -o idea.sql", "SQL"),
        ("report -o disguised.html", "a DuckDB database"),
    ],
)
def test_a_precious_file_is_replaced_only_on_request(cli, folder, words, what):
    path = folder / words.split()[-1]
    before = path.read_bytes()
    message = cli.error(*words.split())
    assert what in message and "--overwrite" in message and path.read_bytes() == before
    cli.ok(*words.split(), "--overwrite")
    assert path.read_bytes() != before


def test_a_loaded_file_is_known_after_a_move_and_by_another_route(cli, folder):
    (folder / "moved").mkdir()
    shutil.copy(folder / "ratings.csv", folder / "moved")
    with (folder / "ratings.csv").open("a") as file:
        file.write("99,1,3,2005-01-01\n")
    for name in ("moved/ratings.csv", "moved/../ratings.csv"):
        assert "were loaded" in cli.error("sql", "SELECT 1", "-o", name)


def test_an_earlier_output_gives_way_even_with_a_loaded_files_name(cli, folder):
    (folder / "out").mkdir()
    for number in (1, 2):
        cli.ok("sql", f"SELECT {number} AS n", "-o", "out/ratings.csv")
    assert (folder / "out" / "ratings.csv").read_text() == "n\n2\n"


def test_only_our_own_folders_are_deleted(folder):
    theirs = [
        folder / name / "thesis.txt" for name in ("netflix.duckdb.tmp", "netflix.duckdb.tmp-a")
    ]
    for path in theirs:
        path.parent.mkdir()
        path.write_text("precious")
    with Project(folder / "netflix.duckdb") as project:
        project.build("baseline")
    assert [path.read_text() for path in theirs] == ["precious"] * 2

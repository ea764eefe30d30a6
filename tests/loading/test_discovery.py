import os
import sys

import pytest

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import Request

TABLE = "user,movie,rating\n1,2,3\n"


def files(loaded):
    return loaded.rows("SELECT file_name, role FROM load_files")


def fingerprint(*paths, **options):
    return Request(paths, **options).survey()[0]


def test_a_movielens_100k_folder_is_u_data_alone(load, write):
    base, test = write("u1.base", "1\t2\t3\t881250949\n"), write("u1.test", "4\t2\t5\t881250949\n")
    write("u.data", base.read_text() + test.read_text())
    write("u.item", f"2|B||||1{'|0' * 18}\n")
    assert files(load(base.parent)) == [
        ("u.data", "past"),
        ("u.item", "titles"),
        ("u1.base, u1.test", "left aside"),
    ]
    assert files(load(base, future=test)) == [
        ("u1.base", "past"),
        ("u1.test", "future"),
        ("u.item", "titles"),
    ]


def test_a_course_folder_holds_out_its_testing_file(load, write):
    write("TestingRatings.txt", "8,200,4.0\n")
    loaded = load(write("TrainingRatings.txt", "8,100,1.0\n").parent)
    assert loaded.ratings == [(100, 8, 1, None), (200, 8, 4, None)]
    assert loaded.given == [(200, 8, "future")]


def test_other_files_of_a_release_are_not_ratings(load, write):
    for name in ["tags.csv", "links.csv", "README.txt", "judging.txt", "._a.csv", "report.html"]:
        write(name, "not ratings")
    assert files(load(write("a.csv", TABLE).parent)) == [
        ("a.csv", "past"),
        ("README.txt, judging.txt, links.csv, tags.csv", "left aside"),
    ]


def test_an_unknown_table_among_parts_is_not_passed_over(refusal, write):
    write("part-2.csv", "usr,movie,rating\n1,2,3\n")
    assert "part-2.csv, line 1: no user column" in refusal(write("part-1.csv", TABLE).parent)


def test_partition_folders_are_read_together(load, write):
    write("year=2004/a.csv", "user,movie,rating\n5,2,3\n")
    assert len(load(write("year=2005/a.csv", TABLE).parent.parent).ratings) == 2


def test_a_file_is_read_once_and_the_future_never_as_past(load, refusal, write):
    past, future = write("a.csv", TABLE), write("b.csv", "user,movie,rating\n5,2,3\n")
    summary = load(past.parent, past, future=future).summary
    assert (summary["files"], summary["repeated"], summary["in both past and future"]) == (2, 0, 0)
    assert "No file of ratings is left" in refusal(future, future=future)


def test_titles_can_be_named_from_elsewhere(load, write):
    loaded = load(write("a/r.csv", TABLE), write("b/movie_titles.txt", "2,1999,Two\n"))
    assert loaded.movies == [(2, "Two", 1999, None)]


def test_a_lone_file_holds_ratings_whatever_its_name(load, write):
    assert files(load(write("movies.csv", TABLE))) == [("movies.csv", "past")]


def test_a_path_without_ratings_is_refused(refusal, write, tmp_path):
    assert "does not exist" in refusal(tmp_path / "nothing")
    assert "is empty" in refusal(tmp_path)
    write("ml-1m/a.csv", TABLE)
    assert "Name the one to load: ml-10m, ml-1m" in refusal(
        write("ml-10m/a.csv", TABLE).parent.parent
    )
    with pytest.raises(NetflixSqlError, match="does not exist"):
        fingerprint(tmp_path / "nothing")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
@pytest.mark.parametrize("name", [os.fsdecode(b"caf\xe9.csv"), "a\\[1].csv"], ids=ascii)
def test_a_name_that_duckdb_cannot_open_is_refused(refusal, write, name):
    assert "Rename it" in refusal(write(name, TABLE))


@pytest.mark.parametrize("name", ["a.csv", "training_set/mv_0000001.txt", "ml/u.data", "ml.zip"])
def test_the_fingerprint_ignores_what_a_run_writes(write, name):
    write(name, TABLE)
    folder = write("README", "").parent
    before = fingerprint(folder)
    for output in ["n.duckdb", "n.duckdb.wal", "n.duckdb.tmp/x.tmp", "report.md", "images/a.png"]:
        write(output, "x")
    assert fingerprint(folder) == before


def test_a_query_that_was_saved_beside_the_ratings_is_no_catalogue(write):
    before = fingerprint(file := write("a.csv", TABLE))
    write("best_movies.csv", "movie_id,title,mean\n2,,3.0\n")
    assert fingerprint(file) == fingerprint(file.parent) == before


def test_the_fingerprint_follows_every_file_and_option(write):
    file = write("a.csv", TABLE)
    seen = [fingerprint(file.parent)]
    os.utime(file, ns=(0, 0))
    seen.append(fingerprint(file.parent))
    for name in ["b.csv", "probe.txt", "movies.csv"]:
        write(name, TABLE)
        seen.append(fingerprint(file.parent))
    seen.append(fingerprint(file.parent, future=file))
    seen.append(fingerprint(file.parent, columns=["user", "movie", "rating"]))
    seen.append(fingerprint(file.parent, date_format="%s"))
    for options in ({"encoding": "cp1251"}, {"scale": (1, 5)}, {"not_rated": ["0"]}):
        seen.append(fingerprint(file.parent, **options))
    assert len(set(seen)) == len(seen)


@pytest.fixture
def roles(load, write):
    """Loads a folder in which each file has one rating of its own, and gives those of each side."""

    def roles(names):
        for user, name in enumerate(names.split()):
            folder = write(name, f"user,movie,rating\n{user},1,3\n").parents[name.count("/")]
        loaded = load(folder)
        future = [user for user, _, _ in loaded.given]
        return [row[0] for row in loaded.ratings if row[0] not in future], future

    return roles


@pytest.mark.parametrize(
    ("names", "past", "future"),
    [
        ("train.csv test.csv valid.csv", [0], [1]),
        ("past.tsv future.csv", [0], [1]),
        ("ratings_train.csv ratings_test.csv", [0], [1]),
        ("trainingData.txt testData.txt", [0], [1]),
        ("train_1.csv train_2.csv test.csv", [0, 1], [2]),
        ("train/r.csv test/r.csv", [0], [1]),
        ("ratings.csv train.csv test.csv", [0], []),
        ("ratings.csv ratings_small.csv ratings2.csv", [0], []),
        ("data.csv data_clean.csv", [0], []),
        ("data.csv data.tsv", [0], []),
        ("part-1.csv part-10.csv", [0, 1], []),
        ("ratings_2005-12.csv ratings_2006-01.csv", [0, 1], []),
        ("january.csv february.csv", [0, 1], []),
    ],
)
def test_a_folder_gives_one_set_of_ratings(roles, names, past, future):
    assert roles(names) == (past, future)


@pytest.mark.parametrize(
    "names",
    [
        "ratings_small.csv ratings_large.csv",
        "ratings_100k.csv ratings_20k.csv",
        "ratings_v1.csv ratings_v2.csv",
        "train1.csv test1.csv train2.csv test2.csv",
    ],
)
def test_different_sets_are_never_merged(roles, names):
    with pytest.raises(NetflixSqlError, match="Name the one to load"):
        roles(names)


def test_a_folder_is_sorted_by_its_headers(load, write):
    write("user_tagged.dat", "userID\tartistID\ttagID\n1\t2\t3\n")
    write("user_friends.dat", "userID\tfriendID\n1\t2\n")
    write("artists.dat", "id\tname\n2\tThe Tins\n")
    loaded = load(write("user_artists.dat", "userID\tartistID\tweight\n1\t2\t900\n").parent)
    assert (loaded.ratings, loaded.movies) == ([(1, 2, 900, None)], [(2, "The Tins", None, None)])
    assert files(loaded)[-1] == ("user_friends.dat, user_tagged.dat", "left aside")

import pytest

from netflix_sql.loading import movie_files
from netflix_sql.loading.reader import Reader

ONE = "1:\n10,3,2005-09-06\n1488844,5,2005-05-13\n"
TWO = "2:\n10,4,2004-01-31\n"
PROBE = [(10, 1, "probe"), (10, 1, "probe"), (99, 1, "probe"), (10, 7, "probe")]
RATINGS = [(10, 1, 3, "2005-09-06"), (10, 2, 4, "2004-01-31"), (1488844, 1, 5, "2005-05-13")]


@pytest.fixture
def prize(write):
    write("training_set/mv_0000001.txt", ONE)
    write("training_set/mv_0000002.txt", TWO)
    write("qualifying.txt", "1:\n11,2005-12-19\n")
    write("movie_titles.txt", "1,2003,First\n3,NULL,Unrated\n")
    return write("probe.txt", "1:\n10\n10\n99\n7:\n10\n").parent


def test_the_prize_folder_gives_exactly_its_tables(load, prize):
    loaded = load(prize)
    assert loaded.ratings == RATINGS
    assert loaded.types() == ["INTEGER", "INTEGER", "DOUBLE", "DATE"]
    assert loaded.given == PROBE
    assert loaded.movies == [
        (1, "First", 2003, None),
        (2, None, None, None),
        (3, "Unrated", None, None),
    ]
    assert loaded.summary == {
        "files": 2,
        "lines read": 5,
        "ratings kept": 3,
        "repeated": 0,
        "blank": 0,
        "headers": 2,
        "users": 2,
        "movies": 2,
        "probe rows": 4,
        "titles": 2,
    }
    assert loaded.rows("SELECT file_name, role, files FROM load_files") == [
        ("mv_0000001.txt, mv_0000002.txt", "past", 2),
        ("movie_titles.txt", "titles", 1),
        ("probe.txt", "probe", 1),
        ("qualifying.txt", "left aside", 1),
    ]
    tables = loaded.rows(
        "SELECT list(table_name ORDER BY 1) FROM duckdb_tables() WHERE NOT temporary"
    )
    assert sorted(tables[0][0]) == [
        "_averaged_ratings",
        "given_pairs",
        "load_files",
        "load_summary",
        "movies",
        "train",
    ]


def test_the_training_set_folder_finds_the_probe_and_titles_above_it(load, prize):
    loaded = load(prize / "training_set")
    assert (loaded.given, loaded.summary["titles"]) == (PROBE, 2)


@pytest.mark.parametrize("small", [70, 32_000])
def test_files_as_netflix_wrote_them_take_the_short_cut(
    connection, write, tmp_path, monkeypatch, small
):
    monkeypatch.setattr(movie_files, "SMALL_FILE_BYTES", small)
    ids = "".join(
        f"{10**digits},1,2005-01-01\n{10**digits - 1},5,2005-01-01\n" for digits in range(10)
    )
    files = [write("mv_0000001.txt", "1:\n" + ids), write("mv_0000002.txt", TWO)]
    tables = movie_files.read_pristine(Reader(connection, tmp_path), files)
    assert sum(table.lines for table in tables) == 23
    counts = connection.sql("SELECT movie_id, count(*) FROM train GROUP BY ALL ORDER BY ALL")
    assert counts.fetchall() == [(1, 20), (2, 1)]


@pytest.mark.parametrize(
    ("line", "rating", "blank"),
    [
        ("007,4,2005-01-01\n", ("007", 1, 4, "2005-01-01"), 0),
        ("7,3.5,2005-01-01\n", (7, 1, 3.5, "2005-01-01"), 0),
        ("\n7,4,2005-01-01\n\n", (7, 1, 4, "2005-01-01"), 2),
        ("7,4,2005-01-01\r\n", (7, 1, 4, "2005-01-01"), 0),
        ("7,4,2005-01-01", (7, 1, 4, "2005-01-01"), 0),
        ("7,4,2005-01-01 \n", (7, 1, 4, "2005-01-01"), 0),
        ("3000000000,4,2005-01-01\n", (3000000000, 1, 4, "2005-01-01"), 0),
    ],
)
def test_a_movie_file_that_strays_from_the_format_is_still_read_exactly(
    load, write, line, rating, blank
):
    loaded = load(write("mv_0000001.txt", ONE + line))
    assert rating in loaded.ratings
    assert (loaded.summary["ratings kept"], loaded.summary["blank"]) == (3, blank)


@pytest.mark.parametrize("name", ["mv_0000001.txt", "combined_data_1.txt"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7,6,2005-01-01\n", "rating '6' is not a number on the scale"),
        ("7,nan,2005-01-01\n", "rating 'nan'"),
        ("7,,2005-01-01\n", "rating ''"),
        (",4,2005-01-01\n", "user id is empty"),
        ("3.5,4,2005-01-01\n", "user id '3.5' is not a whole number"),
        ("abc,4,2005-01-01\n", "user id 'abc' is not a whole number"),
        ("7,4,2005-02-30\n", "'2005-02-30' is not a date"),
        ("7,4,0205-01-01\n", "'0205-01-01' is not a date"),
        ("7,4,2005-01-1", "cut short"),
        ("7,4,", "cut short"),
        ("7,4", "cut short"),
        ("7,4,2005-01-01,9\n", "too many fields"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(refusal, write, name, line, cause):
    message = refusal(write(name, ONE + line))
    assert f"{name}, line 4: " in message
    assert cause in message


def test_the_bad_file_is_found_among_good_ones(refusal, write, prize):
    write("training_set/mv_0000003.txt", "3:\n5,1,2005-01-01\n\n\n6,9,2005-01-01\n")
    assert "mv_0000003.txt, line 5: " in refusal(prize)


def test_a_header_must_agree_with_the_name_of_its_file(refusal, write):
    assert "mv_0000002.txt, line 1: the header is '1:'" in refusal(write("mv_0000002.txt", ONE))
    assert "mv_0000001.txt, line 4: " in refusal(write("mv_0000001.txt", ONE + TWO))


def test_blocks_may_be_empty_or_set_apart_by_blank_lines(load, write):
    loaded = load(write("combined_data_1.txt", "\n" + ONE + "\n9: \n" + TWO + "8:"))
    assert loaded.ratings == RATINGS
    assert (loaded.summary["headers"], loaded.summary["blank"]) == (4, 2)


def test_headers_are_carried_down_a_file_that_takes_many_buffers(load, write):
    blocks = (
        f"{movie}:\n" + "".join(f"{movie * 10_000 + n},3,2005-01-01\n" for n in range(3000))
        for movie in range(1, 101)
    )
    loaded = load(write("combined_data_1.txt", "".join(blocks)))
    assert loaded.rows("SELECT count(*) FROM train WHERE user_id // 10000 = movie_id") == [
        (300_000,)
    ]


def test_a_future_folder_of_movie_files_is_held_out(load, write):
    past, future = write("past/mv_0000001.txt", ONE), write("future/mv_0000002.txt", TWO)
    loaded = load(past.parent, future=future.parent)
    assert (loaded.ratings, loaded.given) == (RATINGS, [(10, 2, "future")])


def test_a_future_with_text_ids_widens_the_movie_files_too(load, write):
    future = write("future.csv", "user,movie,rating\nann,1,2\n")
    loaded = load(write("mv_0000001.txt", ONE), future=future)
    assert [row[0] for row in loaded.ratings] == ["10", "1488844", "ann"]


def test_a_probe_id_matches_only_the_same_id(load, write, prize):
    write("probe.txt", "1:\n010\n")
    assert load(prize).given == [(None, 1, "probe")]


def test_a_damaged_probe_is_refused(refusal, write, prize):
    write("probe.txt", "1:\n10\n\n1O\n")
    assert "probe.txt, line 4: the id '1O'" in refusal(prize)

from datetime import datetime

import pytest

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import read_lines

KINDS = {None: "pairs", "prediction": "predictions", "rating": "answers", "rank": "ranked lists"}
DAY = datetime(2005, 12, 19)


@pytest.fixture
def pairs(connection, write, tmp_path):
    def pairs(content, value=None):
        file = write("pairs.txt", content)
        read_lines(connection, file, "my pairs", KINDS[value], tmp_path / "work")
        return connection.execute('FROM temp."my pairs" ORDER BY position').fetchall()

    return pairs


def test_qualifying_keeps_its_order_lines_and_blocks(pairs):
    assert pairs("9:\n007,2005-12-19\n\n5:\n9:\n3,2005-12-19\n") == [
        (1, 2, "007", "9", DAY, None, None, 1),
        (2, 6, "3", "9", DAY, None, None, 3),
    ]


def test_a_probe_has_no_dates_and_may_have_text_ids(pairs):
    assert pairs("tt1:\r\n\r\nann\r\n") == [(1, 3, "ann", "tt1", None, None, None, 1)]


def test_a_submission_has_no_users(pairs):
    assert pairs("1:\n3.25\n-0.5", "prediction") == [
        (1, 2, None, "1", None, 3.25, None, 1),
        (2, 3, None, "1", None, -0.5, None, 1),
    ]


def test_judging_may_have_flags(pairs):
    assert pairs("1:\n3,1\n", "rating") == [(1, 2, None, "1", None, 3, 1, 1)]
    assert pairs("1:\n3\n", "rating") == [(1, 2, None, "1", None, 3, None, 1)]


@pytest.mark.parametrize(("value", "number"), [(None, None), ("prediction", 3.5), ("rating", 4)])
def test_a_table_gives_the_column_that_is_asked_for(pairs, value, number):
    rows = pairs("Title\nmovie;user;rating;prediction\n\n1;2;4;3,5\n", value)
    assert rows == [(1, 4, "2", "1", None, number, None, None)]


@pytest.mark.parametrize("header", ["1:", "user,movie"])
def test_a_long_file_stays_in_order(connection, write, tmp_path, header):
    end = "\n" if header == "1:" else ",1\n"
    file = write("p.txt", header + "\n" + "".join(f"{n:012}{end}" for n in range(1, 400_001)))
    read_lines(connection, file, "p", "pairs", tmp_path)
    in_place = "SELECT count(*) FROM p WHERE position = user_id::INTEGER AND line = position + 1"
    assert connection.execute(in_place).fetchall() == [(400_000,)]


@pytest.mark.parametrize(
    ("content", "value", "words"),
    [
        ("1:\n3.0\n\nNaN\n", "prediction", "line 4: the rating 'NaN'"),
        ("1:\n3.0\n3,5\n", "prediction", "line 3: "),
        ("1:\n5,2005-01-01\n", "prediction", "line 2: "),
        ("1:\n3,1\n4,0.5\n", "rating", "line 3: the flag '0.5'"),
        ("1:\n3,1\n4\n", "rating", "line 3: "),
        ("1:\n5,2005-01-01\n6,2005-01-0", None, "line 3: "),
        ("1:\n5\n:\n6\n", None, "line 4: the movie id is empty"),
        ("3.0\n1:\n", "prediction", "line 1: "),
        ("user,movie\n1,2\n", "prediction", "no rating column"),
        ("1:\n", None, "holds no pairs"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(pairs, content, value, words):
    with pytest.raises(NetflixSqlError, match=rf"pairs\.txt.*{words}"):
        pairs(content, value)


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("user,item,rank,score\n1,'=a,2,9\n1,b,1,3\n", [2, 1]),
        ("user,item,score\n1,'=a,3\n1,b,9e9\n", [-3, -9e9]),
    ],
)
def test_in_ranked_lists_the_lowest_value_comes_first(pairs, content, values):
    assert [(row[3], row[5]) for row in pairs(content, "rank")] == list(
        zip(["=a", "b"], values, strict=True)
    )

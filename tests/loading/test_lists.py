from datetime import datetime

import pytest

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import read_lines


@pytest.fixture
def listed(connection, write, tmp_path):
    def listed(content, columns="title, rating", rated=True):
        source = write("mine.csv", content) if isinstance(content, str | bytes) else content
        read_lines(connection, source, "mine", "rated movies" if rated else "movies", tmp_path)
        return connection.sql(f"SELECT {columns} FROM mine ORDER BY line").fetchall()

    return listed


@pytest.mark.parametrize(
    "content",
    [
        '"Two Tickets, One Seat",4.5\nCafé 13,2\n',
        "Two Tickets, One Seat, 4.5\n\nCafé 13,2,,",
        "Two Tickets, One Seat;4,5\nCafé 13;2\n",
        "Two Tickets, One Seat\t4.5\nCafé 13\t2\n\t\n".encode("utf-16"),
        "title,rating\nTwo Tickets, One Seat,4.5\nCafé 13,2\n".encode("utf-8-sig"),
        'My films\r\n\r\nStars;Title\r\n4,5;"Two Tickets, One Seat"\r\n2;Café 13'.encode("cp1252"),
    ],
)
def test_a_list_may_be_typed_or_saved_any_way(listed, content):
    assert listed(content) == [("Two Tickets, One Seat", 4.5), ("Café 13", 2)]


@pytest.mark.parametrize("title", ['"Owl, The"', "Owl, The"])
def test_a_missing_rating_shifts_no_column(listed, title):
    content = f"title,year,rating\n{title},1995,\n{title},1995,NaN,\n"
    assert listed(content, "title, year, rating") == [("Owl, The", 1995, None)] * 2


def test_a_letterboxd_diary_has_five_stars_and_some_films_without_any(listed):
    diary = (
        "Date,Name,Year,Letterboxd URI,Rating\n2022-01-20,Owl,2001,x,4.5\n\n2022-01-21,Tin,,x,\n"
    )
    assert listed(diary, "*") == [
        (2, "Owl", 2001, None, None, 4.5, datetime(2022, 1, 20), 5),
        (4, "Tin", None, None, None, None, datetime(2022, 1, 21), 5),
    ]


def test_an_imdb_export_has_ids_and_ten_points(listed):
    export = (
        "Const,Your Rating,Date Rated,Title,Original Title,Title Type,IMDb Rating,Year,Genres\n"
        'tt0000012,4,2021-01-02,Owl,Eule,Movie,7.1,2001,"Drama, War"\n'
    )
    assert listed(export, "*") == [(2, "Owl", 2001, 12, None, 4, datetime(2021, 1, 2), 10)]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (
            'The Game\n"Moon" Pie, Too\nFilm\n',
            [(t, t) for t in ("The Game", '"Moon" Pie, Too', "Film")],
        ),
        ("12\n", [("12", "12")]),
        ("movie_id\n12\n", [(None, "12")]),
        ("title\n1984\n", [("1984", None)]),
        (
            'List v7\nDate,Name,Text\n2024-01-01,Best,"a\nb"\n\nPosition,Name,Year\n1,Owl,2001\n',
            [("Owl", None)],
        ),
    ],
)
def test_movies_to_keep_may_be_titles_or_ids(listed, content, rows):
    assert listed(content, "title, movie_id", rated=False) == rows


def test_a_relation_is_a_list_too(connection, listed):
    assert listed(connection.sql("SELECT 'Owl' AS title, 4 AS rating")) == [("Owl", 4)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Owl\nTin,3\n", "line 1: the line does not have exactly 2 fields"),
        ("Tin,3\n\nOwl,good\n", "line 3: give a title and then a number as its rating, not 'good'"),
        ("title,rating\n", "holds no rated movies"),
        ([("Owl", 4)], "Give a path, a pandas or polars DataFrame"),
    ],
)
def test_a_bad_list_is_refused(listed, content, words):
    with pytest.raises(NetflixSqlError, match=words):
        listed(content)

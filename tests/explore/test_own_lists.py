"""A person's own list of movies, typed or exported."""

import pytest

from netflix_sql import NetflixSqlError, Project

MOVIES = """movieId,title,genres
1,Captain Pickle: The First Big Voyage (2017),Comedy
2,Harbor 9,Sci-Fi
3,Moon Bakery (2001),Drama
4,"Sky Tram, The (Tramway du ciel, Le) (1999)",Drama
5,Tin Orchard (2005),Drama
6,Ferry (1948),Drama
7,Ferry (1996),Drama
8,Ferry (1997),Drama
9,Nine (a.k.a. N1ne) (1995),Drama
"""
LETTERBOXD = "Date,Name,Year,Letterboxd URI,Rating\n"
IMDB = "Const,Your Rating,Date Rated,Title,Title Type,IMDb Rating,Year\n"


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogue")
    rows = (f"{u},{m},{1 + (u * m + u // 3) % 5}\n" for u in range(30) for m in range(1, 10))
    (folder / "ratings.csv").write_text("userId,movieId,rating\n" + "".join(rows))
    (folder / "movies.csv").write_text(MOVIES)
    (folder / "links.csv").write_text("movieId,imdbId,tmdbId\n3,0000033,1\n5,0000055,2\n")
    with Project(tmp_path_factory.mktemp("db") / "movies.duckdb") as project:
        project.load(folder)
        project.build("top_picks")
        yield project


@pytest.fixture
def understood(catalogue, tmp_path):
    """The ratings that a file is taken to hold, by movie."""

    def read(text):
        (tmp_path / "mine.csv").write_text(text)
        picks = {row[0] for row in catalogue.recommend_for(tmp_path / "mine.csv").fetchall()}
        ratings = dict(catalogue.sql("SELECT movie_id, rating FROM _own_ratings").fetchall())
        assert picks == set(range(1, 10)) - ratings.keys()
        return ratings

    return read


@pytest.mark.parametrize(
    ("name", "year", "movie"),
    [
        ("Tin Orchard", 2004, 5),
        ("Tin Orchard", 2003, None),
        ("The Captain", 2017, None),
        ("Harbor", 2022, None),
        ("Harbor 9", 2022, None),  # ours has no year to check
        ("The Sky Tram", 1999, 4),
        ("Le Tramway du Ciel", 1999, 4),
        ("The Tin Orchard", 2005, None),
        ("Ferry", 1997, 8),
        ("Ferry", "", None),
        ("N1ne", 1995, 9),
    ],
)
def test_one_film_is_never_taken_for_another(understood, name, year, movie):
    found = understood(f"{LETTERBOXD}2022-01-20,Moon Bakery,2001,x,5\n2022-01-20,{name},{year},x,4")
    assert found == ({3: 5, movie: 4} if movie else {3: 5})


def test_an_imdb_id_decides_and_ten_points_are_rescaled(understood):
    lines = [
        "tt0000033,9,2021-01-02,Boulangerie lunaire,movie,7.1,2001",
        "tt0000044,4,2021-01-03,The Sky Tram,movie,6.0,1999",
        "tt0000056,7,2021-01-04,Tin Orchard,movie,6.5,2005",  # a namesake
        "tt0000099,1,2021-01-04,Nine,movie,6.5,1995",
    ]
    assert understood(IMDB + "\n".join(lines)) == {3: 4.5, 4: 2, 9: 1}


def test_a_diary_keeps_the_later_rating_and_counts_the_unrated_as_seen(understood):
    lines = [
        "2022-03-01,Moon Bakery,2001,x,4",
        "2021-01-01,Moon Bakery,2001,x,2",
        "2022-04-01,Tin Orchard,2005,x,",
    ]
    assert understood(LETTERBOXD + "\n".join(lines)) == {3: 4, 5: None}


def test_a_typed_list_may_hold_ids_and_plain_titles(understood):
    assert understood("sky tram,5\n2,3\nFerry (1948),1\nferry,2\n") == {4: 5, 2: 3, 6: 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Moon Bakery,5\nTin Orchard,9\n", "line 2: give a rating from 1 to 5, not 9"),
        (f"{LETTERBOXD}2022-01-20,The Captain,2017,x,5\n", r"none of its 1 .*The Captain \(2017"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(understood, text, message):
    with pytest.raises(NetflixSqlError, match=message):
        understood(text)


def test_skipped_lines_are_counted(cli, demo_db, tmp_path):
    (tmp_path / "mine.csv").write_text("Hollowmere,5\nHolowmere,4\n")
    done = cli.ok("recommend", "--ratings", "mine.csv", "--db", demo_db)
    assert "1 matched, and 1 skipped" in done.stderr and "Holowmere" in done.stderr


@pytest.mark.parametrize("model", ["top_picks", "item_knn"])
def test_a_newcomer_with_a_users_ratings_gets_that_users_list(demo, tmp_path, model):
    own = demo.sql("SELECT title, rating FROM train JOIN movies USING (movie_id) WHERE user_id = 5")
    (tmp_path / "mine.csv").write_text("".join(f"{t},{stars}\n" for t, stars in own.fetchall()))
    newcomer = demo.recommend_for(tmp_path / "mine.csv", model=model).fetchall()
    user = demo.recommend(5, model=model, from_train=True).fetchall()
    assert [row[0] for row in newcomer] == [row[0] for row in user]
    assert [row[2] for row in newcomer] == pytest.approx([row[2] for row in user])


def test_a_copy_without_ratings_still_recommends(demo, tmp_path):
    (tmp_path / "mine.csv").write_text("Hollowmere,5\nUncle Pickle,2\n")
    demo.export(tmp_path / "shared.duckdb", ratings=False)
    expected = demo.recommend_for(tmp_path / "mine.csv").fetchall()
    with Project(tmp_path / "shared.duckdb") as shared:
        found = shared.recommend_for(tmp_path / "mine.csv").fetchall()
    assert found == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            'My films\r\n\r\nStars;Title\r\n4,5;"two tickets, one seat"\r\n2;A CAFÉ IN NOVEMBER',
            "cp1252",
        ),
        ("Two Tickets, One Seat\t4.5\nA Café in November\t2\n\t\n", "utf-16"),
        ("title,rating\nTwo Tickets, One Seat, 4.5\na cafe in november,2\n", "utf-8-sig"),
    ],
)
def test_a_newcomers_file_may_be_saved_any_way(demo, tmp_path, text, encoding):
    (tmp_path / "a.csv").write_text('"Two Tickets, One Seat",4.5\nA Cafe in November,2\n')
    (tmp_path / "b.csv").write_bytes(text.encode(encoding))
    clean, saved = (demo.recommend_for(tmp_path / f"{name}.csv").fetchall() for name in "ab")
    assert [row[:2] for row in saved] == [row[:2] for row in clean]

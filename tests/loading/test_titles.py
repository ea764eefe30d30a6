import pytest

PRIZE = '1,2003,Léon, the "Cleaner"\n2,NULL,"Quoted" at the start\n'
TITLES = [(1, 'Léon, the "Cleaner"', 2003, None), (2, '"Quoted" at the start', None, None)]


@pytest.fixture
def ratings(write):
    return write("ratings.csv", "user,movie,rating\n1,1,3\n")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("header", ["", "ID,Year,Title\n"])
def test_prize_titles_keep_commas_quotes_and_accents(load, write, ratings, encoding, header):
    write("movie_titles.csv", (header + PRIZE).replace("\n", "\r\n").encode(encoding))
    assert load(ratings).movies == TITLES


def test_prize_titles_saved_again_by_a_spreadsheet_lose_its_padding(load, write, ratings):
    write("movie_titles.csv", '1,2003,"Heat, ""II""",,\n')
    assert load(ratings).movies == [(1, 'Heat, "II"', 2003, None)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "movies.csv",
            'movieId,title,genres\n1,"Owl, The (1995)",Action|War\n2,B,(no genres listed)',
        ),
        ("movies.dat", "1::Owl, The (1995)::Action|War\n2::B::(no genres listed)\n"),
        ("u.item", f"1|Owl, The (1995)||||0|1{'|0' * 15}|1|0\n2|B||||1{'|0' * 18}\n"),
    ],
)
def test_movielens_titles_give_the_year_and_genres(load, write, ratings, name, content):
    write(name, content)
    assert load(ratings).movies == [
        (1, "Owl, The (1995)", 1995, ["Action", "War"]),
        (2, "B", None, []),
    ]


def test_a_text_id_among_the_titles_makes_all_movie_ids_text(load, write, ratings):
    write("movies.csv", "id,title\n1,A\ntt02,B\n")
    loaded = load(ratings)
    assert loaded.ratings == [(1, "1", 3, None)]
    assert [movie[:2] for movie in loaded.movies] == [("1", "A"), ("tt02", "B")]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("movie_titles.txt", "1,2003,A\n\n2,20", "line 3: the line lacks"),
        ("movie_titles.txt", "1,2003,A\n1,2003,B\n", "line 2: the movie 1 has another title"),
        ("movies.csv", "movieId,title,genres\n\n1,A\n", "line 3: the line lacks"),
        ("movies.csv", "movieId,title,genres\n1,Owl, The,War\n", "line 2: "),
        ("movies.csv", "shopping list\n", "rename it"),
        ("movie_titles.txt", "<html>", "is a web page"),
    ],
)
def test_damaged_titles_are_refused(refusal, write, ratings, name, content, words):
    write(name, content)
    message = refusal(ratings)
    assert name in message
    assert words in message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("movies.csv", 'movieId, title, genres\n1, "Owl, The (1995) (V)", Action | War\n'),
        ("shelf.csv", 'movie,name,category\n1,"Owl, The (1995) (V)","Action, War"\n'),
        (
            "a.item",
            "item_id:token\ttitle:token_seq\tclass:token_seq\n1\tOwl, The (1995) (V)\tAction War",
        ),
        ("a.jsonl", '{"id": 1, "title": "Owl, The (1995) (V)", "categories": ["Action", "War"]}'),
        (
            "b.csv",
            "id;title;genres\n1;Owl, The (1995) (V);[{'id': 1, 'name': 'Action'}, {'name': 'War'}]",
        ),
    ],
)
def test_a_catalogue_is_known_by_its_columns(load, write, ratings, name, content):
    expected = [(1, "Owl, The (1995) (V)", 1995, ["Action", "War"])]
    catalogue = write(name, content)
    assert load(ratings.parent).movies == load(ratings).movies == expected
    assert load(write("other/r.csv", ratings.read_text()), catalogue).movies == expected


def test_a_catalogue_keeps_its_other_columns_in_fitting_types(load, write, ratings):
    write(
        "books.csv",
        "Author,book_id,title,pages,price,isbn,title2\nAl,1,A,12,1.5,007,\n,2,B,NA,2,8,x\n",
    )
    loaded = load(ratings)
    assert loaded.connection.table("movies").columns[4:] == [
        "Author",
        "pages",
        "price",
        "isbn",
        "title2",
    ]
    assert [movie[4:] for movie in loaded.movies] == [
        ("Al", 12, 1.5, "007", None),
        (None, None, 2, "8", "x"),
    ]


def test_quotes_that_are_not_around_a_whole_title_are_part_of_it(load, write, ratings):
    write("movies.tsv", 'movie\ttitle\tyear\n1\t"Moon" Pie\t1999\n2\t"A\t""B"""\t\n3\t12" Mix\t\n')
    assert [movie[1] for movie in load(ratings).movies] == ['"Moon" Pie', 'A\t"B"', '12" Mix']


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("people.csv", "id,name\n1,Ann\n"),
        ("other_films.csv", "id,title\ntt7,Another Numbering\n"),
        ("books.csv", "book_id,title,author\n1,Cut Sh"),
    ],
)
def test_a_table_that_nobody_named_gives_no_wrong_titles_and_stops_nothing(
    load, write, ratings, name, content
):
    write(name, content)
    loaded = load(ratings.parent)
    assert loaded.movies == [(1, None, None, None)]
    assert loaded.rows("SELECT file_name FROM load_files WHERE role = 'left aside'") == [(name,)]


def test_the_catalogue_of_the_rated_things_is_preferred(load, write):
    write("artists.csv", "artist_id,name\n1,The Tins\n")
    write("tunes.csv", "artist_id,song_id,title\n7,1,Rust\n")
    loaded = load(write("plays.csv", "user,song_id,plays\n1,1,3\n").parent)
    assert loaded.movies == [(1, "Rust", None, None, 7)]


def test_a_row_of_totals_is_no_movie_and_a_second_year_no_fault(load, write, ratings):
    write("movies.csv", "movie,title,year,release_year\n1,A,1999,2000\nTotal,,,\n")
    assert load(ratings).movies == [(1, "A", 1999, None, 2000)]

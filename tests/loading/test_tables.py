import pytest

from netflix_sql.loading import Request, read_ratings
from netflix_sql.progress import Progress

CLEAN = "user_id,movie_id,rating,date\n1,20,3.5,2005-12-25\n2,10,10,2004-02-03\n"
RATINGS = [(1, 20, 3.5, "2005-12-25"), (2, 10, 10, "2004-02-03")]
BODY = CLEAN.partition("\n")[2]
FORMS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("3.5", '"3,5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "runs of spaces": CLEAN.replace(",", "   ").replace("\n1", "\n  1"),
    "spaces and tabs": CLEAN.replace(",", " ", 5).replace(",", " \t"),
    "a comment for a header": "# " + CLEAN.replace(",", " "),
    "a title that ends in a colon": "Ratings:\n" + CLEAN,
    "a title of two lines in quotes": '"Ratings\nof May"\n' + CLEAN,
    "backslashes before quotes": "user,movie,rating,date,text\n"
    + BODY.replace("\n", ',"a \\"b\\", c"\n'),
    "a backslash before a doubled quote": "user,movie,rating,date,text\n"
    + BODY.replace("\n", ',"a \\""b\\"", c"\n'),
    "JSON Lines": '{"user": 1, "item": "20", "stars": 3.5, "date": "2005-12-25"}\n\n'
    '{"date": "2004-02-03", "a/b": {"user": 7}, "stars": 10, "item": 10, "user": 2}',
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 1),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "a title above": "Exporté le 3 mai, 2006\n\n" + CLEAN,
    "no final newline": CLEAN.rstrip(),
    "commas at the ends": CLEAN.replace("\n", ",,\n"),
    "commas after the header only": CLEAN.replace("\n", ",,\n", 1),
    "all quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "other names": "CustomerID,Film ID,Stars (0-10),Timestamp\n" + BODY,
    "a data frame": ",user,item,rate,date\n0,1.0,20.0,3.5,2005-12-25\n1,2.0,10.0,10,2004-02-03\n",
    "reviews": 'text,date,rating,movie,user\n"a,\n""b""",2005-12-25,3.5,20,1\n,2004-02-03,10,10,2',
}


@pytest.mark.parametrize("form", FORMS)
def test_each_way_of_saving_a_table_gives_the_clean_result(load, write, form):
    assert load(write("ratings.csv", FORMS[form])).ratings == RATINGS


@pytest.mark.parametrize("name", ["it's é [1].csv", 'a*"b"?.csv', "rating=1/x.csv", "${files}.csv"])
def test_a_path_is_only_a_path(load, write, name):
    write('a-"b"-.csv', "user,movie,rating\n9,9,9\n")  # what the second name matches as a pattern
    assert load(write(name, CLEAN)).ratings == RATINGS


def test_every_line_is_accounted_for(load, write):
    past = write("past.csv", "Title\nuser,movie,rating\n1,1,1\n\n1,1,2\n,,\n2,1,3\n3,1,3\n")
    summary = load(past, future=write("future.csv", "user,movie,rating\n2,1,5")).summary
    assert summary == {
        "files": 2,
        "lines read": 10,
        "ratings kept": 3,
        "repeated": 1,
        "blank": 2,
        "headers": 3,
        "in both past and future": 1,
        "users": 3,
        "movies": 1,
        "titles": 0,
    }


def test_lines_inside_a_quoted_field_are_not_called_blank(load, write):
    summary = load(write("r.csv", 'user,movie,rating,note\n1,2,3,"a\n4,5,6,b"\n\n')).summary
    assert (summary["ratings kept"], summary["blank"], summary["inside quoted fields"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("last_id", "id_type", "stored"),
    [
        ("7", "INTEGER", 7),
        ("3000000000", "BIGINT", 3000000000),
        *((text, "VARCHAR", text) for text in ["007", "1e3", "3.5", "+7", "0x1F", "9" * 20, "Zoë"]),
    ],
)
def test_ids_get_the_narrowest_type_that_keeps_them_all(load, write, last_id, id_type, stored):
    rows = "".join(f"{user},1,3\n" for user in range(10, 5000))
    loaded = load(write("r.csv", f"user,movie,rating\n{rows}{last_id},2,3\n"))
    assert loaded.rows("SELECT user_id FROM train WHERE movie_id = 2") == [(stored,)]
    assert loaded.types()[:2] == loaded.types("given_pairs")[:2] == [id_type, "INTEGER"]


def test_widening_ends_when_ids_pull_both_ways(load, write):
    loaded = load(write("r.csv", "user,movie,rating\n3000000000,1,1\n\N{NO-BREAK SPACE}7,1,1\n"))
    assert [str(row[0]) for row in loaded.ratings] == ["3000000000", "7"]


def test_a_skipped_column_may_be_empty_for_a_long_time(load, write):
    rows = "".join(f"{user},1,3,\n" for user in range(99)) + "99,1,3,good\n"
    assert len(load(write("r.csv", rows), columns="user,movie,rating").ratings) == 100


def test_the_surest_name_wins(load, write):
    file = write("r.csv", "movie,movieId,score,rating,user\nHeat,5,99,4,1\n")
    assert load(file).ratings == [(1, 5, 4, None)]


def test_a_headerless_table_is_refused_with_the_flag_to_add(refusal, write):
    assert "--columns user,movie,rating,date or --columns movie,user" in refusal(
        write("r.csv", BODY)
    )


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("", "user,movie,rating,date"),
        ("Wer,Was,Note,Wann\n", "user,item,rating,timestamp"),
        ("Export of 2 ratings\n\nWer,Was,Note,Wann\n", "user,movie,rating,date"),
        ("Wer,Was,Note,Wann\n", "date=wann,rating=Note,movie=Was,user=Wer"),
    ],
)
def test_columns_names_the_columns_of_any_table(load, write, header, columns):
    assert load(write("r.csv", header + BODY), columns=columns).ratings == RATINGS


@pytest.mark.parametrize("columns", ["movie,-,user,rating,-", "movie,skip,user,rating"])
def test_columns_can_be_skipped(load, write, columns):
    assert load(write("r.txt", "5;x y;1;4,5;z\n"), columns=columns).ratings == [(1, 5, 4.5, None)]


@pytest.mark.parametrize(
    ("content", "columns", "words"),
    [
        (CLEAN, "movie,user,rating", "takes the column 'user_id' for the movie"),
        (BODY, "user,rating", "must name the movie column"),
        (BODY, "user,user,movie,rating", "must name the user column once"),
        (BODY, "user,movie,rating,mood", "'mood' is not user, movie, rating or date"),
        (BODY, "user,movie,rating,date,-", "has 5 fields"),
        (CLEAN, "user=who,movie=movie_id,rating=rating", "no user column"),
        ("1,20,n/a,2005-12-25\n" + BODY, "user,movie,rating,date", "line 1: the rating 'n/a'"),
        ("a,b,n/a,2005-12-25\n" + BODY, "user,movie,rating,date", "line 1: the rating 'n/a'"),
        ("a,b,,x\n" + BODY, "user,movie,rating,-", "line 1: the rating ''"),
    ],
)
def test_columns_that_do_not_fit_are_refused(refusal, write, content, columns, words):
    assert words in refusal(write("r.csv", content), columns=columns)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN + "\n3,30,NaN,2005-01-01\n", "line 5: the rating 'NaN'"),
        (CLEAN + "3,30,inf,2005-01-01\n", "line 4: the rating 'inf'"),
        (CLEAN + "3, ,1,2005-01-01\n", "line 4: the movie id is empty"),
        (CLEAN + "NULL,3,1,2005-01-01\n", "line 4: the user id is empty or missing"),
        (CLEAN + "3,30,1", "line 4: the line does not have exactly 4 fields"),
        (CLEAN + '3,"30,1,2005-01-01\n', "line 4: a quotation mark is not closed"),
        ('user,movie,rating,note\n1,2,3,"so\n4,5,6,good\n', "line 2: a quotation mark"),
        ('user,movie,rating\n"1","2","3', "line 2: a quotation mark"),
        (CLEAN + CLEAN, "line 4: the rating 'rating'"),
        ("user,movie,rating\n1,2,3,5\n", "line 2: the line does not have exactly 3 fields"),
        ('user,movie,rating,note\n1,2,3,"a\n\nb"\n1,3,x,\n', "line 5: the rating 'x'"),
        ("1,2,3\nuser,movie,rating\n4,5,6\n", "line 2: the header has data above it"),
        ("user,movie,item,rating\n1,2,3,4\n", "'movie' and 'item' could each be the movie"),
        ("userId,movieId,mark\n1,2,4\n", "no rating column"),
        ("user,movie,rating\n", "holds no ratings"),
        (
            '{"user": 1, "item": 2, "stars": 3}\n\n{"user": 1, "it',
            "line 3: the line is not one JSON",
        ),
        ('{"user": 1, "item": 2, "stars": 3}\n{"user": 1, "item": 3}', "line 2: the rating ''"),
        ('[{"user": 1, "item": 2, "stars": 3}]', "Save it as JSON Lines"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 4\n", "fewer entries"),
        ("%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n1 1 4\n", "`general`"),
        ("user  movie  rating\n1  2  3\n1  3\n", "line 3: the line does not have exactly 3"),
        ("% 1 comment\n", "needs: user, movie"),
        ("\n \n", "is empty"),
        ("<!DOCTYPE html>\n<title>404</title>", "is a web page"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"PK\x03\x04\x14\x00\x00\x00", "is not a text table"),
        *(
            pytest.param(CLEAN + "1" * size, "line 4: the line is longer", id=f"{size} bytes")
            for size in (1_000_100, 3_000_000)
        ),
    ],
)
def test_a_bad_table_is_refused_with_its_place_and_cause(refusal, write, content, words):
    message = refusal(write("r.csv", content))
    assert "r.csv" in message
    assert words in message


def test_published_layouts_keep_to_their_scale_unless_told_otherwise(load, refusal, write):
    file = write("u.data", "1\t2\t9\t978300760\n")
    assert "line 1: the rating '9' is not a number on the scale" in refusal(file)
    assert load(file, columns="user,movie,rating").ratings == [(1, 2, 9, None)]
    assert load(file, scale=(1, 10)).ratings == [(1, 2, 9, "2000-12-31 22:12:40")]


def test_ratings_dat_may_have_any_scale_and_its_ids_keep_their_zeros(load, write):
    assert load(write("ratings.dat", "1::0012::9::978300760\n")).ratings[0][:3] == (1, "0012", 9)


def test_parts_may_differ_in_their_columns(load, write):
    write("part-1.csv", CLEAN)
    folder = write("part-2.tsv", "rating\tmovie\tuser\n1\t2\t3\n").parent
    assert load(folder).ratings == [*RATINGS, (3, 2, 1, None)]


@pytest.fixture
def parquet(connection, write):
    def parquet(query):
        path = write("r.parquet", b"")
        connection.sql(query).write_parquet(str(path))
        return path

    return parquet


@pytest.mark.parametrize(
    ("user", "time", "row"),
    [
        ("7::BIGINT", "DATE '2005-01-02'", (7, 2, 3.5, "2005-01-02")),
        ("7::DOUBLE", "1104624001", (7, 2, 3.5, "2005-01-02 00:00:01")),
        ("7.5", "20050102", ("7.5", 2, 3.5, "2005-01-02")),
        ("'007'", "TIMESTAMPTZ '2005-01-02 03:00+02'", ("007", 2, 3.5, "2005-01-02 01:00:00")),
        ("3000000000", "NULL", (3000000000, 2, 3.5, None)),
    ],
)
def test_parquet_columns_of_any_type_are_read(load, parquet, user, time, row):
    file = parquet(f"""SELECT {user} AS "User's ID" , 2 AS film, 3.5 AS rating, {time} AS date""")
    assert load(file, columns="user,movie,rating,date").ratings == [row]


def test_a_bad_parquet_row_is_named(refusal, parquet):
    file = parquet("FROM (VALUES (1, 1, 3), (2, 1, NULL)) AS t (user_id, movie_id, rating)")
    assert "r.parquet, row 2: the rating" in refusal(file)
    file.write_bytes(file.read_bytes()[:-9])
    assert "r.parquet: it is cut short" in refusal(file)


@pytest.mark.parametrize("item", ["ISBN", "business_id", "song_id", "artistID", "parent_asin"])
def test_items_of_any_kind_are_movies(load, write, item):
    file = write("r.csv", f"review_id;User-ID;{item};Book-Rating\nr1;1;00X;8\n")
    assert load(file).ratings == [(1, "00X", 8, None)]


def test_the_size_line_of_a_matrix_is_no_rating(load, write):
    file = write(
        "r.mtx", "%%MatrixMarket matrix coordinate real general\n%\n3 2 2\n1 2  4\n3 1 5\n"
    )
    assert load(file).ratings == [(1, 2, 4, None), (3, 1, 5, None)]
    assert load(file, columns="movie,user,rating").ratings == [(1, 3, 5, None), (2, 1, 4, None)]


def test_a_users_own_score_wins_over_the_average(load, write):
    assert load(write("r.csv", "user,anime_id,score,my_score\n1,2,8.5,3\n")).ratings[0][2] == 3


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("user_id,item_id\n1,2\n1,2\n3,4\n", None),
        ("visitorid,event,itemid,transactionid\n1,view,2,\n3,buy,4,77\n", None),
        ("1 2\n3 4\n", "user,movie"),
        ("Wer,Was\n1,2\n3,4\n", "user,movie"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 4 2\n1 2\n3 4\n", None),
    ],
)
def test_users_and_items_without_a_rating_are_clicks(load, write, content, columns):
    loaded = load(write("r.csv", content), columns=columns)
    assert loaded.ratings == [(1, 2, 1, None), (3, 4, 1, None)]
    assert loaded.rows("SELECT layout FROM load_files")[0][0].endswith("as clicks")


def test_clicks_are_never_mixed_with_ratings(refusal, write):
    clicks = write("b.csv", "user,movie\n1,2\n")
    assert "b.csv: it has no rating column" in refusal(write("a.csv", CLEAN), clicks)


@pytest.mark.parametrize(("cell", "stored"), [("'=1+1", "=1+1"), ("''-a b", "'-a b"), ("'a", "'a")])
def test_the_guard_against_formulas_comes_off_ids_and_titles(load, write, cell, stored):
    write("movies.csv", f"movie,title\n{cell},{cell}\n")
    loaded = load(write("r.csv", f"user,movie,rating\n{cell},{cell},3\n"))
    assert (loaded.ratings[0][:2], loaded.movies[0][:2]) == ((stored, stored), (stored, stored))


def test_another_encoding_is_named_and_shown(load, refusal, write):
    file = write("r.csv", "user,movie,rating\nЮля,1,3\n".encode("cp1251"))
    loaded = load(file, encoding="cp1251")
    assert loaded.ratings == [("Юля", 1, 3, None)]
    assert "table in cp1251" in loaded.rows("SELECT layout FROM load_files")[0][0]
    assert "r.csv: the text is not in utf-8" in refusal(file, encoding="utf-8")
    assert "no encoding 'hex'" in refusal(file, encoding="hex")


def test_the_work_folder_may_have_brackets_in_its_name(connection, write, tmp_path):
    write("probe.txt", "1:\n\n10\n")
    write("movies.csv", "id,title\n1,Léon\n")
    request = Request([write("mv_0000001.txt", "1:\n10,3,2005-09-06\n")])
    read_ratings(connection, request, tmp_path / "work [1]*", Progress())
    assert connection.sql("SELECT title FROM given_pairs NATURAL JOIN movies").fetchall() == [
        ("Léon",)
    ]


@pytest.mark.parametrize("name", ['"Odd Al" Tin', '"Odd Al'])
def test_between_tabs_a_stray_quote_is_part_of_the_text(load, write, name):
    file = write("r.tsv", f'user\tartist\tplays\n1\t{name}\t9\n2\t"Al"\t3\n')
    assert load(file).ratings == [(1, name, 9, None), (2, "Al", 3, None)]


@pytest.mark.parametrize("content", ["% weighted\n% 1 1 1\n1 2 3\n", "1\t\t2\t\t3\n"])
def test_comments_and_doubled_tabs_need_no_more_than_the_order(load, write, content):
    assert load(write("r.txt", content), columns="user,movie,rating").ratings == [(1, 2, 3, None)]

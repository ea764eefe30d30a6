"""Seeded tests over all the layouts: the same ratings, and the same ratings damaged."""

import gzip
import itertools
import os
import random
import re
import shutil
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from netflix_sql.errors import NetflixSqlError

ROUNDS = int(os.environ.get("NETFLIX_SQL_FUZZ_ROUNDS", "25"))  # damaged files of each kind


def invent(chance):
    """Sorted rows of user, movie, rating and date."""
    users, movies = chance.sample(range(1, 2_649_430), 6), chance.sample(range(1, 17_771), 5)
    return [
        (*pair, chance.randint(1, 5), str(date(1999, 1, 1) + timedelta(chance.randrange(2500))))
        for pair in sorted(chance.sample(list(itertools.product(users, movies)), 20))
    ]


def seconds(day):
    return int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp())


def lines(template, rows):
    return "".join(template.format(u=u, m=m, r=r, d=d, s=seconds(d)) + "\n" for u, m, r, d in rows)


def blocks(rows):
    return {
        movie: f"{movie}:\n" + lines("{u},{r},{d}", [row for row in rows if row[1] == movie])
        for movie in dict.fromkeys(row[1] for row in rows)
    }


def texts(rows):
    """The files of each text layout."""
    kaggle = list(blocks(rows).values())
    return {
        "movie files": {f"mv_{movie:07}.txt": text for movie, text in blocks(rows).items()},
        "kaggle": {f"combined_data_{n + 1}.txt": "".join(kaggle[n::2]) for n in range(2)},
        "100k": {"u.data": lines("{u}\t{m}\t{r}\t{s}", rows)},
        "1m": {"ratings.dat": lines("{u}::{m}::{r}::{s}", rows)},
        "csv": {"r.csv": "user,movie,rating,date\n" + lines("{u},{m},{r},{d}", rows)},
        "json": {"r.jsonl": lines('{{"user": {u}, "item": "{m}", "stars": {r}, "ts": {s}}}', rows)},
        "aligned": {"r.txt": "user item rating date\n" + lines("{u:9} {m:6} {r:2} {d}", rows)},
        "milliseconds": {"r.csv": "ts;ITEM;Stars;UserId\n" + lines("{s}000;{m};{r},0;{u}", rows)},
    }


@pytest.mark.parametrize("seed", range(3))
def test_the_same_ratings_in_every_layout_give_the_same_tables(connection, load, write, seed):
    chance = random.Random(seed)
    rows = invent(chance)
    folders = []
    for layout, files in texts(chance.sample(rows, len(rows))).items():
        for name, text in files.items():
            plain = write(f"{layout}/{name}", text).parent
            packed = write(f"{layout} gz/{name}.gz", gzip.compress(text.encode())).parent
        folders += [plain, packed]
    for kind in ("zip", "gztar"):
        folders.append(Path(shutil.make_archive(str(folders[0]), kind, folders[0])))
    parquet = write("r.parquet", b"")
    connection.read_csv(str(parquet.parent / "csv" / "r.csv")).write_parquet(str(parquet))
    for path in [*folders, parquet]:
        loaded = load(path)
        assert loaded.ratings == rows, path.name
        assert loaded.types() == ["INTEGER", "INTEGER", "DOUBLE", "DATE"]
        assert [movie[0] for movie in loaded.movies] == sorted({row[1] for row in rows})

    course = load(write("TrainingRatings.txt", lines("{m},{u},{r}.0", rows)))
    assert course.ratings == [(*row[:3], None) for row in rows]


JUNK = [
    *(bytes([byte]) for byte in b'\x00\x01\t\n\r ",-.0179:;ex|\xe9\xff'),
    b"\xef\xbb\xbf",
    b"NaN",
]


def damage(chance, data):
    """Cut the data, or insert, drop or replace a little at one place."""
    at = chance.randrange(len(data))
    if chance.random() < 0.15:
        return data[:at]
    return data[:at] + chance.choice([b"", *JUNK]) + data[at + chance.choice([0, 0, 1, 3]) :]


# The delimiter of each layout, and where its lines have the user and the rating.
SHAPES = {
    "movie files": (",", 0, 1),
    "kaggle": (",", 0, 1),
    "100k": ("\t", 0, 2),
    "1m": ("::", 0, 2),
    "csv": (",", 0, 2),
}


def plainly_read(data, layout):
    """The user and rating of each line, by the simplest reading there is."""
    delimiter, user, rating = SHAPES[layout]
    text = data.decode(errors="replace")
    rows = [line.split(delimiter) for line in re.split(r"[\r\n]", text) if line.strip(" \t,")]
    return sorted(
        (
            re.sub(r"\.0$", "", row[user].strip().strip('"')),
            float(row[rating].strip('"').replace(",", ".")),
        )
        for row in rows[layout == "csv" :]
        if not row[0].rstrip().endswith(":") or any(row[1:])
    )


@pytest.mark.parametrize("layout", SHAPES)
def test_a_damaged_file_is_read_as_it_stands_or_refused(load, write, layout):
    chance = random.Random(layout)
    refused = 0
    for _ in range(ROUNDS):
        name, text = next(iter(texts(invent(chance))[layout].items()))
        data = damage(chance, text.encode())
        try:
            loaded = load(write(name, data))
        except NetflixSqlError as error:
            assert name in str(error), data
            refused += 1
        else:
            if data.isascii():
                read = sorted((str(user), rating) for user, _, rating, _ in loaded.ratings)
                assert read == plainly_read(data, layout), data
    assert 0 < refused < ROUNDS


OTHERS = {
    "probe.txt": "1:\n10\n11\n2:\n10\n",
    "movies.csv": 'movieId,title,genres\n1,"A, The (1999)",War|Drama\n2,B,War\n',
    "movie_titles.txt": "1,1999,A, The\n2,NULL,B\n",
    "r.jsonl": '{"user": 1, "item": "a", "stars": 3}\n{"user": 2, "item": "b", "stars": 4}\n',
    "r.mtx": "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1  4\n2 1  3\n",
}


@pytest.mark.parametrize("name", ["r.parquet", "r.zip", "r.tar.gz", *OTHERS])
def test_damage_to_any_other_file_raises_nothing_but_a_refusal(connection, load, write, name):
    chance = random.Random(name)
    table = write("inner/r.csv", texts(invent(chance))["csv"]["r.csv"])
    connection.read_csv(str(table)).write_parquet(str(write("r.parquet", b"")))
    for kind in ("zip", "gztar"):
        shutil.make_archive(str(table.parent.with_name("r")), kind, table.parent)
    for other, text in OTHERS.items():
        write(other, text)
    whole = table.parent.with_name(name).read_bytes()
    refused = 0
    for _ in range(ROUNDS):
        try:
            load(table, write(f"damaged/{name}", damage(chance, whole)))
        except NetflixSqlError:
            refused += 1
    assert refused > 0

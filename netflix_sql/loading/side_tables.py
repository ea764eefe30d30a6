"""The tables beside the ratings: the catalogue of movies, and outside information."""

import re
from pathlib import Path

from netflix_sql.loading.formats import KNOWN, RATINGS, Content, plain
from netflix_sql.loading.lists import read_in_order
from netflix_sql.loading.reader import Reader
from netflix_sql.loading.table import Table
from netflix_sql.sqlfiles import identifier


def read_catalogue(reader: Reader, path: Path, ratings: Table, *, is_certain: bool) -> None:
    """Create the TEMP table `titles`. Unless `is_certain`, it must list most rated movies."""
    named = dict(zip(ratings.roles, map(plain, ratings.header), strict=True)).get("movie")
    file = reader.open(path, Content.of("titles", movie=named or "movieid"))
    others = _other_columns(reader, file, ["movie_id", "title", "year", "genres", "record"])
    genres = file.field_of("genres")
    if file.layout == "MovieLens 100K":
        genres = f"genres_100k([{', '.join(f'field_{n}' for n in range(6, 24))}])"
    elif any(name.endswith(":token_seq") for name in file.header):  # RecBole divides by spaces
        genres = f"replace({genres}, ' ', '|')"
    fields = {"title": file.field_of("title"), "year": file.field_of("year"), "genres": genres}
    reader.check(file, "titles", others=others, is_certain=is_certain, **fields)
    reader.record("titles", [file])


def read_outside(reader: Reader, path: Path, name: str, role: str) -> None:
    """Create a table about users, movies or both. Its ids are text."""
    subjects = KNOWN["files"]["subject"].items()
    bare_id = {whose: "id" for whose, names in subjects if re.match(names, path.name.lower())}
    file = reader.open(path, Content.of("outside information", **bare_id))
    ids = ", ".join(f"{whose}_id" for whose in ("user", "movie") if whose in file.roles)
    others = _other_columns(reader, file, ["user_id", "movie_id"])
    reader.run("outside", table=identifier(name), ids=ids, others=others)
    reader.record(role, [file])


def _other_columns(reader: Reader, file: Table, taken: list[str]) -> str:
    """Read the rows. Return SQL for the named columns without a role, each in a fitting type."""
    read_in_order(reader, file, "side_rows")
    columns = ""
    for number, (role, name) in enumerate(zip(file.roles, file.header, strict=True)):
        name, value = re.sub(r":(token|float)(_seq)?$", "", name), f"field_{number}"
        if role or not name:
            continue
        if plain(name) in ("imdbid", "tmdbid"):
            name, value = f"{plain(name)[:4]}_id", f"link_number({value})"
        elif file.shape != "parquet":
            time = "standard_time(text)" if RATINGS.roles([name]) == ("date",) else "NULL"
            ((value,),) = reader.run("column_value", field=value, time=time)
        while name.lower() in taken:
            name += "_2"
        taken.append(name.lower())
        columns += f"{value} AS {identifier(name)}, "
    return columns

"""A newcomer's own list of titles and stars, typed by hand or saved from a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.errors import NetflixSqlError
from netflix_sql.explore import lookup
from netflix_sql.loading.text import open_text

MAX_BYTES = 500_000
_HEADINGS = {
    "title": ("title", "movietitle", "name"),
    "movie": ("movieid", "id", "movie", "film"),
    "stars": ("rating", "stars", "yourrating", "myrating", "rate", "score"),
    "year": ("year",),
}
_NUMBER = r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?"


def read(database: Database, path: Path) -> tuple[list[str], list[float]]:
    """The ids and stars of the listed movies. Every line that needs mending is reported at once."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise NetflixSqlError(f"{path} is not a file of up to 500 kB with title,rating lines.")
    lowest, highest = database.rows("SELECT lowest, highest FROM overall")[0]
    stars: dict[str, float] = {}
    problems = []
    text = open_text(path, database.new_folder(), None).path.read_text(encoding="utf-8-sig")
    for number, row in _rows(text.splitlines()):
        try:
            given = row.get("stars", "")
            rating = float(given.replace(",", ".")) if re.fullmatch(_NUMBER, given) else None
            if rating is None or not lowest <= rating <= highest:
                raise NetflixSqlError(
                    f"give a title and then a rating from {lowest:g} to {highest:g}, not {given!r}."
                )
            name = row.get("title") or row.get("movie", "")
            name += f" ({row['year']})" if row.get("year") and row.get("title") else ""
            movie = lookup.find_movie(database, name, titles_first=bool(row.get("title")))
            stars[str(movie["movie_id"])] = rating
        except NetflixSqlError as error:
            problems.append(f"{path}, line {number}: {error}")
    if problems or not stars:
        raise NetflixSqlError("\n".join(problems) or f"{path} has no line such as: Heat,4")
    return list(stars), list(stars.values())


def _rows(lines: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each line after the header, if there is one, with its cells by role."""
    start, separator, roles = _header(lines)
    for number, line in enumerate(lines[start:], start=start + 1):
        if not line.strip(',;|\t "'):
            continue
        if not roles:
            separator = next((mark for mark in "\t;|" if re.search(rf"\{mark}[^a-z]*$", line)), ",")
        cells = [cell.strip() for cell in _cells(line, separator)]
        columns = roles or ["movie", "stars"]
        # A comma in a title that is not in quotes makes extra cells.
        name = columns.index("title" if "title" in columns else "movie")
        extra = max(len(cells) - len(columns), 0)
        cells[name : name + extra + 1] = [", ".join(cells[name : name + extra + 1])]
        yield number, dict(zip(columns, cells, strict=False))


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The header's line number, separator and roles. What stands above it is a caption."""
    for number, line in enumerate(lines[:10], start=1):
        for separator in ",;\t|":
            names = [re.sub("[^a-z]", "", cell.lower()) for cell in _cells(line, separator)]
            roles = [next((r for r in _HEADINGS if name in _HEADINGS[r]), "") for name in names]
            if "stars" in roles and {"title", "movie"} & set(roles):
                return number, separator, roles
    return 0, ",", []


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])

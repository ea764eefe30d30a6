"""The layouts that have no header: those of the Prize, MovieLens and Matrix Market."""

import re
from pathlib import Path

from netflix_sql.loading.formats import KNOWN, Content
from netflix_sql.loading.headers import best_header, text_rows
from netflix_sql.loading.paths import refusal
from netflix_sql.loading.table import Table

MOVIE_FILE = re.compile(r"mv_(\d{1,9})\.txt(?:\.gz)?", re.IGNORECASE)
_is_block_header = re.compile(r"[^,;\t]+:[ ,]*").fullmatch


def published(path: Path, head: list[str], lines: int, content: Content) -> Table | None:
    """The layout that a file's name or first line gives away, if it has one."""
    filled = [(number, line) for number, line in enumerate(head, 1) if line.strip(' \t,;|"')]
    if not filled:
        raise refusal(path, 0, "the file is empty. Fetch or export it again, or leave it out.")
    number, first = filled[0]
    if content.noun == "ratings" and (movie := MOVIE_FILE.fullmatch(path.name)):
        if not re.fullmatch(rf"\s*0*{int(movie[1])}:[\s,]*", first):
            cause = f"the header is {first[:40]!r}, but the file's name calls for {int(movie[1])}:"
            raise refusal(path, number, f"{cause}. Correct whichever is wrong.")
        return prize_table(path, "movie files", number)
    if first.lower().startswith("%%matrixmarket") and content.block_lines:
        return _matrix(path, head, lines, content)
    table = (
        prize_table(path, "blocks", 0) if content.block_lines and _is_block_header(first) else None
    )
    table = table or _fixed(path, first, content)
    if not table or not content.missing(best_header(text_rows(head[: number + 10]), content)[1]):
        return None  # it has a header after all
    if table.shape != "blocks" or content.noun == "ratings":
        return table
    number, line = next((row for row in filled if not _is_block_header(row[1])), (number, ""))
    for roles in map(tuple, content.block_lines):
        if len(roles) == line.rstrip(" ,").count(",") + 1:
            # A spare field makes DuckDB treat the empty lines of one-field files like any other's.
            return Table(path, table.layout, roles, roles, shape="blocks", spare=1)
    expected = " or ".join(map(",".join, content.block_lines))
    cause = f"in a file of {content.noun}, a line under a `movie:` line is just {expected}"
    raise refusal(path, number, f"{cause}, and not {line[:60]!r}. Is it the right file?")


def prize_table(path: Path, shape: str, skip: int) -> Table:
    roles = ("user", "rating", "date")
    return Table(path, f"Prize {shape}", roles, roles, ",", skip, shape, (1, 5), is_published=True)


def _fixed(path: Path, first: str, content: Content) -> Table | None:
    entries = [] if content.order or content.is_given else KNOWN["published"]
    for known in (k for k in entries if re.fullmatch(k["pattern"], f"{path.name}/{first}", re.I)):
        delimiter = re.findall(r"::|\W", known["header"])[0]
        header, scale = tuple(known["header"].split(delimiter)), tuple(known.get("scale", ()))
        roles = content.roles(header)
        if not content.missing(roles) and ("title" in header) == ("title" in roles):
            return Table(path, known["layout"], roles, header, delimiter, 0, "csv", scale, True)
    return None


def _matrix(path: Path, head: list[str], lines: int, content: Content) -> Table:
    """Comments, a line of sizes, and then a row, a column and a value a line."""
    kind = re.match(r"%%matrixmarket\s+matrix\s+coordinate\s+(\w+)\s+general", head[0].lower())
    skip = next((n for n, line in enumerate(head, 1) if re.match(r"\s*\d", line)), 1)
    sizes = re.fullmatch(r"\s*\d+\s+\d+\s+(\d+)\s*", head[skip - 1])
    if not kind or not sizes or lines - skip < int(sizes[1]):
        cause = "the matrix is not `coordinate` and `general`, or has fewer entries than it says"
        raise refusal(path, skip, f"{cause}. Fetch or export it again.")
    header = ("row", "column", "value")[: 2 if kind[1] == "pattern" else 3]
    roles = (*(content.order or ("user", "movie", "rating")), "")[: len(header)]
    return Table(path, "Matrix Market", roles, header, " ", skip)

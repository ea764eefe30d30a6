"""A file's layout, and the SQL that yields its rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.formats import KNOWN, Roles
from netflix_sql.loading.paths import file_list, refusal, sql
from netflix_sql.loading.text import MAX_LINE_BYTES
from netflix_sql.sqlfiles import identifier, literal


@dataclass(unsafe_hash=True)
class Table:
    """How to read one file. Tables that compare equal can be read in one query."""

    path: Path = field(compare=False)
    layout: str  # its name, for people
    roles: Roles
    header: tuple[str, ...]  # "" for a column that has no name
    delimiter: str = ","
    skip: int = 0  # lines above the first row
    shape: str = "csv"  # or blocks, movie files, json, parquet; or loose: text that is not CSV
    scale: tuple[float, ...] = ()  # as published
    is_published: bool = False  # then ids are numbers, and a date column has no gaps
    spare: int = 0  # fields after the last column, which must be empty
    escape: str = ""  # what stands before a quote inside quotes; "" if nothing is quoted
    has_open_quotes: bool = False
    encoding: str = ""
    sample: list[list[str]] = field(default_factory=list, compare=False)  # the first rows
    lines: int = field(default=0, compare=False)
    headers: int = field(default=0, compare=False)  # lines that name things or stand above those
    continued: int = field(default=0, compare=False)  # lines that go on with a quoted field

    def field_of(self, *roles: str) -> str:
        """SQL for the field that has the first of these roles that any has."""
        fields = (f"field_{self.roles.index(role)}" for role in roles if role in self.roles)
        return next(fields, "NULL::VARCHAR")

    def free_text(self) -> int | None:
        """The column, if any, that takes a delimiter too many: a title, where that is clear."""
        titles = (self.roles.index(role) for role in ("title", "name") if role in self.roles)
        is_clear = "stars" in self.roles or self.delimiter == "::"
        return next((n for n in titles if is_clear or n == len(self.roles) - 1), None)

    def loosen(self) -> None:
        self.shape, self.escape, self.spare, self.has_open_quotes = "loose", "", 0, False

    def rows(self, paths: Sequence[Path] = ()) -> str:
        """SQL for the rows of several such files, or else of this one, numbered by one thread."""
        names = [f"field_{number}" for number in range(len(self.roles) + self.spare)]
        last, *spare = names[len(self.roles) - 1 :]
        used = [self.field_of(role) for role in self.roles if role] + spare
        fields = self._fields(names, file_list(paths or [self.path]), numbered=not paths)
        if self.shape == "blocks":
            fields = sql("rows/blocks", fields=fields, later_fields=", ".join(names[1:]))
        movie = {"blocks": "block_movie", "movie files": "movie_of(filename)"}
        ragged = " OR ".join([f"{last} IS NULL", *(f"trim({name}) != ''" for name in spare)])
        return sql(
            "rows/rows",
            fields=fields,
            user=self.field_of("user"),
            movie=movie.get(self.shape, self.field_of("movie")),
            value=self.field_of("rating", "rank", "score"),
            date=self.field_of("date"),
            flag=self.field_of("flag"),
            is_ragged=self.shape != "parquet" and ragged,
            is_blank=self.shape not in ("loose", "json", "parquet")
            and f"is_blank({used[0]}, concat({', '.join(used)}))",
        )

    def record_lines(self, *, strict: bool = False) -> Iterator[range]:
        """The lines that each record takes. DuckDB counts records, and people count lines."""
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            lines, start = islice(file, self.skip, None), self.skip + 1
            if not self.escape:
                yield from (range(n, n + 1) for n, line in enumerate(lines, start) if line != "\n")
                return
            csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
            # The added line is an empty record, unless a quote is still open and swallows it.
            records = csv.reader(
                chain(lines, ["\n"]),
                delimiter=self.delimiter,
                escapechar=self.escape.strip('"') or None,
                skipinitialspace=self.delimiter != " ",
                strict=strict,
            )
            span, record = range(start, start), []
            try:
                for record in records:
                    span = range(span.stop, start + records.line_num)
                    if record:
                        yield span
            except csv.Error as error:
                raise refusal(
                    self.path, span.stop, KNOWN["faults"]["unterminated quote"]
                ) from error
            if record:
                raise refusal(self.path, span.start, KNOWN["faults"]["unterminated quote"])

    def refusal(self, record: int, cause: str) -> NetflixSqlError:
        if record and self.shape != "parquet":
            record = next(islice(self.record_lines(), record - 1, None), [record + self.skip])[0]
        return refusal(self.path, record, cause)

    def describe(self) -> str:
        """The layout, the encoding, and the column taken for each role."""
        names = [f" = {name}" if name and not self.is_published else "" for name in self.header]
        columns = [role + name for role, name in zip(self.roles, names, strict=True) if role]
        return f"{self.layout}{self.encoding and ' in '}{self.encoding} ({', '.join(columns)})"

    def _fields(self, names: list[str], files: str, numbered: bool) -> str:
        if self.shape == "parquet":
            columns = map("{} AS {}".format, map(identifier, self.header), names)
            return sql("rows/parquet", files=files, columns=", ".join(columns))
        is_whole = self.shape in ("loose", "json")
        fields = sql(
            "rows/csv",
            files=files,
            numbering="row_number() OVER ()" if numbered else "NULL",
            columns=dict.fromkeys(["text", "nothing"] if is_whole else names, "VARCHAR"),
            delimiter="chr(2)" if is_whole else literal(self.delimiter),
            quote=literal(self.escape and '"'),
            escape=literal(self.escape),
            skip=self.skip,
            parallel=not self.has_open_quotes,
            max_line_bytes=MAX_LINE_BYTES,
        )
        if not is_whole:
            return fields
        if self.shape == "json":
            keys = (literal("/" + key.replace("~", "~0").replace("/", "~1")) for key in self.header)
            parts = f"try(json_extract_string(text, [{', '.join(keys)}]))"
            divided = [f"json_field(parts, {n}) AS {name}" for n, name in enumerate(names, 1)]
        else:
            parts = f"regexp_extract(text, {literal(self._pattern())}, {['whole', *names]})"
            divided = [f"loose_field(parts.whole, parts.{name}) AS {name}" for name in names]
        return sql("rows/lines", lines=fields, division=parts, columns=", ".join(divided))

    def _pattern(self) -> str:
        """A regular expression for a loose line, with a group for all of it and for each field."""
        indent, divider, other = "", re.escape(self.delimiter), f"[^{self.delimiter}]*"
        if self.delimiter == " ":
            indent, divider, other = r"\s*", r"\s+", r"\S+"
        quoted = ' *"(?:[^"]|"")*" *'
        fields = [f"({quoted}|{other})"] * len(self.roles)
        if (title := self.free_text()) is not None:
            fields[title] = f"({quoted}|.*?)"
        if {"stars", "year"} <= set(self.roles):  # then no part of a title can pass for the year
            fields[self.roles.index("year")] = rf'([ "]*|[ "]*\d{{4}}{other})'
        return f"^({indent}{divider.join(fields)}(?:{divider})*)$"

"""What the user asks to load, and which files hold what, by their names and their headers."""

import gzip
import hashlib
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import duckdb

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import archives, headers
from netflix_sql.loading.formats import KNOWN, RATINGS, Content, plain
from netflix_sql.loading.layouts import MOVIE_FILE
from netflix_sql.loading.paths import PARQUET, file_errors
from netflix_sql.loading.reader import parquet_rows
from netflix_sql.loading.text import HEAD_BYTES, MAX_LINE_BYTES

_NAMES = KNOWN["files"]


@dataclass(frozen=True)
class Request:
    """Files, and how to read them."""

    paths: Sequence[Path]
    future: Path | None = None
    columns: Sequence[str] | None = None
    date_format: str | None = None
    encoding: str | None = None
    scale: tuple[float, float] | None = None
    not_rated: Sequence[str] = ()
    outside: Mapping[str, Path] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.date_format and not re.fullmatch(KNOWN["date_format"], self.date_format):
            raise NetflixSqlError(
                "--date-format takes the codes of strptime, with one for the year."
            )
        if self.scale and not -1e6 <= self.scale[0] <= self.scale[-1] <= 1e6:
            raise NetflixSqlError("--scale takes the lowest rating and then the highest.")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise NetflixSqlError(f"--encoding: there is no encoding {self.encoding!r}.") from None

    def arguments(self) -> str:
        """As typed after `netflix-sql load`, but with no folder that would give a person away."""
        flags = [
            *(("", _in_full(path).name) for path in self.paths),
            ("--future ", self.future and _in_full(self.future).name),
            ("--columns ", self.columns and ",".join(self.columns)),
            ("--date-format ", self.date_format),
            ("--encoding ", self.encoding),
            ("--scale ", self.scale and "{:.15g},{:.15g}".format(*self.scale)),
            *(("--not-rated ", mark or " ") for mark in self.not_rated),
            *(("--with ", f"{name}={path.name}") for name, path in self.outside.items()),
        ]
        return " ".join(f + re.sub(r"^.*[^\w,.=-].*", r'"\g<0>"', str(v)) for f, v in flags if v)

    @file_errors()
    def survey(self) -> tuple[str, list[Path]]:
        """A quick hash that changes when a load would read other ratings, and all its files."""
        roles = Files(self, unpack=None).by_role() if self.paths else []
        options = filter(None, [self.encoding, self.scale, list(self.not_rated)])
        text = repr((list(self.columns or ()), self.date_format, *options))
        for role in roles:
            stats = [(path.name, path.stat()) for path in role]
            text += repr(sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats))
        return hashlib.sha256(text.encode()).hexdigest(), [*chain(*roles), *self.outside.values()]


class Files:
    """The files of one load, by role. Without `unpack`, an archive stands for the files in it."""

    def __init__(self, request: Request, unpack: Callable[[Path], Path] | None) -> None:
        self._unpack = unpack
        self._beside: dict[Path, list[Path]] = {}  # by folder, the innermost last
        self._tests: list[Path] = []
        self.offered: list[Path] = []  # the tables in the folders that were given
        paths = [_in_full(path) for path in request.paths]
        given = [path for path in paths if len(paths) > 1 and _is_companion(path)]
        future = self._ratings(_in_full(request.future)) + self._tests if request.future else []
        past = [file for path in paths if path not in given for file in self._ratings(path)]
        self.future = list(held_out := dict.fromkeys(future or self._tests))
        self.past = [path for path in dict.fromkeys(past) if path not in held_out]
        if not self.past:
            raise NetflixSqlError(
                "No file of ratings is left to learn from. Name the past as PATH."
            )
        self.offered += given

        taken = {*past, *future, *request.outside.values()}
        places = [given, *reversed(self._beside.values())]
        places = [[path for path in place if path not in taken] for place in places]
        self.probe = _nearest([_NAMES["probe"]], places)
        found = {name: _nearest([names], places) for name, names in _NAMES["outside"].items()}
        self.outside = {n: path for n, path in found.items() if path and n not in request.outside}
        named = (path for path in given if path not in (self.probe, *found.values()))
        self.titles = next(named, None) or _nearest(_NAMES["titles"], places)
        # Failing that, any table of ids and titles may serve, above all one of the same things.
        others = [] if self.titles else _named(_NAMES["table"], *places)
        ids = {path: name + path.name.lower() for path in others if (name := _catalogue_id(path))}
        noun = _header(self.past[0], RATINGS).get("movie", "").removesuffix("id") if ids else ""
        self.catalogues = sorted(ids, key=lambda p: (noun not in ids[p], -p.stat().st_size))

    def by_role(self) -> list[list[Path]]:
        others = [self.titles, *self.catalogues[:1], *self.outside.values()]
        return [self.past, self.future, [*filter(None, [self.probe])], [*filter(None, others)]]

    def _ratings(self, path: Path) -> list[Path]:
        if path.is_dir():
            entries = self._look_in(path)
            past, tests = _choose(path, entries)
            if MOVIE_FILE.fullmatch(past[0].name):  # thousands: spare each a look at the disk
                return past
            self.offered += _named(_NAMES["table"], entries)
            self._tests += [file for entry in tests for file in self._ratings(entry)]
            return [file for entry in past for file in self._ratings(entry)]
        if not path.is_file():
            state = "is a pipe or a device" if path.exists() else "does not exist"
            raise NetflixSqlError(f"{path} {state}. Check the path, or save the data to a file.")
        is_archive = archives.is_archive(path)
        if not is_archive or _named(_NAMES["prize_archive"], [path]):  # others bring their titles
            self._look_in(path.parent)
        return self._ratings(self._unpack(path)) if is_archive and self._unpack else [path]

    def _look_in(self, folder: Path) -> list[Path]:
        for place in [folder.parent, folder] if folder.name == "training_set" else [folder]:
            self._beside[place] = self._beside.get(place) or _listing(place)
        return self._beside[folder]


def _choose(folder: Path, entries: list[Path]) -> tuple[list[Path], list[Path]]:
    """The past and the future among a folder's entries. Different sets are never merged."""
    found = next(filter(None, (_named(names, entries) for names in _NAMES["ratings"])), [])
    if found and MOVIE_FILE.fullmatch(found[0].name):
        return found, []
    found = found or _rating_tables(entries) or _containers(entries)
    stems = {_stem(path): path for path in reversed(found)}  # one table in two formats counts once
    sets: dict[str, list[Path]] = {}
    for path in sorted(stems.values()):
        sets.setdefault(_set_name(path), []).append(path)
    for name, past in sets.items():
        tests = {re.sub("train(ing)?|past|base$", w, name) for w in ("test", "testing", "future")}
        for test in sorted(tests.intersection(sets) - {name}):
            if min(len(past), len(sets[test])) == 1:  # and so not several folds
                return past, sets[test]
    for whole, path in stems.items():  # as data.csv is beside data_small.csv
        if all(stem.startswith(whole) for stem in stems) and not whole[-1:].isdigit():
            return [path], []
    if len(sets) == 1:
        return sorted(stems.values()), []
    names = ", ".join(path.name for path in found[:8])
    state = f"holds different sets of ratings. Name the one to load: {names}"
    if not found:
        state = "has no rating files. One with an unusual suffix can be given by its own path"
    raise NetflixSqlError(f"The folder {folder.name} {state if entries else 'is empty'}.")


def _rating_tables(entries: list[Path]) -> list[Path]:
    """The tables that are likeliest to hold ratings, and all the other parts of their sets."""
    ranks = {}
    for path in _named(_NAMES["table"], entries):
        if not _named(_NAMES["not_ratings"], [path]) and not _is_companion(path):
            roles = list(_header(path, RATINGS))
            has_pairs = not RATINGS.missing(roles)
            ranks[path] = (has_pairs and "rating" in roles, "rating" in _stem(path), has_pairs)
    best = max(ranks.values(), default=None)
    names = {_set_name(path) for path in ranks if ranks[path] == best}
    return [path for path in ranks if _set_name(path) in names]


def _containers(entries: list[Path]) -> list[Path]:
    """Where a folder that has no tables may keep its ratings: in subfolders or archives."""
    folders = [p for p in entries if p.is_dir() and not p.is_symlink() and os.access(p, os.R_OK)]
    ratings = "|".join([_NAMES["table"], *_NAMES["ratings"]])
    return (
        [path for path in folders if _named(ratings, _listing(path))]
        or list(filter(archives.is_archive, entries))
        or [path for path in folders if path.suffix != ".tmp"]  # a database's spill folder
    )


def _header(path: Path, content: Content) -> dict[str, str]:
    """A quick look at a file: the name of each role's column, unless its first cells are empty."""
    with suppress(NetflixSqlError, *archives.DAMAGE):  # reading it will say what is wrong
        if path.suffix.lower() in PARQUET:
            with duckdb.connect() as connection:
                rows = parquet_rows(connection, path)[0]
        else:
            with gzip.open(path) if archives.is_gzipped(path) else path.open("rb") as file:
                start = file.read(HEAD_BYTES) + file.readline(MAX_LINE_BYTES)
            # The names that count are ASCII, whatever the encoding.
            rows = headers.text_rows(
                start.replace(b"\0", b"").decode("ascii", "ignore").splitlines()
            )
        row, roles = headers.best_header(rows, content)
        below = [r.cells for r in rows if r.delimiter == row.delimiter and r.line > row.line]
        filled = {n for cells in below for n, cell in enumerate(cells) if cell not in ("", "None")}
        return {roles[n]: plain(row.cells[n]) for n in filled if n < len(roles)}
    return {}


def _is_companion(path: Path) -> bool:
    names = "|".join([_NAMES["probe"], *_NAMES["titles"], *_NAMES["outside"].values()])
    return path.is_file() and bool(_named(names, [path]) or _catalogue_id(path))


def _catalogue_id(path: Path) -> str:
    """The name of the id column, if the file lists titles and no users."""
    header = {} if MOVIE_FILE.fullmatch(path.name) else _header(path, Content.of("titles"))
    names = header.get("movie", ""), header.get("title")
    is_vague = names == ("id", "name") and not _named(_NAMES["catalogue"], [path])
    return names[0] if all(names) and not is_vague and "user" not in _header(path, RATINGS) else ""


def _named(pattern: str, *places: Iterable[Path]) -> list[Path]:
    matches = re.compile(rf"(?i)({pattern})(\.gz)?").fullmatch
    return [path for place in places for path in place if matches(path.name)]


def _nearest(patterns: list[str], places: list[list[Path]]) -> Path | None:
    found = (path for place in places for names in patterns for path in _named(names, place))
    return next(found, None)


def _stem(path: Path) -> str:
    return re.sub(rf"{KNOWN['words']['suffix']}(\.gz)?$", "", path.name.lower())


def _set_name(path: Path) -> str:
    """What the parts of one set have in common. Folders are parts only if named key=value."""
    is_part = "=" in path.name or _named(f"{_NAMES['table']}|{_NAMES['prize_archive']}", [path])
    stem = _stem(path)
    return re.sub(_NAMES["part"], r"\g<kept>", stem.partition("=")[0]) if is_part else stem


def _in_full(path: Path) -> Path:
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _listing(folder: Path) -> list[Path]:
    """What a folder holds, without the hidden files and the markers that other tools leave."""
    return sorted((path for path in folder.iterdir() if path.name[0] not in "._~"), key=str)

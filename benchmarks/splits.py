"""Real ratings as past.csv and future.csv, with their titles file beside them."""

import shutil
import sys
from pathlib import Path

import duckdb

from netflix_sql import NetflixSqlError, Project
from netflix_sql.loading.download import DATASETS, download

_LOT = "md5_number_lower(user_id || ':' || movie_id)"  # the same in every DuckDB version
_OFFICIAL = "is_official"
_TENTH = f"{_LOT} % 10 = 0"
_AFTER = "rated_at > quantile_disc(rated_at, 0.8) OVER ()"
_TITLES = ("u.item", "movies.dat", "movies.csv", "movie_titles.csv", "movie_titles.txt")


def _latest(count: int) -> str:
    """Each user's latest ratings, but at most half of them, as in the Prize."""
    place = f"row_number() OVER (PARTITION BY user_id ORDER BY rated_at DESC, {_LOT})"
    return f"{place} <= least({count}, count(*) OVER (PARTITION BY user_id) // 2)"


# Each split's data set, and which of its ratings are the future.
SPLITS = {
    "ml-100k-latest": ("ml-100k", _latest(10)),
    "ml-small-latest": ("ml-latest-small", _latest(10)),
    "netflix-latest": ("netflix-dec2005", _latest(3)),
    "ml-100k-after": ("ml-100k", _AFTER),
    "ml-small-after": ("ml-latest-small", _AFTER),
    "netflix-after": ("netflix-dec2005", _AFTER),
    "ml-100k": ("ml-100k", _OFFICIAL),
    "ml-1m": ("ml-1m", _TENTH),
    "netflix-dec2005": ("netflix-dec2005", _TENTH),
}


def source(name: str, data: Path | None, folder: Path) -> Path | None:
    """The folder of a data set: in `data`, or else from GroupLens. None if it is not to be had."""
    if data and (data / name).is_dir():
        return data / name
    try:
        if name in DATASETS:
            shutil.unpack_archive(download(name), folder / "downloads")
            return folder / "downloads" / name
    except NetflixSqlError as error:
        print(error, file=sys.stderr)
    print(f"{name} is left out: --data does not hold it.", file=sys.stderr)
    return None


def write(split: str, data: Path | None, folder: Path) -> Path | None:
    name, is_future = SPLITS[split]
    target = folder / "splits" / split
    if (target / "future.csv").exists():
        return target
    if not (files := source(name, data, folder)):
        return None
    target.mkdir(parents=True, exist_ok=True)
    for titles in filter(Path.exists, (files / name for name in _TITLES)):
        shutil.copyfile(titles, target / titles.name)
    db = target / "all.duckdb"
    with Project(db) as project:
        if is_future == _OFFICIAL:
            project.load(files / "u1.base", future=files / "u1.test", replace=True)
        else:
            project.load(files, replace=True)
    with duckdb.connect(db, read_only=True) as connection:
        has_times = connection.table("train").types[-1].id != "date"
        when = "epoch(rated_at)::BIGINT AS timestamp" if has_times else "rated_at AS date"
        columns = f"user_id, movie_id, rating, {'' if name == 'ml-1m' else when}"
        rated = "SELECT *, false AS is_official FROM train UNION ALL SELECT *, true FROM answers"
        marked = connection.sql(f"SELECT *, {is_future} AS held FROM ({rated})")
        for part, side in (("past", "NOT held"), ("future", "held")):
            rows = marked.filter(side).order("user_id, movie_id").project(columns)
            rows.write_csv(str(target / f"{part}.csv"))
    db.unlink()
    return target

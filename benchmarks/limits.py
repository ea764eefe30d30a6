"""The Prize set in other layouts, in little memory, in earnest, and ten times over."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import duckdb

from benchmarks.beside import files_of
from benchmarks.measure import cli, from_files, heading, row

# Each model's shortcuts at the Prize's size, as the settings that force them on a million ratings.
_SHORTCUTS = {
    "baseline": ["baseline.rounds=1"],
    "item_knn": ["item_knn.pool=2025"],
    "factors": ["factors.rank=16", "factors.rank=16 factors.sample_ratings=45000"],
}


def layouts(prize: Path, db: Path) -> None:
    heading(f"{prize.name}: loading", "Layout", "Seconds", "Peak GB")
    kaggle, table = db.with_name("kaggle"), db.with_name("ratings.csv")
    kaggle.mkdir()
    files = sorted(prize.glob("training_set/mv_*.txt"))
    for number, file in enumerate(files):
        with (kaggle / f"combined_data_{1 + 4 * number // len(files)}.txt").open("ab") as combined:
            combined.write(file.read_bytes())
    shutil.copy(prize / "probe.txt", kaggle)
    for name, data in {"mv_ files": prize, "Kaggle": kaggle, "one CSV": table}.items():
        if data == table:
            cli(db, "sql", "FROM ratings", "-o", table)
        db.unlink(missing_ok=True)
        loaded = cli(db, "load", data)
        row(name, loaded.seconds, loaded.peak_gb)
    cli(
        db,
        "sql",
        "SELECT * REPLACE (user_id + 1 AS user_id) FROM answers LIMIT 100000",
        "-o",
        table,
    )
    added = cli(db, "load", "--append", table)
    row("100,000 more, with --append", added.seconds, added.peak_gb)
    shutil.rmtree(kaggle)
    table.unlink()


def little_memory(prize: Path, db: Path) -> None:
    columns = ("Memory limit", "Seconds", "Peak GB", "item_knn RMSE", "File GB", "Files left over")
    heading(f"{prize.name}: the default run", *columns)
    for flags in ([], ["--memory-limit", "2GB"]):
        done = from_files(db, prize, *flags)
        rmse, left = f"{done.rmse('item_knn'):.6f}", len(list(db.parent.glob(f"{db.name}?*")))
        limit = flags[-1] if flags else "default"
        row(limit, done.seconds, done.peak_gb, rmse, db.stat().st_size / 1e9, left)


def thorough(prize: Path, db: Path) -> None:
    heading(f"{prize.name}: build --thorough", "Seconds", "Peak GB", "factors", "blend")
    from_files(db, prize, "--model", "baseline")
    done = cli(db, "build", "-m", "factors", "-m", "blend", "--thorough", "--format", "json")
    row(done.seconds, done.peak_gb, *(f"{done.rmse(m):.4f}" for m in ("factors", "blend")))


def shortcuts(splits: Mapping[str, Path], db: Path) -> None:
    heading("The RMSE that a shortcut adds on real ratings", "Split", "Settings", "Cost")
    for name, split in splits.items():
        for model, choices in _SHORTCUTS.items():
            usual = from_files(db, *files_of(split), "--model", model).rmse(model)
            for settings in choices:
                forced = cli(db, "set", *settings.split(), "--format", "json").rmse(model)
                row(name, settings, f"{forced - usual:+.4f}")


def rebuilds(prize: Path, db: Path) -> None:
    heading(f"{prize.name}: rebuilding baseline and item_knn", "Rebuilds", "File MB")
    from_files(db, prize)
    row(0, db.stat().st_size / 1e6)
    for shrinkage in range(6, 16):
        cli(db, "set", "baseline.user_shrinkage", shrinkage)
    row(10, db.stat().st_size / 1e6)


def ten_times(prize: Path, db: Path) -> None:
    heading(
        f"{prize.name} ten times, as Parquet", "Ratings", "Seconds", "Peak GB", "RMSE", "File GB"
    )
    copies = db.with_name("copies")
    copies.mkdir()
    db.unlink(missing_ok=True)
    cli(db, "load", prize)
    with duckdb.connect(db, read_only=True) as connection:
        ((count, shift),) = connection.sql("SELECT count(*), max(user_id) FROM ratings").fetchall()
        for copy in range(10):
            shifted = f"SELECT * REPLACE (user_id + {copy * shift} AS user_id) FROM ratings"
            connection.sql(shifted).write_parquet(str(copies / f"part-{copy}.parquet"))
    done = from_files(db, copies, "--model", "baseline", "--memory-limit", "4GB")
    rmse = f"{done.rmse('baseline'):.4f}"
    row(f"{10 * count:,}", done.seconds, done.peak_gb, rmse, db.stat().st_size / 1e9)
    shutil.rmtree(copies)

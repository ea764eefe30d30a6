"""The library: everything the command line does, as methods that return DuckDB relations."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, Unpack

from duckdb import DuckDBPyRelation as Relation

from netflix_sql import loading
from netflix_sql.connection import Limits
from netflix_sql.contest import scoring, submission
from netflix_sql.engine import settings
from netflix_sql.errors import NetflixSqlError
from netflix_sql.explore import asking, export, lookup, queries, recommending, statements
from netflix_sql.explore.recommending import Options
from netflix_sql.progress import Progress
from netflix_sql.workflow import destinations, experiments, ladder, load, models, splits, status
from netflix_sql.workflow.session import Session

File = str | PathLike[str]
Data = File | object  # or a pandas or polars DataFrame, an Arrow table or a DuckDB relation
Id = int | str


class Project:
    """One database file. It is opened at first use; close it, or use `with`, to let others in."""

    def __init__(
        self,
        db: File = "netflix.duckdb",
        *,
        memory_limit: str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
        allow_files: bool = False,
    ) -> None:
        """`allow_files` lets SQL read and write other files: only for a database you trust."""
        self._progress = progress or Progress()
        limits = Limits(memory_limit, threads)
        self.session = Session(Path(db), limits, self._progress, allow_files)

    def close(self) -> None:
        self.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # From files to scores

    def load(
        self,
        *paths: Data,
        future: Data | None = None,
        columns: Sequence[str] | None = None,
        date_format: str | None = None,
        encoding: str | None = None,
        scale: tuple[float, float] | None = None,
        not_rated: float | str | Sequence[float | str] = (),
        outside: Mapping[str, Data] | None = None,
        replace: bool = False,
        append: bool = False,
        reuse: bool = False,
    ) -> Relation:
        """Load files or data frames and return the summary. `outside` is the command's --with.

        With `reuse`, files that are loaded already are left be.
        """
        marks = not_rated if isinstance(not_rated, list | tuple) else [not_rated]
        with TemporaryDirectory(prefix="netflix-sql-") as folder:
            as_file = partial(loading.as_file, work_folder=Path(folder))
            request = loading.Request(
                [as_file(path) for path in paths],
                None if future is None else as_file(future),
                columns,
                date_format,
                encoding,
                scale,
                [str(mark) for mark in marks],
                {name: as_file(path) for name, path in (outside or {}).items()},
            )
            is_new = load.load(self.session, request, replace=replace, append=append, reuse=reuse)
        database = self.session.reader(strict=False)
        if edited := status.edited(database, self.session.edits):
            self._progress.note(f"The data has been {edited}. --replace loads the files again.")
        elif not is_new:
            self._progress.note("These files are loaded already.")
        summary = "SELECT item, quantity FROM load_summary WHERE $as_loaded ORDER BY position"
        return database.snapshot(summary, as_loaded=not edited)

    def split(
        self,
        *,
        probe: bool = False,
        future: bool = False,
        date: datetime.date | None = None,
        latest: int | None = None,
        random: float | None = None,
        seed: int = 1,
        none: bool = False,
    ) -> Relation:
        """Hold out other ratings, by exactly one rule. Every model then needs building again."""
        rules = [
            *([splits.PROBE] if probe else []),
            *([splits.FUTURE] if future else []),
            *([splits.from_date(date)] if date is not None else []),
            *([splits.latest(latest)] if latest is not None else []),
            *([splits.random(random, seed)] if random is not None else []),
            *([splits.NONE] if none else []),
        ]
        if len(rules) != 1:
            raise NetflixSqlError(
                "Give one of --probe, --future, --date, --latest, --random and --none."
            )
        with self.session.writing() as database:
            splits.apply(database, rules[0])
        return database.snapshot("FROM split")

    def build(self, *names: File, defaults: bool = False, thorough: bool = False) -> Relation:
        """Build and score models: names, 'all', or your own .sql files. Returns the leaderboard.

        With no name, those built before are brought up to date. The default models are added the
        first time, or with `defaults`. `thorough` lifts the shortcuts taken on large data.
        """
        asked = [name if isinstance(name, str) else Path(name) for name in names]
        wanted, added = models.resolve(self.session.opened(write=True, ratings=True), asked)
        if thorough:
            self.set({"effort.thorough": True})
        with self.session.writing(atomic=False) as database:
            wanted += [] if names else models.chosen(database)
            wanted += ladder.defaults(database) if defaults or not wanted else []
            models.build(database, wanted, added)
        status.note_stale(self.session.reader())
        status.note_shortcuts(database)
        return database.snapshot("FROM scores")

    def evaluate(self, *names: str, ranking: bool = False) -> Relation:
        """The leaderboard: each current score, or those named, with its interval.

        With `ranking`, the lists of the rankers, and of any rating models named, are measured.
        """
        database = self.session.reader(ratings=ranking)
        if ranking:
            return recommending.evaluate(database, names)
        status.require_scores(database)
        wanted = [lookup.built_model(database, name) for name in names]
        scores = "FROM scores WHERE len($wanted) = 0 OR list_contains($wanted, model)"
        return database.snapshot(scores, wanted=wanted)

    def cross_validate(self, *names: str, folds: int = 5, seed: int = 1) -> Relation:
        """Mean and spread of the scores over random folds. The database's split is left alone."""
        database = self.session.audited()
        wanted = names or models.chosen(database) or ladder.defaults(database)
        return database.snapshot(experiments.cross_validate(database, wanted, folds, seed))

    def status(self) -> Relation:
        """What is loaded, how it is split, and what is current."""
        database = self.session.reader(strict=False)
        items, states = zip(*status.overview(database, self.session.edits), strict=True)
        lines = "SELECT unnest($items) AS item, unnest($states) AS state"
        return database.snapshot(lines, items=list(items), states=list(states))

    def settings(self) -> Relation:
        return self.session.reader().snapshot("FROM settings ORDER BY model, setting")

    def set(self, values: Mapping[str, object]) -> None:
        """Change settings, as in {'item_knn.k': 50}. What reads them is dropped until `build`."""
        with self.session.writing() as database:
            settings.change(database, values)
            models.refresh(database)

    def tune(
        self, model: str, grid: Mapping[str, Sequence[object]] | None = None, *, keep: bool = False
    ) -> Relation:
        """Search settings on a part of train. With `keep`, set the best and build with them."""
        ladder.check_known(model, models.known(self.session.opened(write=True, ratings=True)))
        with self.session.writing(atomic=False) as database:
            best, rows = experiments.tune(database, model, grid)
        if keep:
            self.set(best)
            with self.session.writing(atomic=False):
                models.build(database, [*models.chosen(database), model], {})
        return rows

    def remove(self, model: str) -> None:
        """Take a model off the leaderboard."""
        with self.session.writing() as database:
            models.remove(database, model)

    # Exploring

    def sql(self, text: str) -> Relation | None:
        """Run SQL. Returns the last statement's rows, if it has any."""
        return statements.run(self.session, text)

    def query(self, name: str, /, **parameters: object) -> Relation:
        """Run a named query."""
        return queries.run(self.session.reader(), name, parameters)

    def similar(self, movie: Id, n: int = 10) -> Relation:
        """A movie's nearest neighbors. Name a movie by its id or by part of its title."""
        return asking.similar(self.session.reader(), str(movie), n)

    def predict(
        self, user: Id, movie: Id, *, model: str | None = None, on: datetime.date | None = None
    ) -> Relation:
        return asking.predict(self.session.reader(ratings=True), str(user), str(movie), model, on)

    def explain(
        self, user: Id, movie: Id, *, model: str | None = None, on: datetime.date | None = None
    ) -> Relation:
        """The parts of a prediction. Their contributions add up to it."""
        return asking.explain(self.session.reader(ratings=True), str(user), str(movie), model, on)

    def recommend(self, user: Id, n: int = 10, **options: Unpack[Options]) -> Relation:
        """A user's list, with predicted stars and reasons."""
        return recommending.for_user(self.session.reader(ratings=True), str(user), n, options)

    def recommend_all(self, n: int = 10, **options: Unpack[Options]) -> Relation:
        """Every user's list."""
        return recommending.for_all(self.session.reader(ratings=True), n, options)

    def recommend_for(self, ratings: object, n: int = 10, **options: Unpack[Options]) -> Relation:
        """A newcomer's list, from their titles and stars, or their Letterboxd or IMDb export."""
        return recommending.for_newcomer(self.session.reader(), ratings, n, options)

    def export(self, file: File, *, ratings: bool = True, overwrite: bool = False) -> None:
        """Write a compact copy. Without `ratings` it holds no row about any user."""
        destination = self.destination(file, overwrite=True)
        if destination.exists() and not overwrite:
            raise NetflixSqlError(f"{destination} exists. Add --overwrite, or choose another name.")
        export.export(self.session, destination, ratings)

    # The contest

    def compare(self, first: str, second: str) -> Relation:
        """The paired difference in RMSE, or in nDCG@10 for a ranker, with its interval."""
        return scoring.compare(self.session.reader(ratings=True), first, second)

    def submit(
        self, pairs: File, output: File, *, model: str | None = None, overwrite: bool = False
    ) -> None:
        """Train on every known rating but those of `pairs`, and write predictions for them."""
        destination = self.destination(output, overwrite=overwrite, inputs=[pairs])
        submission.submit(self.session.audited(), Path(pairs), destination, model)

    def score(
        self,
        predictions: File,
        *,
        answers: File | None = None,
        pairs: File | None = None,
        ranking: bool = False,
    ) -> Relation:
        """Score any tool's predictions, or with `ranking` its lists, against what is held out."""
        if ranking and (answers or pairs):
            raise NetflixSqlError("Lists are scored on the held-out ratings: give only the file.")
        if ranking:
            return scoring.score_lists(self.session.reader(ratings=True), Path(predictions))
        database = self.session.blank() if answers else self.session.reader(ratings=True)
        return scoring.score_file(database, Path(predictions), _path(answers), _path(pairs))

    def report(self, output: File, *, model: str | None = None, overwrite: bool = False) -> None:
        """Write the report as .html or .md, about `model` or else the best one."""
        from netflix_sql.report import write_report  # matplotlib is slow to import

        write_report(self.session, self.destination(output, overwrite=overwrite), model, overwrite)

    def destination(
        self, file: File, *, overwrite: bool = False, inputs: Iterable[File] = ()
    ) -> Path:
        """The file, if it may be written. A loaded file, an input, SQL or a database may not."""
        return destinations.check(
            self.session, Path(file), overwrite=overwrite, inputs=map(Path, inputs)
        )


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(file)

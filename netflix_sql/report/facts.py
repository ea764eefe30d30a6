"""What the report asks of the database. templates/report.md has the words around it."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.contest.scoring import compare, prize_marks
from netflix_sql.database import Database
from netflix_sql.engine import ledger, settings
from netflix_sql.explore import asking, queries, recommending
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import ladder, lists, status

Record = dict[str, Any]


class Facts:
    def __init__(self, database: Database, model: str) -> None:
        self._database, self._model = database, model
        self.rankers = status.rankers(database)
        self.has_stars = model not in self.rankers
        self.yardstick = ladder.model_for(database, "yardstick")
        self.scores = database.records("FROM scores")
        stamp = ledger.stamp(database, {})
        self.trials = database.records(read_sql("report/sql/current_tuning"), stamp=stamp)
        self._others = {row["model"] for row in self.scores} - {model}

    def marks(self) -> list[tuple[str, float]]:
        return prize_marks(self._database)

    def against_yardstick(self) -> Iterator[Record]:
        if self.yardstick in self._others:
            yield from compare(self._database, self._model, self.yardstick).to_dicts()

    def gain(self, query: str, side: str) -> tuple[Relation, str]:
        """The errors by band of support, and what they show in words."""
        database, model = self._database, self._model
        bands = database.snapshot(queries.run(database, query, {"model": model}).sql_query())
        words = read_sql("report/sql/gain_in_words", bands=bands.sql_query())
        return bands, " ".join(database.column(words, side=side, model=model))

    def examples(self) -> Iterator[tuple[str, Record, Relation]]:
        """The model's own, and then that of the explainer, whose neighbors are the most telling."""
        database = self._database
        pairs = database.records(read_sql("report/sql/example_pairs"))
        for shown in (self._model, *self._others & {ladder.model_for(database, "explainer")}):
            explained = [
                (pair, asking.explain(database, str(pair["user_id"]), str(pair["movie_id"]), shown))
                for pair in pairs
            ]
            pair, parts = max(explained, key=lambda found: len(found[1]))
            brief = read_sql("report/sql/brief_explanation", explanation=parts.sql_query())
            yield shown, pair, database.snapshot(brief)

    def ranking(self) -> Iterator[tuple[Any, ...]]:
        """The measures, the users listed and the users in all, unless nothing can be measured."""
        with suppress(lists.NothingLikedError):
            measures = recommending.evaluate(self._database, [])
            yield measures, *lists.users_measured(self._database)

    def methods(self) -> list[Record]:
        return self._database.records(read_sql("report/sql/methods"), first=self._model)

    def commands(self) -> Iterator[str]:
        database = self._database
        yield f"load {database.value('SELECT load_arguments FROM netflix_sql')}"
        yield f"split {database.value('SELECT command FROM split')}"
        for key, value in settings.changed(database).items():
            yield _words("set", key, value)
        for name in database.column(read_sql("report/sql/model_arguments")):
            yield _words("build", "--model", name)
        for name, group in itertools.groupby(self.trials, key=lambda trial: trial["model"]):
            tried = [trial["settings"] for trial in group]
            grid = {key: ",".join(dict.fromkeys(one[key] for one in tried)) for key in tried[0]}
            yield _words("tune", name, *(f"--try={key}={values}" for key, values in grid.items()))
        yield _words("report", "--model", self._model, "-o", "report.html")


def _words(*words: str) -> str:
    """In double quotes where needed, which both cmd.exe and a POSIX shell accept."""
    return " ".join(word if re.fullmatch(r"[\w.,=-]+", word) else f'"{word}"' for word in words)

"""Makes steps in the file itself: each in a transaction of its own, commented and recorded."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from netflix_sql.database import Database
from netflix_sql.engine import ledger, settings
from netflix_sql.engine.graph import Graph, is_model_part
from netflix_sql.engine.runner import Runner
from netflix_sql.engine.step import Step


class Builder(Runner):
    def __init__(self, database: Database, graph: Graph) -> None:
        super().__init__(database, graph, ledger.standing(database))
        self._inputs: dict[str, str] = {}
        self._taken: set[str] = set()  # the names of the user's own things
        self._noted: set[str] = set()  # the names in build_steps
        self._entries: list[ledger.Entry] | None = None
        self._started = 0.0

    def renew(self) -> None:
        """Drop what was made from other data, settings or SQL, and define what can stand."""
        database, graph = self.database, self.graph
        with database.transaction():
            there = ledger.everything(database)
            self._taken = there.keys() - self.standing
            ledger.drop(database, ledger.outdated(database, graph, there.keys()))
            settings.install(database, graph, self._taken)
            ledger.drop_stale(database)
            self.standing = {*ledger.standing(database), *graph.data}
            self._inputs = ledger.current_inputs(database)
            self._noted = set(ledger.fingerprints(database))
            self.publish()

    def publish(self) -> None:
        """Define the views and macros whose tables are there: those for scoring and exploring,
        and those that share a file with something that was built."""
        steps = self.graph.steps
        files = {steps[name].file for name in self._noted & steps.keys()}

        def is_ready(name: str) -> bool:
            if name in self.standing:
                return True
            is_light = steps[name].kind != "TABLE" and not steps[name].temp
            free = name not in self._taken
            return is_light and free and all(map(is_ready, self.graph.reads(name)))

        due = [n for n, step in steps.items() if not is_model_part(step) or step.file in files]
        with self._recording():
            self.build(list(filter(is_ready, due)))

    def _make(self, group: list[Step]) -> None:
        self._started = time.perf_counter()
        ledger.check_free(group, self._taken)
        super()._make(group)

    @contextmanager
    def _keeping(self, steps: list[Step]) -> Iterator[None]:
        if not steps:
            yield
            return
        with self._recording() as entries:
            yield
            seconds = time.perf_counter() - self._started
            for step in steps:
                *behind, own = ledger.entries(
                    self.database, self.graph, step, self._inputs, seconds
                )
                known = self._noted | {row["step"] for row in entries}
                entries += [*(row for row in behind if row["step"] not in known), own]

    @contextmanager
    def _recording(self) -> Iterator[list[ledger.Entry]]:
        """A transaction that ends by noting the entries. An inner one joins the outer one."""
        if self._entries is not None:
            yield self._entries
            return
        try:
            with self.database.transaction():
                self._entries = []
                yield self._entries
                ledger.note(self.database, self._entries, self._noted)
                self._noted.update(row["step"] for row in self._entries)
        finally:
            self._entries = None

"""Makes steps in a database, inputs first: once, in batches, in rounds, or somewhere else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property

import duckdb

from netflix_sql.database import Database
from netflix_sql.engine import loops, settings
from netflix_sql.engine.audit import audit_predictions
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.scratch import scratch
from netflix_sql.engine.sealed import blame, sealed_copy
from netflix_sql.engine.step import Step


class Runner:
    """It keeps no record but `standing`, the names that exist. `Builder` adds the file's ledger."""

    def __init__(
        self, database: Database, graph: Graph, standing: Iterable[str], *, sealed: bool = False
    ) -> None:
        self.database = database
        self.graph = graph
        self.standing = {*standing, *graph.data}
        self._sealed = sealed  # no held-out rating exists here, so a user's SQL may run

    def build(self, names: Sequence[str]) -> None:
        """Make these steps and whatever they lack. TEMP steps go again unless they are named."""
        plan, made = self.plan(names), set[str]()
        lazy = [name for name in names if name in plan and self.graph.steps[name].kind != "TABLE"]
        used = {name: self._used_by(name) for name in plan}
        try:
            for place, name in enumerate(plan):
                made |= {step.name for step in self.graph.group(name) if step.temp}
                self._make(self.graph.group(name))
                wanted = {other for later in (*plan[place + 1 :], *lazy) for other in used[later]}
                self.drop((made & self.standing) - wanted - set(names))
        except BaseException:
            with suppress(duckdb.Error):
                self.drop(made)
            raise

    def plan(self, names: Iterable[str]) -> list[str]:
        """What is missing, inputs first. Steps that run in rounds appear as their schedule."""
        plan: list[str] = []

        def visit(name: str) -> None:
            if name not in self.standing and self.graph.group(name)[0].name not in plan:
                for other in self.graph.needs(name):
                    visit(other)
                plan.append(self.graph.group(name)[0].name)

        for name in names:
            if name not in self.standing:
                self.graph.check_blind(name)
                visit(name)
        return plan

    def drop(self, names: Iterable[str]) -> None:
        for step in [self.graph.steps[name] for name in names]:
            if step.temp:
                self.database.execute(f"DROP {step.kind} IF EXISTS temp.main.{step.name}")
            else:  # a table that was lent is a view here
                kind = self.database.objects().get(step.name, step.kind)
                self.database.execute(f"DROP {kind} {self.database.stored(step.name)}")
            self.standing.discard(step.name)

    @contextmanager
    def elsewhere(self, goals: Sequence[str], given: Mapping[str, str]) -> Iterator["Runner"]:
        """A runner in a scratch database, where each name in `given` means another relation.

        What the goals need, and would be the same there, is read from here.
        """
        graph, cut = self.graph, frozenset(given)
        needed = {step.name: step for goal in goals for step in graph.upstream_steps(goal)}
        own = {name for name, step in needed.items() if step.is_settings} - cut
        same = {
            name
            for name in needed.keys() & self.standing - own
            if needed[name].kind == "TABLE" and not needed[name].temp
            if cut.isdisjoint(graph.upstream(name))
        }
        lent = {name: name for name in same | graph.data - {"answers"} - cut}
        with scratch(self.database, graph, {**lent, **given}) as inner:
            for name in own:
                settings.create(inner, needed[name], self.database)
            yield Runner(inner, graph, [*lent, *given, *own], sealed=self._sealed)

    def sql_of(self, step: Step) -> str:
        """The step's body, with its loops written out, on the lines that it has in its file."""
        counts = {}
        for letter, source in map(str.split, step.directives.get("for", [])):
            counts[letter] = self.database.value(f"SELECT {source} FROM {source.split('.')[0]}")
        return "\n" * (step.line - 1) + (
            loops.write_out(step.body, counts) if counts else step.body
        )

    @cached_property
    def _array_bits(self) -> int:
        """On small data, clearing a large array takes longer than the sums in it."""
        has_train = "train" in self.database.objects()
        return 23 if has_train and self.database.value("SELECT count(*) > 2e6 FROM train") else 21

    def _keeping(self, steps: list[Step]) -> AbstractContextManager[None]:
        """Surrounds the making of steps that are not TEMP."""
        return nullcontext()

    def _make(self, group: list[Step]) -> None:
        first = group[0]
        due = [step for step in group if step.name not in self.standing]
        if first.kind != "TABLE":
            with self._keeping([] if first.temp else due), blame(first):
                create = "CREATE OR REPLACE TEMP" if first.temp else "CREATE"
                self.database.execute(f"{create} {first.head} {self.sql_of(first)}")
        else:
            self.database.progress.stage(first.name.lstrip("_"))
            kept = [step for step in due if not step.temp]
            bits = 12 if first.name.endswith("_results") else self._array_bits  # few cells fill
            with _bulk(self.database, bits), self._computed(group) as place, self._keeping(kept):
                for step in due:
                    if not (step.temp and place == "temp"):
                        self._fill(step, step.temp, place and f"FROM {place}.main.{step.name}")
                    if step.name.endswith("_results") and not self._sealed:
                        audit_predictions(self.database, self.graph, step)
        self.standing |= {step.name for step in group}

    @contextmanager
    def _computed(self, group: list[Step]) -> Iterator[str | None]:
        """Do the work that cannot be done in place, and yield the catalog of its results."""
        first, names = group[0], [step.name for step in group]
        if any(step.owner for step in group) and not self._sealed:
            with sealed_copy(self.database, self.graph, first) as (copy, fetch):
                Runner(copy, self.graph, copy.objects(), sealed=True).build_and_store(names)
                yield fetch()
        elif first.given:
            with self.elsewhere([first.name], first.given) as inner:
                inner.build(self.graph.reads(first.name))
                inner._fill(first, temp=False)
                yield inner.database.catalog
        elif len(group) > 1:
            try:
                self._run_rounds(first, group[1:])
                yield "temp"
            finally:
                for step in (step for step in group if not step.temp):
                    with suppress(duckdb.Error):
                        self.database.execute(f"DROP TABLE IF EXISTS temp.main.{step.name}")
        else:
            yield None

    def build_and_store(self, names: Sequence[str]) -> None:
        """Build tables so that they outlast this connection, even those that are TEMP."""
        self.build(names)
        for name in (name for name in names if self.graph.steps[name].temp):
            self.database.execute(f"CREATE TABLE {self.database.stored(name)} AS FROM {name}")

    def _run_rounds(self, schedule: Step, members: list[Step]) -> None:
        """Recompute the members, in order, for each row of the schedule, as TEMP tables."""
        database = self.database
        self._fill(schedule, temp=True)
        for member in members:
            if f"{member.name}_start" in self.graph.steps:
                self._fill(member, temp=True, select=f"FROM {member.name}_start")
        rounds = database.records(f"FROM {schedule.name} ORDER BY ALL")
        for number, variables in enumerate(rounds):
            database.progress.stage(schedule.name.lstrip("_"), number, len(rounds))
            database.set_variables(variables)
            for member in members:
                if variables.get(member.name, True):
                    self._fill(member, temp=True)

    def _fill(self, step: Step, temp: bool, select: str | None = None) -> None:
        """Make the step's table from `select`, or else from its own SQL, batch by batch."""
        database, batches = self.database, [dict[str, object]()]
        target = f"temp.main.{step.name}" if temp else database.stored(step.name)
        if select is None and (source := step.get("batches")):
            with blame(step):
                batches = database.records(
                    f"SELECT DISTINCT ON (batch) * FROM {source} ORDER BY batch"
                )
            # With no batch at all, a run with NULL variables still gives the table its columns.
            batches = batches or [dict.fromkeys(database.columns_of(source))]
        with blame(step):
            select = select or self.sql_of(step)
            for done, variables in enumerate(batches):
                if len(batches) > 1:
                    database.progress.stage(step.name.lstrip("_"), done, len(batches))
                database.set_variables(variables)
                create = (
                    f"CREATE OR REPLACE TEMP TABLE {step.name}"
                    if temp
                    else f"CREATE TABLE {target}"
                )
                database.execute(
                    f"INSERT INTO {target} {select}" if done else f"{create} AS {select}"
                )

    def _used_by(self, name: str) -> set[str]:
        """What must be standing when the step runs: its needs, and those of views and macros."""
        used = set(self.graph.needs(name))
        for other in used & self.graph.steps.keys():
            if self.graph.steps[other].kind != "TABLE":
                used = used | self._used_by(other)
        return used


@contextmanager
def _bulk(database: Database, bits: int) -> Iterator[None]:
    """Settings that speed up a build, and that would slow down or shuffle a small query.

    Rows may be written in any order. A GROUP BY on small whole numbers may use a plain array of
    up to 2^bits cells in place of a hash table.
    """
    database.execute(f"SET preserve_insertion_order = false; SET perfect_ht_threshold = {bits}")
    try:
        yield
    finally:
        with suppress(duckdb.Error):  # after a failure, the first error is the one to report
            database.execute("RESET preserve_insertion_order; RESET perfect_ht_threshold")

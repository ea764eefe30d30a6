"""Which step reads which, and the fingerprints that follow from it."""

import hashlib
from collections.abc import Collection, Mapping
from functools import cache

from netflix_sql.database import Database
from netflix_sql.engine.references import references
from netflix_sql.engine.step import Step
from netflix_sql.errors import NetflixSqlError

DATA_TABLES = ("train", "answers", "targets", "movies")


class Graph:
    """A set of steps. Those that are repeated together in rounds count as one node."""

    def __init__(
        self, database: Database, steps: Mapping[str, Step], outside: Collection[str] = ()
    ) -> None:
        self.steps = steps
        self.outside = outside  # tables of outside information
        self.data = {*DATA_TABLES, *outside}
        self._database = database
        self._schedules = {
            member: step for step in steps.values() for member in step.listed("repeat")
        }
        self.reads, self.fingerprint = cache(self._reads), cache(self._fingerprint)
        self._reached: dict[tuple[str, frozenset[str]], list[str]] = {}

    def group(self, name: str) -> list[Step]:
        """The steps that are built together with this one: a schedule, then what it repeats."""
        first = self._schedules.get(name, self.steps[name])
        if missing := set(first.listed("repeat")) - self.steps.keys():
            raise NetflixSqlError(f"{first.file} repeats {min(missing)}, but no file makes that.")
        return [first, *(self.steps[member] for member in first.listed("repeat"))]

    def _reads(self, name: str) -> list[str]:
        """The steps and data tables that the SQL of the step's group names."""
        first, *members = self.group(name)
        named = {f"{member.name}_start" for member in members}
        for step in (first, *members):
            found = references(self._database, step)
            named |= found.relations | found.others
        if members:
            named -= {step.name for step in (first, *members)}
        return sorted(other for other in named if other in self.steps or other in self.data)

    def needs(self, name: str) -> list[str]:
        """What must stand before the step is made. One with @given builds the rest for itself."""
        return list(self.steps[name].given.values()) or self.reads(name)

    def upstream(
        self, name: str, cut: frozenset[str] = frozenset(), _path: tuple[str, ...] = ()
    ) -> list[str]:
        """The step and all that reaches it, but not by way of `cut`.

        That is steps, data tables, and settings such as 'model.k', or 'model.*' for them all.
        """
        if name in cut or name not in self.steps:
            return [] if name in cut else [name]
        if name in _path:
            raise NetflixSqlError(
                f"{self.steps[name].file} reads itself: {' reads '.join((*_path, name))}. "
                "Break the circle."
            )
        if (name, cut) not in self._reached:
            group, given, path = self.group(name), self.steps[name].given, (*_path, name)
            above = [self.upstream(other, cut, path) for other in given.values()]
            above += [self.upstream(other, cut.union(given), path) for other in self.reads(name)]
            above += [self._settings_named(step, cut.union(given)) for step in group]
            above += [[step.name for step in group]]
            self._reached[name, cut] = list(dict.fromkeys(n for line in above for n in line))
        return self._reached[name, cut]

    def upstream_steps(self, name: str) -> list[Step]:
        return [self.steps[other] for other in self.upstream(name) if other in self.steps]

    def _fingerprint(self, name: str) -> str:
        """Changes with the SQL of the step or of any step upstream."""
        texts = "\0".join(step.text for step in self.upstream_steps(name))
        return hashlib.sha256(texts.encode()).hexdigest()[:16]

    def inputs(self, name: str, available: Collection[str]) -> list[str]:
        """The data tables and the settings, of those available, that reach the step."""
        reached = set(self.upstream(name))
        return sorted(key for key in available if {key, f"{key.split('.')[0]}.*"} & reached)

    def check_blind(self, name: str) -> None:
        """Refuse a model that names anything but the training data and other models' parts."""
        for step in filter(is_model_part, self.upstream_steps(name)):
            found = references(self._database, step)
            known = {other for other in found.others if other in self.steps or other in self.data}
            for other in sorted({*found.relations, *known, *step.given.values()}):
                is_part = other in self.steps and is_model_part(self.steps[other])
                if other == "answers" or not (is_part or other in self.data):
                    raise refusal(step, other)

    def _settings_named(self, step: Step, cut: frozenset[str]) -> list[str]:
        """A packaged step depends only on the settings whose columns it names."""
        found, keys = references(self._database, step), []
        for name in sorted((found.relations | found.others) - cut):
            if (table := self.steps.get(name)) and table.is_settings:
                named = set() if step.owner else found.columns & table.labelled("column").keys()
                model = name.removesuffix("_settings")
                keys += [f"{model}.{column}" for column in sorted(named) or "*"]
        return keys


def is_model_part(step: Step) -> bool:
    return bool(step.owner) or step.file.startswith("sql/3_models/")


def refusal(step: Step, what: str) -> NetflixSqlError:
    return NetflixSqlError(
        f"{step.file} is refused: it reads {what}. So that held-out ratings cannot reach it, a "
        "model sees only train, targets, movies, tables loaded with --with, its own files and "
        "other models' relations. Check the spelling, or use train."
    )

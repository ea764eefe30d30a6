"""Building models afresh in a scratch database, for other pairs than the file's own targets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.runner import Runner
from netflix_sql.engine.scratch import catalog_beside


def runner_of(database: Database, graph: Graph) -> Runner:
    """A runner that may only read the file. What stands for it is current, by today's SQL."""
    built = ledger.fingerprints(database)
    stale = ledger.stale(database, ledger.stamp(database, {}))
    usable = [
        name
        for name in ledger.standing(database).keys() & graph.steps.keys()
        if name not in stale and built[name] == graph.fingerprint(name)
    ]
    return Runner(database, graph, usable)


@contextmanager
def trial(
    database: Database,
    graph: Graph,
    goals: Sequence[str],
    given: Mapping[str, str],
    hold_out_from: str | None = None,
) -> Iterator[Runner]:
    """A runner for the goals, where each name in `given` stands for another relation of the file.

    With `hold_out_from`, the ratings of that relation are divided by the given targets.
    """
    if hold_out_from:
        pairs = f"JOIN {catalog_beside(database)}.main.targets USING (user_id, movie_id)"
        train, answers = (f"(FROM {hold_out_from} {side} {pairs})" for side in ("ANTI", "SEMI"))
        given = {**given, "train": train, "answers": answers}
    with runner_of(database, graph).elsewhere(goals, given) as inner:
        yield inner

"""Building models afresh in a scratch database, for other pairs than the file's own targets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.runner import Runner
from netflix_sql.engine.scratch import catalog_beside
from netflix_sql.engine.step import parse_file
from netflix_sql.sqlfiles import read_sql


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


@contextmanager
def predictions(database: Database, graph: Graph, model: str) -> Iterator[str]:
    """A relation with the model's predictions for the TEMP table asked_pairs."""
    view = f"{model}_predictions"
    if not graph.steps[view].owner:
        yield f"predict_{model}('asked_pairs')"
        return
    # A user's SQL runs sealed, and may look at all the targets at once.
    others = "FROM targets ANTI JOIN asked_pairs USING (user_id, movie_id)"
    given = {"targets": f"({others} UNION ALL FROM asked_pairs)"}
    with trial(database, graph, [view], given) as inner:
        inner.build([view])
        everything = inner.database.stored(view)
        yield f"(FROM {everything} SEMI JOIN asked_pairs USING (user_id, movie_id))"


def candidates(database: Database, graph: Graph, model: str, n: int) -> str:
    """A relation with the ranker's candidates for the TEMP tables _history and _allowed."""
    macro = graph.steps[f"rank_{model}"]
    if not macro.owner:
        return f"{macro.name}('_history', '_allowed', {n})"
    # A user's SQL runs sealed. Posing as its own tables, the two are copied in beside it.
    sql = read_sql("workflow/sql/own_candidates", model=model, n=n)
    files = {"_history": "SELECT 1", "_allowed": "SELECT 1", "_own_candidates": sql}
    steps = {name: parse_file(name, macro.file, text, model)[0] for name, text in files.items()}
    wider = Graph(database, {**graph.steps, **steps}, graph.outside)
    standing = [*ledger.everything(database), "_history", "_allowed", macro.name]
    Runner(database, wider, standing).build(["_own_candidates"])
    return "_own_candidates"

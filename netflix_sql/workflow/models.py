"""Choosing models, building them and scoring them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.builder import Builder
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.library import goal, is_ranker, outside_facts, packaged_steps
from netflix_sql.engine.step import Step
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import ladder, own_models, trials

FOR_LISTS = ["top_n", "_train_history", "movie_stats"]  # what any ranker's lists need


def graph_of(database: Database, added: Mapping[str, own_models.Files] | None = None) -> Graph:
    """The package's steps and those of the user's models, whose names may not clash."""
    outside = ledger.outside_tables(database)
    steps = packaged_steps() | {"outside_facts": outside_facts(database, outside)}
    for model, files in {**own_models.stored(database), **(added or {})}.items():
        for step in own_models.steps_of(database, model, files):
            if steps.setdefault(step.name, step) is not step:
                name = step.name.removesuffix("_results").lstrip("_")
                raise NetflixSqlError(
                    f"{step.file}: the name {name} is taken by {steps[step.name].file}. Rename it."
                )
    return Graph(database, steps, outside)


def refresh(database: Database) -> None:
    """After any change: drop what is stale, and define the views and macros that can stand."""
    Builder(database, graph_of(database)).renew()


def chosen(database: Database) -> list[str]:
    """The models that were asked for in this database, scored or not."""
    return database.column("SELECT model FROM models ORDER BY rung, model")


def known(database: Database) -> list[str]:
    return [*ladder.rungs(database), *own_models.stored(database)]


def predictors(database: Database, names: Sequence[str]) -> list[str]:
    """Those of the models that predict ratings, of which there must be one."""
    steps, everyone = graph_of(database).steps, known(database)
    if found := [n for n in names if not is_ranker(steps, ladder.check_known(n, everyone))]:
        return found
    raise NetflixSqlError(
        f"{names[0]} ranks movies, and predicts no ratings. Use it with `netflix-sql recommend`, "
        "or score it with `netflix-sql evaluate --ranking`."
    )


def forget_slow_models(database: Database) -> None:
    """What was built on small data, such as the demo's, must be asked for again on large data."""
    slow = ladder.rungs(database).keys() - ladder.defaults(database)
    database.execute("DELETE FROM models WHERE list_contains($slow, model)", slow=list(slow))


def resolve(
    database: Database, asked: Sequence[str | Path]
) -> tuple[list[str], dict[str, own_models.Files]]:
    """The models meant by names, 'all', and a user's .sql files or folders; and those files."""
    names, added = [], {}
    for item in asked:
        if item == "all":
            names += known(database)
        elif own_models.is_file(item):
            name, added[name] = own_models.read(database, Path(item))
            names.append(name)
        else:
            names.append(ladder.check_known(str(item), known(database)))
    return names, added


def build(database: Database, names: Sequence[str], added: Mapping[str, own_models.Files]) -> None:
    """Build and score models, from the foot of the ladder upward."""
    graph, rungs = graph_of(database, added), ladder.rungs(database)
    wanted = _buildable(database, graph, names)
    for name in wanted:
        graph.check_blind(goal(graph.steps, name))
    builder = Builder(database, graph)
    with database.transaction():
        _enrol(database, graph, [name for name in wanted if name not in added])
        builder.renew()
    database.execute("CHECKPOINT")  # frees the blocks of what was dropped, for reuse
    scored = database.column("SELECT model FROM model_scores")
    rankers = [name for name in wanted if is_ranker(graph.steps, name)]
    for name in sorted(wanted, key=lambda name: (name in rankers, rungs.get(name, ladder.TOP))):
        if name in rankers:  # all at once, since they share their costliest TEMP tables
            builder.build([*FOR_LISTS, *(f"rank_{r}" for r in rankers if r not in added)])
        if name in rankers and name in added:  # try it on a few ratings
            builder.build(graph.needs(f"rank_{name}"))
            database.execute(read_sql("workflow/sql/some_history"))
            trials.candidates(database, graph, name, 10)
        builder.build([goal(graph.steps, name)])
        with database.transaction():
            if name in added:  # only now, so that a broken edit never replaces a working model
                own_models.store(database, name, added[name])
                _enrol(database, graph, [name])
            if name not in (*scored, *rankers) and not holds_nothing_out(database):
                database.progress.stage(f"Scoring {name}")
                database.execute(read_sql("workflow/sql/record_score", model=name))
                ledger.gather_predictions(database)
    builder.publish()


def holds_nothing_out(database: Database) -> bool:
    return bool(database.value("SELECT command = '--none' FROM split"))


def _buildable(database: Database, graph: Graph, names: Sequence[str]) -> list[str]:
    """The models and the yardstick, or on clicks only the rankers among them."""
    tables = ["train"] if holds_nothing_out(database) else ["train", "answers"]
    if not all(database.rows(f"FROM {table} LIMIT 1") for table in tables):
        raise NetflixSqlError("train or answers is empty. Run `netflix-sql split`, or load again.")
    if not ladder.are_all_equal(database):
        return list(dict.fromkeys([ladder.model_for(database, "yardstick"), *names]))
    reason = "Every rating is the same, as with clicks, so there are no stars to predict."
    if not (rankers := [name for name in dict.fromkeys(names) if is_ranker(graph.steps, name)]):
        ranker = ladder.model_for(database, "recommender")
        raise NetflixSqlError(f"{reason} Build a ranker: netflix-sql build --model {ranker}")
    database.progress.note(f"{reason} Only rankers are built.")
    others = [name for name in chosen(database) if not is_ranker(graph.steps, name)]
    database.execute("DELETE FROM models WHERE list_contains($others, model)", others=others)
    return rankers


def remove(database: Database, model: str) -> None:
    """Take a model off the leaderboard. A user's own model is forgotten altogether."""
    ladder.check_known(model, chosen(database))
    graph = graph_of(database)
    its_own = {name for name, step in graph.steps.items() if step.owner == model}
    its_own |= {f"_{model}_results", goal(graph.steps, model)}
    for other in chosen(database):
        shared = FOR_LISTS if is_ranker(graph.steps, other) else []
        reached = (graph.upstream(name) for name in (goal(graph.steps, other), *shared))
        if other != model and any(map(its_own.intersection, reached)):
            raise NetflixSqlError(f"{other} is built on {model}. Remove {other} first.")
    for table in ("models", "model_files", "tuning"):
        database.execute(f"DELETE FROM {table} WHERE model = $model", model=model)
    ledger.drop(database, [name for name in graph.steps if its_own & {*graph.upstream(name)}])
    refresh(database)


def _head(graph: Graph, model: str) -> Step:
    """The step whose comment describes the model."""
    if is_ranker(graph.steps, model):
        return graph.steps[f"rank_{model}"]
    return graph.steps.get(f"predict_{model}") or graph.steps[f"_{model}_results"]


def _enrol(database: Database, graph: Graph, names: list[str]) -> None:
    rungs, heads = ladder.rungs(database), [_head(graph, name) for name in names]
    database.execute("DELETE FROM models WHERE list_contains($names, model)", names=names)
    database.execute(
        "INSERT INTO models "
        "SELECT unnest($names), unnest($rungs), unnest($titles), unnest($methods)",
        names=names,
        rungs=[rungs.get(name, ladder.TOP) for name in names],
        titles=[head.get("title") or "Your own model" for head in heads],
        methods=[head.method for head in heads],
    )

"""A compact copy of the database to hand to someone else."""

from dataclasses import replace
from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.engine import ledger
from netflix_sql.engine.comments import comment
from netflix_sql.engine.references import references
from netflix_sql.engine.runner import Runner
from netflix_sql.errors import NetflixSqlError
from netflix_sql.files import deliver
from netflix_sql.sqlfiles import identifier, read_sql
from netflix_sql.workflow import models
from netflix_sql.workflow.session import Session


def export(session: Session, destination: Path, ratings: bool) -> None:
    database = session.reader()
    if len(session.shadows) > 1:
        raise NetflixSqlError(
            "The data or a setting has been changed, so some results are stale. Run "
            "`netflix-sql build`, and then export."
        )
    database.progress.stage("Copying")
    path = database.new_folder() / "copy.duckdb"
    with database.attached(path, "exported"):
        if ratings or "data_checksums" not in database.objects():
            database.execute(f"COPY FROM DATABASE {database.catalog} TO exported")
        else:
            with database.beside("exported") as copy:
                _copy_without_users(database, copy)
        database.execute("CHECKPOINT exported")
    deliver(path, destination)


def _copy_without_users(database: Database, copy: Database) -> None:
    """Write only what is known to be ours and about movies: deleted rows stay in the bytes."""
    graph = models.graph_of(database)
    own = {name for name, step in graph.steps.items() if step.owner}
    own |= set(database.column("SELECT step FROM model_files"))
    steps = {
        name: replace(step, kind=kind)
        for name, kind in ledger.standing(database).items()
        if name not in own and name != "settings" and (step := ledger.stored_step(database, name))
    }
    kept = {name for name, s in steps.items() if "shareable" in s.directives or s.is_settings}
    for name in kept:
        database.execute(f"CREATE TABLE {copy.stored(name)} AS FROM {identifier(name)}")
        comment(copy, name, "TABLE", steps[name])

    # Then the views and macros that still work, each once all that it reads is there.
    # Those that take pairs of user and movie have no use without users.
    everything, waiting = ledger.everything(database).keys(), {}
    for name in steps.keys() - kept:
        if steps[name].kind != "TABLE" and "pairs" not in steps[name].parameters:
            found = references(database, steps[name])
            waiting[name] = (found.relations | found.others) & everything
    database.set_variables({"own": sorted(own)})
    database.execute(read_sql("explore/sql/copy_without_users"))
    plain = copy.objects().keys() - kept
    while ready := [steps[name] for name, needs in waiting.items() if needs <= kept | plain]:
        for step in ready:
            copy.execute(f"CREATE {step.head} {Runner(copy, graph, []).sql_of(step).lstrip()}")
            comment(copy, step.name, step.kind, step)
            kept.add(step.name)
            del waiting[step.name]
    database.execute(
        "INSERT INTO exported.main.build_steps FROM netflix.main.build_steps "
        "WHERE list_contains($kept, step)",
        kept=list(kept),
    )
    for name in plain:
        comment(copy, name, "TABLE", ledger.stored_step(database, name))

"""Predictions for a file of pairs, from a model trained on every other known rating."""

from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.errors import NetflixSqlError
from netflix_sql.explore import lookup
from netflix_sql.files import deliver
from netflix_sql.output import write_file
from netflix_sql.sqlfiles import literal, read_sql
from netflix_sql.workflow import handover, models, trials
from netflix_sql.workflow.providing import provide


def submit(database: Database, pairs: Path, destination: Path, model: str | None) -> None:
    model = model or lookup.best_model(database)
    models.predictors(database, [model])
    handover.read_into(database, pairs, "pair_lines")
    database.execute(provide(database, read_sql("contest/sql/asked_lines")))
    database.execute("DROP TABLE pair_lines")
    database.execute(read_sql("contest/sql/asked_pairs"))

    # A known rating must not help to predict itself, as it would for probe.txt.
    known = database.value(
        "SELECT count(*) FROM ratings SEMI JOIN asked_pairs USING (user_id, movie_id)"
    )
    if known == database.value("SELECT count(*) FROM ratings"):
        raise NetflixSqlError(f"{pairs} lists every known rating, which leaves none to train on.")
    if known:
        database.progress.note(
            f"{known:,} of these pairs have a known rating, which will not train."
        )
    graph, view = models.graph_of(database), f"{model}_predictions"
    given = {"targets": "asked_pairs", "train": "ratings"}
    with trials.trial(database, graph, [view], given, "ratings" if known else None) as inner:
        inner.build([view])
        predicted = inner.database.stored(view)
        database.execute(read_sql("contest/sql/submission_rows", predictions=predicted))

    database.progress.stage(f"Writing {destination.name}")
    if destination.suffix.lower() == ".csv":
        rows = database.connection.sql("SELECT user_id, movie_id, prediction FROM submission_rows")
        write_file(database, rows, destination, "csv")
    else:
        finished = database.new_folder() / "submission.txt"
        lines = read_sql("contest/sql/official_format")
        database.execute(f"COPY ({lines}) TO {literal(finished)} (HEADER false, QUOTE '')")
        deliver(finished, destination)
    count = database.value("SELECT count(*) FROM submission_rows")
    database.progress.note(f"Wrote {count:,} predictions of {model} to {destination}.")

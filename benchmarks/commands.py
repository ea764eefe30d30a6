"""Every model and every command on one data set, through the CLI, the library and plain SQL."""

from pathlib import Path

import duckdb

from benchmarks.measure import call, cli, heading, row
from netflix_sql import Project
from netflix_sql.engine.library import packaged_rankers
from netflix_sql.explore import queries
from netflix_sql.workflow import ladder


def build_every_model(data: Path, db: Path) -> None:
    """Each model's time is what it adds to those before it."""
    heading(f"{data.name}: building", "Step", "Seconds", "Peak GB", "RMSE", "File GB")
    db.unlink(missing_ok=True)
    loaded = cli(db, "load", data)
    row("load", loaded.seconds, loaded.peak_gb, "", db.stat().st_size / 1e9)
    with Project(db) as project:
        models = list(ladder.rungs(project.session.reader()))
    for model in models:
        built = cli(db, "build", "--model", model, "--format", "json")
        rmse = "" if model in packaged_rankers() else f"{built.rmse(model):.4f}"
        row(model, built.seconds, built.peak_gb, rmse, db.stat().st_size / 1e9)


def ask_everything(data: Path, db: Path) -> None:
    heading(f"{data.name}: asking, in seconds", "Question", "CLI", "Library", "Plain SQL")
    with Project(db) as project:
        database = project.session.reader()
        user, movie = database.rows("FROM targets ORDER BY hash(user_id, movie_id) LIMIT 1")[0][:2]
        models = database.column("SELECT model FROM models ORDER BY rung")
        views = [name for name, kind in database.objects().items() if kind == "VIEW"]
    pair = f"WITH pair AS (FROM targets WHERE user_id = '{user}' AND movie_id = '{movie}')"

    def ask(method: str, words: list[object], sql: str | None = None, **options: object) -> None:
        flag = "-p " if method == "query" else "--"
        flags = [
            word for key, value in options.items() for word in (*f"{flag}{key}".split(), value)
        ]
        command = ["predict", "--explain"] if method == "explain" else [method]
        whole_process = cli(db, *command, *words, *flags).seconds
        with Project(db) as project:
            library = call(getattr(project, method), *words, **options)
        label = f"{method} {words[0] if method == 'query' else options.get('model', '')}".strip()
        row(label, whole_process, library, _plain(db, sql) if sql else "")

    ask("status", [])
    ask("evaluate", [], "FROM scores")
    ask("compare", ["item_knn", "baseline"], "FROM compare('item_knn', 'baseline')")
    ask("similar", [movie], f"FROM similar_to('{movie}')")
    ask("explain", [user, movie])
    ask("recommend", [user], f"FROM recommend('{user}')")
    for model in models[models.index("baseline") :]:
        if model not in packaged_rankers():
            ask("predict", [user, movie], f"{pair} FROM predict_{model}('pair')", model=model)
        ask("recommend", [user], model=model)
    for name, step in queries.packaged().items():
        given = {
            key: id_ for key, id_ in (("user", user), ("movie", movie)) if key in step.parameters
        }
        arguments = ", ".join(f"{key} := '{id_}'" for key, id_ in given.items())
        ask(
            "query",
            [name],
            f"FROM {name}({arguments})" if step.is_macro else f"FROM {name}",
            **given,
        )
    seconds, view = max((_plain(db, f"FROM {view} LIMIT 200"), view) for view in views)
    row(f"LIMIT 200 on the slowest view, {view}", "", "", seconds)


def write_everything(data: Path, db: Path) -> None:
    """The commands that write files, and last those that change the database."""
    heading(f"{data.name}: writing", "Command", "Seconds", "Peak GB")
    folder = db.parent
    pairs, answers = data / "qualifying.txt", ["--answers", data / "judging.txt"]
    if not pairs.exists():
        pairs, answers = folder / "pairs.csv", ["--pairs", folder / "pairs.csv"]
        cli(db, "sql", "FROM targets", "-o", pairs)
    commands: dict[str, list[object]] = {
        "report": ["-o", folder / "report.html"],
        "export": [folder / "copy.duckdb", "--overwrite"],
        "export --no-ratings": [folder / "copy.duckdb", "--overwrite"],
        "submit --model baseline": [pairs, "-o", folder / "out.txt"],
        "submit --model item_knn": [pairs, "-o", folder / "out.txt"],
        "evaluate --ranking": [],
        "recommend --all": ["-o", folder / "lists.parquet"],
        "score": [folder / "out.txt", *answers],
        "evaluate --folds 2 --model baseline": [],
        "tune baseline --try user_shrinkage=2,10": [],
        "set item_knn.k 20 --no-build": [],
        "build --model item_knn": [],
        "split --latest 2": [],
    }
    for command, words in commands.items():
        done = cli(db, *command.split(), *words)
        row(command, done.seconds, done.peak_gb)


def _plain(db: Path, sql: str) -> float:
    """With a plain client on a fresh connection, as in DBeaver."""
    with duckdb.connect(db, read_only=True) as connection:
        return call(connection.execute, sql)

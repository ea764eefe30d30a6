"""A user's own model: one SQL file, or a folder of them, kept in the database."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from netflix_sql.database import Database
from netflix_sql.engine import ledger, library
from netflix_sql.engine.graph import Graph
from netflix_sql.engine.step import Step, parse_file
from netflix_sql.errors import NetflixSqlError
from netflix_sql.sqlfiles import read_sql

MAX_FILE_BYTES = 1_000_000
Files = dict[str, str]  # each file's path, or its bare name once it is stored, and its text


def is_file(item: str | Path) -> bool:
    """A file or folder that is there wins over its stored copy, so that edits take effect."""
    if isinstance(item, Path) or Path(item).suffix or len(Path(item).parts) > 1:
        return True
    packaged = (*library.packaged_models(), *library.packaged_rankers())
    return item not in packaged and any(Path(item).glob("*.sql"))


def read(database: Database, path: Path) -> tuple[str, Files]:
    """The model's name and files, once their directives and names have passed."""
    paths = sorted(path.glob("*.[sS][qQ][lL]")) if path.is_dir() else [path]
    if not paths or not path.exists():
        raise NetflixSqlError(f"There is no .sql file at {path}. `netflix-sql new` writes one.")
    model = _name(path.resolve()).removeprefix("predict_")
    files = {str(file): _text(file) for file in paths}
    if re.search(rf"(?i)MACRO\s+{model}\s*\(", "".join(files.values())):
        model = model.removeprefix("rank_")
    functions = database.column("SELECT function_name FROM duckdb_functions() WHERE internal")
    keywords = database.column("FROM duckdb_keywords() WHERE keyword_category != 'unreserved'")
    taken = database.objects().keys() - ledger.standing(database).keys()
    for step in steps_of(database, model, files, strict=True):
        if step.name in taken:
            raise NetflixSqlError(f"{step.file}: the database has a {step.name}. Rename yours.")
        if step.name in keywords or (step.is_macro and step.name in functions):
            raise NetflixSqlError(f"{step.file}: DuckDB uses the name {step.name}. Rename it.")
    return model, files


def steps_of(database: Database, model: str, files: Files, *, strict: bool = False) -> list[Step]:
    """A model is its macro rank_MODEL or predict_MODEL, or else the one unread SELECT."""
    steps = [
        step
        for file, text in files.items()
        for step in parse_file(_name(Path(file)), file, text, model, strict=strict)
    ]
    if ranker := next((s for s in steps if s.is_macro and s.name == f"rank_{model}"), None):
        if len(ranker.parameters) != 3 or model in library.packaged_models():
            raise NetflixSqlError(
                f"{ranker.file}: a ranker is a macro rank_NAME(history, allowed, n), where NAME "
                "is not that of another model. See docs/rankers.md."
            )
        return steps
    if macro := library.model_macros(steps).get(model):
        return [*steps, library.results_table(model, macro), library.predictions_view(model, macro)]
    graph = Graph(database, {step.name: step for step in steps})
    used = {other for step in steps for other in graph.reads(step.name) if other != step.name}
    used |= {other for step in steps for other in step.given.values()}
    alone = (step for step in steps if len(graph.group(step.name)) == 1 and not step.is_settings)
    last = [step for step in alone if step.name not in used]
    if len(last) != 1 or last[0].is_macro:
        raise NetflixSqlError(
            f"{', '.join(files)}: a model is a macro predict_{model}(pairs), or has exactly one "
            "SELECT that gives the predictions and that nothing else reads. Unread: "
            f"{', '.join(step.name for step in last) or 'none'}."
        )
    results = replace(last[0], name=f"_{model}_results", kind="TABLE", temp=False)
    helpers = [step for step in steps if step is not last[0]]
    return [results, *helpers, library.predictions_view(model, results)]


def stored(database: Database) -> dict[str, Files]:
    """The files of each model that the user has added."""
    found: dict[str, Files] = {}
    if "model_files" in database.objects():
        listed = "SELECT model, file_name, sql FROM model_files ORDER BY ALL"
        for model, file, text in database.rows(listed):
            found.setdefault(_name(Path(model)), {})[file] = text
    return {model: _out_of_the_way(model, files) for model, files in found.items()}


def _out_of_the_way(model: str, files: Files) -> Files:
    """A later release may take a helper's name for a step of its own. The helper then gives way."""
    names = {_name(Path(file)) for file in files} if len(files) > 1 else set()
    for name in names & library.packaged_steps().keys():
        rename = partial(re.compile(rf"\b{name}\b", re.I).sub, f"{model}_{name}")
        files = {rename(file): rename(text) for file, text in files.items()}
    return files


def store(database: Database, model: str, files: Files) -> None:
    database.execute("DELETE FROM model_files WHERE model = $model", model=model)
    for file, text in files.items():
        row = {"model": model, "step": _name(Path(file)), "file": Path(file).name, "sql": text}
        database.execute("INSERT INTO model_files VALUES ($model, $step, $file, $sql)", **row)


def write_starter(path: Path) -> Path:
    path = path.with_suffix(".sql")
    name = _name(path)
    starter = "starter_ranker" if name.startswith("rank_") else "starter"
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(read_sql(f"workflow/sql/{starter}", name=name))
    except FileExistsError:
        raise NetflixSqlError(f"{path} exists already. Choose another name.") from None
    return path


def _text(file: Path) -> str:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise NetflixSqlError(f"{file} is over 1 MB, which is too long for a model's SQL.")
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise NetflixSqlError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None


def _name(path: Path) -> str:
    name = re.sub(r"[ .-]", "_", path.name.lower().removesuffix(".sql"))
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,80}", name):
        raise NetflixSqlError(
            f"{path}: a model is named after its file, so use a name of letters, digits and _ "
            "that starts with a letter."
        )
    return name

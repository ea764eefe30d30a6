"""The steps that ship in sql/, and the steps that every model gets."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from netflix_sql.database import Database
from netflix_sql.engine.step import Step, parse_file
from netflix_sql.sqlfiles import SQL_FOLDER, identifier, literal, read_sql


@cache
def packaged_steps() -> dict[str, Step]:
    steps = []
    for path in sorted(SQL_FOLDER.rglob("*.sql")):
        file = f"sql/{path.relative_to(SQL_FOLDER).as_posix()}"
        steps += parse_file(path.stem, file, path.read_text(encoding="utf-8"))
    for model, macro in model_macros(steps).items():
        steps += [results_table(model, macro), predictions_view(model, macro)]
    named: dict[str, Step] = {}
    return {step.name: named.setdefault(step.name, step) for step in steps}  # a file comes first


def packaged_models() -> dict[str, Step]:
    """Each packaged rating model's macro, by the model's name."""
    return model_macros(packaged_steps().values())


def model_macros(steps: Iterable[Step]) -> dict[str, Step]:
    macros = (step for step in steps if step.is_macro and step.name.startswith("predict_"))
    return {macro.name.removeprefix("predict_"): macro for macro in macros}


def packaged_rankers() -> list[str]:
    macros = (name for name, step in packaged_steps().items() if "history" in step.parameters)
    return [name.removeprefix("rank_") for name in macros if name.startswith("rank_")]


def is_ranker(steps: Mapping[str, Step], model: str) -> bool:
    return f"{model}_predictions" not in steps


def goal(steps: Mapping[str, Step], model: str) -> str:
    """The step that stands once the model is built."""
    return f"rank_{model}" if is_ranker(steps, model) else f"{model}_predictions"


def results_table(model: str, macro: Step) -> Step:
    """The macro's predictions for the targets, in its batches if it names any."""
    batches = macro.get("batches")
    template = "results_in_batches" if batches else "results"
    step = from_template(template, macro.file, model=model, batches=batches or "")
    return replace(step, owner=macro.owner)


def predictions_view(model: str, head: Step) -> Step:
    return replace(from_template("predictions", head.file, model=model), owner=head.owner)


def outside_facts(database: Database, outside: Iterable[str]) -> Step:
    """The view through which packaged models read tables whose columns they cannot know."""
    parts = ["SELECT '' AS source, user_id, movie_id, '' AS attribute, '' AS value, '' AS type"]
    parts[0] += " FROM targets WHERE false"
    for table in ("movies", *outside):
        columns = database.columns_of(identifier(table))
        ids = ", ".join(name if name in columns else "NULL" for name in ("user_id", "movie_id"))
        further = columns[4:] if table == "movies" else columns
        parts += (
            f"SELECT {literal(table)}, {ids}, {literal(name)}, {identifier(name)}::VARCHAR, "
            f"typeof({identifier(name)}) FROM {identifier(table)}"
            for name in further
            if name not in ("user_id", "movie_id")
        )
    return from_template("outside_facts", "sql/3_models/", parts="\nUNION ALL ".join(parts))


def from_template(template: str, file: str, /, **slots: str) -> Step:
    (step,) = parse_file(template, file, read_sql(f"engine/sql/{template}", **slots))
    return step

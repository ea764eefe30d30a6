"""What a database holds, and how much of it is current."""

from contextlib import suppress

import duckdb

from netflix_sql.database import Database
from netflix_sql.engine import current, ledger, settings
from netflix_sql.engine.library import goal, is_ranker
from netflix_sql.errors import NetflixSqlError
from netflix_sql.workflow import models, splits

_LISTED = 12  # steps whose SQL differs; an upgrade changes more than are worth a line each


def scored(database: Database) -> list[str]:
    """The models whose scores are current, best first."""
    return database.column("SELECT model FROM scores")


def rankers(database: Database) -> list[str]:
    """The rankers that are built. What has gone stale in one refuses to be read."""
    standing = ledger.standing(database)
    return [model for model in models.chosen(database) if f"rank_{model}" in standing]


def predictors(database: Database) -> list[str]:
    """The rating models that are built, best first."""
    if not models.holds_nothing_out(database):
        return scored(database)
    standing = ledger.standing(database)
    return [model for model in models.chosen(database)[::-1] if f"{model}_predictions" in standing]


def require_scores(database: Database) -> None:
    if models.holds_nothing_out(database):
        raise NetflixSqlError(
            "Nothing is held out, so there are no scores. Run `netflix-sql split`."
        )
    if not scored(database):
        raise NetflixSqlError(
            "No model has a current score. Run `netflix-sql build`"
            + (", or `netflix-sql evaluate --ranking`." if rankers(database) else ".")
        )
    note_stale(database)


def note_stale(database: Database) -> None:
    now = [*predictors(database), *rankers(database)]
    if stale := [model for model in models.chosen(database) if model not in now]:
        database.progress.note(f"Stale, so left out: {', '.join(stale)}. Run `netflix-sql build`.")


def note_shortcuts(database: Database) -> None:
    """Each model that cuts work short on large data says so in a view _MODEL_shortcuts."""
    views = sorted(name for name in ledger.standing(database) if name.endswith("_shortcuts"))
    if taken := [text for view in views for text in database.column(f"FROM {view}")]:
        more = "" if database.value("FROM effort_settings") else " --thorough spends more."
        database.progress.note(f"To save time, {'; '.join(taken)}.{more}")


def edited(database: Database, edits: current.Edits) -> str | None:
    """If the data is no longer what was loaded, which tables differ and what they hold now."""
    there, states = database.objects(), []
    for table in current.edited_tables(database, edits):
        rows = (
            database.value(f"SELECT count(*) FROM {database.stored(table)}")
            if table in there
            else 0
        )
        states.append(f"{table} now has {rows:,} rows")
    return f"edited since the load: {'; '.join(states)}" if states else None


def overview(database: Database, edits: current.Edits) -> list[tuple[str, str]]:
    """Lines of (item, state)."""
    lines = database.rows(
        "SELECT role || if(layout = '', '', ' from'), "
        "concat_ws(', as ', file_name, nullif(layout, '')) FROM load_files"
    )
    if state := edited(database, edits):
        lines.append(("data", state))
    else:
        lines += database.rows(
            "SELECT item, format('{:,}', quantity) FROM load_summary ORDER BY position"
        )
    lines.append(("split", splits.describe(database)))
    lines += [(name, "not as it was built: run build") for name in edits.changed]
    lines += [(name, "dropped: run build") for name in edits.dropped]
    rmse: dict[str, float] = {}
    fresh: set[str] = set()
    with suppress(duckdb.CatalogException, duckdb.BinderException):  # the lines above say why
        lines += [(key, f"set to {value}") for key, value in settings.changed(database).items()]
        rmse = {} if edits.dropped else dict(database.rows("SELECT model, rmse FROM scores"))
        stale = ledger.stale(database, ledger.stamp(database, edits.data))
        fresh = set() if edits.dropped else ledger.standing(database).keys() - stale

    graph, built = models.graph_of(database), ledger.fingerprints(database)
    stored = dict(database.rows("SELECT step, sql FROM build_steps ORDER BY step"))
    differing = [n for n, sql in stored.items() if n in graph.steps and graph.steps[n].text != sql]
    for model in models.chosen(database):
        view = goal(graph.steps, model)
        needs_score = not (is_ranker(graph.steps, model) or models.holds_nothing_out(database))
        score = f"RMSE {rmse[model]:.4f}" if model in rmse else "built"
        if not (model in rmse if needs_score else view in fresh):
            lines.append((model, "stale: run build"))
        elif view in built and view in graph.steps and built[view] != graph.fingerprint(view):
            lines.append((model, f"{score}, by older SQL: run build"))
        else:
            lines.append((model, f"current, {score}"))
    if len(differing) > _LISTED:
        differing = [f"{len(differing)} steps"]
    return lines + [(name, "the installed SQL differs: build renews it") for name in differing]

"""What the report says, section by section."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyRelation as Relation

from netflix_sql.contest.scoring import compare, prize_marks
from netflix_sql.database import Database
from netflix_sql.engine import ledger, settings
from netflix_sql.explore import asking, queries, recommending
from netflix_sql.output import cell, numeric_columns
from netflix_sql.report import charts
from netflix_sql.report.blocks import Block, Chart, Code, Heading, Paragraph, Table
from netflix_sql.sqlfiles import read_sql
from netflix_sql.workflow import ladder, lists, status
from netflix_sql.workflow.providing import provide


def blocks(database: Database, model: str, edited: str | None) -> Iterator[Block]:
    """`edited` says how the data differs from what was loaded, if it does."""
    has_stars = model not in status.rankers(database)
    if has_stars:
        yield from _result(database, model)
    else:
        yield Heading(f"The lists of {model}", level=1)
    yield from _data(database, edited)
    if has_stars:
        yield from _gain(database, model)
        yield from _tuning(database)
        yield from _example(database, model)
    yield from _ranking(database)
    yield from _methods(database, model)
    yield from _commands(database, model, edited)


def _result(database: Database, model: str) -> Iterator[Block]:
    scores = database.records("FROM scores")
    by_name = {row["model"]: row for row in scores}
    after, yardstick = by_name[model], ladder.model_for(database, "yardstick")
    yield Heading(f"{model} scores an RMSE of {after['rmse']:.4f}", level=1)
    if model != yardstick and yardstick in by_name:
        (paired,) = compare(database, model, yardstick).to_dicts()
        interval = (
            f"95% interval {paired['low']:+.4f} to {paired['high']:+.4f}, clustered by user"
            if paired["low"] is not None
            else "one user gives no interval"
        )
        yield Paragraph(
            f"Before, predicting each movie's mean: {paired['rmse_b']:.4f}. After: "
            f"{after['rmse']:.4f}, on the same {after['n']:,} held-out ratings. The difference is "
            f"{paired['difference']:+.4f} ({interval}): {paired['verdict']}."
        )
    marks = prize_marks(database)
    yield Chart("ladder", "The RMSE of every model", charts.ladder(scores, model, marks))
    columns = "model, rmse, rmse_low AS low, rmse_high AS high, gain_percent"
    yield _table(database.connection.sql(f"SELECT {columns} FROM scores"))


def _data(database: Database, edited: str | None) -> Iterator[Block]:
    yield Heading("The data and the split")
    files = database.column("SELECT format('{} ({})', file_name, role) FROM load_files")
    yield Paragraph(f"Loaded from {', '.join(files)}{f', and {edited}' if edited else ''}.")
    yield _table(queries.run(database, "overview", {}))


def _gain(database: Database, model: str) -> Iterator[Block]:
    yield Heading("Where the gain comes from")
    for query, side in (("error_by_activity", "user"), ("error_by_popularity", "movie")):
        bands = database.snapshot(queries.run(database, query, {"model": model}).sql_query())
        words = read_sql("report/sql/gain_in_words", bands=bands.sql_query())
        yield Paragraph(" ".join(database.column(words, side=side, model=model)))
        figure = charts.gain(
            bands.to_dicts(),
            ladder.model_for(database, "yardstick"),
            model,
            f"Training ratings of the {side}",
        )
        yield Chart(query, f"RMSE by how much is known of the {side}", figure)
        yield _table(bands)


def _tuning(database: Database) -> Iterator[Block]:
    trials = _trials(database)
    for model, group in itertools.groupby(trials, key=lambda trial: trial["model"]):
        tried = list(group)
        best = min(tried, key=lambda trial: trial["rmse"])
        winner = ", ".join(f"{key} = {value}" for key, value in best["settings"].items())
        yield Heading(f"Tuning {model}")
        yield Paragraph(
            f"{len(tried)} settings were scored on a part of train, never on the held-out "
            f"ratings. The best, at {best['rmse']:.4f}, was {winner}."
        )
        yield Chart(f"tuning_{tried[0]['place']}", f"Tuning {model}", charts.tuning(tried))


def _example(database: Database, model: str) -> Iterator[Block]:
    """The model's own, and then that of the explainer, whose neighbors are the most telling."""
    yield Heading("One prediction, explained")
    explainer = {ladder.model_for(database, "explainer")}.intersection(status.scored(database))
    for shown in (model, *explainer - {model}):
        examples = provide(database, read_sql("report/sql/example_pair"))
        explained = [
            (pair, asking.explain(database, str(pair["user_id"]), str(pair["movie_id"]), shown))
            for pair in database.records(examples, model=shown)
        ]
        pair, parts = max(explained, key=lambda found: len(found[1].fetchall()))
        movie = pair["title"] or f"movie {pair['movie_id']}"
        yield Paragraph(
            f"For user {pair['user_id']} and {movie}, {shown} predicts {pair['prediction']:.4f}. "
            f"The rating given was {pair['rating']:g}. The contributions add up to the prediction."
        )
        brief = read_sql("report/sql/brief_explanation", explanation=parts.sql_query())
        yield _table(database.snapshot(brief))


def _ranking(database: Database) -> Iterator[Block]:
    if not status.rankers(database):
        return
    yield Heading("Top-N lists")
    if not lists.can_be_measured(database):
        yield Paragraph("No user in train liked a held-out movie, so no list can be measured.")
        return
    rows = recommending.evaluate(database, [])
    ((drawn, out_of),) = database.rows("SELECT count(*), max(out_of) FROM _measured_users")
    yield Paragraph(
        "A list is good if it holds the held-out movies that the user liked. nDCG@10 rewards them "
        "near the top, recall@20 counts them, and coverage is the share of all movies that reach "
        f"someone's first ten. Lists were made for {drawn:,} of the {out_of:,} users with a "
        "held-out rating. Low and high bound the 95% interval of the nDCG. To repeat this, "
        "run: netflix-sql evaluate --ranking"
    )
    yield _table(rows.project("* EXCLUDE (recall_low, recall_high)"))


def _methods(database: Database, first: str) -> Iterator[Block]:
    yield Heading("The methods")
    for model in database.records(read_sql("report/sql/methods"), first=first):
        yield Heading(f"{model['model']}: {model['title']}", level=3)
        lines = model["method"].split("\n")
        for is_formula, group in itertools.groupby(lines, key=lambda line: line.startswith("  ")):
            text = "\n".join(line.removeprefix("    ") for line in group).strip("\n")
            if is_formula:
                yield Code(text)
            else:
                yield from (Paragraph(part) for part in text.split("\n\n") if part)
        if model["settings"]:
            yield Paragraph(f"Settings: {model['settings']}.")


def _commands(database: Database, model: str, edited: str | None) -> Iterator[Block]:
    yield Heading("To reproduce this")
    yield Paragraph("The database keeps only bare file names, so put your own paths in.")
    if edited:
        yield Paragraph("The data was edited after the load, which these commands do not repeat.")
    commands = [
        f"load {database.value('SELECT load_arguments FROM netflix_sql')}",
        f"split {database.value('SELECT command FROM split')}",
        *(_words(["set", *pair]) for pair in settings.changed(database).items()),
        *(
            _words(["build", "--model", name])
            for name in database.column(read_sql("report/sql/model_arguments"))
        ),
    ]
    tuned = _trials(database)
    for name, group in itertools.groupby(tuned, key=lambda trial: trial["model"]):
        trials = [trial["settings"] for trial in group]
        grid = (
            f"--try={key}={','.join(dict.fromkeys(t[key] for t in trials))}" for key in trials[0]
        )
        commands.append(_words(["tune", name, *grid]))
    commands.append(_words(["report", "--model", model, "-o", "report.html"]))
    yield Code("\n".join(f"netflix-sql {command}" for command in commands))


def _words(words: list[str]) -> str:
    """In double quotes where needed, which both cmd.exe and a POSIX shell accept."""
    return " ".join(word if re.fullmatch(r"[\w.,=-]+", word) else f'"{word}"' for word in words)


def _trials(database: Database) -> list[dict[str, Any]]:
    return database.records(read_sql("report/sql/current_tuning"), stamp=ledger.stamp(database, {}))


def _table(relation: Relation) -> Table:
    names, rows = relation.columns, relation.fetchall()
    return Table(
        [name.replace("_percent", " %").replace("_", " ") for name in names],
        [[cell(name, value) for name, value in zip(names, row, strict=True)] for row in rows],
        numeric_columns(names, rows),
    )

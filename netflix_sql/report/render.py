"""Filling in the report, which is Markdown, and making a page of that if one is asked for."""

import base64
import io
import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

import jinja2
import matplotlib
from markdown_it import MarkdownIt
from markupsafe import Markup
from matplotlib.figure import Figure

from netflix_sql.errors import NetflixSqlError
from netflix_sql.explore import lookup, queries
from netflix_sql.files import deliver
from netflix_sql.output import cells, printable
from netflix_sql.report import charts
from netflix_sql.report.facts import Facts
from netflix_sql.workflow import destinations, status
from netflix_sql.workflow.session import Session


def write_report(session: Session, destination: Path, model: str | None, overwrite: bool) -> None:
    database, suffix = session.reader(ratings=True), destination.suffix.lower()
    if suffix not in (".html", ".htm", ".md"):
        raise NetflixSqlError(f"End the name {destination} in .html or .md.")
    if status.scored(database) or not (rankers := status.rankers(database)):
        status.require_scores(database)
        model = lookup.listing_model(database, model) if model else lookup.best_model(database)
    else:  # clicks have no RMSE
        model = lookup.listing_model(database, model or rankers[-1])
    database.progress.stage("Writing the report")

    def image(name: str, figure: Figure) -> str:
        """The chart's address: inside the page for HTML, and a file beside it for Markdown."""
        if suffix == ".md":
            path = destination.with_name(f"{destination.stem}_{name}.png")
            figure.savefig(drawn := database.new_folder() / "chart.png", dpi=130)
            deliver(drawn, destinations.check(session, path, overwrite=overwrite))
            return quote(path.name)
        figure.savefig(drawing := io.BytesIO(), format="svg", metadata={"Date": None})
        return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("netflix_sql.report"), autoescape=True, trim_blocks=True
    )
    with matplotlib.rc_context({"text.parse_math": False}):  # a $ in a name is just a $
        report = (
            templates.overlay(finalize=_as_text)
            .get_template("report.md")
            .render(
                model=model,
                edited=status.edited(database, session.edits),
                report=Facts(database, model),
                sql=database.connection.sql,
                query=partial(queries.run, database),
                cells=lambda rows: (rows.columns, *cells(rows.columns, rows.fetchall())),
                paragraphs=_paragraphs,
                charts=charts,
                image=image,
            )
        )
    report = printable(report)
    if suffix != ".md":
        markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
        markdown.validateLink = lambda url: url.startswith("data:image/svg")  # type: ignore[method-assign]
        report = templates.get_template("report.html").render(body=markdown.render(report))
    (finished := database.new_folder() / "report").write_text(report, encoding="utf-8")
    deliver(finished, destination)


def _as_text(value: object) -> Markup:
    """Text on one line, in which nothing counts as markup. A _ inside a word never does."""
    if isinstance(value, Markup):
        return value
    line = re.sub(r"\s+", " ", str(value)).replace("&", "&amp;").replace("<", "&lt;")
    marks = r"[\\`*\[\]|#~$]|(?<![^\W_])_|_(?![^\W_])|^>|^[-+=](?![\d-])|(?<=^\d)[.)](?= )"
    return Markup(re.sub(marks, r"\\\g<0>", line))


def _paragraphs(comment: str) -> Iterator[tuple[bool, str]]:
    """A comment's parts, each with whether it is indented, as a formula is."""
    for formula, prose in re.findall(r"((?:^  .*\n?)+)|((?:^(?!  ).+\n?)+)", comment, flags=re.M):
        yield bool(formula), textwrap.dedent(formula or prose).strip("\n")

"""From blocks to files."""

import base64
import io
import re
from pathlib import Path
from urllib.parse import quote

import jinja2
import matplotlib

from netflix_sql.errors import NetflixSqlError
from netflix_sql.explore import lookup
from netflix_sql.files import deliver
from netflix_sql.output import printable
from netflix_sql.report.blocks import Chart
from netflix_sql.report.sections import blocks
from netflix_sql.workflow import destinations, status
from netflix_sql.workflow.session import Session

_TEMPLATES = {".html": "report.html", ".htm": "report.html", ".md": "report.md"}


def write_report(session: Session, destination: Path, model: str | None, overwrite: bool) -> None:
    database = session.reader(ratings=True)
    template = _TEMPLATES.get(destination.suffix.lower())
    if template is None:
        raise NetflixSqlError(f"End the name {destination} in .html or .md.")
    if status.scored(database) or not (rankers := status.rankers(database)):
        status.require_scores(database)
        model = lookup.listing_model(database, model) if model else lookup.best_model(database)
    else:  # clicks have no RMSE
        model = lookup.listing_model(database, model or rankers[-1])
    database.progress.stage("Writing the report")

    def image(chart: Chart) -> str:
        """The chart's address: inside the page for HTML, and a file beside it for Markdown."""
        if template == "report.md":
            path = destination.with_name(f"{destination.stem}_{chart.name}.png")
            drawn = database.new_folder() / "chart.png"
            chart.figure.savefig(drawn, dpi=130)
            deliver(drawn, destinations.check(session, path, overwrite=overwrite))
            return quote(path.name)
        drawing = io.BytesIO()
        chart.figure.savefig(drawing, format="svg", metadata={"Date": None})
        return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("netflix_sql.report"),
        autoescape=jinja2.select_autoescape(),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(markdown=_markdown, kind=lambda block: type(block).__name__)
    with matplotlib.rc_context({"text.parse_math": False}):  # a $ in a name is just a $
        page = environment.get_template(template).render(
            blocks=list(blocks(database, model, status.edited(database, session.edits))),
            image=image,
        )
    finished = database.new_folder() / "report"
    finished.write_text(printable(page), encoding="utf-8")
    deliver(finished, destination)


def _markdown(text: str) -> str:
    """Text on one line, in which nothing counts as markup. A _ inside a word never does."""
    line = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"[\\`*\[\]|#~$]|(?<![^\W_])_|_(?![^\W_])|^>", r"\\\g<0>", line)

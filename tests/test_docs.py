"""The docs' examples, run as a reader would run them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from netflix_sql.engine import ledger
from netflix_sql.explore import queries
from netflix_sql.sqlfiles import SAMPLE_FOLDER

ROOT = Path(__file__).parents[1]


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', text, flags=re.M | re.S)


def follow(page, folder):
    """Write the page's files and run its commands, in order. Returns all that they print."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = ""
    for language, name, text in blocks(page):
        if name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        elif language in ("sh", "python"):
            program = ["bash", "-eo", "pipefail"] if language == "sh" else [sys.executable]
            done = subprocess.run(
                [*program, "-c", text],
                cwd=folder,
                env={**os.environ, "PATH": path},
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"{text}\n{done.stderr}"
            printed += done.stdout + done.stderr
    return printed


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("tour.md", "because you rated Hollowmere 5"),
        ("tutorial.md", "(?s)kindness is better.*tastes is better"),
        ("rankers.md", "top_picks is better"),
        ("library.md", "17900"),
    ],
)
def test_the_page_can_be_followed(tmp_path, page, expected):
    shutil.copytree(SAMPLE_FOLDER, tmp_path / "sample")
    assert re.search(expected, follow(page, tmp_path))


def test_adding_a_model_is_adding_one_sql_file(tmp_path, cli):
    for folder in ("netflix_sql", "sql"):
        shutil.copytree(ROOT / folder, tmp_path / folder)  # python -m finds this copy first
    ((_, _, text),) = blocks("architecture.md")
    (tmp_path / "sql" / "3_models" / "predict_both_means.sql").write_text(text)
    assert cli.rows("run", SAMPLE_FOLDER, "--model", "both_means")[0]["model"] == "both_means"


def test_the_schema_or_the_named_queries_list_all_that_is_in_plain_sight(demo):
    page = (ROOT / "docs" / "schema.md").read_text(encoding="utf-8")
    models = "|".join(model for (model,) in demo.sql("SELECT model FROM models").fetchall())
    listed = {*re.findall(r"`(?:FROM )?(\w+)", page), *queries.packaged()}
    names = [name for name in ledger.everything(demo.session.reader()) if name[0] != "_"]
    assert len(names) <= 115
    for name in names:
        assert {name, *(re.sub(models, word, name) for word in ("MODEL", "RANKER"))} & listed


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text(encoding="utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / (file or page.name)
            assert target.exists(), f"{page.name} links to {link}"
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), flags=re.M)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, f"{page.name} links to {link}"

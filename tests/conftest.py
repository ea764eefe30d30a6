import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from netflix_sql import Project
from netflix_sql.engine.builder import Builder
from netflix_sql.sqlfiles import SAMPLE_FOLDER
from netflix_sql.workflow.models import graph_of


@pytest.fixture(scope="session")
def demo_db(tmp_path_factory):
    """The sample with every model built. Tests only read it: `demo_copy` is for writing."""
    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    with Project(path) as project:
        project.load(SAMPLE_FOLDER)
        project.build()
    return path


@pytest.fixture
def demo(demo_db):
    with Project(demo_db) as project:
        yield project


@pytest.fixture
def demo_copy(demo_db, tmp_path):
    return Path(shutil.copy(demo_db, tmp_path / "netflix.duckdb"))


@pytest.fixture
def write_csv(tmp_path):
    """Writes rows of (user, movie, rating) or (user, movie, rating, date), with a header."""

    def write(name, rows):
        header = ("user_id", "movie_id", "rating", "date")[: len(rows[0])]
        path = tmp_path / name
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in [header, *rows]))
        return path

    return write


@pytest.fixture
def project_of(tmp_path, write_csv):
    """Makes a loaded Project from past and future rows."""
    made = []

    def make(past, future, **options):
        name = f"project{len(made)}"
        made.append(Project(tmp_path / f"{name}.duckdb", **options))
        made[-1].load(write_csv(f"{name}.csv", past), future=write_csv(f"{name}f.csv", future))
        return made[-1]

    yield make
    for project in made:
        project.close()


@pytest.fixture
def random_ratings():
    """Makes seeded (past, future) rows of user, movie, whole stars and date."""

    def make(seed, users=30, movies=20, density=0.6):
        rng = random.Random(seed)
        quality = [rng.gauss(0, 0.6) for _ in range(movies)]
        past, future = [], []
        for user in range(users):
            kindness, taste = rng.gauss(0, 0.5), rng.gauss(0, 0.8)
            for movie in range(movies):
                if rng.random() < density:
                    liking = kindness + quality[movie] + taste * (-1) ** movie + rng.gauss(0, 0.6)
                    stars = min(max(round(3.2 + liking), 1), 5)
                    row = (user + 1, movie + 1, stars, f"2005-06-{rng.randint(1, 28):02d}")
                    (future if rng.random() < 0.2 else past).append(row)
        return past, future

    return make


@pytest.fixture
def predictions_of():
    """Builds a model and returns its predictions by (user, movie)."""

    def predictions(project, model):
        project.build(model)
        rows = project.sql(f"FROM {model}_predictions").fetchall()
        return {(user, movie): prediction for user, movie, prediction in rows}

    return predictions


@pytest.fixture
def steps_of():
    """Runs a SELECT that may name any of the package's steps, TEMP ones too."""

    def rows(project, select):
        with project.session.writing() as database:
            builder = Builder(database, graph_of(database))
            builder.renew()
            named = [word for word in re.findall(r"\w+", select) if word in builder.graph.steps]
            made = builder.plan(named)
            builder.build(made)
            found = database.rows(select)
            builder.drop(name for name in made if builder.graph.steps[name].temp)
        return found

    return rows


class Cli:
    """Runs the command as a process of its own, in the test's folder."""

    def __init__(self, folder):
        self.folder = folder

    def command(self, *words):
        return [sys.executable, "-m", "netflix_sql", *map(str, words)]

    def __call__(self, *words, **options):
        return subprocess.run(
            self.command(*words), cwd=self.folder, capture_output=True, text=True, **options
        )

    def ok(self, *words, **options):
        done = self(*words, **options)
        assert done.returncode == 0, done.stderr
        return done

    def rows(self, *words, **options):
        return json.loads(self.ok(*words, "--format", "json", **options).stdout)

    def error(self, *words, **options):
        done = self(*words, **options)
        assert done.returncode == 1, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("NETFLIX_SQL_REAL_DATA")
    if not folder:
        pytest.skip("NETFLIX_SQL_REAL_DATA does not name the folder of real data sets")
    return Path(folder)


@pytest.fixture
def edit():
    """Changes a project's file as DBeaver would, and returns the last statement's rows."""

    def run(project, statement):
        project.close()
        with duckdb.connect(project.session.path) as connection:
            return connection.execute(statement).fetchall()

    return run

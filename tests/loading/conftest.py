"""Write files, load them into a database in memory, and look at the result."""

from dataclasses import dataclass

import duckdb
import pytest

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading import Request, read_ratings
from netflix_sql.progress import Progress


@dataclass
class Loaded:
    connection: duckdb.DuckDBPyConnection

    def rows(self, query):
        return self.connection.execute(query).fetchall()

    @property
    def ratings(self):
        """Sorted, with the time as text."""
        return self.rows("SELECT * REPLACE (rated_at::VARCHAR AS rated_at) FROM train ORDER BY ALL")

    @property
    def given(self):
        return self.rows("SELECT * EXCLUDE (position) FROM given_pairs ORDER BY position, 1, 2")

    @property
    def movies(self):
        return self.rows("FROM movies ORDER BY movie_id")

    @property
    def summary(self):
        return dict(self.rows("SELECT item, quantity FROM load_summary ORDER BY position"))

    def types(self, table="train"):
        return [str(column) for column in self.connection.table(table).types]


@pytest.fixture
def connection():
    with duckdb.connect(config={"preserve_insertion_order": False}) as connection:
        yield connection


@pytest.fixture
def write(tmp_path):
    """write("a/b.csv", content) makes the file, byte for byte, and returns its path."""

    def write(name, content):
        path = tmp_path / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def load(connection, tmp_path):
    """load(path, ...) reads the ratings into a fresh database, and drops the one before."""

    def load(*paths, columns=None, **options):
        connection.execute("USE memory; DETACH DATABASE IF EXISTS staging")
        connection.execute("ATTACH ':memory:' AS staging; USE staging")
        cursor = connection.cursor().execute("USE staging")  # has no TEMP tables of earlier loads
        request = Request(paths, columns=columns and columns.split(","), **options)
        read_ratings(cursor, request, tmp_path / "work", Progress())
        return Loaded(cursor)

    return load


@pytest.fixture
def refusal(load):
    """The message with which a load fails."""

    def refusal(*paths, **options):
        with pytest.raises(NetflixSqlError) as error:
            load(*paths, **options)
        return str(error.value)

    return refusal

"""The linear algebra macros against a case on paper and against numpy."""

import duckdb
import numpy as np
import pytest

from netflix_sql.engine.library import packaged_steps


def answer(macro, matrix, targets=None):
    connection = duckdb.connect()
    connection.execute(packaged_steps()["whitening"].text)
    connection.execute(packaged_steps()["solve"].text)
    connection.execute("CREATE TABLE given (position INT, products DOUBLE[], target DOUBLE)")
    for place in reversed(range(len(matrix))):
        target = 0 if targets is None else float(targets[place])
        row = [place + 1, [float(cell) for cell in matrix[place]], target]
        connection.execute("INSERT INTO given VALUES (?, ?, ?)", row)
    rows = connection.sql(f"FROM {macro}('given') ORDER BY position").fetchall()
    return np.array([value for _, value in rows])


def test_whitening_on_paper():
    # Column 1 is halved. Column 2 loses half of column 1, which leaves a mean square of 9.
    assert answer("whitening", [[4, 2], [2, 10]]) == pytest.approx(
        np.array([[1 / 2, 0], [-1 / 6, 1 / 3]])
    )


@pytest.mark.parametrize("size", [1, 5, 30])
def test_whitened_columns_are_orthonormal_whatever_their_scale(size):
    rng = np.random.default_rng(size)
    columns = rng.normal(size=(100, size)) * 10.0 ** rng.integers(-6, 6, size)
    white = columns @ answer("whitening", columns.T @ columns / 100).T
    assert white.T @ white / 100 == pytest.approx(np.eye(size), abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_solve_is_least_squares(seed):
    rng = np.random.default_rng(seed)
    columns, target = rng.normal(size=(40, 7)), rng.normal(size=40)
    assert answer("solve", columns.T @ columns, columns.T @ target) == pytest.approx(
        np.linalg.lstsq(columns, target)[0]
    )


def test_empty_and_repeated_columns_get_no_weight():
    first, second = np.random.default_rng(0).normal(size=(2, 20))
    columns = np.column_stack([0 * first, first, 3 * first, second])
    solution = answer("solve", columns.T @ columns, columns.T @ (2 * first - second))
    assert solution == pytest.approx([0, 2, 0, -1])

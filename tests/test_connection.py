from pathlib import Path

import pytest

from netflix_sql.connection import share_of_machine, why_not_opened

GB = 10**9


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ('IO Error: Cannot open file "C:\\a.duckdb": Access is denied.', "read-only"),
        (
            'IO Error: Cannot open file "Q:\\a": The system cannot find the path specified.',
            "Cannot",
        ),
        ('IO Error: Cannot open file "C:\\a.duckdb": Zugriff verweigert', "Cannot open"),
        ("File is already open in \nC:\\dbeaver.exe (PID 12)", r"by C:\dbeaver.exe (PID 12)"),
    ],
)
def test_a_windows_error_is_not_taken_for_damage(error, advice):
    message = why_not_opened(Path("a.duckdb"), error)
    assert advice in message and "damaged" not in message


@pytest.mark.parametrize(
    ("available", "cores", "memory", "threads"),
    [(19 * GB, 2, 3.5 * GB, 2), (51 * GB, 16, 28 * GB, 16), (4 * GB, 16, 3 * GB, 3)],
)
def test_the_defaults_follow_the_machine(available, cores, memory, threads):
    assert share_of_machine(None, available, cores) == (memory, threads)

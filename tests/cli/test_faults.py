"""Real processes, stopped or starved. NETFLIX_SQL_KILLS sets how often each command is stopped."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time

import duckdb
import pytest

from netflix_sql import Project
from netflix_sql.sqlfiles import SAMPLE_FOLDER

resource = pytest.importorskip("resource", reason="these faults are made the POSIX way")

KILLS = int(os.environ.get("NETFLIX_SQL_KILLS", "2"))
COMMANDS = {
    "load": ["load", SAMPLE_FOLDER, "--replace"],
    "split": ["split", "--latest", "3"],
    "build": ["build", "--model", "user_knn", "--model", "user_mean"],
    "set": ["set", "baseline.user_shrinkage", "9"],
    "submit": ["submit", SAMPLE_FOLDER / "probe.txt", "-o", "out.txt", "--model", "mine"],
    "export": ["export", "out.duckdb", "--overwrite"],
}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A database with scores, a user's table and a user's model."""
    folder = tmp_path_factory.mktemp("faults")
    (folder / "mine.sql").write_text("FROM baseline_predictions")
    with Project(folder / "netflix.duckdb") as project:
        project.load(SAMPLE_FOLDER)
        project.build("item_knn", folder / "mine.sql")
        project.sql("CREATE TABLE notes AS FROM range(1000)")
    return folder / "netflix.duckdb"


@pytest.fixture
def db(prepared, tmp_path):
    shutil.copy(prepared, tmp_path)
    return tmp_path / "netflix.duckdb"


def start(cli, words, **options):
    """A background job inherits "ignore Ctrl-C", so the command is given the default back."""
    return subprocess.Popen(
        cli.command(*words),
        cwd=cli.folder,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    )


def wait_for(condition, process):
    for _ in range(60_000):
        if condition():
            return
        assert process.poll() is None
        time.sleep(0.001)
    pytest.fail("a minute has passed")


def belongings(path):
    """What no fault may cost. It also checks that each score shown is true of the file."""
    with duckdb.connect(path, read_only=True) as connection:
        for model, rmse in connection.sql("SELECT model, rmse FROM scores").fetchall():
            joined = f"answers LEFT JOIN {model}_predictions USING (user_id, movie_id)"
            actual = connection.sql(f"SELECT rmse(prediction, rating) FROM {joined}").fetchall()
            assert actual == [(pytest.approx(rmse),)]
        tables = ("ratings", "notes", "model_files")
        return [connection.sql(f"FROM {table} ORDER BY ALL").fetchall() for table in tables]


def outcome(folder):
    """The split, the scores and any file that was written."""
    with duckdb.connect(folder / "netflix.duckdb", read_only=True) as connection:
        state = connection.sql("SELECT model, round(rmse, 9) FROM scores ORDER BY 1").fetchall()
        state += connection.sql("FROM split").fetchall()
    return state, written(folder), sorted(path.name for path in folder.iterdir())


def written(folder):
    if (folder / "out.txt").exists():
        return (folder / "out.txt").read_text()
    return belongings(folder / "out.duckdb") if (folder / "out.duckdb").exists() else None


@pytest.mark.parametrize("name", COMMANDS)
def test_a_stop_at_any_moment_loses_nothing(cli, db, prepared, tmp_path, name):
    rng, whole, started = random.Random(name), belongings(db), time.monotonic()
    cli.ok(*COMMANDS[name])
    duration, expected = time.monotonic() - started, outcome(tmp_path)
    stops = 0
    for _ in range(20 * KILLS):
        for path in tmp_path.iterdir():
            path.unlink()
        shutil.copy(prepared, db)
        how = (signal.SIGKILL, signal.SIGINT)[stops % 2]
        with start(cli, COMMANDS[name], stderr=subprocess.DEVNULL) as process:
            time.sleep(rng.uniform(0.1, 1) * duration)
            process.send_signal(how)
        if process.returncode == 0:  # it had finished: aim earlier
            duration *= 0.9
            continue
        stops += 1
        assert process.returncode in (-how, 130)
        assert belongings(db) == whole
        assert written(tmp_path) in (None, expected[1])
        cli.ok(*COMMANDS[name])
        assert outcome(tmp_path) == expected
        if stops == KILLS:
            break
    assert stops == KILLS


def test_ctrl_c_during_an_export_is_quiet(cli, db, tmp_path):
    cli.ok("sql", "CREATE TABLE large AS SELECT hash(range) AS noise FROM range(4000000)")
    codes = set()
    for delay in (0, 0.02, 0.05, 0.1, 0.2):
        temporary = tmp_path / f"after {delay}"
        temporary.mkdir()
        environment = {**os.environ, "TMPDIR": str(temporary)}
        with start(cli, COMMANDS["export"], stderr=subprocess.PIPE, env=environment) as process:
            wait_for(lambda folder=temporary: list(folder.glob("*/*/copy.duckdb")), process)
            time.sleep(delay)
            process.send_signal(signal.SIGINT)
            assert b"Traceback" not in process.communicate()[1]
        codes.add(process.returncode)
    assert 130 in codes and codes <= {0, 130, -signal.SIGINT}


def test_a_first_load_that_is_killed_can_be_repeated(cli, tmp_path):
    with subprocess.Popen(cli.command("load", SAMPLE_FOLDER), cwd=tmp_path) as process:
        wait_for(lambda: list(tmp_path.glob("netflix.duckdb.tmp*/tmp*")), process)
        process.kill()
    assert "no ratings" in cli.error("status")
    cli.ok("load", SAMPLE_FOLDER)
    assert [path.name for path in tmp_path.iterdir()] == ["netflix.duckdb"]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_loses_nothing(cli, db, name):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    whole = belongings(db)
    assert "disk is full" in cli.error(*COMMANDS[name], preexec_fn=no_room)
    assert belongings(db) == whole
    cli.ok(*COMMANDS[name])


def test_too_little_memory_loses_nothing(cli, db):
    whole = belongings(db)
    assert "--memory-limit" in cli.error(*COMMANDS["build"], "--memory-limit", "2MB")
    assert belongings(db) == whole
    cli.ok(*COMMANDS["build"])


@pytest.mark.parametrize(("read_only", "command"), [(False, "status"), (True, "build")])
def test_a_lock_is_explained(cli, db, read_only, command):
    with duckdb.connect(db, read_only=read_only):
        message = cli.error(command)
    assert f"PID {os.getpid()}" in message and "DBeaver" in message


def test_two_commands_at_once_do_no_harm(cli, db, tmp_path):
    whole = belongings(db)
    options = {"cwd": tmp_path, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    both = [subprocess.Popen(cli.command(*COMMANDS[name]), **options) for name in ("build", "set")]
    messages = [process.communicate()[1] for process in both]
    assert 0 in [process.returncode for process in both]
    assert all(p.returncode == 0 or b"locked" in m for p, m in zip(both, messages, strict=True))
    assert belongings(db) == whole


def test_a_read_only_folder_can_be_read(cli, db, tmp_path):
    def as_a_plain_user():
        if os.geteuid() == 0 and sys.platform == "linux":
            import ctypes

            ctypes.CDLL(None).prctl(24, 1)  # root gives up its right to write anywhere

    tmp_path.chmod(0o555)
    try:
        assert cli.rows("predict", 1, 1, preexec_fn=as_a_plain_user)
        assert "read-only" in cli.error("build", preexec_fn=as_a_plain_user)
    finally:
        tmp_path.chmod(0o755)


@pytest.mark.parametrize("share", [0.0001, 0.5])
def test_a_truncated_database_is_reported_and_left_alone(cli, db, share):
    cut = db.read_bytes()[: int(share * db.stat().st_size)]
    db.write_bytes(cut)
    for command in ("status", "build"):
        assert "cut short" in cli.error(command)
    assert db.read_bytes() == cut

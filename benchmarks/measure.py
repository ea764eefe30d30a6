"""Timing a process or a call, and printing the result as a row of a table."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_gb: float
    output: str
    runs: int = 1

    def json(self) -> Any:
        return json.loads(self.output)

    def rmse(self, model: str) -> float:
        return float(next(row["rmse"] for row in self.json() if row["model"] == model))


# A process inherits its parent's peak memory, so a small one stands between us and the command.
_STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdin=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print("\\n", time.perf_counter() - started, peak, file=sys.stderr)
sys.exit(code)
"""


def process(*words: object) -> Run:
    """Run a whole process to its end. A failure stops the benchmark."""
    command = [str(word) for word in words]
    stopwatch = [sys.executable, "-c", _STOPWATCH]
    done = subprocess.run([*stopwatch, *command], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stderr.split()[-2:])
    return Run(seconds, peak / (1e9 if sys.platform == "darwin" else 1e6), done.stdout)


def cli(db: Path, *words: object, python: object = sys.executable) -> Run:
    """Isolated, so that neither the folder nor PYTHONPATH lends this code to an earlier release."""
    return process(python, "-I", "-m", "netflix_sql", *words, "--db", db)


def from_files(db: Path, *words: object, python: object = sys.executable) -> Run:
    """`run` into a new database."""
    db.unlink(missing_ok=True)
    return cli(db, "run", *words, "--format", "json", python=python)


def medians(jobs: Sequence[Callable[[], Run]], runs: int) -> list[Run]:
    """Each job's median run. They take turns, so that a slow spell of the machine hits them all.

    Jobs that take over five minutes a turn are run once.
    """
    turns: list[list[Run]] = []
    for _ in range(runs):
        turns.append([job() for job in jobs])
        if sum(run.seconds for run in turns[0]) > 300:
            break
    return [
        replace(made[0], seconds=statistics.median(run.seconds for run in made), runs=len(made))
        for made in zip(*turns, strict=True)
    ]


def call(function: Callable[..., object], *arguments: object, **options: object) -> float:
    """The seconds that a call takes, fetching its rows included."""
    started = time.perf_counter()
    result = function(*arguments, **options)
    if hasattr(result, "fetchall"):
        result.fetchall()
    return time.perf_counter() - started


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)

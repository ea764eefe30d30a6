"""From raw files to a score, beside the best other tool for the job, or an earlier commit."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.measure import Run, cli, from_files, heading, medians, process, row
from benchmarks.workshop import HERE, Workshop

Splits = Mapping[str, Path]
_MODELS = ("baseline", "global_effects", "user_knn", "item_knn", "factors", "blend")
_RANKERS = ("popular", "also_liked", "top_picks")
_TIMES = ("Seconds", "GB", "RMSE")
_LENSKIT_USERS = 4000


def at_full_size(shop: Workshop, runs: int) -> None:
    prize = shop.prize("full")
    heading("100 million ratings", "Model", *_TIMES, "Peer", *_TIMES, "Times as fast", "Runs")
    native = partial(_peer, shop, "native", "native.py", prize)
    lenskit = partial(_peer, shop, "lenskit", "lenskit_models.py", prize, "item-knn")
    for model, name, peer in (
        ("baseline", "polars and numpy, by hand", partial(native, "bias")),
        ("factors", "LIBMF", partial(native, "libmf")),
        ("item_knn", "LensKit (extrapolated)", partial(lenskit, "--score-users", _LENSKIT_USERS)),
    ):
        ours, theirs = medians([partial(from_files, shop.db, prize, "-m", model), peer], runs)
        _compare(model, ours, ours.rmse(model), name, theirs)
        if "train_s" in (parts := theirs.json()):
            before_scoring = replace(theirs, seconds=parts["load_s"] + parts["train_s"])
            _compare(model, ours, ours.rmse(model), "LensKit, load and training", before_scoring)


def neighbors(shop: Workshop, split: Path, runs: int) -> None:
    heading(split.name, "Model", *_TIMES, "Peer", *_TIMES, "Times as fast", "Runs")
    for model in ("item_knn", "user_knn"):
        peer = partial(_peer, shop, "accuracy", "accuracy.py", split, model.replace("_", "-"))
        ours, theirs = medians([partial(_run, shop, split, model), peer], runs)
        _compare(model, ours, ours.rmse(model), "Surprise KNNBaseline", theirs)


def accuracy(shop: Workshop, splits: Splits) -> None:
    """One run each: the scores are seeded."""
    heading("RMSE", "Split", *_MODELS, "Seconds for all", "myFM", "With days", "Seconds")
    for name, split in splits.items():
        ours = _run(shop, split, *_MODELS)
        is_dated = (split / "future.csv").read_text().partition("\n")[0].count(",") > 2
        kinds = ("myfm", "myfm-days") if is_dated else ("myfm",)
        theirs = [_peer(shop, "accuracy", "accuracy.py", split, kind) for kind in kinds]
        peers = [*(f"{run.json()['rmse']:.4f}" for run in theirs), ""][:2]
        row(
            name, *(f"{ours.rmse(m):.4f}" for m in _MODELS), ours.seconds, *peers, theirs[0].seconds
        )


def ranking(shop: Workshop, splits: Splits) -> None:
    """The peer's script scores our lists too. Its own settings are tuned, which is not timed."""
    columns = (f"{name}, seconds" for name in (*_RANKERS, "EASE", "ALS"))
    heading("nDCG@10", "Split", *columns)
    lists = shop.db.with_name("lists.csv")
    for name, split in splits.items():
        score = partial(_peer, shop, "ranking", "ranking.py", split)
        cells = []
        for model in _RANKERS:
            seconds = _run(shop, split, model).seconds
            every = ["recommend", "--all", "--from-train", "-n", 20, "-m", model, "-o", lists]
            seconds += cli(shop.db, *every).seconds
            cells.append((score("lists", "--lists", lists).json()["ndcg_10"], seconds))
        for method in ("ease", "als"):
            theirs = score(method)
            cells.append((theirs.json()["ndcg_10"], theirs.seconds))
        row(name, *(f"{ndcg:.4f}, {seconds:.1f}" for ndcg, seconds in cells))


def earlier(shop: Workshop, commit: str, jobs: Mapping[str, list[object]], runs: int) -> None:
    """Each job is the words of one command."""
    heading(f"Beside {commit}", "Job", "Seconds", "GB", "Then", "GB", "Times as fast", "Runs")
    for name, words in jobs.items():
        pythons = (sys.executable, shop.release(commit))
        now, then = medians([partial(_job, shop.db, words, python) for python in pythons], runs)
        ratio = then.seconds / now.seconds
        row(name, now.seconds, now.peak_gb, then.seconds, then.peak_gb, ratio, now.runs)


def _job(db: Path, words: list[object], python: object) -> Run:
    """From no database. Whatever stands before 'then' prepares it, and is not timed."""
    db.unlink(missing_ok=True)
    if "then" in words:
        cli(db, *words[: words.index("then")], python=python)
        words = words[words.index("then") + 1 :]
    return cli(db, *words, python=python)


def files_of(split: Path) -> list[object]:
    return [split / "past.csv", "--future", split / "future.csv"]


def _run(shop: Workshop, split: Path, *models: str) -> Run:
    return from_files(shop.db, *files_of(split), *(f"--model={model}" for model in models))


def _peer(shop: Workshop, environment: str, script: str, *words: object) -> Run:
    """A peer times itself, after its imports. Our times are whole processes."""
    run = process(shop.python(environment), "-I", HERE / "peers" / script, *words)
    run = replace(run, output=run.output.strip().splitlines()[-1])
    return replace(run, seconds=float(run.json().get("total_s") or run.json()["seconds"]))


def _compare(model: str, ours: Run, rmse: float, name: str, theirs: Run) -> None:
    left = (model, ours.seconds, ours.peak_gb, f"{rmse:.4f}")
    right = (name, theirs.seconds, theirs.peak_gb, f"{theirs.json()['rmse']:.4f}")
    row(*left, *right, theirs.seconds / ours.seconds, ours.runs)

"""Make the data, install the peers, time netflix-sql beside them, and print Markdown tables.

    python -m benchmarks

Run nothing else meanwhile. docs/benchmarks.md has the method and the current figures.
"""

import argparse
import os
import platform
from pathlib import Path

from benchmarks import beside, commands, limits, shapes, splits
from benchmarks.workshop import Workshop

PEERS = ("speed", "accuracy", "ranking")
OURS = (
    "earlier", "shortcuts", "build", "ask", "write", "layouts", "memory", "thorough", "rebuilds",
    "billion",
)  # fmt: skip
PRIZE_SIZES = ("tenth", "full")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--suites", nargs="+", choices=PEERS + OURS, default=PEERS, help="ask and write need build")
    add("--work", type=Path, default=Path(".benchmarks"), help="keeps the data and the peers")
    add(
        "--data",
        type=Path,
        help="a folder of real data sets; MovieLens is fetched if it is not there",
    )
    add("--runs", type=int, default=3, help="times are the median of this many runs")
    add("--splits", nargs="*", choices=splits.SPLITS, default=list(splits.SPLITS))
    add("--shapes", nargs="*", choices=[*shapes.SHAPES, *PRIZE_SIZES], default=PRIZE_SIZES)
    add("--seed", type=int, default=1, help="for the shapes that are not the Prize's")
    add("--commit", default="de94fcd", help="for the suite `earlier`")
    options = parser.parse_args()
    shop, suites = Workshop(options.work.absolute()), options.suites

    def real(*names: str) -> dict[str, Path]:
        wanted = (name for name in options.splits if not names or name in names)
        written = ((name, splits.write(name, options.data, shop.folder)) for name in wanted)
        return {name: folder for name, folder in written if folder}

    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    if "speed" in suites:
        for split in real("ml-1m").values():
            beside.neighbors(shop, split, options.runs)
        if "full" in options.shapes:
            beside.at_full_size(shop, options.runs)
    if "accuracy" in suites:
        beside.accuracy(shop, real())
    if "ranking" in suites:
        beside.ranking(shop, {name: split for name, split in real().items() if "after" not in name})
    if "earlier" in suites:
        beside.earlier(shop, options.commit, _jobs(shop, options, real("ml-1m")), options.runs)
    if "shortcuts" in suites:
        limits.shortcuts(real("ml-1m", "netflix-latest"), shop.db)
    for shape in options.shapes:
        _on_shape(shop, shape, suites, options.seed)


def _jobs(
    shop: Workshop, options: argparse.Namespace, real: dict[str, Path]
) -> dict[str, list[object]]:
    jobs: dict[str, list[object]] = {"demo": ["demo"]}
    for name, split in real.items():
        for model in ("item_knn", "user_knn", "factors"):
            jobs[f"{name}, {model}"] = ["run", *beside.files_of(split), "-m", model]
    if partial := splits.source("netflix", options.data, shop.folder):
        jobs["11 Prize movies"] = ["run", partial]
        jobs["11 Prize movies, user_knn"] = ["run", partial, "-m", "user_knn"]
    if course := splits.source("netflix-course", options.data, shop.folder):
        jobs["A course's cut, tune user_knn"] = ["load", course, "then", "tune", "user_knn"]
    for size in filter(PRIZE_SIZES.__contains__, options.shapes):
        jobs[f"{size}, the default models"] = ["run", shop.prize(size)]
        for model in ("global_effects", "blend"):
            jobs[f"{size}, {model}"] = ["run", shop.prize(size), "-m", model]
    return jobs


def _on_shape(shop: Workshop, shape: str, suites: list[str], seed: int) -> None:
    on_any = {
        "build": commands.build_every_model,
        "ask": commands.ask_everything,
        "write": commands.write_everything,
    }
    on_the_prize = {
        "layouts": limits.layouts,
        "memory": limits.little_memory,
        "thorough": limits.thorough,
        "rebuilds": limits.rebuilds,
        "billion": limits.ten_times,
    }
    is_prize = shape in PRIZE_SIZES
    if due := [
        run for name, run in (on_any | (on_the_prize if is_prize else {})).items() if name in suites
    ]:
        data = shop.prize(shape) if is_prize else shapes.write(shape, shop.db.parent, seed)
        for run in due:
            run(data, shop.db)


main()

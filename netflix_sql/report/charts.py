"""The report's charts. They are narrow, so that their text is still legible on a phone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

Records = Sequence[Mapping[str, Any]]

_RED, _GREY = "#b3202c", "#9aa0a6"
_MOST_CURVES = 8


def ladder(scores: Records, model: str, marks: Sequence[tuple[str, float]]) -> Figure:
    figure, axes = _canvas(0.8 + 0.28 * len(scores))
    names, values = [row["model"] for row in scores], [row["rmse"] for row in scores]
    bars = axes.barh(names, values, color=[_RED if name == model else _GREY for name in names])
    axes.bar_label(bars, fmt="%.4f", padding=3)
    for (mark, rmse), style in zip(marks, ("-", "--", "-.", ":"), strict=False):
        axes.axvline(rmse, color="black", linewidth=0.7, linestyle=style, label=mark)
    if marks:
        axes.legend(frameon=False, loc="upper right")
    axes.invert_yaxis()
    axes.margins(x=0.2, y=0.02)
    axes.set_xlabel("RMSE (lower is better)")
    return figure


def gain(bands: Records, yardstick: str, model: str, side: str) -> Figure:
    figure, axes = _canvas(2.8)
    names = [f"{row['ratings_from']:,}+" if row["ratings_from"] else "0" for row in bands]
    for column, name, color in ((f"{yardstick}_rmse", yardstick, _GREY), ("rmse", model, _RED)):
        axes.plot(names, [row[column] for row in bands], marker="o", color=color, label=name)
    axes.tick_params(axis="x", labelrotation=45 if len(names) > 6 else 0)
    axes.set(xlabel=f"Training ratings of the {side}", ylabel="RMSE")
    axes.legend(frameon=False)
    return figure


def tuning(trials: Records) -> Figure:
    """The last setting along the axis, and a curve for each of the best mixes of the others."""
    figure, axes = _canvas(3)
    curves: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for trial in trials:
        *others, (along, value) = trial["settings"].items()
        label = " ".join(f"{key.split('.')[-1]}={other}" for key, other in others)
        curves[label].append((value, trial["rmse"]))
    best = sorted(curves, key=lambda label: min(rmse for _, rmse in curves[label]))
    for label in best[:_MOST_CURVES]:
        axes.plot(*zip(*curves[label], strict=True), marker="o", label=label)
    if len(curves) > 1:
        axes.legend(frameon=False, fontsize="small")
    axes.set(xlabel=along, ylabel="RMSE inside train")
    return figure


def _canvas(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(5.2, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes

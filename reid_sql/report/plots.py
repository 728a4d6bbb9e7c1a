"""The kinds of chart that reports use. Values are shares unless `form` says otherwise; a missing one reads n/a."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from reid_sql.report.chart import ALERT, INK, MUTED, PALETTE, Chart
from reid_sql.report.tables import Format, number, percent, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

Values = Collection[Any]

_PALE = "#a9c3de"
_MOST_MARKED_POINTS = 12


@dataclass(frozen=True, eq=False)
class Curve:
    """One line, with a band between `low` and `high`. `x` holds numbers, or labels that are spaced evenly."""

    label: str
    x: Values
    y: Values
    low: Values | None = None
    high: Values | None = None
    dashed: bool = False


def bars(
    title: str,
    labels: Values,
    values: Values,
    *,
    low: Values | None = None,
    high: Values | None = None,
    limit: float | None = None,
    highlight: Values | None = None,
    x_label: str = "",
    form: Format = percent,
    caption: str = "",
) -> Chart:
    """Horizontal bars from the top down, with whiskers from `low` to `high`. Labels outside `highlight` are pale."""
    lengths = _floats(values)
    ends = np.nan_to_num(lengths if high is None else np.fmax(lengths, _floats(high)))
    colours = [PALETTE[0] if highlight is None or label in highlight else _PALE for label in labels]

    def draw(axes: "Axes") -> None:
        rows = np.arange(len(lengths))
        axes.barh(rows, np.nan_to_num(lengths), height=0.62, color=colours)
        if low is not None and high is not None:
            axes.hlines(rows, _floats(low), _floats(high), color=INK, linewidth=1.2)
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        for row, (length, end) in enumerate(zip(lengths, ends, strict=True)):
            axes.annotate(
                form(length), (max(end, 0), row), (5, 0), textcoords="offset points", va="center", bbox=backing
            )
        axes.set_yticks(rows, [_label(label) for label in labels])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.set_xlim(np.nanmin([0, *lengths]), 1.12 * (max([*ends, limit or 0]) or 1))
        axes.set_xlabel(printable(x_label))
        _value_axis(axes.xaxis, form)
        if limit is not None:
            axes.axvline(limit, color=ALERT, linestyle="--", linewidth=1.1)
            place = axes.get_xaxis_transform()
            axes.text(limit, 1.01, f"limit {form(limit)}", transform=place, color=ALERT, ha="center", va="bottom")

    return Chart(title, draw, caption, height=0.6 + 0.25 * bool(x_label) + 0.2 * (limit is not None) + 0.32 * len(ends))


def curves(
    title: str,
    lines: Sequence[Curve],
    *,
    x_label: str = "",
    y_label: str = "",
    limit: float | None = None,
    form: Format = percent,
    x_form: Format = number,
    log_x: bool = False,
    caption: str = "",
) -> Chart:
    """Lines over one axis that starts at zero, with a legend when there are several."""
    xs = list(dict.fromkeys(x for line in lines for x in line.x))
    labelled = any(isinstance(x, str) for x in xs)

    def draw(axes: "Axes") -> None:
        handles = []
        for line, colour, marker in zip(lines, cycle(PALETTE), cycle("osD^vPX"), strict=False):
            x = _floats([xs.index(label) for label in line.x] if labelled else line.x)
            look: dict[str, Any] = {
                "linestyle": "--" if line.dashed else "-",
                "marker": marker if len(x) <= _MOST_MARKED_POINTS else None,
            }
            handles += axes.plot(x, _floats(line.y), color=colour, linewidth=1.8, markersize=4.5, **look)
            if line.low is not None and line.high is not None:
                axes.fill_between(x, _floats(line.low), _floats(line.high), color=colour, alpha=0.15, linewidth=0)
        if log_x:
            axes.set_xscale("log")
            axes.minorticks_off()
        if labelled:
            _label_ticks(axes, xs)
        else:
            axes.xaxis.set_major_formatter(lambda value, _: x_form(value))
            if len(xs) <= _MOST_MARKED_POINTS and x_form is number:
                axes.set_xticks(_floats(xs))
        if limit is not None:
            handles.append(axes.axhline(limit, color=ALERT, linestyle="--", linewidth=1.1))
        highest = max(axes.dataLim.y1, limit or 0)
        axes.set_ylim(0, 1.06 * highest if highest > 0 else 1)
        axes.set(xlabel=printable(x_label), ylabel=printable(y_label))
        _value_axis(axes.yaxis, form)
        if len(handles) > 1:
            names = [_label(line.label) for line in lines] + [f"limit {form(limit)}" for _ in handles[len(lines) :]]
            axes.legend(handles, names, loc="upper left", bbox_to_anchor=(1.01, 1))

    return Chart(title, draw, caption, height=max(3.3, 0.6 + 0.22 * len(lines)))


def heat_map(
    title: str,
    grid: pd.DataFrame,
    *,
    x_label: str = "",
    y_label: str = "",
    limit: float | None = None,
    outlined: pd.DataFrame | None = None,
    form: Format = percent,
    caption: str = "",
) -> Chart:
    """A cell for each value of `grid`, darker when higher, under its index and column labels.

    Cells within `limit` are outlined, or else those that are true in `outlined`. Say which in the caption.
    """
    cells = grid.to_numpy(dtype=float, na_value=np.nan)
    top = 1.0 if form is percent else np.nanmax([0, *cells.flat]) or 1.0
    marked = cells <= (np.nan if limit is None else limit) if outlined is None else outlined.to_numpy(dtype=bool)

    def draw(axes: "Axes") -> None:
        from matplotlib.patches import Rectangle

        axes.pcolormesh(cells, cmap="OrRd", vmin=0, vmax=top, edgecolors="white", linewidth=2)
        for (row, column), value in np.ndenumerate(cells):
            colour = MUTED if np.isnan(value) else "white" if value > 0.62 * top else INK
            axes.text(column + 0.5, row + 0.5, form(value), ha="center", va="center", color=colour)
            if marked[row, column]:
                axes.add_patch(Rectangle((column + 0.03, row + 0.07), 0.94, 0.86, fill=False, color=PALETTE[2], lw=1.8))
        _label_ticks(axes, grid.columns, offset=0.5)
        axes.set_yticks(np.arange(len(grid)) + 0.5, [_label(label) for label in grid.index])
        axes.invert_yaxis()
        axes.set(xlabel=printable(x_label), ylabel=printable(y_label))
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)

    return Chart(title, draw, caption, height=max(1.6, 0.8 + 0.42 * len(grid)))


def _floats(values: Values) -> Any:
    return np.array([np.nan if pd.isna(value) else value for value in values], dtype=float)


def _label(label: Any, width: int = 34) -> str:
    return textwrap.fill(printable(label), width, max_lines=2, placeholder="…")


def _label_ticks(axes: "Axes", labels: Values, offset: float = 0) -> None:
    texts = [_label(label, 22) for label in labels]
    crowded = len(texts) * max(map(len, texts), default=0) > 70
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(np.arange(len(texts)) + offset, texts, **slant)


def _value_axis(axis: "Axis", form: Format) -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: form(round(value, 12)))
    axis.grid(True)

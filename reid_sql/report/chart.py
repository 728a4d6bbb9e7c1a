"""A chart in the house style. matplotlib is imported when one is drawn, and pyplot never."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reid_sql import output
from reid_sql.errors import ArgumentError
from reid_sql.report.tables import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INK, MUTED, RULE, ALERT = "#1c2530", "#5b6673", "#dde2e8", "#b3261e"
PALETTE = ("#1f5f9f", "#d9822b", "#2a9078", "#8a5aa8", "#5aa9dd", "#7a6a3a", "#d171a2", "#5b6673")

_WIDTH_INCHES = 8.0
_TITLE_INCHES = 0.7
_STYLE: Any = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#aab3bd",
    "axes.labelcolor": MUTED,
    "axes.labelpad": 7,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 18,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "font.size": 9.5,
    "grid.color": RULE,
    "grid.linewidth": 0.7,
    "legend.frameon": False,
    "savefig.dpi": 160,
    "svg.fonttype": "none",  # the browser sets the text, in any script
    "svg.hashsalt": "reid-sql",
    "text.color": INK,
    "text.parse_math": False,
    "xtick.color": "#aab3bd",
    "xtick.labelcolor": INK,
    "ytick.color": "#aab3bd",
    "ytick.labelcolor": INK,
}
# No date and no address, so that the same chart gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
}


@dataclass(frozen=True)
class Chart:
    """`draw` fills the axes that it is given, each time the chart is shown. `height` is in inches."""

    title: str
    draw: Callable[["Axes"], None] = field(repr=False)
    caption: str = ""
    height: float = 3.3

    def figure(self) -> "Figure":
        """A matplotlib figure, to restyle or embed."""
        with _house_style():
            figure = _figure([self], titled=True)
            figure.draw_without_rendering()  # ticks take their style when they are first drawn
        return figure

    def save(self, path: str | PathLike[str]) -> None:
        save_charts([self], path)

    def svg(self, *, titled: bool = True) -> str:
        """An <svg> element to set inside HTML."""
        text = _render([self], "svg", titled=titled).decode()
        # Groups are numbered afresh in each chart, and a page must not repeat an id.
        return re.sub(r'<g id="[^"]*"', "<g", text[text.index("<svg") :])

    def _repr_svg_(self) -> str:
        return self.svg()


def picture_format(path: str | PathLike[str]) -> str:
    form = Path(path).suffix.lower().removeprefix(".")
    if form not in _METADATA:
        raise ArgumentError(f"Cannot tell which kind of picture {path} is. End its name in .png, .svg or .pdf.")
    return form


def save_charts(charts: Sequence[Chart], path: str | PathLike[str]) -> None:
    """Write the charts, one above the other, to a .png, .svg or .pdf file."""
    form = picture_format(path)
    if not charts:
        raise ArgumentError(f"Nothing was measured, so there is no chart to write to {path}.")
    picture = _render(charts, form, titled=True)
    with output.private_file(path) as draft:
        draft.write_bytes(picture)


@contextmanager
def _house_style() -> Iterator[None]:
    from matplotlib import style

    with style.context(["default", _STYLE]):
        yield


def _figure(charts: Sequence[Chart], *, titled: bool) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    heights = [chart.height + titled * (_TITLE_INCHES + 0.4 * bool(chart.caption)) for chart in charts]
    margin = 0.14 if titled else 0.04
    layout = ConstrainedLayoutEngine(w_pad=margin, h_pad=margin)
    figure = Figure(figsize=(_WIDTH_INCHES, sum(heights)), layout=layout)
    panels = figure.subfigures(len(charts), 1, squeeze=False, height_ratios=heights)
    for chart, panel in zip(charts, panels.flat, strict=True):
        axes = panel.add_subplot()
        chart.draw(axes)
        if titled:
            axes.set_title(textwrap.fill(printable(chart.title), 64))
        if titled and chart.caption:
            panel.supxlabel(textwrap.fill(printable(chart.caption), 115), color=MUTED, fontsize=8.5)
    return figure


def _render(charts: Sequence[Chart], form: str, *, titled: bool) -> bytes:
    picture = io.BytesIO()
    with _house_style(), warnings.catch_warnings():
        if form == "svg":
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        _figure(charts, titled=titled).savefig(picture, format=form, metadata=_METADATA[form])
    return picture.getvalue()

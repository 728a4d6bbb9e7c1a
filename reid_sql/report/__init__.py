"""Results as one self-contained HTML page, as charts and as plain text. Nothing here knows any particular result.

A result describes itself as a `Page` of `Section`s. Pages join into one as the `parts` of another.
"""

from reid_sql.report.chart import Chart, save_charts
from reid_sql.report.page import Block, Bullets, Headline, Note, Page, Section
from reid_sql.report.plots import Curve, bars, curves, heat_map
from reid_sql.report.tables import Table, number, percent, printable

__all__ = [
    "Block",
    "Bullets",
    "Chart",
    "Curve",
    "Headline",
    "Note",
    "Page",
    "Section",
    "Table",
    "bars",
    "curves",
    "heat_map",
    "number",
    "percent",
    "printable",
    "save_charts",
]

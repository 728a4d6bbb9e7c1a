"""What a page is made of. Every string in it is shown as text, never read as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from os import PathLike

import jinja2

from reid_sql import output
from reid_sql.report.chart import Chart
from reid_sql.report.tables import Table
from reid_sql.verdict import Verdict


@dataclass(frozen=True)
class Headline:
    """A figure in large type, already formatted, with a line of detail under it."""

    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class Note:
    """A paragraph that the reader must not miss."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


Block = str | Note | Bullets | Table | Chart
"""A plain string is a paragraph."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True, kw_only=True)
class Page:
    """One result. `summary` is its conclusion in a sentence or two, shown in a banner beside the verdict, if any.

    `facts` are (label, text) pairs, such as inputs and settings, in small print at the end. `parts` are the pages of
    other results, which follow this one's sections.
    """

    title: str
    subtitle: str = ""
    verdict: Verdict | None = None
    summary: str = ""
    headlines: Sequence[Headline] = ()
    sections: Sequence[Section] = ()
    facts: Sequence[tuple[str, str]] = ()
    parts: Sequence["Page"] = ()

    @property
    def charts(self) -> list[Chart]:
        own = [block for section in self.sections for block in section.blocks if isinstance(block, Chart)]
        return own + [chart for part in self.parts for chart in part.charts]

    def html(self) -> str:
        """A whole document that loads nothing and runs no script."""
        return self._render("document.html")

    def save(self, path: str | PathLike[str]) -> None:
        output.write_text(path, self.html())

    def _repr_html_(self) -> str:
        return self._render("page.html")

    def _render(self, template: str) -> str:
        return _environment().get_template(template).render(page=self, version=version("reid-sql"))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reid_sql.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for kind in (Note, Bullets, Table, Chart):
        environment.tests[kind.__name__.lower()] = lambda block, kind=kind: isinstance(block, kind)
    return environment

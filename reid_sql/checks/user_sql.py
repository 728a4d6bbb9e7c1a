"""A check of the user's own: a templated query whose rows are violations."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from reid_sql import arguments, engine, reading
from reid_sql.checks import strict_yaml
from reid_sql.engine.templates import FILTERS
from reid_sql.errors import ArgumentError
from reid_sql.verdict import Verdict, judge


@dataclass(frozen=True)
class Violations:
    """Only the count is kept, since the rows may hold cell values."""

    verdict: Verdict
    n_violations: int
    max_violations: int


def count_violations(
    file: str | PathLike[str],
    sources: Mapping[str, reading.Source],
    *,
    values: Mapping[str, Any] | None = None,
    max_violations: int = 0,
) -> Violations:
    """In the template, each name in `sources` is a table, and each in `values` is that value."""
    max_violations = arguments.whole_number("max_violations", max_violations, low=0)
    if values is not None and (not isinstance(values, Mapping) or set(values) & set(sources)):
        raise ArgumentError("values must map names to values, and share no name with sources.")
    template = strict_yaml.read_text(Path(file))
    tables = {name: _under_its_own_names(source, name) for name, source in sources.items()}
    environment = SandboxedEnvironment(undefined=jinja2.StrictUndefined)
    environment.filters.update(FILTERS)
    try:
        query = environment.from_string(template).render({**(values or {}), **tables})
    except (jinja2.TemplateError, TypeError, ArithmeticError) as problem:
        raise ArgumentError(f"Cannot fill in {file}: {problem}. It may use the names in sources and values.") from None
    found = engine.row("checks/violations", query=query)["n_violations"]
    return Violations(judge(found, found, max_violations), found, max_violations)


def _under_its_own_names(source: reading.Source, name: str) -> engine.Table:
    data = reading.load(source, origin=name)
    return engine.view("checks/named", table=data.table, columns=data.columns)

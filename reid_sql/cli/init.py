"""`reid-sql init`: draft an audit file."""

from pathlib import Path
from typing import Any, NoReturn

import click

from reid_sql.cli.common import Outcome, reporting
from reid_sql.cli.sources import SOURCE
from reid_sql.errors import ArgumentError


@click.command()
@click.argument("files", metavar="FILE...", type=SOURCE, nargs=-1, required=True)
@reporting
def init(files: tuple[Any, ...]) -> Outcome:
    """Draft an audit file from the data. Name the original table first, and then its releases.

    \b
        reid-sql init raw.csv release.csv --output audits.yml
    """
    from reid_sql.checks.draft import draft

    output = click.get_current_context().params["output"]
    target = Path(output or "audits.yml").expanduser()
    if output and target.exists():
        raise ArgumentError(f"{output} exists, and a draft never replaces a file. Choose another name.")
    text = draft(files, target.parent)
    return Outcome(text=lambda: text, json=_only_yaml, csv=_only_yaml)


def _only_yaml() -> NoReturn:
    raise ArgumentError("An audit file is YAML. Leave --format out, and end the name in .yml.")

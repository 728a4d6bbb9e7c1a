"""The options that say which record of one file is which of the other."""

from typing import Any

import click

from reid_sql.cli.common import options
from reid_sql.cli.sources import SOURCE
from reid_sql.errors import ArgumentError

truth_options = options(
    click.option("--id", "id_column", metavar="NAME", help="The id column.  [default: ROW_NUMBER]"),
    click.option("--release-id", metavar="NAME", help="The release's id column, if it has another name."),
    click.option("--same-order", is_flag=True, help="There are no ids: row i is the same person in both files."),
    click.option("--truth", type=SOURCE, help="Two columns, RAW id then release id, for a release with pseudonyms."),
)


def truth_arguments(given: dict[str, Any]) -> dict[str, Any]:
    """Take those options out of `given`, and return them as `row_number` and `truth`."""
    name, release_name, same_order = given.pop("id_column"), given.pop("release_id"), given.pop("same_order")
    if same_order and (name or release_name):
        raise ArgumentError("--same-order means that there is no id column. Give it or --id, not both.")
    name = name or "ROW_NUMBER"
    row_number = None if same_order else (name, release_name) if release_name else name
    return {"row_number": row_number, "truth": given.pop("truth")}

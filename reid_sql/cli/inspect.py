"""`reid-sql inspect`: how a file is read."""

from typing import Any

import click

from reid_sql.cli.common import Outcome, reporting
from reid_sql.cli.sources import SOURCE


@click.command()
@click.argument("file", type=SOURCE)
@reporting
def inspect(file: Any) -> Outcome:
    """Show how a file is read: its encoding, separator, rows and column types.

    No cell is shown. Every command takes the same options to overrule what was found.

    \b
        reid-sql inspect release.csv --column-type zip:text --date-format %d/%m/%Y
    """
    from reid_sql.reading.inspection import inspect_table

    found = inspect_table(file)

    def columns() -> Any:
        import pandas as pd

        return pd.DataFrame(found.columns)

    return Outcome(text=found.__repr__, json=found.to_dict, csv=columns)

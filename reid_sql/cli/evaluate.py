"""`reid-sql evaluate`: one linkage attack of the user's choosing."""

from typing import Any

import click

from reid_sql.cli.common import CommaList, Outcome, reporting, seed_option
from reid_sql.cli.evaluation import evaluated, evaluation_options, outcome_of
from reid_sql.cli.pairing import truth_arguments, truth_options
from reid_sql.cli.sources import SOURCE


@click.command()
@click.argument("raw", type=SOURCE)
@click.argument("release", type=SOURCE)
@truth_options
@click.option("--column", "columns", metavar="NAME:TYPE", multiple=True, required=True, help="A column to score.")
@click.option("--weights", type=CommaList(click.FLOAT), help="One weight a column, in their order.")
@click.option("--normalize", type=click.Choice(["range", "zscore", "rank", "none"]), default="range", show_default=True)
@click.option("--per", type=click.Choice(["anon", "raw"]), default="anon", show_default=True, help="Side to attack.")
@evaluation_options
@seed_option
@reporting
def evaluate(raw: Any, release: Any, columns: tuple[str, ...], weights: Any, normalize: str, **given: Any) -> Outcome:
    """Run one linkage attack on the columns that you name.

    \b
        reid-sql evaluate raw.csv release.csv --id person --column age:num --column zip:char
    """
    import reid_sql

    pairs = reid_sql.join_raw_anon_data(raw, release, **truth_arguments(given))
    targets = dict(column.rsplit(":", 1) for column in columns)
    return outcome_of(evaluated(reid_sql.score_multi(pairs, targets, weights=weights, normalize=normalize), **given))

"""`reid-sql classes`: k-anonymity and its kin, from one file."""

from typing import TYPE_CHECKING, Any

import click

from reid_sql.cli.common import SHARE, CommaList, Outcome, reporting
from reid_sql.cli.sources import OUTPUT, SOURCE

if TYPE_CHECKING:
    import pandas as pd

    from reid_sql.classes.result import ClassRisk


@click.command()
@click.argument("file", type=SOURCE)
@click.option("-q", "--quasi-identifiers", "lists", type=CommaList(), multiple=True, help="What the attacker knows.")
@click.option("--column", "columns", metavar="NAME", multiple=True, help="The same, one column at a time.")
@click.option("--sensitive", metavar="NAME", multiple=True, help="A column to keep secret. Repeat for several.")
@click.option("--weight", metavar="NAME", help="The column of sampling weights.")
@click.option("--population", type=SOURCE, help="A table of everyone, with the same quasi-identifiers.")
@click.option(
    "--missing",
    type=click.Choice(["value", "wildcard"]),
    default="value",
    show_default=True,
    help="Whether a missing value is a value of its own, or matches anything.",
)
@click.option("--threshold", type=SHARE, default=0.2, show_default=True, help="Count the records above this risk.")
@click.option("--suda", is_flag=True, help="Find the smallest combinations of columns that single records out.")
@click.option("--suda-max-size", type=int, help="The most columns in such a combination.  [default: all]")
@click.option("--id", "row_number", metavar="NAME", help="The id column.  [default: rows are counted from 1]")
@click.option("--min-k", type=int, help="Limit: records in the smallest class.")
@click.option("--max-unicity", type=SHARE, help="Limit: share of unique records.")
@click.option("--max-risk", type=SHARE, help="Limit: risk of any record.")
@click.option("--max-mean-risk", type=SHARE, help="Limit: mean risk.")
@click.option("--max-share-above-threshold", type=SHARE, help="Limit: share of records above --threshold.")
@click.option("--min-l", type=int, help="Limit: distinct l-diversity.")
@click.option("--min-l-entropy", type=float, help="Limit: entropy l-diversity.")
@click.option("--max-t", type=float, help="Limit: t-closeness.")
@click.option("--min-k-map", type=int, help="Limit: people in the population who match any record.")
@click.option("--max-marketer-risk", type=SHARE, help="Limit: mean risk against the population.")
@click.option("--max-delta", type=SHARE, help="Limit: chance that a person in the population is in FILE.")
@click.option("--per-record", type=OUTPUT, help="Write each record's risk to this CSV file.")
@click.option("--report", type=OUTPUT, help="Write a self-contained HTML page.")
@reporting
def classes(
    file: Any,
    lists: tuple[list[str], ...],
    columns: tuple[str, ...],
    per_record: str | None,
    report: str | None,
    **options: Any,
) -> Outcome:
    """Measure k-anonymity, l-diversity and t-closeness in one file.

    \b
        reid-sql classes release.csv -q age,sex,zip --sensitive diagnosis --min-k 5
    """
    quasi_identifiers = [*(name for names in lists for name in names), *columns]
    if not quasi_identifiers:
        raise click.UsageError("Name the columns that the attacker knows, as in --quasi-identifiers age,sex,zip.")

    from reid_sql import output
    from reid_sql.classes.risk import class_risk

    risk = class_risk(file, quasi_identifiers, **options)
    if per_record:
        output.write_text(per_record, output.to_csv(risk.per_record))
    if report:
        risk.report().save(report)
    return Outcome(text=risk.__repr__, json=risk.to_dict, csv=lambda: _figures(risk), verdict=risk.verdict)


def _figures(risk: "ClassRisk") -> "pd.DataFrame":
    """One row, or one for each sensitive column."""
    import pandas as pd

    fields = risk.to_dict()
    scalars = {name: value for name, value in fields.items() if name != "suda" and not isinstance(value, list)}
    return pd.DataFrame([scalars | sensitive for sensitive in fields["sensitive"] or [{}]])

"""`reid-sql audit`: the strongest attack on a release, and a verdict."""

from typing import Any

import click

from reid_sql.cli.common import SHARE, CommaList, Outcome, reporting, seed_option
from reid_sql.cli.pairing import truth_arguments, truth_options
from reid_sql.cli.sources import OUTPUT, SOURCE


@click.command()
@click.argument("raw", type=SOURCE)
@click.argument("release", type=SOURCE)
@truth_options
@click.option("--columns", "lists", type=CommaList(), multiple=True, help="What the attacker knows.  [default: all]")
@click.option("--column", "columns", metavar="NAME", multiple=True, help="The same, one column at a time.")
@click.option("--item", metavar="NAME", help="For events, with many rows a person: what was rated or bought.")
@click.option("--place", type=CommaList(), help="For events: the column of places, or LATITUDE,LONGITUDE.")
@click.option("--time", metavar="NAME", help="For events: the column of times.")
@click.option("--hierarchy", metavar="FILE", help="Which values each generalised label stands for.")
@click.option("--max-success", type=SHARE, help="Limit on the share re-identified, such as 0.09 or 9%.")
@click.option("--by", metavar="NAME", multiple=True, help="Break the risk down by this column. Repeat for several.")
@click.option("--sample", type=int, help="Released records to attack.  [default: all, unless the files are large]")
@click.option("--everyone", is_flag=True, help="Attack every released record, however long that takes.")
@click.option("--per-record", type=OUTPUT, help="Write who is exposed, with their ids, to this CSV file.")
@click.option("--report", type=OUTPUT, help="Write a self-contained HTML page, free of ids and cell values.")
@seed_option
@reporting
def audit(
    raw: Any,
    release: Any,
    lists: tuple[list[str], ...],
    columns: tuple[str, ...],
    sample: int | None,
    everyone: bool,
    per_record: str | None,
    report: str | None,
    **options: Any,
) -> Outcome:
    """Find the strongest attack on RELEASE by someone who holds RAW, and give a verdict.

    \b
        reid-sql audit raw.csv release.csv --id person --max-success 0.09 --report audit.html
    """
    if everyone and sample is not None:
        raise click.UsageError("Give --sample or --everyone, not both.")

    from reid_sql import output
    from reid_sql.auditing import run

    linking = truth_arguments(options)
    result = run.audit(
        raw,
        release,
        columns=[*(name for names in lists for name in names), *columns] or None,
        sample="all" if everyone else "auto" if sample is None else sample,
        **linking,
        **options,
    )
    if per_record:
        output.write_text(per_record, output.to_csv(result.per_record))
    if report:
        result.report().save(report)
    return Outcome(text=result.__repr__, json=result.to_dict, csv=result.figures, verdict=result.verdict)

"""`reid-sql check`: run an audit file."""

import click

from reid_sql.cli.common import Outcome, reporting
from reid_sql.cli.sources import OUTPUT


@click.command()
@click.argument("file", default="audits.yml")
@click.option("--only", metavar="NAME", multiple=True, help="Run only this check. May be repeated.")
@click.option("--json", type=OUTPUT, help="Also write every figure to this JSON file.")
@click.option("--junit", type=OUTPUT, help="Also write JUnit XML, for a CI server.")
@click.option("--report", type=OUTPUT, help="Also write one self-contained HTML page.")
@reporting
def check(file: str, only: tuple[str, ...], json: str | None, junit: str | None, report: str | None) -> Outcome:
    """Run the checks in an audit file, by default audits.yml, and exit by the worst.

    \b
        reid-sql check audits.yml --junit checks.xml --report checks.html
    """
    from reid_sql import output
    from reid_sql.checks.running import run_checks

    results = run_checks(file, only=only)
    if json:
        output.write_text(json, output.to_json(results.to_dict()) + "\n")
    if junit:
        output.write_text(junit, results.to_junit())
    if report:
        results.report().save(report)
    return Outcome(text=results.__repr__, json=results.to_dict, csv=results.df, exit_status=results.exit_status)


# An audit file says itself how its sources are read.
check.params = [option for option in check.params if not str(option.name).startswith("reading_")]

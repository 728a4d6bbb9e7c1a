"""`reid-sql demo`: a tour on made-up data."""

import click

from reid_sql.cli.common import Outcome, reporting, seed_option
from reid_sql.cli.sources import OUTPUT


@click.command()
@click.option("--report", type=OUTPUT, default="reid-sql-demo.html", show_default=True, help="The audit's HTML page.")
@click.option("--save-data", metavar="FOLDER", help="Also write the example data there, as CSV files.")
@seed_option
@reporting
def demo(report: str, save_data: str | None, seed: int) -> Outcome:
    """Audit a masked table, attack some ratings and measure some traces, all on made-up data."""
    from reid_sql import examples
    from reid_sql.demo import tour

    result = tour(seed)
    result.audit.report().save(report)
    closing = f"The audit's full report is in {report}. For your own files: reid-sql audit RAW RELEASE --id COLUMN"
    if save_data:
        closing += f"\nSaved in {save_data}: " + ", ".join(path.name for path in examples.write(save_data, seed=seed))
    return Outcome(text=lambda: f"{result}\n\n{closing}", json=result.to_dict, csv=result.figures)

"""`reid-sql unicity`: how often a few points of a trace single a person out."""

from contextlib import suppress
from typing import Any

import click

from reid_sql.cli.common import SHARE, CommaList, Outcome, reporting, seed_option, whole_numbers
from reid_sql.cli.sources import OUTPUT, SOURCE


@click.command()
@click.argument("file", type=SOURCE)
@click.option("--id", default="ID", show_default=True, metavar="NAME", help="The column that names the person.")
@click.option(
    "--place",
    default=["PLACE"],
    show_default=True,
    metavar="NAME",
    multiple=True,
    help="The column of places, or LATITUDE,LONGITUDE.",
)
@click.option("--time", default="TIME", show_default=True, metavar="NAME", help="The column of times.")
@whole_numbers("--k", "-k", default="1,2,3,4", help="Points that the attacker knows.")
@click.option(
    "--time-resolution",
    type=CommaList(),
    multiple=True,
    help="Widths of time bins: 15min,1h,1d,1w,1mo, or numbers in the column's unit.  [default: 1]",
)
@click.option(
    "--space-resolution",
    type=CommaList(),
    multiple=True,
    help="With coordinates, sizes of cells: 100m,2km. Else levels of the hierarchy, or labels to merge.  [default: 1]",
)
@click.option("--place-coordinates", type=SOURCE, help="A table of each place with its lat and lon.")
@click.option("--place-hierarchy", metavar="FILE", help="A generalisation hierarchy of the places.")
@click.option("--time-zone", metavar="ZONE", help="The zone whose calendar the bins follow, such as Europe/Paris.")
@click.option("--recorded-zone", metavar="ZONE", help="The zone of timestamps without offsets.  [default: --time-zone]")
@click.option("--time-unit", metavar="UNIT", help="What a time of plain numbers counts: s, min, h or d.")
@click.option(
    "--attribute",
    "attributes",
    metavar="NAME[:WIDTH]",
    multiple=True,
    help="A further column known of each point, exactly or in bins of WIDTH. May be repeated.",
)
@click.option(
    "--draw-from",
    type=click.Choice(["visits", "events"]),
    default="visits",
    show_default=True,
    help="Whether known points come from distinct visits, or from all events so that frequent ones come up more.",
)
@click.option("--drop-incomplete", is_flag=True, help="Leave out events with a missing value, and say how many.")
@click.option("--n-samples", type=int, default=20, show_default=True, help="The most subsets to try for each person.")
@click.option("--max-individuals", type=int, help="Attack a sample of this many people, against everyone.")
@whole_numbers("--population-sizes", help="Also give the rates among this many people.")
@click.option("--max-unicity", type=SHARE, help="Limit: share of people singled out.")
@click.option("--max-success", type=SHARE, help="Limit: share of people guessed right.")
@click.option("--per-person", type=OUTPUT, help="Write each person's risk, with their id, to this CSV file.")
@click.option("--plot", type=OUTPUT, help="Write the charts to a .png, .svg or .pdf file.")
@click.option("--report", type=OUTPUT, help="Write a self-contained HTML page.")
@seed_option
@reporting
def unicity(
    file: Any,
    place: tuple[str, ...],
    time_resolution: tuple[list[str], ...],
    space_resolution: tuple[list[str], ...],
    attributes: tuple[str, ...],
    population_sizes: list[int] | None,
    max_unicity: float | None,
    max_success: float | None,
    per_person: str | None,
    plot: str | None,
    report: str | None,
    **options: Any,
) -> Outcome:
    """Measure how often a few known places and times single a person out. FILE has a row for each event.

    With a limit, the verdict is the worst over the resolutions, and the output says which are coarse enough.

    \b
        reid-sql unicity visits.csv --id user --place antenna --time at --time-resolution 1h,1d
        reid-sql unicity visits.csv --id user --place lat,lon --time at \\
            --space-resolution 500m,5km --time-resolution 1h,1w --max-unicity 0.1 --plot unicity.png
    """
    from reid_sql import output
    from reid_sql.report.chart import picture_format
    from reid_sql.traces.charts import plot_unicity
    from reid_sql.traces.limits import judge_unicity, unicity_limits
    from reid_sql.traces.page import as_text, unicity_report
    from reid_sql.traces.sweep import unicity_sweep

    limits = {"max_unicity": max_unicity, "max_success": max_success}
    # A slip in these should not cost a long run.
    unicity_limits(**limits)
    if plot:
        picture_format(plot)
    sweep = unicity_sweep(
        file,
        place=_place_columns(file, place),
        time_resolution=_resolutions(time_resolution),
        space_resolution=_resolutions(space_resolution),
        attributes=dict(map(_attribute, attributes)),
        per_person=per_person is not None,
        **options,
    )
    judgement = judge_unicity(sweep, **limits)
    by_population = sweep.by_population(population_sizes) if population_sizes else None
    if per_person:
        output.write_text(per_person, output.to_csv(sweep.per_person))
    if plot:
        plot_unicity(sweep, plot, **limits)
    if report:
        unicity_report(sweep, **limits).save(report)

    def rows() -> Any:
        if not judgement.limits:
            return sweep.table
        return sweep.table.merge(judgement.resolutions[["time_resolution", "space_resolution", "verdict"]], how="left")

    return Outcome(
        text=lambda: as_text(sweep, judgement, by_population),
        json=lambda: {
            "rows": sweep.table,
            "by_population": by_population,
            **judgement.to_dict(),
            "settings": sweep.settings,
        },
        csv=rows,
        verdict=judgement.verdict,
    )


def _place_columns(file: Any, given: tuple[str, ...]) -> list[str]:
    """A comma parts two names, unless it is part of one."""
    from reid_sql.reading import column_names

    if len(given) > 1 or "," not in given[0] or given[0] in column_names(file, origin="the events"):
        return list(given)
    return [name.strip() for name in given[0].split(",")]


def _resolutions(given: tuple[list[str], ...]) -> list[Any]:
    return [_number_or_text(text) for texts in given for text in texts] or [1]


def _attribute(given: str) -> tuple[str, float | None]:
    name, _, end = given.rpartition(":")
    width = _number_or_text(end)
    return (given, None) if not name or isinstance(width, str) else (name, width)


def _number_or_text(text: str) -> float | str:
    for kind in int, float:
        with suppress(ValueError):
            return kind(text)
    return text

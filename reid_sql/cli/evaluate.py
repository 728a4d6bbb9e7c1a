"""`reid-sql evaluate`: one linkage attack of the user's choosing."""

from typing import TYPE_CHECKING, Any

import click

from reid_sql.cli.common import CommaList, Outcome, one_of, reporting, seed_option
from reid_sql.cli.evaluation import evaluated, evaluation_options, outcome_of, save_per_record
from reid_sql.cli.pairing import truth_arguments, truth_options
from reid_sql.cli.sources import SOURCE
from reid_sql.errors import ArgumentError

if TYPE_CHECKING:
    from reid_sql.pairing.pairs import Pairs

_SCORING = ("weights", "normalize", "method", "screen", "split", "source", "cov_from", "hierarchy", "generalized")


@click.command()
@click.argument("raw", type=SOURCE)
@click.argument("release", type=SOURCE)
@truth_options
@click.option("--column", "columns", metavar="NAME:TYPE", multiple=True, required=True, help="Repeat for each column.")
@click.option("--weights", type=CommaList(click.FLOAT), help="One weight a column, in their order.")
@one_of("--normalize", ("range", "zscore", "rank", "none"), "How the columns are put on one scale.")
@one_of("--method", ("weighted", "mahalanobis"), "How the num columns are combined.")
@one_of("--screen", ("warn", "drop", "none"), "What to do with a column that shows no signal.")
@click.option("--split", default=":", show_default=True, help="What separates the items of a list.")
@one_of("--source", ("anon", "raw", "pooled"), "Where idf counts its values.")
@one_of("--cov-from", ("raw", "anon", "pooled"), "Where mahalanobis takes its covariance.")
@click.option("--hierarchy", metavar="PATH", help="Which values each generalised label stands for.")
@one_of("--generalized", ("stop", "warn", "ignore"), "What to do with ranges in a column that is not containment.")
@click.option("--block", type=CommaList(), multiple=True, help="Columns that must agree. Repeat to unite several.")
@one_of("--match", ("greedy", "optimal"), "With optimal, also give the rate of the best one-to-one assignment.")
@click.option("--sampling-rate", type=float, default=1, help="For optimal: share of the release expected in RAW.")
@one_of("--per", ("anon", "raw"), "Ask whose each released record is, or which is each known person's.")
@evaluation_options
@seed_option
@reporting
def evaluate(
    raw: Any, release: Any, columns: tuple[str, ...], block: tuple[list[str], ...], match: str, **given: Any
) -> Outcome:
    """Run one linkage attack on the columns that you name.

    TYPE is num (the default), rank, char, idf, count, containment or, for lists, dist, span, profile or jaccard.

    \b
        reid-sql evaluate raw.csv release.csv --id person --column age:num --column zip:char
    """
    import reid_sql

    truth, sampling_rate = truth_arguments(given), given.pop("sampling_rate")
    pairs: reid_sql.Pairs
    if block:
        pairs = reid_sql.block_candidates(raw, release, list(block), **truth)
    else:
        pairs = reid_sql.join_raw_anon_data(raw, release, **truth)
    scores = reid_sql.score_multi(pairs, _targets(columns, pairs), **{name: given.pop(name) for name in _SCORING})
    per_record, matches = given.pop("per_record"), None
    if match == "optimal":
        matches = reid_sql.match_optimal(scores, sampling_rate=sampling_rate, seed=given["seed"], per=given["per"])
    result = evaluated(scores, **given)
    save_per_record(result, per_record, matches)
    if matches is None:
        return outcome_of(result)
    rate, cut = float(matches["RESULT"].mean()), matches.attrs["candidates_cut"]
    line = f"one-to-one     : {rate:.4f} by optimal assignment" + (
        ", among each record's best candidates" if cut else ""
    )
    return outcome_of(
        result, lines=(line,) if result.truth_measurable else (), success_optimal=rate, candidates_cut=cut
    )


def _targets(columns: tuple[str, ...], pairs: "Pairs") -> dict[str, str]:
    targets: dict[str, str] = {}
    for column in columns:
        name, colon, kind = column.rpartition(":")
        if not colon or pairs.linkage.raw.data.has(column):
            name, kind = column, "num"
        if name in targets:
            raise ArgumentError(f"--column names {name!r} twice. Name it once.")
        targets[name] = kind
    return targets

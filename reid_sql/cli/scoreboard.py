"""`reid-sql scoreboard`: the Netflix attack, with the attacker's table or a simulated one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from reid_sql.cli.common import SHARE, Decorator, Outcome, reporting, seed_option, whole_numbers
from reid_sql.cli.evaluation import evaluated, evaluation_options, outcome_of, save_per_record
from reid_sql.cli.pairing import truth_arguments, truth_options
from reid_sql.cli.sources import OUTPUT, SOURCE
from reid_sql.errors import ArgumentError, DataError, RepeatedIdError, warn
from reid_sql.verdict import Verdict

if TYPE_CHECKING:
    from reid_sql.evaluation.result import Evaluation
    from reid_sql.scoreboard.limits import ScoreboardJudgement
    from reid_sql.scoring.scores import Scores

_ONE_FILE = ("known", "wrong", "error", "skip_top", "max_individuals", "drop_incomplete")
_TWO_FILES = (
    *("release_id", "same_order", "truth", "source", "weight", "generalized"),
    *("per", "top_k", "confidence", "exact", "per_record"),
)


def _choice(name: str, choices: list[str], text: str) -> Decorator:
    return click.option(name, type=click.Choice(choices), default=choices[0], show_default=True, help=text)


@click.command()
@click.argument("file", type=SOURCE)
@click.argument("release", type=SOURCE, required=False)
@truth_options
@click.option("--item", metavar="NAME", help="The column of films, products or places, when a person has many rows.")
@click.option("--column", "columns", metavar="NAME", multiple=True, help="A value to compare. May be repeated.")
@click.option(
    "--tolerance", metavar="[NAME=]SIZE", multiple=True, help="How far values may be off: 1, or day=14d.  [default: 0]"
)
@_choice("--partial", ["step", "linear", "exponential"], "How agreement falls as the gap grows.")
@click.option("--phi", type=float, default=1.5, show_default=True, help="The lead, in sds, that an answer needs.")
@whole_numbers("--known", default="2,4,6,8", help="One file: items known.")
@click.option("--wrong", type=int, default=0, help="One file: how many of them have wrong values.")
@click.option("--error", metavar="[NAME=]SIZE", multiple=True, help="One file: how far the others' values are off.")
@click.option("--skip-top", type=int, default=0, help="One file: none of this many most popular items is known.")
@click.option("--max-individuals", type=int, help="One file: attack a sample of this many people, against everyone.")
@click.option("--drop-incomplete", is_flag=True, help="One file: leave out rows without an id, and say how many.")
@_choice("--source", ["anon", "raw", "pooled"], "Two files: where an item's rarity is counted.")
@_choice("--weight", ["inv_log", "idf", "inv", "none"], "Two files: how much rarity counts.")
@_choice("--generalized", ["stop", "warn", "ignore"], "Two files: what to do if the release holds ranges or masks.")
@_choice("--per", ["raw", "anon"], "Two files: look for each known person, or for the owner of each record.")
@evaluation_options
@click.option("--max-identified", type=SHARE, help="Limit: share of people named rightly at --phi.")
@click.option("--max-success", type=SHARE, help="Limit: share of people for whom the best guess is right.")
@click.option("--plot", type=OUTPUT, help="Write the charts to a .png, .svg or .pdf file.")
@click.option("--report", type=OUTPUT, help="Write a self-contained HTML page.")
@seed_option
@reporting
def scoreboard(file: Any, release: Any, plot: str | None, report: str | None, **given: Any) -> Outcome:
    """Find people by a few of their ratings or purchases (Narayanan and Shmatikov 2008).

    With two files, FILE is what the attacker knows. With one, that is simulated from FILE itself.

    \b
        reid-sql scoreboard known.csv ratings.csv --id user --item film --column stars --tolerance 1
        reid-sql scoreboard ratings.csv --id user --item film --column stars --column day --wrong 1 \\
            --tolerance stars=1 --tolerance day=14d --error day=14d --max-success 0.05 --plot curve.png
    """
    from reid_sql.scoreboard.limits import judge_scoreboard, scoreboard_limits
    from reid_sql.scoreboard.presentation import page_of, plot_scoreboard

    _drop_options_of_other_mode(given, has_release=release is not None)
    limits = {name: given.pop(name) for name in ("max_identified", "max_success")}
    scoreboard_limits(**limits)  # a mistyped limit should not cost a long run
    phi, columns = given.pop("phi"), list(given.pop("columns"))
    if release is None:
        result = _simulated(file, columns, phi, given)
        judgement = judge_scoreboard(result, phi=phi, **limits)
    else:
        result, judgement = _evaluated(file, release, columns, given, partial(judge_scoreboard, phi=phi, **limits))
    if plot and judgement.rows["n_evaluated"].any():
        plot_scoreboard(result, plot, phi=phi, **limits)
    if report:
        page_of(result, judgement).save(report)
    return _curve_outcome(judgement) if release is None else _evaluation_outcome(result, judgement)


def _drop_options_of_other_mode(given: dict[str, Any], *, has_release: bool) -> None:
    context = click.get_current_context()
    for name in _ONE_FILE if has_release else _TWO_FILES:
        if context.get_parameter_source(name) == ParameterSource.COMMANDLINE:
            needs = "simulates the attacker, so give one file" if has_release else "needs two files"
            raise ArgumentError(f"--{name.replace('_', '-')} {needs}.")
        del given[name]


def _simulated(file: Any, columns: list[str], phi: float, given: dict[str, Any]) -> Any:
    from reid_sql.scoreboard.curve import scoreboard_curve

    id, item = given.pop("id_column"), given.pop("item")
    if id is None or item is None:
        raise ArgumentError("One file needs --id and --item: the columns that name the person and the film or product.")
    sizes = {name: _sizes(name, given.pop(name), columns) for name in ("tolerance", "error")}
    return scoreboard_curve(file, id, item, columns, phi=phi, **sizes, **given)


def _evaluated(
    file: Any, release: Any, columns: list[str], given: dict[str, Any], judge: Callable[..., "ScoreboardJudgement"]
) -> tuple["Evaluation", "ScoreboardJudgement"]:
    from reid_sql.pairing.pairs import join_raw_anon_data
    from reid_sql.scoreboard.limits import unless_nothing_agrees, unless_renumbered
    from reid_sql.scoreboard.long import score_scoreboard_long
    from reid_sql.scoreboard.wide import score_scoreboard

    truth, item = truth_arguments(given), given.pop("item")
    options = {name: given.pop(name) for name in ("partial", "source", "weight", "generalized")}
    options["tolerance"] = _sizes("tolerance", given.pop("tolerance"), columns)
    if item is not None:
        row_number = truth.pop("row_number")

        def score(targets: list[str], **changes: Any) -> "Scores":
            return score_scoreboard_long(file, release, row_number, item, targets, **truth, **options | changes)

        scores = score(columns)
    elif columns:
        try:
            pairs = join_raw_anon_data(file, release, **truth)
        except RepeatedIdError as problem:
            raise DataError(f"{problem} If a person has a row for each item, name that column with --item.") from None
        scores = score_scoreboard(pairs, columns, **options)
    else:
        raise ArgumentError("Give --item for a row per person and item, or a --column for each item of a wide table.")
    per_record = given.pop("per_record")
    result = evaluated(scores, **given)
    # Known values that disagree with the release, by a unit or a clock, must not earn it a pass.
    if item is not None and columns and judge(result).verdict == Verdict.PASS:
        items_alone = score([], tolerance=0)
        if judge(stronger := evaluated(items_alone, **given)).verdict != Verdict.PASS:
            warn("The items alone find more people than they do with --column, so these figures leave it out.")
            scores, result = items_alone, stronger
    save_per_record(result, per_record)
    judgement = unless_nothing_agrees(judge(result), result, scores)
    if item is not None:
        judgement = unless_renumbered(judgement, scores, item, has_truth=truth["truth"] is not None)
    return result, judgement


def _sizes(option: str, given: tuple[str, ...], columns: list[str]) -> Any:
    """One size, or a mapping by column in which a bare size stands for the columns that are not named."""
    sizes: dict[str, float | str] = {}
    for text in given:
        name, _, size = text.rpartition("=" if "=" in text else ":")
        if name in sizes:
            raise ArgumentError(f"--{option} is given twice for the same columns. Name each: --{option} NAME=SIZE.")
        try:
            sizes[name] = float(size)
        except ValueError:
            sizes[name] = size
    if set(sizes) <= {""}:
        return sizes.get("", 0)
    return (dict.fromkeys(columns, sizes.pop("")) if "" in sizes else {}) | sizes


def _curve_outcome(judgement: "ScoreboardJudgement") -> Outcome:
    from reid_sql.scoreboard.presentation import as_text

    return Outcome(
        text=lambda: as_text(judgement),
        json=lambda: {**judgement.to_dict(), "settings": judgement.rows.attrs},
        csv=lambda: judgement.rows,
        verdict=judgement.verdict,
    )


def _evaluation_outcome(result: "Evaluation", judgement: "ScoreboardJudgement") -> Outcome:
    rates = judgement.rows.drop(columns="verdict", errors="ignore").to_dict("records")[0]
    further = {str(name): value for name, value in rates.items()} | {"phi": judgement.phi, "verdict": judgement.verdict}
    return replace(outcome_of(result, lines=(repr(judgement),), **further), verdict=judgement.verdict)

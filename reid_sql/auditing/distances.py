"""The audit's two distances, over columns of any kind and with missing cells."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reid_sql import engine
from reid_sql.engine import literal
from reid_sql.learned.learner import Learner
from reid_sql.learned.profiles import Profile, Profiles
from reid_sql.learned.sample import Sample
from reid_sql.pairing.terms import Axis, Feature, Term

_GAP_IF_MISSING = 0.5
_LEAST_VARIANCE = 1e-12


def is_measured(column: Profile) -> bool:
    """Whether both sides are mostly numbers, so that gaps mean something."""
    return column.is_quantity and 2 * column.anon.n_numbers > column.anon.n_present


def is_pooled(column: Profile, sample: Sample) -> bool:
    """Whether the release has under half RAW's distinct values. The mean rarity of a value is their number."""
    raw, anon = (np.nansum(sample.true[column.field(f"{side}_rarity")]) for side in ("raw", "anon"))
    return bool(2 * anon < raw)


def equal_weight_terms(profiles: Profiles, names: Sequence[str], *, own_ranges: bool = False) -> list[Term]:
    """A gap as a share of RAW's range; between labels, 1 if they differ. `own_ranges` undoes a change of units."""
    terms = []
    for column in (profiles.columns[name] for name in names):
        term = _gap(profiles, column, own_ranges) if is_measured(column) else _mismatch(profiles, column)
        if is_measured(column) and not term.axes:
            term = replace(term, expression=f"coalesce({term.expression}, {_GAP_IF_MISSING})")
        terms.append(term)
    return terms


def noise_weighted_terms(learner: Learner, names: Sequence[str], folds: range) -> list[Term]:
    """Minus a log likelihood ratio under normal noise, whose variance the other folds' true pairs show."""
    terms = []
    for column in (learner.profiles.columns[name] for name in names):
        weigh = _gap_weight if is_measured(column) else _mismatch_weight
        weights = [weigh(column, learner.training(fold)) for fold in folds]
        weight = Feature("anon", learner.folds.table, f"{literal(weights)}[fold + 1]")
        if is_measured(column):
            gap = _gap(learner.profiles, column)
            raw, anon = gap.features
            expression = engine.expression("auditing/weighted_gap", raw=raw, anon=anon, weight=weight)
            axes = tuple(replace(axis, rate=min(weights) ** 0.5) for axis in gap.axes)
            # A missing cell costs what the true pair's gap does on average.
            expression = expression if axes else f"coalesce({expression}, 0.5)"
            terms.append(Term(column.name, expression, (raw, anon, weight), axes=axes, norm="squares"))
        else:
            differ = _mismatch(learner.profiles, column)
            terms.append(Term(column.name, f"{weight} * {differ.expression}", (*differ.features, weight)))
    return terms


def _gap(profiles: Profiles, column: Profile, own_ranges: bool = False) -> Term:
    """It is NULL, and has no axis, where numbers can be missing."""
    number = column.field("plain")
    if own_ranges:
        number = engine.expression("auditing/share_of_range", number=number)
    raw, anon = (profiles.feature(side, number) for side in ("raw", "anon"))
    complete = all(margin.n_numbers == margin.cell_counts.sum() for margin in (column.raw, column.anon))
    return Term(column.name, f"abs({raw} - {anon})", (raw, anon), axes=(Axis(raw, anon),) if complete else ())


def _mismatch(profiles: Profiles, column: Profile) -> Term:
    raw, anon = (profiles.feature(side, f"coalesce({column.field('code')}, 0)") for side in ("raw", "anon"))
    return Term(column.name, f"({raw} <> {anon})::DOUBLE", (raw, anon))


def _gap_weight(column: Profile, training: Sample) -> float:
    gaps = training.true[column.field("raw_plain")] - training.true[column.field("anon_plain")]
    gaps = gaps[~np.isnan(gaps)]
    return 0.5 / max(float(gaps @ gaps) / len(gaps), _LEAST_VARIANCE) if len(gaps) else 1.0


def _mismatch_weight(column: Profile, training: Sample) -> float:
    """The log odds ratio of agreeing."""
    true, unrelated = (part[column.field("same")] for part in (training.true, training.unrelated))
    odds = [(same.sum() + 0.5) / ((~same).sum() + 0.5) for same in (true, unrelated)]
    return max(float(np.log(odds[0] / odds[1])), 0.0)

"""Checks that the attack can find what is there, and finds nothing that is not."""

import math
from dataclasses import dataclass, replace

from reid_sql import engine
from reid_sql.auditing.case import Case
from reid_sql.auditing.shortlist import Shortlists
from reid_sql.auditing.strangers import FALSE_ALARMS, MOST_STRANGERS, nearest_to_strangers
from reid_sql.auditing.trials import Trial, run_attack, strongest
from reid_sql.learned.folds import Folds
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.vouching import FOUND_ANYWAY
from reid_sql.verdict import wilson_interval

_MOST_RECORDS, _FEWEST_RECORDS, _MOST_PAIRS = 250, 50, 25_000_000
_BLIND_TO_THE_TRUTH = ("equal_weight", "set_similarity", "item_counts")
_NEAREST = 3


@dataclass(frozen=True)
class Control:
    control: str
    n_checked: int
    expected: float | None
    observed: float | None
    passed: bool


def check_the_attack(case: Case, seed: int) -> list[Control]:
    return [_raw_against_raw(case, seed), _shuffled_truth(case)]


def _size(folds: Folds) -> int:
    """One fold at most, so that one model is fitted."""
    return min(max(_MOST_PAIRS // folds.linkage.raw.n_records, _FEWEST_RECORDS), _MOST_RECORDS, folds.first_size)


def _first_attack(case: Case) -> Trial:
    trial, _ = run_attack(case, case.attacks()[0])
    assert trial is not None
    return trial


def _raw_against_raw(case: Case, seed: int) -> Control:
    raw = case.linkage.raw
    truth = engine.view("auditing/own_pairs", records=raw.records)
    truth.n_rows = raw.n_records
    folds = Folds.of(Linkage(raw, replace(raw, name="anon"), truth), seed)
    standings = _first_attack(case.mirrored(folds, _size(folds))).standings(1)
    found = engine.row(
        "auditing/uniques_found", attacked=folds.first(_size(folds)), standings=standings, unique=case.unique_records()
    )
    n_unique, n_found = found["n_unique"], found["n_found"]
    return Control("raw_against_raw", n_unique, 1.0, n_found / n_unique if n_unique else None, n_found == n_unique)


def _shuffled_truth(case: Case) -> Control:
    size, chance = _size(case.folds), 1 / case.linkage.raw.n_records
    success = _first_attack(case.shuffled(case.folds.shuffled(), size)).success
    # A lone true pair has nothing to be shuffled with.
    passed = case.folds.n_true == 1 or _is_luck(success * size, chance * size)
    return Control("shuffled_truth", size, chance, success, passed)


def check_the_ids(case: Case, trials: list[Trial], n_strangers: int) -> Control:
    """Recognisable rows under other people's ids look safe, and mean that the ids do not say who is who.

    `n_strangers` counts the released records that equal exactly one RAW record, which is not their own.
    """
    best = strongest(trials)
    if len(case.columns) > 1 and best.success < FOUND_ANYWAY:
        blind = [trial.shortlists for trial in trials if trial.name in _BLIND_TO_THE_TRUTH and trial.shortlists]
        if _is_at_chance(case, best) and (rounds := case.in_common_units(min(case.n_attacked, _MOST_RECORDS))):
            blind.append(Shortlists.of(rounds, _NEAREST, doing="Checking the ids"))
        share = max([case.moved_together(), *(nearest_to_strangers(lists, case.linkage.truth) for lists in blind)])
        if share > 2 * best.success:
            return Control("ids_agree", case.n_attacked, None, share, False)
    n_true = case.folds.n_true
    mixed_up = (
        len(case.columns) > 1
        and wilson_interval(n_strangers / n_true, n_true)[0] > MOST_STRANGERS
        and _is_at_chance(case, best)
    )
    return Control("ids_agree", n_true, None, n_strangers / n_true, not mixed_up)


def _is_at_chance(case: Case, trial: Trial) -> bool:
    return _is_luck(trial.success * trial.n_attacked, trial.n_attacked / case.linkage.raw.n_records)


def _is_luck(hits: float, expected: float) -> bool:
    """By the Chernoff bound on so many hits."""
    return hits <= expected or hits - expected - hits * math.log(hits / expected) > math.log(FALSE_ALARMS)

"""Runs a case's attacks, and measures each."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from reid_sql import engine
from reid_sql.auditing.case import Attack, Case
from reid_sql.auditing.one_to_one import assigned, balanced
from reid_sql.auditing.shortlist import Shortlists
from reid_sql.engine import Table
from reid_sql.verdict import wilson_interval

GUESSES = (1, 5, 10)
_SHORTEST_LIST, _LONGEST_LIST, _MOST_EDGES = 12, 40, 8_000_000
_WORTH_BALANCING = 0.7
_NEAR_CEILING = 0.995
_TOO_FEW_TO_TEST = 50
_SDS_ABOVE_CHANCE = 4


@dataclass(frozen=True)
class Trial:
    """One attack's outcome."""

    name: str
    description: str
    n_attacked: int
    standings: Callable[[int], Table]
    """The rows of sql/auditing/standings.sql, exact for so many guesses."""
    hit_rates: dict[int, float]
    """By the number of guesses. Beyond one guess, a tie that was cut short makes them approximate."""

    @classmethod
    def of(cls, name: str, description: str, case: Case, standings: Callable[[int], Table]) -> "Trial":
        standings = cache(standings)
        return cls(name, description, case.n_attacked, standings, hit_rates(standings(1), case.n_attacked))

    @property
    def success(self) -> float:
        return self.hit_rates[1]


def rate_with_interval(success: float, n_attacked: int) -> dict[str, float]:
    low, high = wilson_interval(success, n_attacked)
    return {"success": success, "success_low": low, "success_high": high}


def hit_rates(standings: Table, n_attacked: int) -> dict[int, float]:
    hits = engine.row("auditing/hits", standings=standings, guesses=GUESSES)
    return {k: min(hits[f"top_{k}"] / n_attacked, 1.0) for k in GUESSES}


def strongest(trials: list[Trial]) -> Trial:
    """The first among equals."""
    return max(trials, key=lambda trial: round(trial.success, 12))


def run_attack(case: Case, attack: Attack, length: int = _SHORTEST_LIST) -> tuple[Trial | None, Shortlists | None]:
    built = attack.build()
    if isinstance(built, Table):
        return Trial.of(attack.name, attack.description, case, lambda _: built), None
    if not built:
        return None, None
    shortlists = Shortlists.of(built, length, doing=f"Attacking ({attack.name})")
    return Trial.of(
        attack.name, attack.description, case, partial(shortlists.standings, case.linkage.truth)
    ), shortlists


def run_attacks(case: Case, seed: int) -> Iterator[Trial]:
    """Each attack that applies, and then its one-to-one form where that could do better."""
    best = best_alone = 0.0
    for attack in case.attacks():
        balances = attack.one_to_one == "balance" and not case.is_sampled
        length = max(min(_MOST_EDGES // case.size, _LONGEST_LIST if balances else 0), _SHORTEST_LIST)
        trial, shortlists = run_attack(case, attack, length)
        if trial is None:
            continue
        yield trial
        best, best_alone = max(best, trial.success), max(best_alone, trial.success)
        if (
            not shortlists
            or case.is_sampled
            or best >= _NEAR_CEILING * case.ceiling()
            or not _beats_chance(case, trial)
        ):
            continue
        if balances and trial.success >= _WORTH_BALANCING * best_alone:
            standings = balanced(case, shortlists)
        elif attack.one_to_one == "assign" and trial.success >= case.worth_assigning_from(best_alone):
            standings = assigned(case, shortlists, trial.standings, seed)
        else:
            continue
        description = f"{attack.description} Then weighs all the guesses together, as nobody appears twice."
        yield (trial := Trial.of(f"{attack.name}_one_to_one", description, case, standings))
        best = max(best, trial.success)


def _beats_chance(case: Case, trial: Trial) -> bool:
    """Matching on a score with no signal is one more lottery ticket, and the best of many tickets reads too high."""
    n_raw, guesses = case.linkage.raw.n_records, GUESSES[-1]
    if min(n_raw, case.n_attacked) <= _TOO_FEW_TO_TEST:
        return True
    chance = guesses / n_raw
    return trial.hit_rates[guesses] > chance + _SDS_ABOVE_CHANCE * math.sqrt(chance * (1 - chance) / case.n_attacked)

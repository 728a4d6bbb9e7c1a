"""Runs a case's attacks, and measures each."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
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
_SDS_ABOVE_CHANCE = 3.5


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
    counts: bool = True
    """False for a further search that did no better than luck: the best of many lucky draws would read too high."""
    shortlists: Shortlists | None = None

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
    return max((trial for trial in trials if trial.counts), key=lambda trial: round(trial.success, 12))


def run_attack(case: Case, attack: Attack, length: int = _SHORTEST_LIST) -> tuple[Trial | None, Shortlists | None]:
    built = attack.build()
    if isinstance(built, Table):
        return Trial.of(attack.name, attack.description, case, lambda _: built), None
    if not built:
        return None, None
    shortlists = Shortlists.of(built, length, doing=f"Attacking ({attack.name})")
    standings = partial(shortlists.standings, case.linkage.truth)
    return Trial.of(attack.name, attack.description, case, standings), shortlists


def run_attacks(case: Case, seed: int, *, at_once: bool = False) -> Iterator[Trial]:
    """Each attack that applies, and then its one-to-one form where that could do better.

    `at_once` is for a caller that wants them all.
    """
    best = best_alone = 0.0
    attacks = case.attacks()
    jobs = [partial(run_attack, case, attack, _list_length(case, attack)) for attack in attacks]
    outcomes = engine.together_if(case.is_small, *jobs) if at_once else (job() for job in jobs)
    for place, (attack, (trial, shortlists)) in enumerate(zip(attacks, outcomes, strict=True)):
        if trial is None:
            continue
        has_signal = _beats_chance(case, trial)
        yield replace(trial, counts=has_signal or not place or not shortlists, shortlists=shortlists)
        best, best_alone = max(best, trial.success), max(best_alone, trial.success)
        if not shortlists or not has_signal or case.is_sampled or best >= _NEAR_CEILING * case.ceiling():
            continue
        if attack.one_to_one == "balance" and trial.success >= _WORTH_BALANCING * best_alone:
            standings = balanced(case, shortlists)
        elif attack.one_to_one == "assign" and trial.success >= case.worth_assigning_from(best_alone):
            standings = assigned(case, shortlists, trial.standings, seed)
        else:
            continue
        description = f"{attack.description} Then weighs all the guesses together, as nobody appears twice."
        yield (trial := Trial.of(f"{attack.name}_one_to_one", description, case, standings))
        best = max(best, trial.success)


def _list_length(case: Case, attack: Attack) -> int:
    balances = attack.one_to_one == "balance" and not case.is_sampled
    return max(min(_MOST_EDGES // case.size, _LONGEST_LIST if balances else 0), _SHORTEST_LIST)


def _beats_chance(case: Case, trial: Trial) -> bool:
    """In one guess or in ten. A small table gets the benefit of the doubt."""
    n_raw = case.linkage.raw.n_records
    return min(n_raw, case.n_attacked) <= _TOO_FEW_TO_TEST or any(
        trial.hit_rates[k] > k / n_raw + _SDS_ABOVE_CHANCE * math.sqrt(k / n_raw * (1 - k / n_raw) / case.n_attacked)
        for k in (GUESSES[0], GUESSES[-1])
    )

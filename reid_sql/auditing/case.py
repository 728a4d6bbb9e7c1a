"""What an audit attacks, and with what."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.learned.folds import Folds
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Plan
from reid_sql.verdict import wilson_interval

OneToOne = Literal["balance", "assign"]

FEWEST_SAMPLED, MOST_SAMPLED = 1_000, 10_000
# About half a minute of one core.
_BUDGET_NANOSECONDS = 30e9


@dataclass(frozen=True)
class Round:
    """A score, and the released records (`record`) that it attacks."""

    plan: Plan
    only: Table


@dataclass(frozen=True)
class Attack:
    name: str
    description: str
    """What the attacker does, for a reader who is no specialist."""
    build: Callable[[], Sequence[Round] | Table]
    """Rounds that cover the case's attacked records, or none if the attack does not apply.

    An attack that needs no search gives the rows of sql/auditing/standings.sql instead.
    """
    one_to_one: OneToOne | None = None
    """How to use the fact that nobody appears twice: `balance` takes log likelihood ratios, `assign` one round."""


@dataclass(frozen=True)
class Explanation:
    """What the columns give away, by a quick attack on `n_attacked` records."""

    n_attacked: int
    by_column: pd.DataFrame
    knowledge_curve: pd.DataFrame


class Case(ABC):
    """A linkage, what the attacker knows of it, and the records to attack: those with the first `size` turns."""

    def __init__(self, folds: Folds, columns: Sequence[str], size: int) -> None:
        self.folds, self.columns, self.size = folds, list(columns), size

    @property
    def linkage(self) -> Linkage:
        return self.folds.linkage

    @property
    def attacked(self) -> Table:
        return self.folds.first(self.size)

    @property
    def n_attacked(self) -> int:
        """Records whose person is not in RAW compete for partners, but are in no rate."""
        return min(self.size, self.folds.n_true)

    @property
    def is_sampled(self) -> bool:
        return self.size < self.linkage.anon.n_records

    @property
    def is_small(self) -> bool:
        """Whether its parts can run side by side."""
        return False

    @abstractmethod
    def attacks(self) -> list[Attack]:
        """The first is the one that the controls run."""

    @abstractmethod
    def mirrored(self, folds: Folds, size: int) -> "Case":
        """The same case over `folds`, whose ANON is RAW itself."""

    @abstractmethod
    def shuffled(self, folds: Folds, size: int) -> "Case":
        """The same case over `folds`, whose true pairs are false."""

    @abstractmethod
    def unique_records(self) -> Table:
        """The RAW records (`record`) that the first attack must find when it is given RAW itself."""

    def copies(self) -> Table | None:
        """Released records (`record`) that equal exactly one RAW record, and whether it `is_own`."""
        return None

    def ceiling(self) -> float:
        """No attack can expect more success than this."""
        return 1.0

    def moved_together(self) -> float:
        """The share of records whose untouched columns stand under another id."""
        return 0.0

    def in_common_units(self, size: int) -> Sequence[Round]:
        """An attack on `size` records that needs no true pair, even where the release has other units."""
        return []

    @abstractmethod
    def seems_renumbered(self, seed: int) -> bool:
        """Whether the release keeps RAW's records together, although the true pairs have nothing in common."""

    def blind_spot(self) -> str | None:
        """Why the attacks may have missed people whom the release gives away, and what to do about it."""
        return None

    def most_success(self, success: float) -> float:
        """What must be within a limit. A sample goes without one-to-one attacks, which can double the success."""
        high = wilson_interval(success, self.n_attacked)[1]
        return max(high, min(high + success, self.ceiling())) if self.is_sampled else high

    def worth_assigning_from(self, best_alone: float) -> float:
        """An assignment is costly. It is run for an attack with this success, given the best so far without one."""
        return best_alone / 2

    def released_rows(self) -> Table:
        """`record`, and a `row_key` that released records share when no attacker can tell them apart."""
        return engine.view("auditing/own_keys", records=self.linkage.anon.records)

    def explain(self) -> Explanation | None:
        return None

    def knowing(self, columns: Sequence[str]) -> "Case | None":
        """The case of an attacker who knows only these columns, if it can be told."""
        return None


def attack_size(folds: Folds, sample: int | str, *, n_distinct: int, nanoseconds_each: float) -> int:
    """How many released records to attack. Attacking everyone takes `n_distinct` searches of `nanoseconds_each`."""
    everyone = folds.linkage.anon.n_records
    if sample == "auto":
        affordable = _BUDGET_NANOSECONDS / nanoseconds_each
        sample = "all" if n_distinct <= affordable else int(min(max(affordable, FEWEST_SAMPLED), MOST_SAMPLED))
    return everyone if isinstance(sample, str) or sample >= everyone else min(sample, folds.n_true)

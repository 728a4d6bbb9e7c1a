"""What a score is made of: a weighted sum of SQL expressions over one RAW and one ANON record."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

from reid_sql import engine
from reid_sql.engine import Table, literal
from reid_sql.pairing.linkage import Linkage, Side

_numbers = itertools.count(1)


@dataclass(frozen=True, eq=False)
class Feature:
    """A value worked out once per record. In an expression it reads as its name, which is unique."""

    side: str
    table: Table
    """One row per record of the side, with its number in `record`."""
    value: str
    """A SQL expression over that table."""
    number: int = field(default_factory=lambda: next(_numbers))

    @classmethod
    def of(cls, side: Side, value: str) -> "Feature":
        """A feature of the side's own columns."""
        return cls(side.name, side.records, value)

    def __str__(self) -> str:
        return f"{self.side}_{self.number}"


class Join(Protocol):
    """A table that an expression reads beside the two records."""

    def clause(self, per: str, attacked: str) -> str:
        """The clause that adds it to a query. `attacked` names the rows of side `per` that the query covers."""


@dataclass(frozen=True, eq=False)
class Lookup:
    """Values kept per pair of keys, in `raw_key`, `anon_key` and further columns. They are NULL for unlisted pairs."""

    table: Table
    raw: Feature
    anon: Feature

    def __str__(self) -> str:
        return str(self.table)

    def clause(self, per: str, attacked: str) -> str:
        rows = engine.render("pairing/lookup_rows", rows=self.table, per=per, key=getattr(self, per), attacked=attacked)
        return engine.render("pairing/keyed.join", rows=rows, name=self, raw=self.raw, anon=self.anon)


@dataclass(frozen=True)
class Axis:
    """Two numbers whose gap, times `rate`, a term can never undercut. Between `labels` the gap is 0 or 1."""

    raw: Feature
    anon: Feature
    rate: float = 1.0
    labels: bool = False


@dataclass(frozen=True, eq=False)
class Term:
    label: str
    expression: str
    """A finite DOUBLE for every candidate pair."""
    features: tuple[Feature, ...]
    """All that the expression, its joins and its axes read. Records that agree on them are scored once."""
    joins: tuple[Join, ...] = ()
    least: float | None = 0.0
    """No pair scores below this plus what the axes promise. None promises nothing, and rules out pruning."""
    axes: tuple[Axis, ...] = ()
    norm: Literal["sum", "squares", "euclidean"] = "sum"
    """How the axes' gaps add up to their promise."""
    extent: Callable[[], tuple[float, float]] | None = None
    """The least and greatest value over all of RAW x ANON, where that is known without a scan."""
    tables: tuple[Table, ...] = ()
    """Further tables that the expression names, kept alive here."""
    unshared: float | None = None
    """If its one join is an `Overlap`: the value of every pair that shares no item, where that is one number."""
    quick: str | None = None
    """For a slow expression: a quick one that is never above it."""


@dataclass(frozen=True)
class Plan:
    """A score over the candidate pairs of a linkage: `constant` plus the weighted terms. No weight is negative."""

    linkage: Linkage
    parts: tuple[tuple[float, Term], ...]
    constant: float = 0.0
    score_type: str = "distance"
    sampled: bool = False
    """Whether a normalisation came from a sample of the pairs."""
    contained: Table | None = None
    """Under containment, `record` and `n_contained` for each ANON record."""

    @classmethod
    def of(cls, linkage: Linkage, term: Term, score_type: str = "distance") -> "Plan":
        return cls(linkage, ((1.0, term),), score_type=score_type)

    @property
    def label(self) -> str:
        return " + ".join(term.label for _, term in self.parts)

    @property
    def score(self) -> str:
        addends = [term.expression if w == 1 else f"{literal(w)} * {term.expression}" for w, term in self.parts]
        return "(" + "\n+ ".join(addends + ([literal(self.constant)] if self.constant else [])) + ")"

    @property
    def distance(self) -> str:
        """The score, turned so that lower is closer."""
        return self.score if self.score_type == "distance" else f"(0 - {self.score})"

    @property
    def quick_floor(self) -> str | None:
        """Never above the distance, and much quicker. None when no term is slow."""
        if self.score_type != "distance" or not any(term.quick for _, term in self.parts):
            return None
        parts = tuple((w, replace(term, expression=term.quick or term.expression)) for w, term in self.parts)
        return replace(self, parts=parts).score

    @property
    def joins(self) -> list[Join]:
        return list(dict.fromkeys(join for _, term in self.parts for join in term.joins))

    def features(self, side: str) -> list[Feature]:
        return list(dict.fromkeys(f for _, term in self.parts for f in term.features if f.side == side))

    def rescaled(self, factor: float, shift: float = 0.0) -> "Plan":
        """The score times `factor`, plus `shift`."""
        parts = tuple((weight * factor, term) for weight, term in self.parts)
        return replace(self, parts=parts, constant=self.constant * factor + shift)

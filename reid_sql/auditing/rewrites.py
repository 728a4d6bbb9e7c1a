"""Finds released values that are RAW's written another way: reformatted, cut, hashed, or moved to another column."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.learned.folds import Folds
from reid_sql.pairing.linkage import Linkage, Side
from reid_sql.pairing.terms import Feature, Term
from reid_sql.reading import Column

_MOST_PAIRS = 500
_FEWEST_HITS, _TIMES_CHANCE = 8, 3

_LETTERS = r"regexp_replace(lower({0}), '[^\pL\pN]+', '', 'g')"
# A number has lost its leading zeros.
_PLAIN = f"ltrim({_LETTERS}, '0')"
_DIGITS = r"ltrim(regexp_replace({0}, '\D+', '', 'g'), '0')"
_DAY = "try_strptime(left({0}, 10), ['%Y-%m-%d', '%Y%m%d'])"
_DAY_FORMATS = ("%d%m%Y", "%m%d%Y", "%Y%m%d", "%d%m%y", "%m%d%y", "%y%m%d", "%d%b", "%b%-d", "%b%d", "%d%m", "%m%d")


@dataclass(frozen=True)
class Way:
    """The keys that a RAW text and a released text share, if the release was made this way."""

    raw: str
    anon: str
    is_inside: bool = False
    """The RAW key is only part of the released one."""

    @classmethod
    def on_both(cls, key: str) -> "Way":
        return cls(key, key)


# Of two that fit equally well, the earlier keeps more of the value.
_WAYS = (
    Way.on_both(_PLAIN),
    Way(f"ltrim(reverse({_LETTERS}), '0')", _PLAIN),
    *(
        Way(f"left({digest}({text}), 8)", "left(lower({0}), 8)")
        for digest in ("md5", "sha1", "sha256")
        for text in ("{0}", "lower({0})", "upper({0})")
    ),
    *(Way(f"ltrim(lower(strftime({_DAY}, '{spelt}')), '0')", _PLAIN) for spelt in _DAY_FORMATS),
    Way.on_both(_DIGITS),
    Way("if(length({0}) > 3, lower({0}), NULL)", "lower({0})", is_inside=True),
    Way.on_both(f"strftime({_DAY}, '%m%d')"),
    *(Way.on_both(f"ltrim(right({_LETTERS}, {length}), '0')") for length in (8, 6, 5, 4, 3)),
)


@dataclass(frozen=True)
class Rewrite:
    raw: str
    anon: str
    way: Way
    among_true: float
    by_chance: float
    """The shares of pairs whose keys agree."""

    def evidence(self, linkage: Linkage) -> Term:
        """Its log likelihood ratio."""
        raw, anon = (
            Feature.of(side, _key(key, _text(side.data.column(name))))
            for side, name, key in ((linkage.raw, self.raw, self.way.raw), (linkage.anon, self.anon, self.way.anon))
        )
        odds = self.among_true / self.by_chance, (1 - self.among_true) / (1 - self.by_chance)
        if_so, if_not = (engine.literal(math.log(ratio)) for ratio in odds)
        agree = f"contains({anon}, {raw})" if self.way.is_inside else f"{raw} = {anon}"
        return Term(self.anon, f"if({agree}, {if_so}, {if_not})", (raw, anon), least=None)


def find_rewrites(folds: Folds, known: Sequence[str], released: Sequence[str]) -> list[Rewrite]:
    """For each `released` column, the way that best makes it from a `known` RAW column, if any does."""
    if not known or not released:
        return []
    size, linkage = min(folds.n_true, _MOST_PAIRS), folds.linkage
    raw, anon = (
        engine.view(
            "auditing/rewritten_keys",
            paired=paired_records(folds, side, size),
            texts=[_text(side.data.column(name)) for name in names],
            keys=[_key(getattr(way, side.name), "cell") for way in _WAYS],
        )
        for side, names in ((linkage.raw, known), (linkage.anon, released))
    )
    inside = [number for number, way in enumerate(_WAYS) if way.is_inside]
    best: dict[str, Rewrite] = {}
    for row in engine.rows("auditing/rewrite_hits", raw=raw, anon=anon, inside=inside, size=size):
        if row["n_true"] >= _FEWEST_HITS + _TIMES_CHANCE * row["n_false"]:
            shares = ((row[name] + 0.5) / (size + 1) for name in ("n_true", "n_false"))
            name = released[row["anon_column"]]
            best.setdefault(name, Rewrite(known[row["raw_column"]], name, _WAYS[row["way"]], *shares))
    return list(best.values())


def paired_records(folds: Folds, side: Side, size: int) -> Table:
    """The side's records of the first `size` true pairs, of which there must be as many."""
    return engine.view("auditing/paired_records", side=side, turns=folds.first(size))


def _text(column: Column) -> str:
    return f"{column.value}::VARCHAR" if column.kind in ("date", "timestamp") else column.text


def _key(form: str, text: str) -> str:
    return f"nullif({form.format(f'({text})')}, '')"

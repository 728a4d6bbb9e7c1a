"""Scores on the items that two lists share."""

from dataclasses import replace
from itertools import chain

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.pairing.items import Items, list_items
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.minhash import signatures
from reid_sql.pairing.overlap import Overlap
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Feature, Term
from reid_sql.scoring import extents
from reid_sql.scoring.columns import score_column
from reid_sql.scoring.scores import Scores

METHODS = ("jaccard", "dice", "overlap", "tversky")
MOST_HASHES = 4096
MOST_WORDS = 48
_WORDS_PER_JOINED_ROW = 40
"""Comparing this many 64-bit words takes about as long as joining and adding up one shared item."""


def score_jaccard(
    pairs: Pairs,
    target: str,
    *,
    method: str = "jaccard",
    alpha: float = 1,
    beta: float = 1,
    multiset: bool = False,
    split: str = ":",
    generalized: str = "stop",
) -> Scores:
    """1 minus the similarity of two sets with i shared items, x only in RAW's and y only in ANON's.

    "jaccard" is i / (i + x + y), "dice" 2i / (2i + x + y), "overlap" i / (i + min(x, y)) and "tversky"
    i / (i + alpha x + beta y). `multiset` counts repeats. Two empty sets are alike.
    """
    return score_column(
        pairs,
        target,
        generalized,
        lambda linkage, name: jaccard_term(
            linkage, name, method=method, alpha=alpha, beta=beta, multiset=multiset, split=split
        ),
    )


def score_minhash(
    pairs: Pairs, target: str, *, n_hash: int = 128, seed: int | None = 0, split: str = ":", generalized: str = "stop"
) -> Scores:
    """1 minus the share of equal min-hashes: an estimate of `score_jaccard`."""
    n_hash = arguments.whole_number("n_hash", n_hash, low=1, high=MOST_HASHES)
    drawn = arguments.seed(seed)
    return score_column(
        pairs, target, generalized, lambda linkage, name: _minhash_term(linkage, name, split, n_hash, drawn)
    )


def jaccard_term(
    linkage: Linkage,
    target: str,
    *,
    method: str = "jaccard",
    alpha: float = 1,
    beta: float = 1,
    multiset: bool = False,
    split: str = ":",
) -> Term:
    arguments.choice("method", method, METHODS)
    alpha, beta = arguments.number("alpha", alpha, low=0), arguments.number("beta", beta, low=0)
    if method != "tversky" and (alpha, beta) != (1, 1):
        raise ArgumentError(f'alpha and beta do nothing under method={method!r}. Give method="tversky".')
    items = list_items(linkage, target, split, multiset=multiset)
    shared = _shared_items(linkage, target, items)
    raw, anon = _both([engine.view("scoring/set_sizes", items=x) for x in (items.raw, items.anon)], "size")
    template = f"scoring/{method}_distance"
    expression = engine.expression(template, shared=shared.expression, raw=raw, anon=anon, alpha=alpha, beta=beta)
    return _at_most_one(linkage, replace(shared, expression=expression, features=(*shared.features, raw, anon)))


def shared_total(
    linkage: Linkage, label: str, rows: list[Table], gain: str = "1", ceiling: float | None = None
) -> Term:
    """The summed gain over the items that a pair shares. `rows` are RAW's and ANON's, keyed by record."""
    keys = Feature.of(linkage.raw, "record"), Feature.of(linkage.anon, "record")
    shared = Overlap(rows[0], rows[1], *keys, gain=gain, ceiling=ceiling)
    return Term(label, f"coalesce({shared.total}, 0)", keys, joins=(shared,))


def _bits_are_quicker(linkage: Linkage, raw_rows: Table, anon_rows: Table, n_words: int) -> bool:
    """Where a few items are each held by many, the sparse join would list most pairs, and several times over."""
    joined_rows = engine.row("scoring/joined_rows", raw=raw_rows, anon=anon_rows)["n"]
    compared_words = n_words * linkage.raw.n_records * linkage.anon.n_records
    return n_words <= MOST_WORDS and compared_words <= _WORDS_PER_JOINED_ROW * joined_rows


def _shared_items(linkage: Linkage, label: str, items: Items) -> Term:
    common = engine.table("scoring/common_items", dictionary=items.dictionary)
    n_words = common.n_rows // 64 + 1
    if not _bits_are_quicker(linkage, items.raw, items.anon, n_words):
        return shared_total(
            linkage, label, [engine.view("scoring/keyed_items", items=x) for x in (items.raw, items.anon)]
        )
    bits = [engine.table("scoring/item_bits", items=x, common=common, n_words=n_words) for x in (items.raw, items.anon)]
    words = [_both(bits, f"word_{i}") for i in range(n_words)]
    return Term(label, engine.expression("scoring/shared_bits", words=words), tuple(chain(*words)))


def _minhash_term(linkage: Linkage, target: str, split: str, n_hash: int, seed: int) -> Term:
    n_words = (n_hash + 63) // 64
    rows = [
        engine.table("scoring/winning_slots", signatures=signature, n_words=n_words)
        for signature in signatures(linkage, target, split, n_hash, seed)
    ]
    n_digits = max(engine.row("scoring/highest_item", raw=rows[0], anon=rows[1])["item"].bit_length(), 1)
    if _bits_are_quicker(linkage, rows[0], rows[1], n_words * n_digits):
        bits = [engine.table("scoring/bit_planes", slots=x, n_words=n_words, n_digits=n_digits) for x in rows]
        planes = [[_both(bits, f"word_{i}_{digit}") for digit in range(n_digits)] for i in range(n_words)]
        unequal = engine.expression("scoring/unequal_slots", planes=planes)
        return _at_most_one(linkage, Term(target, f"({unequal} / {n_hash})", tuple(chain(*chain(*planes)))))
    # Two signatures agree where one shared item is the lowest in both, so only shared items need comparing.
    words = [(f"raw_row.word_{i}", f"anon_row.word_{i}") for i in range(n_words)]
    equal = shared_total(linkage, target, rows, engine.expression("scoring/shared_bits", words=words))
    return _at_most_one(linkage, replace(equal, expression=f"(1 - {equal.expression} / {n_hash})"))


def _both(tables: list[Table], column: str) -> tuple[Feature, Feature]:
    return Feature("raw", tables[0], column), Feature("anon", tables[1], column)


def _at_most_one(linkage: Linkage, term: Term) -> Term:
    """Pairs that share nothing score 1, and none scores more."""
    return extents.up_to_one(linkage, replace(term, unshared=1.0 if term.joins else None))

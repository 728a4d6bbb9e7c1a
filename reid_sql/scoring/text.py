"""The edit distance between two texts."""

from dataclasses import replace

from reid_sql import engine, reading
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Axis, Feature, Term
from reid_sql.reading import Column
from reid_sql.scoring import extents
from reid_sql.scoring.columns import score_column
from reid_sql.scoring.labels import Coded, encode
from reid_sql.scoring.scores import Scores

MOST_VALUES_IN_MATRIX = 500


def score_char(pairs: Pairs, target: str, *, generalized: str = "stop") -> Scores:
    """The Levenshtein distance between the two values as they are written, in characters."""
    return score_column(pairs, target, generalized, char_term)


def char_term(linkage: Linkage, target: str) -> Term:
    coded = encode(linkage, *_texts(*(column.complete() for column in linkage.columns(target))))
    codes, size = (coded.raw, coded.anon), coded.dictionary.n_rows
    if size > MOST_VALUES_IN_MATRIX:
        return _pair_by_pair(linkage, target, coded)
    matrix = engine.table("scoring/edit_matrix", dictionary=coded.dictionary)
    edits = engine.row("scoring/edit_extent", matrix=matrix)
    template = "scoring/mismatch" if edits["most"] <= edits["fewest"] else "scoring/edits_from_matrix"
    return Term(
        target,
        engine.expression(template, raw=coded.raw, anon=coded.anon, matrix=matrix, size=size, cost=edits["fewest"]),
        codes,
        axes=(Axis(*codes, rate=edits["fewest"], labels=True),),
        extent=lambda: (edits["least"], edits["most"]),
        tables=(matrix,),
    )


def _texts(raw: Column, anon: Column) -> tuple[str, str]:
    """Codes such as 250.10 and 1E5 stay as written. Two spellings of a date, a list or a truth are no edits apart."""
    kinds = {raw.kind, anon.kind}
    if kinds & {"date", "timestamp", "list"} or raw.is_boolean or anon.is_boolean:
        raw_label, anon_label = reading.comparable_labels(raw, anon)
        return f"({raw_label})::VARCHAR", f"({anon_label})::VARCHAR"
    return _as_written(raw, anon), _as_written(anon, raw)


def _as_written(column: Column, other: Column) -> str:
    """A ".0" is no part of a code if all the codes are whole, or if the other side writes whole ones without it."""
    if column.kind != "number":
        return column.text
    theirs = engine.row("scoring/whole_spellings", text=other.text, table=other.table)
    is_padding = (column.is_integer and other.is_integer) or (theirs["bare"] and not theirs["with_point"])
    return engine.expression("scoring/whole_as_written", text=column.text) if is_padding else column.text


def _pair_by_pair(linkage: Linkage, label: str, coded: Coded) -> Term:
    codes = coded.raw, coded.anon
    raw, anon = (Feature(code.side, code.table, "value") for code in codes)
    expression = engine.expression("scoring/edits", raw=raw, anon=anon)
    letters = [Feature(code.side, code.table, engine.expression("scoring/letter_bits", text="value")) for code in codes]
    quick = engine.expression("scoring/fewest_edits", raw=letters[0], anon=letters[1])
    term = Term(label, expression, (*codes, raw, anon, *letters), axes=(Axis(*codes, labels=True),), quick=quick)
    return replace(term, extent=lambda: extents.searched(linkage, term, (f"length({raw})", f"length({anon})"), max))

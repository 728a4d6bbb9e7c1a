"""The edit distance between two texts."""

from reid_sql import engine, reading
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Axis, Feature, Term
from reid_sql.scoring.labels import encode
from reid_sql.scoring.scores import Scores

MOST_VALUES_IN_MATRIX = 500


def score_char(pairs: Pairs, target: str) -> Scores:
    """The Levenshtein distance between the two values, in characters."""
    return Scores.of_term(pairs, lambda linkage: char_term(linkage, target))


def char_term(linkage: Linkage, target: str) -> Term:
    raw, anon = (column.complete() for column in linkage.columns(target))
    # 1.0 and 1, or two spellings of a date, are the same value and no edits apart.
    texts = raw.text, anon.text
    if raw.kind == anon.kind != "text":
        texts = tuple(f"({label})::VARCHAR" for label in reading.comparable_labels(raw, anon))  # type: ignore[assignment]
    coded = encode(linkage, *texts)
    codes, size = (coded.raw, coded.anon), coded.dictionary.n_rows
    if size > MOST_VALUES_IN_MATRIX:
        words = tuple(Feature(code.side, code.table, "value") for code in codes)
        expression = engine.expression("scoring/edits", raw=words[0], anon=words[1])
        return Term(target, expression, codes + words, axes=(Axis(*codes, labels=True),))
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

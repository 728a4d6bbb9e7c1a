"""Scores that another tool computed."""

from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.pairing.linkage import Blocks, Linkage, link
from reid_sql.pairing.terms import Feature, Lookup, Plan, Term
from reid_sql.reading import Source
from reid_sql.scoring.scores import Scores

_IDS = ("RAW_ROW_NUMBER", "ANON_ROW_NUMBER")


def as_scores(source: Source, score_type: str = "distance", *, con: Any = None) -> Scores:
    """Take a table of `RAW_ROW_NUMBER`, `ANON_ROW_NUMBER` and `SCORE`. Equal ids are the true pair."""
    arguments.choice("score_type", score_type, ("distance", "similarity"))

    def build(_: bool) -> Plan:
        data = reading.load(source, origin="the score table", columns=[*_IDS, "SCORE"], con=con)
        score = data.column("SCORE").complete("Every pair needs a score that is not NaN.").number()
        linkage = link(data, data, _IDS, None, con=con, ids_repeat=True)
        listed = engine.table("scoring/imported", rows=data.table, score=score, linkage=linkage)
        if repeats := engine.row("pairing/repeats", rows=listed, label="(raw_record, anon_record)")["repeats"]:
            raise DataError(f"The score table repeats a pair in {repeats:,} row(s). Keep one score for each pair.")
        return listed_plan(linkage, listed, "imported scores", score_type)

    return Scores(build, lambda: reading.stamp(source))


def listed_plan(linkage: Linkage, listed: Table, label: str, score_type: str) -> Plan:
    """The plan whose candidates and scores are the rows (`raw_record`, `anon_record`, `score`) of a table."""
    raw, anon = Feature.of(linkage.raw, "record"), Feature.of(linkage.anon, "record")
    lookup = Lookup(engine.view("scoring/keyed_by_record", listed=listed), raw, anon)
    if listed.n_rows < linkage.raw.n_records * linkage.anon.n_records:
        linkage = linkage.within(Blocks.listing(listed))
    return Plan.of(linkage, Term(label, f"{lookup}.score", (raw, anon), joins=(lookup,), least=None), score_type)

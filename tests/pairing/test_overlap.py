import pandas as pd
import pytest

import reid_sql as reid
from reid_sql import engine
from reid_sql.pairing.linkage import Blocks
from reid_sql.pairing.overlap import Overlap
from reid_sql.pairing.terms import Feature, Plan, Term
from reid_sql.scoring.scores import Scores

RAW = pd.DataFrame({"key": [0, 0, 0, 1], "item": ["a", "a", "b", "c"], "n": [1, 2, 3, 4]})
ANON = pd.DataFrame({"key": [0, 0, 1, 1], "item": ["a", "b", "b", "d"], "n": [10, 20, 30, 40]})


def products(best_of_repeats, kept=None):
    people = pd.DataFrame({"id": [0, 1]})
    linkage = reid.join_raw_anon_data(people, people, "id").linkage
    if kept:
        listed = engine.from_frame(pd.DataFrame(kept, columns=["raw_record", "anon_record"]))
        linkage = linkage.within(Blocks.listing(listed))
    keys = Feature.of(linkage.raw, "record"), Feature.of(linkage.anon, "record")
    tables = engine.from_frame(RAW), engine.from_frame(ANON)
    shared = Overlap(*tables, *keys, "raw_row.n * anon_row.n", best_of_repeats=best_of_repeats)
    term = Term("products", f"coalesce({shared.total}, 0)", keys, joins=(shared,), unshared=0.0)
    return Scores(lambda _: Plan.of(linkage, term, "similarity"), lambda: None)


@pytest.mark.parametrize(("best_of_repeats", "first"), [(False, 90), (True, 80)])
def test_gains_add_up_over_shared_items(best_of_repeats, first):
    assert products(best_of_repeats).df()["SCORE"].tolist() == [first, 0, 90, 0]


def test_blocking_keeps_the_totals_of_the_kept_pairs():
    assert products(True, kept=[(0, 0), (1, 1), (0, 1)]).df()["SCORE"].tolist() == [80, 90, 0]


@pytest.mark.parametrize(("per", "risks"), [("anon", [1, 0]), ("raw", [0, 0.5])])
def test_true_pairs_are_scored_from_either_side(per, risks):
    found = reid.reid_evaluate(products(True), per=per).per_record
    assert found.sort_values(found.columns[0])["RISK"].tolist() == risks

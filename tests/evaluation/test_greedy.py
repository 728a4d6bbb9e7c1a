import numpy as np
import pandas as pd
import pytest

import reid_sql as reid
from reid_sql.search import problem


def scores_of(raw, anon):
    tables = (pd.DataFrame({"V": values}) for values in (raw, anon))
    return reid.score_num(reid.join_raw_anon_data(*tables, None), "V")


def test_confidence_by_hand():
    found = reid.reid_confidence(scores_of([0, 4, 10], [1, 2, 10]))
    assert list(found["BEST_SCORE"]) == [1, 2, 0]
    assert list(found["SECOND_SCORE"]) == [3, 2, 6]
    assert list(found["TIE_SIZE"]) == [1, 2, 1]
    assert list(found["CONFIDENCE"]) == pytest.approx(
        [2 / np.std([1, 3, 9], ddof=1), 0, 6 / np.std([10, 6, 0], ddof=1)]
    )
    assert list(reid.reid_confidence(scores_of([0, 4, 10], [1, 2, 10]), "tie")["CONFIDENCE"]) == [1, 0.5, 1]


def test_a_record_that_declines_keeps_its_row():
    found = reid.match_greedy(scores_of([0, 4, 10], [1, 2, 10]), min_confidence=0.1)
    assert list(found.columns) == ["ANON_ROW_NUMBER", "RAW_ROW_NUMBER", "CONFIDENCE", "RESULT"]
    assert list(found["RESULT"]) == [True, False, True]
    assert list(found["RAW_ROW_NUMBER"].isna()) == [False, True, False]


def test_declining_everyone_warns():
    with pytest.warns(reid.ReidWarning, match="declined"):
        reid.match_greedy(scores_of([1, 2], [1, 2]), min_confidence=99)


@pytest.mark.parametrize("group_above", [0, 10**9])
def test_ties_are_drawn_evenly_whether_or_not_equal_records_are_merged(group_above, monkeypatch):
    monkeypatch.setattr(problem, "GROUP_ABOVE_PAIRS", group_above)
    raw = pd.DataFrame({"ROW_NUMBER": range(6), "V": [0, 2, 2, 2, 9, 9]})
    anon = pd.DataFrame({"ROW_NUMBER": range(4000), "V": 1})
    named = reid.match_greedy(reid.score_num(reid.join_raw_anon_data(raw, anon), "V"))["RAW_ROW_NUMBER"]
    assert named.value_counts(normalize=True).to_dict() == pytest.approx(dict.fromkeys(range(4), 0.25), abs=0.03)


def test_identical_records_gain_nothing_from_their_ids():
    scores = scores_of([5] * 10, [5] * 10)
    assert reid.reid_evaluate(scores, seeds=range(300)).success_mean == pytest.approx(0.1, abs=0.02)
    assert np.mean([reid.match_greedy(scores, seed=s)["RESULT"].mean() for s in range(15)]) < 0.2


def test_per_raw_asks_the_other_question():
    scores = scores_of([0, 1, 10], [0, 0.2, 10])
    assert list(reid.match_greedy(scores)["RESULT"]) == [True, False, True]
    found = reid.match_greedy(scores, per="raw")
    assert found.columns[0] == "RAW_ROW_NUMBER"
    assert found["RESULT"].all()

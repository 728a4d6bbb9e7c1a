"""Candidates that are searched in parts give the answers of the whole."""

import numpy as np
import pandas as pd
import pytest

import reid_sql as reid
from reid_sql import engine
from reid_sql.search import parts, problem, strategies

pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")


def scores_of(digits, n=150):
    rng = np.random.default_rng(digits)
    raw = pd.DataFrame(rng.normal(size=(n, 2)), columns=["a", "b"])
    anon = raw + rng.normal(size=raw.shape) * 0.3
    raw, anon = (side.round(digits).assign(ROW_NUMBER=range(n)) for side in (raw, anon))
    return reid.score_multi(reid.join_raw_anon_data(raw[10:], anon[:-30]), ["a", "b"], screen="none")


@pytest.mark.parametrize("digits", [0, 1, 6])
def test_a_complete_search_in_parts(monkeypatch, capsys, digits):
    monkeypatch.setattr(problem, "GROUP_ABOVE_PAIRS", 0)
    scores = scores_of(digits)
    whole = reid.reid_evaluate(scores, top_k=1).per_record, reid.reid_confidence(scores), reid.match_greedy(scores)
    monkeypatch.setattr(parts, "MOST_IN_A_COMPLETE_PART", 50 if digits else 9)
    with reid.settings(show_sql=True):
        split = reid.reid_evaluate(scores, top_k=1).per_record, reid.reid_confidence(scores), reid.match_greedy(scores)
    assert "searched in 3 parts" in capsys.readouterr().err
    for one, other in zip(whole, split, strict=True):
        pd.testing.assert_frame_equal(one, other, rtol=1e-12)


@pytest.mark.parametrize("digits", [0, 6])
def test_a_pruned_search_in_parts(monkeypatch, capsys, digits):
    monkeypatch.setattr(strategies, "EXACT_UP_TO_PAIRS", 0)
    scores = scores_of(digits)

    def answers():
        return reid.reid_evaluate(scores).to_dict(), reid.top_k_candidates(scores, 3).df().to_dict()

    whole = answers()
    monkeypatch.setattr(engine, "room_on_a_worker", lambda: 10_000)
    with reid.settings(show_sql=True):
        assert answers() == whole
    assert "searched in 2 parts" in capsys.readouterr().err

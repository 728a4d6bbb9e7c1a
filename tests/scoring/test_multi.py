import math
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm, rankdata
from scoring import oracles
from scoring.oracles import expected, matrix, pair_of

import reid_sql as reid
from reid_sql import examples
from reid_sql.scoring import screening
from reid_sql.search import strategies

RAW, ANON = pair_of(30, 25)
PEOPLE = examples.people(400)
RELEASE = examples.masked(PEOPLE).assign(height=PEOPLE["height"].to_numpy()[::-1])


@pytest.fixture(scope="module")
def people():
    """Every column is lightly masked, but for `height`, which is someone else's."""
    return reid.join_raw_anon_data(PEOPLE, RELEASE, "id")


def test_joint_parts_weigh_as_much_as_their_columns():
    targets = {"x": "num", "town": "idf", "basket": "jaccard", "y": "num", "job": "idf", "amounts": "span"}
    pairs = reid.join_raw_anon_data(RAW, ANON)
    scores = reid.score_multi(
        pairs,
        targets,
        weights={"x": 2, "job": 0.5},
        method="mahalanobis",
        cov_from="pooled",
        weight="inv",
        screen="none",
    )
    parts = [
        (3, expected("mahalanobis", RAW, ANON, ["x", "y"], cov_from="pooled")),
        (1.5, expected("idf_match", RAW, ANON, ["town", "job"], weight="inv")),
        (1, expected("jaccard", RAW, ANON, "basket")),
        (1, expected("span", RAW, ANON, "amounts")),
    ]
    np.testing.assert_allclose(matrix(scores), sum(w * oracles.normalized(x, "range") for w, x in parts), atol=1e-9)


def test_containment_columns_form_one_part():
    raw = PEOPLE[:40]
    pairs = reid.join_raw_anon_data(raw, examples.generalized(raw).assign(income=raw["income"] + 50), "id")
    trees = reid.generalization_hierarchy(examples.hierarchy())
    scores = reid.score_multi(pairs, {"age": "containment", "income": "num", "town": "containment"}, hierarchy=trees)
    regions = matrix(reid.score_containment(pairs, ["age", "town"], hierarchy=trees))
    want = 2 * oracles.normalized(regions, "range") + oracles.normalized(
        matrix(reid.score_num(pairs, "income")), "range"
    )
    np.testing.assert_allclose(matrix(scores), want, atol=1e-12)
    assert reid.reid_evaluate(scores).n_zero_candidate == 0


def rank_test(scores):
    rows = [(i, row[~np.isnan(row)].round(9), round(row[i], 9)) for i, row in enumerate(scores[: scores.shape[1]])]
    rows = [(rankdata(row), rankdata(row)[row == true][0]) for _, row, true in rows if not np.isnan(true)]
    z = sum((len(ranks) + 1) / 2 - true for ranks, true in rows) / math.sqrt(sum(ranks.var() for ranks, _ in rows))
    pct = np.mean([true / len(ranks) for ranks, true in rows])
    return {"n_anon": len(rows), "mean_rank_pct": pct, "z": z, "p_value": norm.sf(z)}


@pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")
@pytest.mark.parametrize("blocked", [False, True])
def test_informativeness_with_ties_and_absent_people(blocked):
    raw, anon = (table.assign(x=table.x.round(1)) for table in pair_of(40, 50))
    pairs = reid.block_candidates(raw, anon, ["job"]) if blocked else reid.join_raw_anon_data(raw, anon)
    scores = {"x": reid.score_num(pairs, "x"), "basket": reid.score_jaccard(pairs, "basket")}
    table = reid.axis_informativeness(scores, alpha=0.5).set_index("axis")
    for name, score in scores.items():
        want = rank_test(matrix(score))
        assert table.loc[name, list(want)].to_dict() == pytest.approx(want)
        assert table.loc[name, "informative"] == (want["p_value"] < 0.5)
        assert table.loc[name, "success"] == pytest.approx(reid.reid_evaluate(score).success_given_truth)


def test_informativeness_from_a_sample_is_close_and_says_so(people, monkeypatch):
    scores = {name: reid.score_num(people, name) for name in ("income", "height")}
    exact = reid.axis_informativeness(scores)
    monkeypatch.setattr(strategies, "EXACT_UP_TO_PAIRS", 100)
    sampled = reid.axis_informativeness(scores)
    assert exact.attrs["exact"]
    assert not sampled.attrs["exact"]
    np.testing.assert_allclose(sampled["success"], exact["success"])
    np.testing.assert_allclose(sampled["mean_rank_pct"], exact["mean_rank_pct"], atol=0.01)
    np.testing.assert_allclose(sampled["z"], exact["z"], rtol=0.05, atol=0.5)


def test_nothing_measured_is_not_called_uninformative():
    pairs = reid.join_raw_anon_data(RAW, ANON.assign(ROW_NUMBER=ANON["ROW_NUMBER"] + 100))
    (row,) = reid.axis_report(reid.score_multi(pairs, ["x"], screen="drop")).itertuples()
    assert (row.n_anon, row.informative) == (0, None)
    assert math.isnan(row.success)


@pytest.mark.parametrize("most_pairs", [screening.SCREEN_UP_TO_PAIRS, 100])
def test_screening_warns_of_or_drops_a_column_of_noise(people, monkeypatch, most_pairs):
    monkeypatch.setattr(screening, "SCREEN_UP_TO_PAIRS", most_pairs)
    with pytest.warns(reid.ReidWarning, match="No signal was found in 'height';.*too low"):
        kept = reid.score_multi(people, ["age", "height", "income"])
    with pytest.warns(reid.ReidWarning, match="Dropped"):
        dropped = reid.score_multi(people, ["age", "height", "income"], weights=[1, 5, 2], screen="drop")
    assert kept.plan().label == "age + height + income"
    assert (matrix(dropped) == matrix(reid.score_multi(people, ["age", "income"], weights=[1, 2]))).all()
    assert reid.axis_report(dropped)["informative"].tolist() == [True, False, True]


def test_screening_never_drops_everything(people):
    with pytest.warns(reid.ReidWarning, match="none was dropped"):
        assert reid.score_multi(people, ["height"], screen="drop").plan().label == "height"
    with warnings.catch_warnings(action="error"):
        reid.score_multi(people, ["height"], screen="none")


@pytest.mark.parametrize(
    ("targets", "options", "message"),
    [
        ({"age": "number"}, {}, "type of 'age'"),
        (["age"], {"weights": {"agee": 1}}, "Did you mean 'age'"),
        (["age"], {"screen": True}, "screen must be"),
        ([], {}, "empty"),
    ],
)
def test_bad_arguments(people, targets, options, message):
    with pytest.raises(reid.ArgumentError, match=message):
        reid.score_multi(people, targets, **options)


QUASI = {"age": "num", "sex": "idf", "zip": "char"}
GROUPS = {"behavior": ["income"], "identifiers": {"weight": "rank"}}


def test_each_level_sees_its_columns():
    seen = {level: reid.attacker_knowledge(level, QUASI, **GROUPS).visible for level in "WMS"}
    assert seen == {
        "W": {"age": "num"},
        "M": QUASI | {"income": "num"},
        "S": QUASI | {"income": "num", "weight": "rank"},
    }
    assert reid.attacker_knowledge("W", ["age"]).visible == {"age": "num"}
    assert reid.attacker_knowledge("W", QUASI, weak_subset="zip").visible == {"zip": "char"}
    for options, message in [({"weak_subset": ["income"]}, "no quasi-identifier"), ({"behavior": ["age"]}, "twice")]:
        with pytest.raises(reid.ArgumentError, match=message):
            reid.attacker_knowledge("M", QUASI, **options)


def test_the_curve_has_each_levels_rate(people):
    curve = reid.reid_knowledge_curve(people, QUASI, **GROUPS, weights={"zip": 0.2}, normalize="zscore", per="raw")
    assert curve["level"].tolist() == ["W", "M", "S"]
    assert curve["success_analytic"].is_monotonic_increasing
    medium = reid.score_multi(people, QUASI | {"income": "num"}, weights=[1, 1, 0.2, 1], normalize="zscore")
    assert curve["success_analytic"][1] == reid.reid_evaluate(medium, per="raw").success_analytic
    pd.testing.assert_frame_equal(
        reid.score_by_knowledge(people, reid.attacker_knowledge("W", QUASI), normalize="none").df(),
        reid.score_num(people, "age").df(),
    )

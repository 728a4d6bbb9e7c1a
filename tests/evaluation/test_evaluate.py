import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reid_sql as reid
from reid_sql.evaluation import evaluate
from reid_sql.search import problem


def table(values, ids=None, name="V"):
    return pd.DataFrame({"ROW_NUMBER": ids or range(1, len(values) + 1), name: values})


def scores_of(raw, anon=None):
    return reid.score_num(reid.join_raw_anon_data(raw, raw if anon is None else anon), "V")


def by_id(evaluation):
    return evaluation.per_record.sort_values(evaluation.per_record.columns[0], ignore_index=True)


def test_printed_summary():
    lines = str(reid.reid_evaluate(scores_of(table([1, 1, 2, 2, 3, 3])), seeds=range(1, 11), top_k=(1, 2))).splitlines()
    assert lines.pop(1).startswith("  success rate   : 0.5000 exact | simulated mean 0.")
    assert lines == [
        "reid evaluation: 6 ANON x 6 RAW record(s), 36 candidate pair(s)",
        "  baseline       : random 0.1667 | mode 0.1667   (lift vs random: 3.00x)",
        "  top-k hit rate : k=1 0.5000  k=2 1.0000",
        "  max per-record risk: 0.5000",
        "  precision-recall (threshold on attacker-visible CONFIDENCE, margin):",
        "    conf >= 0.0000 : attack 6/6 (100.0%)  precision 0.5000  recall 0.5000",
    ]


def test_an_unchanged_release_is_wholly_exposed():
    assert reid.reid_evaluate(scores_of(table([10, 20, 30]))).success_analytic == 1


@given(st.data(), st.sampled_from(["anon", "raw"]), st.sampled_from(["distance", "similarity"]))
@pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")
def test_every_figure_against_a_loop_over_the_pairs(data, per, score_type):
    cells = data.draw(st.dictionaries(st.tuples(st.integers(1, 5), st.integers(2, 6)), st.integers(0, 3), min_size=1))
    rows = pd.DataFrame(
        [(*pair, s) for pair, s in cells.items()], columns=["RAW_ROW_NUMBER", "ANON_ROW_NUMBER", "SCORE"]
    )
    found = reid.reid_evaluate(reid.as_scores(rows, score_type), per=per, top_k=(1, 2))

    candidates = {}
    for (raw, anon), score in cells.items():
        own, other = (anon, raw) if per == "anon" else (raw, anon)
        candidates.setdefault(own, {})[other] = score if score_type == "distance" else -score
    risk, in_two, margin, eccentricity, chance, votes = [], [], [], [], [], []
    for own, scored in sorted(candidates.items()):
        values = np.sort(list(scored.values()))
        better, alike = (values < scored.get(own, np.inf)).sum(), (values == scored.get(own)).sum()
        risk.append(np.clip((1 - better) / alike, 0, 1) if alike else 0)
        in_two.append(np.clip((2 - better) / alike, 0, 1) if alike else 0)
        chance.append((own in scored) / len(values))
        margin.append(values[1] - values[0] if len(values) > 1 else 0)
        eccentricity.append(np.inf if len(values) == 1 else margin[-1] and margin[-1] / values.std(ddof=1))
        votes += [other for other, score in scored.items() if score == values[0]]
    records = by_id(found)
    assert list(records["RISK"]) == pytest.approx(risk)
    assert list(records["MARGIN"]) == pytest.approx(margin)
    assert list(records["ECCENTRICITY"]) == pytest.approx(eccentricity)
    assert list(found.top_k["hit_rate"]) == pytest.approx([np.mean(risk), np.mean(in_two)][: len(found.top_k)])
    favourite = min(votes, key=lambda other: (-votes.count(other), other))
    mode = (favourite in candidates) / len(candidates)
    assert list(found.baseline["rate"]) == pytest.approx([np.mean(chance), mode])
    assert (found.n_pairs, found.n_raw, found.n_anon) == (len(cells), *rows.iloc[:, :2].nunique())


@pytest.mark.parametrize("unit", [1e-9, 0.1, 1e9])
def test_units_change_no_rate(unit):
    rng = np.random.default_rng(0)
    raw = rng.integers(0, 30, 60)
    anon = raw + rng.integers(-1, 2, 60)
    plain, scaled = (reid.reid_evaluate(scores_of(table(raw * u), table(anon * u))) for u in (1, unit))
    pd.testing.assert_series_equal(by_id(plain)["RISK"], by_id(scaled)["RISK"])
    pd.testing.assert_frame_equal(plain.precision_recall, scaled.precision_recall)


def test_ties_do_not_chain():
    rows = pd.DataFrame({"RAW_ROW_NUMBER": [1, 2, 3], "ANON_ROW_NUMBER": 1, "SCORE": [1, 1.009, 1.018]})
    assert reid.reid_evaluate(reid.as_scores(rows), tolerance=0.01).per_record["TIE_SIZE"].item() == 2


def test_one_wild_value_does_not_tie_everyone_else():
    assert reid.reid_evaluate(scores_of(table([*range(40), 1e18]))).success_analytic == 1


def test_ids_that_never_match_are_not_a_pass():
    with pytest.warns(reid.ReidWarning, match="nothing was measured"):
        found = reid.reid_evaluate(scores_of(table([1, 2]), table([1, 2], ids=[8, 9])))
    assert not found.truth_measurable
    assert "NOTHING WAS MEASURED" in str(found)
    assert "success rate" not in str(found)


def test_output_ignores_threads_row_order_and_format(tmp_path, monkeypatch):
    monkeypatch.setattr(problem, "PAIRS_PER_SLICE", 5000)
    raw = reid.examples.people(200)
    anon = reid.examples.masked(raw)
    raw.sample(frac=1, random_state=1).to_csv(tmp_path / "raw.csv", index=False)
    anon.sample(frac=1, random_state=2).to_parquet(tmp_path / "anon.parquet")

    def run(raw, anon, threads):
        with reid.settings(threads=threads):
            pairs = reid.join_raw_anon_data(raw, anon, "id")
            scores = reid.score_multi(pairs, {"age": "num", "town": "char"}, normalize="zscore", screen="none")
            return json.dumps(reid.reid_evaluate(scores).to_dict()), reid.match_greedy(scores).to_csv()

    assert run(raw, anon, 1) == run(tmp_path / "raw.csv", tmp_path / "anon.parquet", 2)


@pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")
def test_long_results_are_fetched_alike(monkeypatch):
    scores = scores_of(table([1, 2, 2]), table([2, 1, 7], ids=[2, 3, 4]))
    wanted = reid.reid_evaluate(scores)
    monkeypatch.setattr(evaluate, "MANY_RECORDS", 0)
    pd.testing.assert_frame_equal(reid.reid_evaluate(scores).per_record, wanted.per_record)


def test_scores_that_overflow_are_refused():
    with pytest.raises(reid.DataError, match="NaN or infinite"):
        reid.reid_evaluate(scores_of(table([1e308, -1e308])))


@pytest.mark.parametrize(
    "options", [{"seeds": [1, 1]}, {"top_k": [0]}, {"confidence": "best"}, {"per": "both"}, {"exact": "yes"}]
)
def test_bad_options_are_named(options):
    with pytest.raises(reid.ArgumentError, match=next(iter(options))):
        reid.reid_evaluate(scores_of(table([1, 2])), **options)

import pandas as pd
import pytest

import reid_sql as reid

RAW = pd.DataFrame({"who": [7, 8, 9], "V": [10, 20, 30]})


def success(pairs, column="V"):
    return reid.reid_evaluate(reid.score_num(pairs, column)).success_analytic


def test_ids_match_across_types_and_names():
    anon = pd.DataFrame({"key": ["9", "7", "x"], "V": [30, 10, 20]})
    assert success(reid.join_raw_anon_data(RAW, anon, ("who", "key"))) == pytest.approx(2 / 3)


def test_rows_in_the_same_order_need_no_ids():
    pairs = reid.join_raw_anon_data(RAW[["V"]], pd.DataFrame({"V": [10, 30, 20]}), None)
    assert success(pairs) == pytest.approx(1 / 3)
    assert list(reid.match_greedy(reid.score_num(pairs, "V"))["RAW_ROW_NUMBER"]) == [1, 3, 2]


def test_rows_cannot_be_in_the_same_order_once_one_is_dropped():
    with pytest.raises(reid.DataError, match="3 rows and ANON 2"):
        reid.join_raw_anon_data(RAW, RAW.iloc[1:], None)


def test_a_truth_table_links_pseudonyms():
    anon = pd.DataFrame({"who": ["c", "a", "b"], "V": [30, 10, 20]})
    truth = pd.DataFrame({"real": ["7", "8", "9"], "alias": ["a", "b", "c"]})
    assert success(reid.join_raw_anon_data(RAW, anon, "who", truth=truth)) == 1
    with pytest.raises(reid.DataError, match="one-to-one"):
        reid.join_raw_anon_data(RAW, anon, "who", truth=truth.assign(alias=["a", "a", "c"]))


@pytest.mark.parametrize(
    ("ids", "cause"), [(["kim", "kim", "lee"], "repeats an id"), (["kim", None, "lee"], "missing")]
)
def test_bad_ids_are_refused_without_being_quoted(ids, cause):
    with pytest.raises(reid.DataError, match=cause) as caught:
        reid.join_raw_anon_data(RAW.assign(who=ids), RAW, "who")
    assert "kim" not in str(caught.value)


def test_an_empty_table_is_refused():
    with pytest.raises(reid.DataError, match="no rows"):
        reid.join_raw_anon_data(RAW, RAW.iloc[:0], "who")


@pytest.mark.parametrize("name", ["mass (kg)", "order", 'a"b', "{{x}}", "id", "record", "label"])
def test_any_column_name_works(name):
    table = RAW.rename(columns={"V": name})
    assert success(reid.join_raw_anon_data(table, table, "who"), name) == 1


def test_a_file_that_changed_is_read_again(tmp_path):
    path = tmp_path / "release.csv"
    path.write_text("who,V\n7,10\n8,20\n9,30\n")
    scores = reid.score_num(reid.join_raw_anon_data(RAW, path, "who"), "V")
    assert reid.reid_evaluate(scores).success_analytic == 1
    path.write_text("who,V\n7,20\n8,10\n9,30.0\n")
    assert reid.reid_evaluate(scores).success_analytic == pytest.approx(1 / 3)

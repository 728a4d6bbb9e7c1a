import pandas as pd
import pytest

import reid_sql as reid

TABLE = "attribute,value,parent\nzip,02139,NO\nzip,02140,NO\nzip,10001,Süd\nzip,NO,All\nzip,Süd,All\n"
FILES = {
    "h.csv": TABLE.encode(),
    "saved.csv": TABLE.replace(",", ";").replace("\n", "\r\n").replace("parent", "Parent ").encode("utf-8-sig"),
    "titled.csv": ("Regions\n\n" + TABLE.replace("zip,NO", "Zip,NO")).encode(),
    "h.yaml": "zip:\n  All:\n    NO: [02139, 02140]\n    Süd:\n      - 10001\n".encode(),
    "h.yml": "zip:\n- All:\n  - NO:\n      02139:\n      02140:\n  - Süd: 10001\n".encode("utf-16"),
    "adult_hierarchy_zip.csv": "02139;NO;All\n02140;NO;All\n10001;Süd;All\n".encode(),
    "my_ZIP.csv": "02139,NO,All\n02140,NO,All\n10001,Süd,All\n".encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_tree(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    values = ["02139", 10001.0, "NO", "other", None]
    for given in (tmp_path / name, tmp_path, [str(tmp_path / name)]):
        assert reid.generalize_value(values, "zip", given) == ["NO", "Süd", "All", "other", None]
    hierarchy = reid.read_generalization_hierarchy(tmp_path / name)
    assert [reid.generalize_value("02140", "zip", hierarchy, levels) for levels in (0, 2, 9)] == ["02140", "All", "All"]
    assert "3 leaves" in repr(hierarchy)


def test_arx_files_go_to_the_column_that_their_name_ends_in(tmp_path):
    for name, parent in [("t_hierarchy_age", "young"), ("t_hierarchy_wage", "low"), ("t_hierarchy_start_age", "early")]:
        (tmp_path / f"{name}.csv").write_text(f"1;{parent};*\n2;2;*\n")
    found = [reid.generalize_value([1, 2], column, tmp_path) for column in ("age", "wage", "start_age")]
    assert found == [["young", "2"], ["low", "2"], ["early", "2"]]
    with pytest.raises(reid.ArgumentError, match="no attribute 'ge'"):
        reid.generalize_value(1, "ge", tmp_path)


def test_tables_and_dicts_in_memory():
    table = pd.DataFrame({"attribute": "age", "value": [31, 32, 30], "parent": [30, 30, None]})
    for given in (table, {"age": {30: [31, 32]}}):
        assert (
            reid.generalize_value(pd.Series([31, 32]), "age", reid.generalization_hierarchy(given)).tolist()
            == ["30"] * 2
        )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("h.csv", "attribute,value,parent\na,secret,b\na,b,secret\n", "cycle"),
        ("h.csv", "attribute,value,parent\na,secret,secret\n", "cycle"),
        ("h.csv", "attribute,value,parent\na,secret,b\na,secret,c\n", "more than one parent"),
        ("h.csv", "attribute,value,parent\na,,secret\n", "row 1"),
        ("h.csv", "attribute,child,parent\na,secret,b\n", "no column 'value'"),
        ("h.csv", "attribute,value,parent\n", "no rows"),
        ("h.csv", "secret\nb\n", "one column"),
        ("h.csv", "secret;b\nb;secret\n", "cycle"),
        ("h.csv", "secret;b\nsecret;c\n", "twice"),
        ("h.yaml", "a:\n  secret: {b: [secret]}\n", "cycle"),
        ("h.yaml", "a: &again\n  secret: *again\n", "YAML"),
        ("h.yaml", "a:\n  b: [secret\n", "line 3"),
        ("h.yaml", "- secret\n", "top level"),
    ],
)
def test_a_bad_file_is_named_without_its_values(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(reid.DataError, match=message) as caught:
        reid.read_generalization_hierarchy(tmp_path / name)
    assert "secret" not in str(caught.value) and caught.value.__context__ is None


def test_a_branch_written_twice_in_yaml_keeps_both_halves(tmp_path):
    (tmp_path / "h.yaml").write_text("town:\n  North: [a]\n  North: [b]\n")
    assert reid.generalize_value(["a", "b"], "town", tmp_path / "h.yaml") == ["North", "North"]

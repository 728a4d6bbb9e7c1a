"""Each way of saving a table gives what the clean file gives."""

import gzip
import unicodedata
from datetime import date, datetime

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from reid_sql import ArgumentError, DataError
from reid_sql.reading import load, stamp

CLEAN = "id,name,zip,weight,born\n1,José Núñez,02139,70.5,1990-03-14\n2,Zoë Müller,10001,,1983-11-02\n3,,00184,81.25,\n"
EXPECTED = {
    "id": [1, 2, 3],
    "name": ["José Núñez", "Zoë Müller", None],
    "zip": ["02139", "10001", "00184"],
    "weight": [70.5, None, 81.25],
    "born": [date(1990, 3, 14), date(1983, 11, 2), None],
}
LINES = CLEAN.splitlines()
FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "sep line": "sep=^\r\n" + CLEAN.replace(",", "^").replace("\n", "\r\n"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip("\n"),
    "bom": CLEAN.encode("utf-8-sig"),
    "bom and quotes": ('"id"' + CLEAN[2:]).encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without bom": CLEAN.encode("utf-16-le"),
    "cp1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "gzipped utf-16": gzip.compress(CLEAN.encode("utf-16")),
    "title": "Patients\n\n" + CLEAN,
    "padded titles": "Patients,,,,\nExported:,2024-01-31,,,\n,,,,\n" + CLEAN,
    "comments": "# made on Monday, at noon, by hand\n" + CLEAN,
    "empty rows": "\n\n" + "\n,,,,\n  \n\n".join(LINES) + "\n,,,,\n\n",
    "empty last column": CLEAN.replace("\n", ",\n"),
    "separator after each record": LINES[0] + "\n" + "".join(f"{line},\n" for line in LINES[1:]),
    "empty first column": "".join(f",{line}\n" for line in LINES),
    "spaces": CLEAN.replace(",", " , "),
    "spaces and quotes": "".join('"' + line.replace(",", '", "') + '"\n' for line in LINES),
    "no-break spaces": CLEAN.replace(" ", "\xa0").replace(",", ",\xa0"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "joined files": "\n".join([*LINES[:2], LINES[0], *LINES[2:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_files(form, saved, read):
    assert read(saved(FORMS[form])) == EXPECTED


@pytest.mark.parametrize(
    ("cell", "encoding"), [("Århus", "cp1252"), ("£ note", "cp1252"), ("Москва, улица", "cp1251"), ("Ж", "cp1251")]
)
def test_one_word_many_times(cell, encoding, saved, read):
    text = "a;b\n" + "".join(f"{i};{cell}\n" for i in range(500))
    assert set(read(saved(text.encode(encoding)))["b"]) == {cell}


def test_a_title_of_two_lines_adds_no_row(saved, read):
    assert read(saved('"Visits\n2024"\nday\n1\n2\n\n'), header=3) == {"day": [1, 2]}


def test_shift_jis(saved, read):
    text = "氏名,住所\n山田太郎,東京都千代田区\n佐藤はなこ,大阪府のある町\n"
    assert read(saved(text.encode("cp932"))) == {
        "氏名": ["山田太郎", "佐藤はなこ"],
        "住所": ["東京都千代田区", "大阪府のある町"],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_first_accent_comes_late(encoding, saved, read):
    text = "a,b\n" + f"1,{'x' * 500}\n" * 2200 + "2,Müller à la crème\n"
    assert read(saved(text.encode(encoding)))["b"][-1] == "Müller à la crème"


def _workbook(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_workbook(tmp_path, read):
    rows = [["Patients"], [], list(EXPECTED), *zip(*EXPECTED.values(), strict=True)]
    assert read(_workbook(tmp_path / "a.xlsx", {"About": [["Made by hand"]], "Data": rows})) == EXPECTED


def test_merged_cells(tmp_path, read):
    book = openpyxl.load_workbook(_workbook(tmp_path / "a.xlsx", {"Data": [["town", "n"], ["Oslo", 1], [None, 2]]}))
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == {"town": ["Oslo", "Oslo"], "n": [1, 2]}


def test_workbook_with_two_tables_needs_a_sheet(tmp_path, read):
    path = _workbook(tmp_path / "a.xlsx", {"May": [["a", "b"], [1, 2]], "June": [["a", "b"], [3, 4]]})
    with pytest.raises(DataError, match=r"'May', 'June'.*--sheet"):
        read(path)
    assert read(path, sheet="june") == read(path, sheet=2) == {"a": [3], "b": [4]}
    with pytest.raises(DataError, match="Did you mean 'June'"):
        read(path, sheet="Jun")


@pytest.fixture
def frame():
    born = pd.to_datetime(EXPECTED["born"])
    return pd.DataFrame(EXPECTED | {"born": born, "name": [" José Núñez", "Zoe\u0308 Müller\t", ""]})


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame,
        lambda frame: frame.astype(object),
        lambda frame: frame.astype("category"),
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.astype({"weight": "float32", "id": "uint64"}),
        lambda frame: frame.set_index("id"),
        lambda frame: frame.set_axis([7, 7, 2]),
        pa.table,
        lambda frame: pa.table(frame).to_reader(),
        pl.from_pandas,
        lambda frame: duckdb.connect().from_df(frame),
    ],
)
def test_tables_in_memory(convert, frame, read):
    assert read(convert(frame)) == EXPECTED


@pytest.mark.parametrize("convert", [lambda frame: frame, pa.table, pl.from_pandas, duckdb.from_df])
def test_only_asked_columns_are_loaded(convert, frame, cells):
    data = load(convert(frame), origin="RAW", columns=["WEIGHT", "id", "nme"], numbered=True)
    assert [column.name for column in data.columns] == ["id", "weight"]
    assert cells(data.column("Weight "), "position") == [1, 2, 3]
    with pytest.raises(DataError, match=r"no column 'nme' in RAW. Did you mean 'name'"):
        data.column("nme")


def test_late_cells_of_object_columns_are_not_cast(read):
    frame = pd.DataFrame({"x": [*[1] * 3000, 30.6], "items": [*[[1]] * 3000, [2.5, "a"]]}, dtype=object)
    found = read(frame)
    assert (found["x"][-1], found["items"][-1]) == (30.6, ["2.5", "a"])


def test_parquet_files_folders_and_globs(frame, tmp_path, read):
    frame[:2].to_parquet(tmp_path / "part-2.parquet")
    frame[2:].iloc[:, ::-1].to_parquet(tmp_path / "part-10.parquet")
    (tmp_path / "_SUCCESS").touch()
    assert read(tmp_path) == read(tmp_path / "*") == read(f"{tmp_path}/**/*.parquet") == EXPECTED


def test_parquet_files_whose_types_differ(tmp_path, read):
    pd.DataFrame({"x": [30]}).to_parquet(tmp_path / "a.parquet")
    pd.DataFrame({"x": [30.6]}).to_parquet(tmp_path / "b.parquet")
    assert read(tmp_path) == {"x": [30, 30.6]}


def test_partition_keys_are_columns(tmp_path, read):
    pd.DataFrame({"filename": ["a", "b"], "zip": ["02139", "a b"]}).to_parquet(tmp_path / "t", partition_cols=["zip"])
    assert read(tmp_path / "t") == {"filename": ["a", "b"], "zip": ["02139", "a b"]}


def test_folder_of_text_files_is_lined_up_by_name(saved, read):
    saved("a,b\n1,x\n", "t/1.csv")
    saved("a,b\n2,y\n", "t/2.csv")
    folder = saved("B;A\nz;3\n", "t/3.csv").parent
    assert read(folder) == {"a": [1, 2, 3], "b": ["x", "y", "z"]}
    saved("a,c\n4,w\n", "t/4.csv")
    with pytest.raises(DataError, match=r"4\.csv has other columns than 1\.csv"):
        read(folder)


@pytest.mark.parametrize("name", ["a[1]", "a*", "it's {{x}}", "sex=F/a", "日本 語/a?"])
@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_any_path(name, suffix, saved, read):
    for stem, sex in [("a1", "F"), (name, "M")]:
        frame = pd.DataFrame({"sex": [sex], "n": [1]})
        path = saved(frame.to_csv(index=False) if suffix == ".csv" else frame.to_parquet(), stem + suffix)
    assert read(path) == {"sex": ["M"], "n": [1]}


def test_any_column_name(saved, read):
    names = ["mass (kg)", "order", 'a"b', "{{x}}", "it's", "rowid", "position", "x1", "x0", "a", "A", "*", "^a$"]
    frame = pd.DataFrame([range(len(names))], columns=names)
    sources = [frame, pa.table(frame), pl.from_pandas(frame), saved(frame.to_csv(index=False))]
    for source in [*sources, saved(frame.to_parquet(), "t.parquet")]:
        assert read(source) == {name: [i] for i, name in enumerate(names)}


def test_duckdb_file(tmp_path, read):
    path = tmp_path / "my data.db"
    with duckdb.connect(path) as con:
        con.sql(
            "CREATE TABLE people AS SELECT 1 AS a; CREATE SCHEMA s; CREATE VIEW s.v AS SELECT a + 1 AS b FROM people"
        )
    before = stamp(path)
    assert read(path, table="People") == {"a": [1]}
    assert read(path, table="s.v") == {"b": [2]}
    with pytest.raises(DataError, match=r"--table.*'people', 's\.v'"):
        read(path)
    assert stamp(path) == before
    duckdb.connect(path).close()


def test_names_in_the_callers_database(read):
    con = duckdb.connect()
    con.sql('CREATE TEMP TABLE "my table" AS SELECT 1 AS a; CREATE SCHEMA s; CREATE VIEW s.v AS SELECT 2 AS a')
    assert [read(name, con=con) for name in ("my table", "s.v")] == [{"a": [1]}, {"a": [2]}]
    with pytest.raises(DataError, match="no table or view"):
        read("other", con=con)


def test_a_changed_file_is_read_again(saved, read):
    path = saved(pd.DataFrame({"a": [1]}).to_parquet(), "t.parquet")
    before, first = stamp(path), read(path)
    saved(pd.DataFrame({"a": [20, 30]}).to_parquet(), "t.parquet")
    assert (first, read(path)) == ({"a": [1]}, {"a": [20, 30]})
    assert stamp(path) != before


def test_overrides(saved, read):
    assert read(saved("1,2\n3,4\n"), names=["a", "b"]) == {"a": [1, 3], "b": [2, 4]}
    assert read(saved("x;y\nz;w\n"), header=False) == {"column1": ["x", "z"], "column2": ["y", "w"]}
    assert read(saved("a,a\n1,2\n"), names=["a", "b"], header=True) == {"a": [1], "b": [2]}
    assert read(saved("x,y\na,b\n1,2\n"), header=2) == {"a": [1], "b": [2]}
    assert read(saved("a b\n1 2\n"), separator=" ") == {"a": [1], "b": [2]}
    assert read(saved('a\tb\n"Big" Al\t"\n'), quote="") == {"a": ['"Big" Al'], "b": ['"']}
    assert read(saved("a,b\nЯ,1\n".encode("koi8-r")), encoding="koi8-r")["a"] == ["Я"]
    assert read(saved("a,b\n01,2\n"), types={"A": "number", "b": "text"}) == {"a": [1], "b": ["2"]}
    assert read(saved("a,b\n1.234,2\n"), decimal=",")["a"] == [1234]
    assert read(pd.DataFrame({"a": [20240131]}), types={"a": "date"}) == {"a": [date(2024, 1, 31)]}
    assert read(saved("a,b\n31|24|01 7h,1\n"), date_format={"a": "%d|%y|%m %Hh"})["a"] == [datetime(2024, 1, 31, 7)]


@pytest.mark.parametrize(
    "override",
    [{"encoding": "nope"}, {"separator": "::"}, {"header": 0}, {"types": {"a": "int"}}, {"date_format": "%Q"}],
)
def test_bad_overrides(override, saved, read):
    with pytest.raises(ArgumentError):
        read(saved("a,b\n1,2\n"), **override)


def test_title_above_records_that_end_in_empty_cells(saved, read):
    assert read(saved("Title\nid;a;b\n1;;\n")) == {"id": [1], "a": [None], "b": [None]}


def test_single_columns(saved, read):
    assert read(saved("x\n2,5\n3\n4,25\n")) == {"x": [2.5, 3, 4.25]}
    assert read(saved('x\n1\n""\n\n3\n')) == {"x": [1, None, 3]}


def test_long_cell(saved, read):
    assert len(read(saved(f"a,b\n1,{'x:' * 1_500_000}\n2,y\n"))["b"][0]) == 3_000_000


def test_wide_table(saved):
    frame = pd.DataFrame({f"m{i}": [["1", "NA", "3"], ["1.50", "1.5", ""], ["a", "", ""]][i % 3] for i in range(300)})
    data = load(saved(frame.to_csv(index=False)), origin="RAW")
    found = [(column.kind, column.n_missing, column.is_spelt) for column in data.columns]
    assert found == [("number", 1, False), ("number", 1, True), ("text", 2, False)] * 100

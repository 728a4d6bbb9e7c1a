import json

import click
import pytest
from click.testing import CliRunner

from reid_sql.cli.common import Outcome, reporting
from reid_sql.cli.sources import SOURCE


def test_inspect_shows_how_but_no_cell(cli, saved):
    path = saved("Title\n\nname;mass;zip\nSecret;70,5;02139\nSecret;;10001\n".encode("utf-16"))
    found = json.loads(cli("inspect", path, "--format", "json").stdout)
    assert [found[key] for key in ("encoding", "separator", "header_line", "n_rows")] == ["utf-16", ";", 3, 2]
    assert [tuple(column.values()) for column in found["columns"]] == [
        ("name", "text", 0, 1, ""),
        ("mass", "number", 1, 1, "decimal comma"),
        ("zip", "text", 0, 2, "codes, kept as written"),
    ]
    for form in ("text", "csv"):
        result = cli("inspect", path, "--format", form, "--show-sql")
        assert "decimal comma" in result.stdout
        assert not any(cell in result.output for cell in ("Secret", "70,5", "02139"))


def test_bad_input_leaves_no_output(cli, saved):
    path = saved("a,b\n1,2\n3\n")
    result = cli("inspect", path, "--output", path.with_name("out.json"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: Line 3 of table.csv")
    assert list(path.parent.iterdir()) == [path]


def test_output_over_an_input_is_refused_before_any_work(cli, saved):
    path = saved("a,b\n1,2\n3\n")
    result = cli("inspect", path, "--output", path)
    assert (result.exit_code, path.read_text()) == (2, "a,b\n1,2\n3\n")
    assert "is an input" in result.stderr


@click.command()
@click.argument("files", type=SOURCE, nargs=-1)
@reporting
def show(files):
    return Outcome(
        text=lambda: json.dumps([file.df().astype(str).to_dict("list") for file in files]), json=dict, csv=dict
    )


@pytest.fixture
def shown(saved):
    files = saved("zip,day\n007,01/02/2024\n", "raw.csv"), saved("1\tx\n", "anon.csv")
    return lambda *words: CliRunner().invoke(show, [*map(str, files), "--column-names", "anon.csv=n,word", *words])


def test_overrides_apply_to_all_files_or_to_one(shown):
    result = shown("--column-type", "zip:number", "--date-format", "%m/%d/%Y", "--separator", "anon.csv=tab")
    assert json.loads(result.stdout) == [{"zip": ["7"], "day": ["2024-01-02"]}, {"n": ["1"], "word": ["x"]}]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--column-type", "zipp:text"], "Did you mean 'zip'"),
        (["--column-type", "zip"], "COLUMN:TYPE"),
        (["--header", "first"], "line number"),
    ],
)
def test_bad_overrides(words, cause, shown):
    result = shown(*words)
    assert (result.exit_code, cause in result.stderr) == (2, True)

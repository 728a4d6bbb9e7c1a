import csv
import errno
import io

import pandas as pd
import pytest

from reid_sql import ArgumentError, ResourceError, output


def test_formulas_are_inert_and_numbers_are_not_touched():
    texts = ["=1+1", " @SUM(A1)", "+cmd", "-2+3", "\tx", "a\r=1", "-5", "plain"]
    table = pd.DataFrame({"=name": texts, "n": -1.5, "category": pd.Categorical(texts)})
    header, *rows = csv.reader(io.StringIO(output.to_csv(table)))
    safe = ["'=1+1", "' @SUM(A1)", "'+cmd", "'-2+3", "'\tx", "a\n=1", "-5", "plain"]
    assert (header, rows) == (["'=name", "n", "category"], [[text, "-1.5", text] for text in safe])
    assert list(table["=name"]) == texts


def test_files_are_private_even_over_a_public_one(saved):
    path = saved("old", "out.csv")
    path.chmod(0o644)
    output.write_text(path, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777, list(path.parent.iterdir())) == ("new", 0o600, [path])


def test_a_full_disk_leaves_the_old_file(saved):
    path = saved("old", "out.csv")
    with pytest.raises(ResourceError, match="disk is full"), output.private_file(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_no_name_of_an_input_is_written_over(saved, read):
    path = saved("a,b\n1,2\n", "in/raw.csv")
    read(path.parent)
    path.with_name("soft").symlink_to(path)
    path.with_name("hard").hardlink_to(path)
    for name in ("raw.csv", "../in/raw.csv", "soft", "hard"):
        with pytest.raises(ArgumentError, match="is an input"):
            output.write_text(path.parent / name, "lost")
    assert path.read_text() == "a,b\n1,2\n"


def test_an_input_that_is_read_while_writing_is_kept(saved, read):
    path = saved("a,b\n1,2\n")
    with pytest.raises(ArgumentError, match="is an input"), output.private_file(path) as draft:
        draft.write_text(str(read(path)))
    assert path.read_text() == "a,b\n1,2\n"


@pytest.mark.parametrize(("name", "cause"), [("", "folder"), ("absent/out.csv", "does not exist"), ("x" * 300, "long")])
def test_places_that_cannot_be_written(name, cause, tmp_path):
    with pytest.raises(ArgumentError, match=cause):
        output.check_target(tmp_path / name)

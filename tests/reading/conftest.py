import pytest

from reid_sql import read_table
from reid_sql.engine.database import run
from reid_sql.reading import load


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def save(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session")
def cells():
    """What an expression gives for each row of a column's table."""
    return lambda column, sql: [row["cell"] for row in run(f"SELECT {sql} AS cell FROM {column.table}")]


@pytest.fixture(scope="session")
def read(cells):
    """A source as a mapping from column names to values."""

    def read(source, **overrides):
        data = load(read_table(source, **overrides), origin="RAW")
        return {column.name: cells(column, column.value) for column in data.columns}

    return read


@pytest.fixture
def column(saved):
    """A column of these cells, read from a file."""

    def column(texts, separator=",", name="table.csv", **overrides):
        lines = [f"id{separator}x", *(f'{i}{separator}"{text}"' for i, text in enumerate(texts))]
        return load(read_table(saved("\n".join(lines), name), **overrides), origin=name).column("x")

    return column

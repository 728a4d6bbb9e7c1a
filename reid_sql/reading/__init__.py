"""The one path by which any table gets in: source -> cells -> spellings -> typed columns."""

from reid_sql.reading.columns import Column
from reid_sql.reading.comparable import comparable_labels, comparable_numbers
from reid_sql.reading.dataset import Dataset, load, load_both
from reid_sql.reading.overrides import TableSource, read_table
from reid_sql.reading.sources import Derived, Source, column_names, stamp

__all__ = [
    "Column",
    "Dataset",
    "Derived",
    "Source",
    "TableSource",
    "column_names",
    "comparable_labels",
    "comparable_numbers",
    "load",
    "load_both",
    "read_table",
    "stamp",
]

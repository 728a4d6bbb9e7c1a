"""The one path by which any table gets in."""

from reid_sql.reading.columns import Column, comparable_labels, comparable_numbers
from reid_sql.reading.dataset import Dataset, Derived, Source, load, stamp

__all__ = ["Column", "Dataset", "Derived", "Source", "comparable_labels", "comparable_numbers", "load", "stamp"]

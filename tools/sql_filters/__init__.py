"""Tells sqlfluff about the two filters that the templates use."""

from reid_sql.engine.templates import FILTERS

SQLFLUFF_JINJA_FILTERS = FILTERS

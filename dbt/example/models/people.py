"""Stands in for your source table: made-up people, with their ids."""

from reid_sql import examples


def model(dbt, session):
    return examples.people(3000)

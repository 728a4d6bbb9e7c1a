"""Audits of tables with many rows a person. The record under attack is all of one person's events."""

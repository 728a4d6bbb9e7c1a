"""Turns the summaries of a search into matches and risk figures."""

"""Narrows the candidates, and says how many true pairs that cost."""

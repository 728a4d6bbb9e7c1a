"""Walks the pairs of a score, a slice at a time, and keeps only what each record needs."""

"""The score functions. Each describes its score as terms, and scores no pair."""

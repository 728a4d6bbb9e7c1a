"""Releases that publish regions (bands, masks, broader categories) in place of values."""

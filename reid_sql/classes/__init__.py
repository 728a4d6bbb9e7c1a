"""Risk that can be read from one table alone. A class is the records that agree on every chosen column."""

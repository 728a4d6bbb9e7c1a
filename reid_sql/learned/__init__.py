"""A likelihood ratio learned from true pairs. SQL describes the records and scores the pairs; NumPy fits a sample."""

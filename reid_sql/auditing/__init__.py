"""The audit: run every attack on a case, check the run, judge the strongest and explain it.

A `Case` says what can be attacked and how. The search, the controls, the verdict and the report know no case.
"""

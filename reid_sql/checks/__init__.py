"""Audit files: named checks with limits, kept beside the pipeline and run as one."""

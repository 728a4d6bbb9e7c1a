"""Runs an audit file's checks."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from reid_sql import arguments
from reid_sql.checks.audit_file import AuditFile, Check
from reid_sql.checks.kinds import KINDS
from reid_sql.checks.results import CheckResult, CheckResults
from reid_sql.errors import ReidError, ReidWarning, warn


def run_checks(path: str | PathLike[str], *, only: str | Iterable[str] = ()) -> CheckResults:
    """Run every check in an audit file, or those named in `only`.

    A fault in the file's form raises before anything runs. A check that cannot run gets the status ERROR, and the
    others go on.
    """
    file = AuditFile(Path(path))
    names = [check.name for check in file.checks]
    chosen = [arguments.choice("only", name, names) for name in arguments.as_list(only)] or names
    results = []
    for check in file.checks:
        if check.name in chosen:
            results.append(_run(check))
            for message in results[-1].warnings:
                warn(f"{check.name}: {message}")
    return CheckResults(file.title, file.path.name, results, not_run=[name for name in names if name not in chosen])


def _run(check: Check) -> CheckResult:
    finding, error = None, None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ReidWarning)
        try:
            finding = KINDS[check.type].run(**check.arguments)
        except ReidError as problem:
            error = str(problem)
    ours = [str(warning.message) for warning in caught if warning.category is ReidWarning]
    for warning in caught:
        if warning.category is not ReidWarning:
            warnings.warn_explicit(warning.message, warning.category, warning.filename, warning.lineno)
    return CheckResult(check, finding, error, list(dict.fromkeys(ours)))

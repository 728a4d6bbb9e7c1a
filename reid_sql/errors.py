"""The package's errors and warnings. No message may hold a cell value or an id."""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class ReidError(Exception):
    """Base of every error that reid_sql raises."""


class ArgumentError(ReidError, ValueError):
    """An argument or option cannot be used."""


class DataError(ReidError, ValueError):
    """A file or column cannot be used as it is."""


class RepeatedIdError(DataError):
    """A table that should have a row for each person has several."""


class ResourceError(ReidError):
    """Memory, disk or a cluster fell short."""


class ReidWarning(UserWarning):
    """Base of every warning that reid_sql gives."""


def warn(message: str) -> None:
    warnings.warn(message, ReidWarning, stacklevel=3)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, that suggests the nearest known name; empty when none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""

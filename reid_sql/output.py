"""Results as JSON, CSV and files."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reid_sql.engine import scratch


def plain(value: Any) -> Any:
    """The value as strict JSON holds it: a table is a list of rows, missing is None, and infinity is "Infinity"."""
    if isinstance(value, pd.DataFrame):
        return plain(value.to_dict("records"))
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | np.ndarray):
        return [plain(item) for item in value]
    if isinstance(value, np.generic):
        return plain(value.item())
    if pd.isna(value):
        return None
    if isinstance(value, float) and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return str(value) if isinstance(value, date | timedelta | PathLike) else value


def to_json(value: Any) -> str:
    return json.dumps(plain(value), indent=2, ensure_ascii=False, allow_nan=False)


def to_csv(table: pd.DataFrame) -> str:
    return table.to_csv(index=False, lineterminator="\n")


@contextmanager
def private_file(path: str | PathLike[str]) -> Iterator[Path]:
    """A path to write to. It becomes `path`, mode 0600, only when the block ends well."""
    target = Path(path).absolute()
    with scratch.folder(target.parent) as folder:
        draft = folder / target.name
        yield draft
        draft.chmod(0o600)
        draft.replace(target)


def write_text(path: str | PathLike[str], text: str) -> None:
    with private_file(path) as draft:
        draft.write_text(text, encoding="utf-8")

"""Drafts an audit file from the data. Where it must guess, it gives the attacker more and not less."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from reid_sql import reading
from reid_sql.checks.audit_file import VERSION
from reid_sql.checks.strict_yaml import inline
from reid_sql.reading.inspection import ColumnSummary, Inspection, inspect_table

# Column names are matched in lower case, without their spaces and punctuation.
_PERSON = (
    r"(person|user|customer|client|patient|member|subject|respondent|account)(id|no|number|key)?"
    r"|(rec|record|object|device|vehicle|u)?id|rownumber"
)
_ITEM = r"(item|movie|film|product|stock|song|track|book|article)(id|code|no)?|sku"
_PLACE = r"(place|location|loc|venue|antenna|cell|tower|station|store|shop|poi)(id|code)?"
_TIME = r"(unix|epoch)?(time|timestamp|ts|second|minute|hour|day)s?"
_LATITUDE, _LONGITUDE = "lat|latitude", "lon|lng|long|longitude"

_HEADING = f"""\
# A draft: the columns are guessed from their names, and the limits are common starting points, not advice.
# Edit it, then run `reid-sql check` on it. Paths are relative to this file.
version: {VERSION}
checks:"""

Line = tuple[str, Any] | str
"""A key with its value, or a comment."""


@dataclass(frozen=True)
class _File:
    name: str
    source: Any
    """As the audit file will give it."""
    found: Inspection

    def named(self, pattern: str) -> list[ColumnSummary]:
        return [c for c in self.found.columns if re.fullmatch(pattern, re.sub(r"[\W_]", "", c.column.lower()))]

    def first_named(self, pattern: str) -> str | None:
        return next((column.column for column in self.named(pattern)), None)

    @property
    def names(self) -> list[str]:
        return [column.column for column in self.found.columns]

    @property
    def first_dated(self) -> str | None:
        return next((column.column for column in self.found.columns if column.type in ("date", "timestamp")), None)

    @property
    def key(self) -> str | None:
        """The id column of a table with one row a person."""
        keys = [column.column for column in self.named(_PERSON) if column.n_distinct == self.found.n_rows]
        return keys[0] if keys and len(self.names) > 1 else None

    @property
    def repeated_person(self) -> str | None:
        repeated = (c.column for c in self.named(_PERSON) if c.n_distinct + c.n_missing < self.found.n_rows)
        return next(repeated, None)


def draft(sources: Sequence[reading.TableSource], folder: Path) -> str:
    """An audit file to keep in `folder`. When the first file shares columns with others, they are its releases."""
    by_path = {str(source): source for source in sources}
    short_names = len({Path(path).name for path in by_path}) == len(by_path)
    first, *others = [
        _File(Path(path).name if short_names else path, _written(source, folder), inspect_table(source))
        for path, source in by_path.items()
    ]
    releases = [file for file in others if len(set(file.names) & set(first.names)) > 1]
    blocks = [_audit(first, file) for file in releases]
    for file in others if releases else [first, *others]:
        blocks += _event_checks(file) or [_classes(file)]
    return "\n".join([_HEADING, "\n\n".join(blocks)]) + "\n"


def _audit(raw: _File, release: _File) -> str:
    lines: list[Line] = [("name", f"Few in {release.name} can be linked to {raw.name}"), ("type", "audit")]
    lines += [("raw", raw.source), ("anon", release.source)]
    events = _event_columns(release)
    person, other = (raw.repeated_person, release.repeated_person) if events else (raw.key, release.key)
    paired = person is not None and person == other
    lines += [("row_number", person if paired else "ID_COLUMN"), *events.items()]
    shared = [name for name in raw.names if name in release.names and name != person]
    lines += ["The attacker knows every shared column, unless you list fewer:", f"columns: {inline(shared)}"]
    block = _block([*lines, ("max_success", 0.09)])
    advice = "  # No shared id was found. To run the attacks, name it below and take the # marks off.\n"
    return block if paired else advice + re.sub(r"(?m)^  ", "  # ", block)


def _classes(file: _File) -> str:
    lines: list[Line] = [("name", f"Everyone in {file.name} is in a crowd"), ("type", "classes"), ("dat", file.source)]
    if file.key:
        lines += [f"{inline(file.key)} is taken for an id that will not be released.", ("row_number", file.key)]
    if file.repeated_person:
        lines += [f"{inline(file.repeated_person)} repeats. Classes count rows, so give each person one row first."]
    return _block(
        [
            *lines,
            "Take out what no attacker could know. List what must stay secret under `sensitive`, and set min_l.",
            ("quasi_identifiers", [name for name in file.names if name != file.key]),
            ("min_k", 5),
        ]
    )


def _event_columns(file: _File) -> dict[str, Any]:
    """The `item`, and the `place` with its `time`, that a table of events has. Any other table has none."""
    if file.repeated_person is None:
        return {}
    coordinates = [file.first_named(_LATITUDE), file.first_named(_LONGITUDE)]
    place = file.first_named(_PLACE) or (coordinates if all(coordinates) else None)
    time = file.first_dated or file.first_named(_TIME)
    item = file.first_named(_ITEM)
    return ({"item": item} if item else {}) | ({"place": place, "time": time} if place and time else {})


def _event_checks(file: _File) -> list[str]:
    events, person = _event_columns(file), file.repeated_person
    shared: list[Line] = [("dat", file.source), ("id", person)]
    if any(column.n_missing for column in file.found.columns if column.column == person):
        shared += ["Some rows name nobody. They are left out, and counted.", ("drop_incomplete", True)]
    blocks = []
    if item := events.get("item"):
        lines: list[Line] = [("name", f"A few known items find few in {file.name}"), ("type", "scoreboard"), *shared]
        targets = [name for name in file.names if name not in (person, item, file.key)]
        lines += [("item", item), "What else the attacker knows of each item.", ("targets", targets)]
        blocks.append(_block([*lines, ("known", [2, 4, 8]), ("max_identified", 0.09)]))
    if place := events.get("place"):
        lines = [("name", f"A few known points find few in {file.name}"), ("type", "unicity"), *shared]
        lines += [("place", place), ("time", events["time"]), "How closely the attacker knows each point."]
        lines += [("space_resolution", "100m")] if isinstance(place, list) else []
        lines += [("time_resolution", "1h" if file.first_dated else 1)]
        blocks.append(_block([*lines, ("k", [1, 2, 3, 4]), ("max_unicity", 0.09)]))
    return blocks


def _block(lines: Sequence[Line]) -> str:
    texts = [f"# {line}" if isinstance(line, str) else f"{line[0]}: {inline(line[1])}" for line in lines]
    return "  - " + "\n    ".join(texts)


def _written(source: reading.TableSource, folder: Path) -> Any:
    """The path as seen from `folder`, with the overrides that were given."""
    path = str(source)
    if not path.startswith("~") and (not Path(path).is_absolute() or Path(path).is_relative_to(folder.absolute())):
        path = Path(os.path.relpath(path, folder)).as_posix()
    default = reading.TableSource(source.source)
    told = {
        f.name: getattr(source, f.name) for f in fields(source) if getattr(source, f.name) != getattr(default, f.name)
    }
    return {"path": path, **told} if told else path

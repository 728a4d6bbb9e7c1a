"""Reads an audit file. Its keys are checked here, before any data is read; their values by the check itself."""

import glob
import inspect
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from reid_sql import reading
from reid_sql.checks import strict_yaml
from reid_sql.checks.kinds import KINDS, PATH_KEYS, SOURCE_KEYS, Kind
from reid_sql.checks.strict_yaml import Entries
from reid_sql.errors import ArgumentError, did_you_mean

VERSION = 1

_SEVERITIES = ("error", "warn")
_CHECK_KEYS = ("name", "type", "severity", "description")
_READING_KEYS = [
    "path",
    *(key for key in inspect.signature(reading.read_table).parameters if key not in ("source", "con")),
]
# What the command line calls some arguments.
_OTHER_NAMES = {"id": "row_number", "file": "dat", "data": "dat", "release": "anon", "columns": "quasi_identifiers"}


@dataclass(frozen=True)
class Check:
    name: str
    type: str
    severity: str
    description: str
    arguments: dict[str, Any]
    """Ready for the function, with sources and paths found."""
    written: dict[str, Any]
    """The same as the file has them."""


class AuditFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        top = strict_yaml.load(path)
        if not isinstance(top, Entries):
            self._refuse(1, "an audit file has the keys version and checks. `reid-sql init` drafts one.")
        if "version" in top and str(top["version"]) != str(VERSION):
            self._refuse(top.lines["version"], f"this reid-sql reads version {VERSION}, not {top['version']!r}.")
        self._check_keys(top, "the file", known=["version", "title", "checks"], required=["version", "checks"])
        if not isinstance(top["checks"], list) or not top["checks"]:
            self._refuse(top.lines["checks"], "checks must list at least one check, each beginning with `- name:`.")
        self.title = str(top.get("title") or "Re-identification checks")
        self.checks: list[Check] = []
        for entries in top["checks"]:
            if not isinstance(entries, Entries):
                self._refuse(top.lines["checks"], "each check needs a name, a type, its inputs and a limit.")
            self.checks.append(self._check(entries))

    def _check(self, entries: Entries) -> Check:
        if "type" not in entries:
            every_key = [*_CHECK_KEYS, *(key for kind in KINDS.values() for key in kind.keys)]
            self._check_keys(entries, "a check", known=every_key, required=[])
            self._refuse(entries.line, f"this check needs a type: one of {', '.join(KINDS)}.")
        kind = KINDS[self._choice(entries, "type", KINDS)]
        required = ["name", *(name for name, key in kind.keys.items() if key.default is key.empty)]
        self._check_keys(entries, f"a check of type {entries['type']}", [*_CHECK_KEYS, *kind.keys], required)
        name = str(entries["name"])
        if any(name == check.name for check in self.checks):
            self._refuse(entries.lines["name"], f"two checks are named {name!r}. Rename one.")
        if kind.limits and not set(kind.limits) & set(entries):
            self._refuse(entries.line, f"{name!r} has no limit, so it cannot fail. Give {' or '.join(kind.limits)}.")
        written = {key: value for key, value in entries.items() if key not in _CHECK_KEYS}
        return Check(
            name=name,
            type=entries["type"],
            severity=self._choice(entries, "severity", _SEVERITIES) if "severity" in entries else "error",
            description=str(entries.get("description") or ""),
            arguments={key: self._argument(kind, entries, key) for key in written},
            written=written,
        )

    def _argument(self, kind: Kind, entries: Entries, key: str) -> Any:
        value, line, default = entries[key], entries.lines[key], kind.keys[key].default
        if value is None:
            # A limit whose value got lost must not pass for no limit. Only row_number gives null a meaning.
            if key != "row_number":
                self._refuse(line, f"{key} has no value. Give it one, or take the key out.")
        elif key == "sources":
            if not isinstance(value, Entries) or not value:
                self._refuse(line, "sources must map each name that the query uses to a file.")
            return {name: self._source(source, value.lines[name]) for name, source in value.items()}
        elif key in SOURCE_KEYS:
            return self._source(value, line)
        elif key in PATH_KEYS:
            several = isinstance(value, list) and key != "file"
            return [self._located(path, line) for path in value] if several else self._located(value, line)
        elif isinstance(default, bool) and not isinstance(value, bool):
            self._refuse(line, f"{key} must be true or false.")
        elif kind.keys[key].annotation in (str, str | None):
            if isinstance(value, list | Mapping):
                self._refuse(line, f"{key} takes one value, not several.")
            return str(value)
        return value

    def _source(self, value: Any, line: int) -> reading.Source:
        if not isinstance(value, Entries):
            return reading.read_table(self._located(value, line))
        self._check_keys(value, "a source", known=_READING_KEYS, required=["path"])
        options = {key: item for key, item in value.items() if key != "path"}
        path = self._located(value["path"], line)
        try:
            return reading.read_table(path, **options)
        except ArgumentError as problem:
            self._refuse(value.line, str(problem))

    def _located(self, value: Any, line: int) -> str:
        if not isinstance(value, str) or not value:
            self._refuse(line, "a path is needed here.")
        written = os.path.expanduser(value)  # noqa: PTH111 (Path.expanduser raises on "~$book.xlsx")
        plain = self.path.parent / written
        is_pattern = glob.escape(written) != written and not plain.exists()
        return str(Path(glob.escape(str(self.path.parent))) / written if is_pattern else plain)

    def _check_keys(self, entries: Entries, what: str, known: Collection[str], required: Collection[str]) -> None:
        for key in entries:
            if key not in known:
                meant = _OTHER_NAMES[key] if _OTHER_NAMES.get(key, "") in known else key
                hint = did_you_mean(meant, known) or f" The keys are {', '.join(known)}."
                self._refuse(entries.lines[key], f"{what} has no key {key!r}.{hint}")
        for key in required:
            if entries.get(key) is None:
                self._refuse(entries.line, f"{what} needs a value for {key}.")

    def _choice(self, entries: Entries, key: str, allowed: Collection[str]) -> str:
        value = "" if entries[key] is None else str(entries[key])
        if value not in allowed:
            listed = ", ".join(allowed)
            self._refuse(entries.lines[key], f"{key} is one of {listed}, not {value!r}.{did_you_mean(value, allowed)}")
        return value

    def _refuse(self, line: int, problem: str) -> NoReturn:
        raise ArgumentError(f"{self.path}, line {line}: {problem}") from None

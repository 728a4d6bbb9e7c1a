"""YAML without its surprises: `NO`, `007` and `12:30` stay text, `1e-3` is a number, and no key may come twice."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from reid_sql.errors import ArgumentError
from reid_sql.reading import files

_PLAIN_SCALARS = {
    "null": r"~|null|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9]*)",
    "float": r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?",
    "merge": r"<<",
}


class Entries(dict[str, Any]):
    """A mapping that knows where it and its keys were written. Keys are text, as they were typed."""

    line: int
    lines: dict[str, int]


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers = {  # noqa: RUF012
        None: [(f"tag:yaml.org,2002:{tag}", re.compile(rf"(?:{pattern})\Z")) for tag, pattern in _PLAIN_SCALARS.items()]
    }


def _entries(loader: _Loader, node: yaml.MappingNode) -> Entries:
    seen = set()
    for key, _ in node.value:
        if not isinstance(key, yaml.ScalarNode) or key.value in seen:
            problem = f"{key.value!r} is given twice" if isinstance(key, yaml.ScalarNode) else "a key must be a name"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        seen.add(key.value)
    loader.flatten_mapping(node)
    entries = Entries((key.value, loader.construct_object(value, deep=True)) for key, value in node.value)
    entries.line = node.start_mark.line + 1
    entries.lines = {key.value: key.start_mark.line + 1 for key, _ in node.value}
    return entries


_Loader.add_constructor("tag:yaml.org,2002:map", _entries)


def load(path: Path) -> Any:
    try:
        return yaml.load(read_text(path), _Loader)
    except yaml.MarkedYAMLError as problem:
        line = problem.problem_mark.line + 1 if problem.problem_mark else 1
        raise ArgumentError(f"{path}, line {line}: {problem.problem}. Correct the YAML there.") from None
    except yaml.YAMLError:
        raise ArgumentError(f"{path} holds characters that YAML does not allow.") from None


def read_text(path: Path) -> str:
    files.protect(path)
    with files.readable(path):
        try:
            return path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise ArgumentError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def inline(value: Any) -> str:
    """The value on one line, as `load` reads it back. Text is quoted only where it must be."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    plain = isinstance(value, str) and re.fullmatch(r"([^\W\d]|\.*/)([\w ./()-]*[\w)])?", value)
    if plain and yaml.safe_load(value) == value:
        return value
    if isinstance(value, str):
        return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=sys.maxsize).strip()
    return json.dumps(value)

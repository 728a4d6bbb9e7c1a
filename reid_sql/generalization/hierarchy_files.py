"""Reads hierarchies: `attribute,value,parent` tables, nested YAML and ARX's files."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from reid_sql import engine, reading
from reid_sql.errors import ArgumentError, DataError
from reid_sql.generalization.hierarchy import Hierarchy, Tree, climb, node_name
from reid_sql.reading import Source, files
from reid_sql.reading.cells import folded, tidy
from reid_sql.reading.sources import with_options

_COLUMNS = ("attribute", "value", "parent")
_YAML = (".yaml", ".yml")
Links = dict[str, list[tuple[str, str | None]]]


def read_generalization_hierarchy(path: Any) -> Hierarchy:
    """Read a file, a folder, a glob or a list of files.

    Each file is a table of `attribute`, `value` and `parent`; YAML that nests values under each attribute; or in ARX's
    form, with no header, a row of `value;level 1;level 2` for each value, and a name that ends in the column's name.
    """
    links: Links = {}
    by_file: dict[str, Tree] = {}
    for source in _sources(path):
        file = Path(str(source))
        if file.suffix.lower() in _YAML:
            _add_nested(links, _read_yaml(file), file.name)
            continue
        if _has_header(source, file.name):
            _add_rows(links, source, file.name)
            continue
        name = re.sub(r"(?i)\A.*hierarchy[-_.](?=.)|[-_.]hierarchy\Z", "", Path(file.name.removesuffix(".gz")).stem)
        if name in by_file:
            raise DataError(f"Two files hold a hierarchy of {name!r}. Give one.")
        by_file[name] = _arx_tree(name, source, file.name)
    if both := set(links) & set(by_file):
        raise DataError(f"Two files hold a hierarchy of {min(both)!r}. Give one.")
    return Hierarchy(_trees(links) | by_file, named_by_file=by_file)


def generalization_hierarchy(table: Source, *, con: Any = None) -> Hierarchy:
    """Build a hierarchy from a table of `attribute`, `value` and `parent`, or from dicts nested as in YAML."""
    links: Links = {}
    if con is None and _names_files(table):
        return read_generalization_hierarchy(table)
    if isinstance(table, Mapping):
        _add_nested(links, table, "the hierarchy")
    else:
        _add_rows(links, with_options(table, con), "the hierarchy")
    return Hierarchy(_trees(links))


def generalize_value(values: Any, attribute: str, hierarchy: Any, levels: int = 1) -> Any:
    """Each value's ancestor `levels` up, or its root. A value that the hierarchy lacks stays as it is.

    One value gives one answer, a Series a Series, and any other collection a list.
    """
    return climb(values, attribute, as_hierarchy(hierarchy), levels)


def as_hierarchy(given: Any) -> Hierarchy:
    """Whatever users may pass as `hierarchy`. None is a hierarchy of no column."""
    if given is None or isinstance(given, Hierarchy):
        return given or Hierarchy({})
    return generalization_hierarchy(given)


def hierarchy_stamp(given: Any) -> Hashable:
    """A value that changes when the hierarchy's files do."""
    return tuple(map(reading.stamp, _sources(given))) if _names_files(given) else reading.stamp(given)


def _names_files(given: Any) -> bool:
    return files.is_path(given.source if isinstance(given, reading.TableSource) else given) or (
        isinstance(given, list | tuple)
    )


def _sources(given: Any) -> list[reading.TableSource]:
    if not _names_files(given):
        raise ArgumentError(
            "Give the path of a hierarchy, or a list of paths. For a table, use generalization_hierarchy."
        )
    if isinstance(given, list | tuple):
        return [source for item in given for source in _sources(item)]
    options = with_options(given, None)
    folder = Path(options.source).expanduser()
    nested = sorted(file for suffix in _YAML for file in folder.glob(f"*{suffix}"))
    paths = [*files.matching(folder), *nested] if nested else files.find(options.source)
    return [replace(options, source=path) for path in paths]


def _has_header(source: reading.TableSource, origin: str) -> bool:
    try:
        return bool({"attribute", "parent"} & set(map(folded, reading.column_names(source, origin=origin))))
    except DataError:
        # An ARX file's first row is often no valid header. Any other fault shows again when the file is read.
        return False


def _texts(source: reading.TableSource, origin: str, names: Sequence[str] = ()) -> list[list[str | None]]:
    """The cells of the named columns, or of all, as they were written."""
    if isinstance(source.source, Path) and files.format_of(source.source) != "parquet":
        source = replace(source, types=dict.fromkeys(reading.column_names(source, origin=origin), "text"))
    data = reading.load(source, origin=origin)
    columns = [data.column(name) for name in names] or data.columns
    # pandas holds 30 as 30.0 once a column has a gap.
    texts = [rf"regexp_replace({c.text}, '\.0$', '')" if c.kind == "number" else c.text for c in columns]
    return [row["cells"] for row in engine.rows("generalization/cells", table=data.table, texts=texts)]


def _add_rows(links: Links, source: reading.TableSource, origin: str) -> None:
    spellings = {folded(attribute): attribute for attribute in links}
    for number, (attribute, value, parent) in enumerate(_texts(source, origin, _COLUMNS), 1):
        if attribute is None or value is None:
            raise DataError(f"Data row {number:,} of {origin} lacks its attribute or its value. Fill or drop it.")
        links.setdefault(spellings.setdefault(folded(attribute), attribute), []).append((value, parent))


def _arx_tree(name: str, source: reading.TableSource, origin: str) -> Tree:
    rows = _texts(replace(source, header=False) if source.header is None else source, origin)
    if len(rows[0]) < 2:
        raise DataError(f"{origin} has one column. A hierarchy needs attribute,value,parent or value;level 1;level 2.")
    paths = [(row[0], *(cell for cell in row[1:] if cell is not None)) for row in rows if row[0] is not None]
    return Tree.of_paths(name, paths)


def _read_yaml(file: Path) -> Any:
    import yaml

    class Loader(yaml.BaseLoader):
        """Leaves NO and 02139 as text, and keeps both halves of a branch that is written twice."""

        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            halves: dict[Any, list[Any]] = {}
            for key, value in node.value:
                halves.setdefault(self.construct_scalar(key), []).append(self.construct_object(value, deep=True))
            return halves

    files.protect(file)
    try:
        with files.readable(file):
            return yaml.load(file.read_bytes(), Loader)
    except yaml.YAMLError as problem:
        mark = getattr(problem, "problem_mark", None)  # the error itself quotes the line
    raise DataError(f"{file.name} is not valid YAML in UTF-8{f' at line {mark.line + 1}' if mark else ''}.")


def _add_nested(links: Links, nested: Any, origin: str) -> None:
    if not isinstance(nested, Mapping) or not nested:
        raise DataError(f"The top level of {origin} must be column names, each with its values nested below it.")
    for attribute, below in nested.items():
        links.setdefault(tidy(attribute), []).extend(_nested_links(below, None, set()))


def _nested_links(
    below: Any, parent: str | None, seen: set[tuple[int, str | None]]
) -> Iterator[tuple[str, str | None]]:
    # YAML's aliases can repeat a branch without end.
    if (id(below), parent) in seen:
        return
    seen.add((id(below), parent))
    if isinstance(below, list | tuple | set):
        for item in below:
            yield from _nested_links(item, parent, seen)
        return
    branches: Mapping[Any, Any] = below if isinstance(below, Mapping) else {below: ()}
    for node, children in branches.items():
        if (name := node_name(node)) is not None:
            yield name, parent
            yield from _nested_links(children, name, seen)


def _trees(links: Links) -> dict[str, Tree]:
    return {attribute: Tree.of_links(attribute, pairs) for attribute, pairs in links.items()}

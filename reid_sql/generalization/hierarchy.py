"""Which values lie under which broader ones."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

import pandas as pd

from reid_sql import arguments
from reid_sql.errors import ArgumentError, DataError, did_you_mean
from reid_sql.generalization.labels import map_values
from reid_sql.reading.cells import folded, tidy


@dataclass(frozen=True)
class Tree:
    """One column's hierarchy."""

    ancestors: dict[str, tuple[str, ...]]
    """For every node, the nodes above it, nearest first."""
    leaves: frozenset[str]

    @classmethod
    def of_links(cls, attribute: str, links: Iterable[tuple[str, str | None]]) -> "Tree":
        """From (value, parent) pairs. A root needs no pair of its own."""
        parents: dict[str, set[str]] = {}
        for value, parent in links:
            parents.setdefault(value, set()).update([] if parent is None else [parent])
        ancestors: dict[str, tuple[str, ...]] = {}
        for node in _roots_first(attribute, parents):
            above = parents.get(node, set())
            if len(above) > 1:
                raise DataError(f"The hierarchy of {attribute!r} gives a value more than one parent. Keep one.")
            ancestors[node] = next(((parent, *ancestors[parent]) for parent in above), ())
        return cls(ancestors, frozenset(ancestors).difference(*parents.values()))

    @classmethod
    def of_paths(cls, attribute: str, paths: list[tuple[str, ...]]) -> "Tree":
        """From rows of a leaf and its label at each level. A label may stay the same from one level to the next."""
        ancestors: dict[str, tuple[str, ...]] = {}
        parents: dict[str, set[str]] = {}
        for path in paths:
            if ancestors.setdefault(path[0], path[1:]) != path[1:]:
                raise DataError(f"The hierarchy of {attribute!r} lists a value twice, under other labels. Keep one.")
        for path in paths:
            for level, node in enumerate(path[:-1]):
                ancestors.setdefault(node, path[level + 1 :])
                parents.setdefault(node, set()).update({path[level + 1]} - {node})
        _roots_first(attribute, parents)
        return cls(ancestors, frozenset(path[0] for path in paths))

    def descendants(self) -> dict[str, set[str]]:
        """For every node that has any, the nodes below it."""
        below: dict[str, set[str]] = {}
        for node, above in self.ancestors.items():
            for ancestor in above:
                below.setdefault(ancestor, set()).add(node)
        return below


def _roots_first(attribute: str, parents: Mapping[str, set[str]]) -> list[str]:
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as cycle:
        length = len(cycle.args[1]) - 1  # the error itself lists the values
    raise DataError(f"The hierarchy of {attribute!r} has a cycle of {length} value(s): a value lies above itself.")


class Hierarchy:
    """Trees of values, one a column. `read_generalization_hierarchy` and `generalization_hierarchy` make one."""

    def __init__(self, trees: Mapping[str, Tree], *, named_by_file: Iterable[str] = ()) -> None:
        self._trees = dict(trees)
        self._named_by_file = list(named_by_file)

    @property
    def attributes(self) -> list[str]:
        return list(self._trees)

    def tree(self, column: str) -> Tree | None:
        """By the column's name, letter case aside. Failing that, from the file whose name ends in it."""
        wanted = folded(column)
        found = [name for name in self._trees if name == tidy(column)]
        found = found or [name for name in self._trees if folded(name) == wanted]
        for joint in "_-. ":
            found = found or [name for name in self._named_by_file if folded(name).endswith(joint + wanted)]
        if len(found) > 1:
            raise DataError(f"The hierarchies {found[0]!r} and {found[1]!r} both fit the column {column!r}. Give one.")
        return self._trees[found[0]] if found else None

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name} ({len(tree.leaves):,} leaves)" for name, tree in self._trees.items())
        return f"<Hierarchy: {sizes}>"


def node_name(value: Any) -> str | None:
    """A value as the hierarchy spells it. pandas holds 39 as 39.0 once a column has a gap."""
    if pd.isna(value):
        return None
    return tidy(int(value) if isinstance(value, float) and value.is_integer() else value) or None


def climb(values: Any, attribute: str, hierarchy: Hierarchy, levels: int) -> Any:
    levels = arguments.whole_number("levels", levels, low=0)
    tree = hierarchy.tree(attribute)
    if tree is None:
        hint = did_you_mean(attribute, hierarchy.attributes)
        raise ArgumentError(f"The hierarchy has no attribute {attribute!r}.{hint}")

    def ancestor(value: Any) -> Any:
        above = tree.ancestors.get(node_name(value) or "", ())[:levels]
        return above[-1] if above else value

    return map_values(values, ancestor)

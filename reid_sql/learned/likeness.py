"""Levels of likeness between two spellings, or two sets of items, and what each level is worth."""

from dataclasses import dataclass

import numpy as np

from reid_sql import engine
from reid_sql.learned.profiles import Profile, Profiles
from reid_sql.learned.shapes import Floats, Integers
from reid_sql.pairing.terms import Feature

_SPELLING_LEVELS, _OVERLAP_LEVELS = 5, 33
_FEWEST_ITEMS = 2
_MOST_WORDS_TO_SPELL = 8
_MOST_SKETCH_WORDS = 32


@dataclass(frozen=True)
class Likeness:
    """`level` is a whole number for each pair, from 0 (unalike) to n_levels - 1."""

    name: str
    n_levels: int
    level: str
    features: tuple[Feature, ...]


def likenesses(profiles: Profiles, column: Profile, *, screened: bool) -> list[Likeness]:
    """The ways to compare the column. When `screened`, spellings that share few letter pairs are not compared."""
    found = []
    if column.is_spelled and column.raw.mean_items <= _MOST_WORDS_TO_SPELL:
        found.append(_spelling(profiles, column, screened))
    if column.raw.mean_items >= _FEWEST_ITEMS:
        found.append(_overlap(profiles, column))
    return found


def level_ratios(levels: Integers, by_chance: Integers, n_levels: int) -> tuple[Floats, Floats]:
    """The ratio at each level, given that the true pair is somewhat alike; and at each pair when it is left out.

    `levels` are those of true pairs that differ, 0 for the others; `by_chance` are those of unrelated pairs.
    """
    chance = (np.bincount(by_chance, minlength=n_levels) + 1) / (len(by_chance) + n_levels)
    counts = np.bincount(levels, minlength=n_levels) + 0.1
    counts[0] = 0
    left_out = np.maximum(counts[levels] - 1, 0) / max(counts.sum() - 1, 0.1) / chance[levels]
    # No sample shows how rare the top levels are by chance, but a closer pair is never the less likely one.
    rising = np.maximum.accumulate(counts / counts.sum() / chance) * np.linspace(1, 2, n_levels)
    return rising, left_out


def _spelling(profiles: Profiles, column: Profile, screened: bool) -> Likeness:
    text = f"lower({column.field('label')}::VARCHAR)"
    features = {side: profiles.feature(side, text) for side in ("raw", "anon")}
    features["length"] = profiles.feature("anon", f"length({text})")
    level = engine.expression("learned/spelling_level", **features)
    if screened:
        sketch = engine.expression("learned/letter_sketch", text=text)
        sketches = {f"{side}_sketch": profiles.feature(side, sketch) for side in ("raw", "anon")}
        level, features = engine.expression("learned/screened_level", level=level, **sketches), features | sketches
    return Likeness("spelling", _SPELLING_LEVELS, level, tuple(features.values()))


def _overlap(profiles: Profiles, column: Profile) -> Likeness:
    n_words = int(np.clip(column.raw.mean_items / 4, 2, _MOST_SKETCH_WORDS))
    words = [
        engine.expression("learned/item_sketch", items=column.field("items"), word=word, n_words=n_words)
        for word in range(n_words)
    ]
    raw, anon = ([profiles.feature(side, word) for word in words] for side in ("raw", "anon"))
    level = engine.expression("learned/overlap_level", words=list(zip(raw, anon, strict=True)), top=_OVERLAP_LEVELS - 1)
    return Likeness("overlap", _OVERLAP_LEVELS, level, (*raw, *anon))

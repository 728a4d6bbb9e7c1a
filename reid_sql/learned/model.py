"""One column's model of p(released value | RAW record) / p(released value), as a mixture of explanations.

scrambled  the released value says nothing about the record
same       it is the RAW value, which is worth more the rarer it is
table      it is drawn from a learned table of released cells by RAW cell: labels, recodes, top-coding
noise      it is a number near a line through the RAW number
spelling, overlap   it is text with typos, or a set of items with some changed
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reid_sql.learned import mixture
from reid_sql.learned.likeness import Likeness, level_ratios
from reid_sql.learned.noise import AXES, Axis, Noise, Numbers, fit_joint_noise, fit_noise
from reid_sql.learned.profiles import Profile
from reid_sql.learned.sample import Sample
from reid_sql.learned.shapes import Floats, Integers

_FEWEST_NUMBERS = 4
_TABLE_PRIOR = 0.5
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Model:
    weights: Mapping[str, Floats]
    """Each explanation's weight in each RAW cell. Empty when the values say nothing."""
    bits: float = 0
    """The mean log2 ratio of a true pair."""
    table: tuple[Integers, Integers, Floats] | None = None
    """RAW cell, released cell and weighted ratio, for the combinations that were seen."""
    noise: Noise | None = None
    levels: Mapping[str, Floats] = field(default_factory=dict)
    if_anon_missing: Floats | None = None
    """The ratio in each RAW cell."""
    if_raw_missing: Floats | None = None
    """The ratio in each released cell."""


class ColumnFit:
    """The work on one column and one training sample. It is shared by the models for different sets of columns."""

    def __init__(self, column: Profile, sample: Sample, likenesses: Sequence[Likeness]) -> None:
        self.column, self.sample = column, sample
        self.n_cells = len(column.raw.cell_counts)
        self.shares = np.maximum(column.anon.cell_counts[1:], 1) / max(column.anon.n_present, 1)
        self.present = (self._all("raw_cell") > 0) & (self._all("anon_cell") > 0)
        self.raw_cells, self.anon_cells = self._both("raw_cell"), self._both("anon_cell")
        self.same = self._both("same")
        self.explanations = {"scrambled": np.ones(len(self.same)), "same": self.same * self._both("anon_rarity")}
        self.levels: dict[str, Floats] = {}
        self.numbers: Numbers | None = None
        self.noise: Noise | None = None
        if not self.same.all():
            self._try_table()
            for likeness in likenesses:
                self._try_likeness(likeness)
            if column.has_numbers:
                self._try_noise()
        self.alone = self._model(self.noise)

    def given(self, raw: Sequence[Profile], anon: Sequence[Profile]) -> Model:
        """The model that may also draw on these columns' RAW and released numbers."""
        if self.numbers is None or self.noise is None or not raw:
            return self.alone
        # Without a sign of the record in it, a column would be "explained" by the released columns alone.
        anon = anon if self.noise.gain > mixture.REAL_GAIN else ()
        fields = [(side, column) for side, columns in (("raw", raw), ("anon", anon)) for column in columns]
        names = {axis: [f"{side}_{column.field(axis)}" for side, column in fields] for axis in AXES}
        predictors = {
            axis: {name: self.sample.true[name][self.numeric] for name in names[axis]}
            for axis in (self.noise.axis, "plain")
        }
        noise = fit_joint_noise(self.numbers, self.noise, predictors)
        return self.alone if noise is self.noise else max(self.alone, self._model(noise), key=lambda model: model.bits)

    def _all(self, name: str) -> NDArray[Any]:
        return self.sample.true[self.column.field(name)]

    def _both(self, name: str) -> NDArray[Any]:
        return self._all(name)[self.present]

    def _try_table(self) -> None:
        keys = self.raw_cells * (len(self.shares) + 1) + self.anon_cells
        self.seen, which, self.n_seen = np.unique(keys, return_inverse=True, return_counts=True)
        self.n_in_cell = np.bincount(self.raw_cells, minlength=self.n_cells)
        others = (self.n_seen[which] - 1) / self.shares[self.anon_cells - 1]
        self.explanations["table"] = (others + _TABLE_PRIOR) / (self.n_in_cell[self.raw_cells] - 1 + _TABLE_PRIOR)

    def _try_likeness(self, likeness: Likeness) -> None:
        levels = self._both(likeness.name) * ~self.same
        if levels.any():
            by_chance = self.sample.unrelated[self.column.field(likeness.name)]
            self.levels[likeness.name], self.explanations[likeness.name] = level_ratios(
                levels, by_chance, likeness.n_levels
            )

    def _try_noise(self) -> None:
        self.numeric = ~np.isnan(self._all("raw_plain") + self._all("anon_plain"))
        if self.numeric.sum() < _FEWEST_NUMBERS:
            return

        def values(name: str) -> NDArray[Any]:
            return self._all(name)[self.numeric]

        rarity, same = values("anon_rarity"), values("same")
        offsets = ((np.arange(len(same)) * _GOLDEN) % 1 - 0.5) * (values("raw_is_tied") & values("anon_is_tied"))
        axes = {}
        for axis in AXES:
            raw_step, anon_step = (
                1 / values(f"{side}_rarity") if axis == "rank" else values(f"{side}_{axis}_step")
                for side in ("raw", "anon")
            )
            jitter = offsets * np.minimum(raw_step, anon_step)
            axes[axis] = Axis(values(f"raw_{axis}"), values(f"anon_{axis}"), anon_step * rarity, jitter)
        kept = 0.9 * same.mean()
        self.numbers = Numbers(axes, values("raw_cell"), self.n_cells, rarity, 1 - kept + kept * same * rarity)
        self.noise = fit_noise(self.numbers)

    def _model(self, noise: Noise | None) -> Model:
        explanations = dict(self.explanations)
        if noise is not None and noise.gain > mixture.REAL_GAIN:
            explanations["noise"] = np.zeros(len(self.same))
            explanations["noise"][self.numeric[self.present]] = noise.ratios
        doubtful = [name for name in ("spelling", "overlap", "table", "noise") if name in explanations]
        kept = mixture.needed(explanations, doubtful)
        if not self.same.any():
            kept.remove("same")
        rows, gain = mixture.weights_by_cell(
            np.stack([explanations[name] for name in kept]), self.raw_cells, self.n_cells
        )
        if_anon_missing, if_anon_present = self._by_absence()
        # Agreement is never evidence against a pair, so the faintest sign of it is kept.
        weights = dict(zip(kept, rows * if_anon_present, strict=True)) if gain > 0.5 else {}
        table = None
        if "table" in weights:
            raw_cells, anon_cells = np.divmod(self.seen, len(self.shares) + 1)
            per_pair = weights.pop("table") / (self.n_in_cell + _TABLE_PRIOR)
            weights["scrambled"] = weights["scrambled"] + _TABLE_PRIOR * per_pair
            table = raw_cells, anon_cells, per_pair[raw_cells] * self.n_seen / self.shares[anon_cells - 1]
        return Model(
            weights,
            bits=max(gain, 0) / max(len(self.present), 1) / np.log(2) if weights else 0,
            table=table,
            noise=noise if "noise" in weights else None,
            levels={name: ratios for name, ratios in self.levels.items() if name in weights},
            if_anon_missing=if_anon_missing,
            if_raw_missing=self._when_filled_in() * if_anon_present[0] if self.column.raw.has_missing else None,
        )

    def _by_absence(self) -> tuple[Floats | None, Floats]:
        """The ratio in each RAW cell when the released value is missing, and when it is not."""
        if not self.column.anon.has_missing or not self.column.anon.n_present:
            return np.ones(self.n_cells) if self.column.anon.has_missing else None, np.ones(self.n_cells)
        missing = self._all("anon_cell") == 0
        outcomes = np.stack([missing, ~missing]).astype(float)
        chances, _ = mixture.weights_by_cell(outcomes, self._all("raw_cell"), self.n_cells)
        overall, _ = mixture.overall_weights(outcomes)
        return chances[0] / overall[0], chances[1] / overall[1]

    def _when_filled_in(self) -> Floats:
        """The ratio in each released cell when the RAW value is missing."""
        filled = self._all("anon_cell")[self._all("raw_cell") == 0]
        counts, prior = np.bincount(filled, minlength=len(self.shares) + 1)[1:], len(self.shares)
        return np.concatenate([[1], (counts / self.shares + prior) / (counts.sum() + prior)])

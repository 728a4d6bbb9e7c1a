"""Writes a fitted model as a SQL expression over one pair."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reid_sql import engine
from reid_sql.engine import literal
from reid_sql.learned.likeness import likenesses
from reid_sql.learned.model import Model
from reid_sql.learned.noise import Noise
from reid_sql.learned.profiles import Profile, Profiles
from reid_sql.learned.shapes import BINS_PER_ROOT, N_BINS, Floats, Integers
from reid_sql.pairing.terms import Feature, Lookup, Term

_LONGEST_LIST = 20_000


def ratio_term(profiles: Profiles, column: Profile, model: Model) -> Term:
    """The likelihood ratio itself, not its logarithm. It is always above 0."""
    writer = _Writer(profiles, column)
    exceptions = [
        (f"{writer.field(missing, 'cell')} = 0", writer.by_cell(other, ratios))
        for missing, other, ratios in (("anon", "raw", model.if_anon_missing), ("raw", "anon", model.if_raw_missing))
        if ratios is not None
    ]
    expression = engine.expression("learned/ratio", addends=writer.addends(model), exceptions=exceptions)
    return Term(column.name, expression, tuple(dict.fromkeys(writer.features)), tuple(writer.lookups), least=None)


def number_list(values: Floats) -> str:
    """As one string, which DuckDB parses far faster than so many literals."""
    return "'[" + ",".join(f"{value:.6g}" for value in values.tolist()) + "]'::DOUBLE[]"


@dataclass
class _Writer:
    profiles: Profiles
    column: Profile
    features: list[Feature] = field(default_factory=list)
    lookups: list[Lookup] = field(default_factory=list)

    def feature(self, side: str, value: str) -> Feature:
        self.features.append(self.profiles.feature(side, value))
        return self.features[-1]

    def field(self, side: str, name: str) -> Feature:
        return self.feature(side, self.column.field(name))

    def by_cell(self, side: str, values: Floats) -> str:
        if np.ptp(values) <= 1e-9 * values.max():
            return literal(float(f"{values[0]:.6g}"))
        return str(self.feature(side, f"({number_list(values)})[{self.column.field('cell')} + 1]"))

    def addends(self, model: Model) -> list[str]:
        weights = model.weights
        found = [self.by_cell("raw", weights.get("scrambled", np.ones(1)))]
        if "same" in weights:
            agree = f"({self.field('raw', 'code')} = {self.field('anon', 'code')})::DOUBLE"
            found.append(f"{self.field('anon', 'rarity')} * {self.by_cell('raw', weights['same'])} * {agree}")
        if model.table is not None:
            found.append(self._table(*model.table))
        if model.noise is not None:
            found.append(self._noise(model.noise, weights["noise"]))
        for likeness in likenesses(self.profiles, self.column, screened=True) if model.levels else ():
            if likeness.name in model.levels:
                self.features += likeness.features
                ratio = f"({number_list(model.levels[likeness.name])})[{likeness.level} + 1]"
                found.append(f"{self.by_cell('raw', weights[likeness.name])} * {ratio}")
        return found

    def _table(self, raw_cells: Integers, anon_cells: Integers, ratios: Floats) -> str:
        height, width = len(self.column.raw.cell_counts), len(self.column.anon.cell_counts)
        if height * width > _LONGEST_LIST:
            rows = engine.from_frame(pd.DataFrame({"raw_key": raw_cells, "anon_key": anon_cells, "ratio": ratios}))
            self.lookups.append(Lookup(rows, self.field("raw", "cell"), self.field("anon", "cell")))
            return f"coalesce({rows}.ratio, 0)"
        flat = np.bincount(raw_cells * width + anon_cells, ratios, height * width).astype(float)
        row = self.feature("raw", f"{self.column.field('cell')} * {width} + 1")
        return f"({number_list(flat)})[{row} + {self.field('anon', 'cell')}]"

    def _noise(self, noise: Noise, weights: Floats) -> str:
        own = self.column.field(noise.axis)
        sums = {"raw": [f"{literal(noise.offset)} + {literal(noise.slope)} * {own}"], "anon": [own]}
        for name, (coefficient, stand_in) in noise.others.items():
            side, predictor = name.split("_", 1)
            signed = coefficient if side == "raw" else -coefficient
            sums[side].append(f"{literal(signed)} * coalesce({predictor}, {literal(stand_in)})")
        # A value that is no number is put out of the other side's reach.
        expected = self.feature("raw", f"coalesce({' + '.join(sums['raw'])}, -1e100)")
        released = self.feature("anon", f"coalesce({' + '.join(sums['anon'])}, 1e100)")
        room = f"coalesce({self.column.field(noise.axis + '_step')} * {self.column.field('rarity')}, 0)"
        # The tilt breaks the ties under a flat top in favour of the nearer value.
        shape = noise.shape * np.linspace(1, 0.9, N_BINS)
        return engine.expression(
            "learned/noise_ratio",
            shape=number_list(shape),
            gap=f"{released} - {expected}",
            to_bins=self.by_cell("raw", noise.precision * BINS_PER_ROOT**2),
            n_bins=N_BINS,
            weight=self.by_cell("raw", weights * noise.precision),
            room=1 if noise.axis == "rank" else self.feature("anon", room),
        )

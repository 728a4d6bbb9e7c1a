"""Fits each fold's model when it is first needed, and gives it as a term."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from reid_sql import engine
from reid_sql.learned.folds import Folds
from reid_sql.learned.likeness import likenesses
from reid_sql.learned.mixture import REAL_GAIN
from reid_sql.learned.model import ColumnFit
from reid_sql.learned.profiles import Profiles, Twins
from reid_sql.learned.ratios import ratio_term
from reid_sql.learned.sample import Sample
from reid_sql.pairing.terms import Term

# So many ratios can be multiplied, before one logarithm is taken, with no fear of overflow.
_RATIOS_IN_A_PRODUCT = 8
_FEWEST_TO_DOUBT = 30
_WORTH_OF_A_COPY = 50
_TRUE_COPIES_PER_FALSE = 50


class Learner:
    def __init__(self, profiles: Profiles, folds: Folds) -> None:
        self.profiles, self.folds = profiles, folds
        self._training: dict[int, Sample] = {}
        self._fits: dict[tuple[int, str], ColumnFit] = {}
        self._copies: dict[Twins, list[dict[str, int]]] = {}

    @cached_property
    def sample(self) -> Sample:
        return Sample.of(self.profiles, self.folds)

    def training(self, fold: int) -> Sample:
        """True pairs of the other folds."""
        if fold not in self._training:
            self._training[fold] = self.sample.outside(fold)
        return self._training[fold]

    def fit(self, fold: int, name: str) -> ColumnFit:
        if (fold, name) not in self._fits:
            column = self.profiles.columns[name]
            ways = likenesses(self.profiles, column, screened=False)
            self._fits[fold, name] = ColumnFit(column, self.training(fold), ways)
        return self._fits[fold, name]

    def is_unchanged(self, name: str) -> bool:
        """In every true pair of the sample."""
        return bool(self.sample.true[self.profiles.columns[name].field("same")].all())

    def n_values(self, name: str) -> float:
        """About how many distinct values the release has there: their mean rarity."""
        rarity = self.sample.true[self.profiles.columns[name].field("anon_rarity")]
        return float(np.nansum(rarity) / max(np.isfinite(rarity).sum(), 1))

    def ratio(self, fold: int, name: str) -> Term:
        """The likelihood ratio of one column, taken alone."""
        return ratio_term(self.profiles, self.profiles.columns[name], self.fit(fold, name).alone)

    def log_ratio(self, fold: int, names: Sequence[str], twins: Twins) -> Term:
        """The log likelihood ratio of all the columns. By the chain rule, each number may draw on those before it."""
        columns = [self.profiles.columns[name] for name in names]
        numeric = [column for column in columns if column.has_numbers and column.is_quantity]
        models = []
        for place, column in enumerate(columns):
            others = [other for other in numeric if other is not column]
            earlier = [other for other in others if other in columns[:place]]
            models.append(self.fit(fold, column.name).given(others, earlier))
        n_pairs = len(self.training(fold).true["fold"])
        # Where all the columns together show no more than chance would, the model has fitted only noise.
        if n_pairs >= _FEWEST_TO_DOUBT and sum(model.bits for model in models) * n_pairs * math.log(2) < REAL_GAIN:
            models = [replace(model, weights={}, table=None, noise=None, levels={}) for model in models]
        ratios = [ratio_term(self.profiles, column, model) for column, model in zip(columns, models, strict=True)]
        copies = twins if self._copies_are_true(fold, twins) else None
        expression = engine.expression(
            "learned/log_ratio", ratios=ratios, batch=_RATIOS_IN_A_PRODUCT, twins=copies, worth=_WORTH_OF_A_COPY
        )
        # Even a score that reads nothing needs a feature, for equal records to be merged on.
        features = [self.profiles.feature("raw", "0"), *(feature for ratio in ratios for feature in ratio.features)]
        features += [twins.raw, twins.anon] if copies else []
        joins = tuple(join for ratio in ratios for join in ratio.joins)
        return Term(", ".join(names), expression, tuple(dict.fromkeys(features)), joins, least=None)

    def _copies_are_true(self, fold: int, twins: Twins) -> bool:
        """Whether to trust a row that equals a RAW row outright. A few such rows are too few to learn from."""
        if not twins.exist:
            return False
        if twins not in self._copies:
            self._copies[twins] = engine.rows("learned/copies", folds=self.folds.table, twins=twins)
        others = [row for row in self._copies[twins] if row["fold"] != fold]
        return _TRUE_COPIES_PER_FALSE * sum(row["n_false"] for row in others) <= sum(row["n_true"] for row in others)

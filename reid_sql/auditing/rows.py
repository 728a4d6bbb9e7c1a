"""The case of a table with one row a person."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from reid_sql import engine
from reid_sql.auditing import distances, strangers, unlinked
from reid_sql.auditing.case import Attack, Case, Explanation, OneToOne, Round, attack_size
from reid_sql.auditing.explanation import explain_columns
from reid_sql.auditing.regions import Regions
from reid_sql.auditing.rewrites import find_rewrites
from reid_sql.engine import Table
from reid_sql.generalization.hierarchy import Hierarchy
from reid_sql.learned.folds import Folds
from reid_sql.learned.learner import Learner
from reid_sql.learned.profiles import Profile, Profiles, Twins
from reid_sql.learned.sample import Sample
from reid_sql.pairing.terms import Plan, Term

_NANOSECONDS_A_PAIR, _NANOSECONDS_A_COLUMN = 60, 15
_FEW_VALUES, _LITTLE_LEARNED = 8, 1.0


class RowCase(Case):
    def __init__(self, learner: Learner, columns: Sequence[str], size: int, hierarchy: Hierarchy | None = None) -> None:
        """Without a `hierarchy`, even an empty one, no label is read as a region."""
        super().__init__(learner.folds, columns, size)
        self.learner, self.hierarchy = learner, hierarchy

    @classmethod
    def of(cls, folds: Folds, columns: Sequence[str], sample: int | str, hierarchy: Hierarchy) -> "RowCase":
        case = cls(Learner(Profiles.of(folds.linkage, columns), folds), columns, 0, hierarchy)
        case.size = attack_size(
            folds,
            sample,
            n_distinct=min(folds.linkage.anon.n_records, folds.count * case.twins.n_distinct_anon),
            nanoseconds_each=case.twins.n_distinct_raw * (_NANOSECONDS_A_PAIR + _NANOSECONDS_A_COLUMN * len(columns)),
        )
        return case

    def attacks(self) -> list[Attack]:
        way: OneToOne = "assign" if self.is_pooled else "balance"
        return [
            Attack("learned", "Learns from other records how each column was changed.", self._learned, "balance"),
            Attack(
                "noise_weighted",
                "Takes the nearest person, trusting noisy columns less.",
                self._noise_weighted,
                way,
            ),
            Attack(
                "equal_weight", "Takes the nearest person, all columns counting alike.", self._equal_weight, "assign"
            ),
            Attack("rewritten", "Reformats, cuts or hashes what is known, as the release did.", self._rewritten),
            Attack("containment", "Keeps the people who fit every released range or label.", self._containment),
            Attack("exact", "Looks for a person with the very same values.", self._exact),
        ]

    @cached_property
    def twins(self) -> Twins:
        return self.learner.profiles.twins(self.columns)

    @cached_property
    def regions(self) -> Regions | None:
        if self.hierarchy is None:
            return None
        changed = [name for name in self.columns if not self.learner.is_unchanged(name)]
        return Regions.find(self.linkage, self.columns, changed, self.hierarchy)

    @cached_property
    def is_pooled(self) -> bool:
        """Where numbers were pooled, as by microaggregation, a full assignment can double what a distance finds."""
        return any(distances.is_pooled(column, self.learner.sample) for column in self._numbers)

    @property
    def _numbers(self) -> list[Profile]:
        return list(filter(distances.is_measured, (self.learner.profiles.columns[name] for name in self.columns)))

    @property
    def is_small(self) -> bool:
        return self.linkage.is_small

    def mirrored(self, folds: Folds, size: int) -> "RowCase":
        return RowCase(Learner(self.learner.profiles.mirrored(), folds), self.columns, size)

    def shuffled(self, folds: Folds, size: int) -> "RowCase":
        case = RowCase(Learner(self.learner.profiles, folds), self.columns, size)
        case.twins = self.twins
        # The sample's unrelated pairs are these false pairs, but for the last of each fold.
        case.learner.sample = Sample(self.learner.sample.unrelated, self.learner.sample.true)
        return case

    def knowing(self, columns: Sequence[str]) -> "RowCase":
        return RowCase(self.learner, columns, self.size, self.hierarchy)

    def unique_records(self) -> Table:
        """From the values as they were read, and not from the attack's own view of them."""
        values = [self.linkage.raw.data.column(name).value for name in self.columns]
        return engine.view("auditing/unique_records", records=self.linkage.raw.records, values=values)

    def copies(self) -> Table:
        return engine.view("auditing/copies", folds=self.folds.table, twins=self.twins)

    def ceiling(self) -> float:
        """Equal released rows get the same guess, which is right for one of them at most. So too for RAW."""
        return min(self.twins.n_distinct_anon, self.twins.n_distinct_raw, self.folds.n_true) / self.folds.n_true

    def moved_together(self) -> float:
        return strangers.moved_together(self.learner.profiles, self.columns, self.linkage.truth)

    def in_common_units(self, size: int) -> list[Round]:
        if not self._numbers:
            return []
        terms = distances.equal_weight_terms(self.learner.profiles, self.columns, own_ranges=True)
        return [replace(self._round(terms), only=self.folds.first(size))]

    def seems_renumbered(self, seed: int) -> bool:
        return unlinked.seems_renumbered(self.learner.profiles, self.folds, seed)

    def blind_spot(self) -> str | None:
        if self.folds.n_true == self.linkage.anon.n_records:
            return None
        return strangers.stray_copies(self.folds, self.twins)

    def worth_assigning_from(self, best_alone: float) -> float:
        return 0.4 * best_alone if self.is_pooled else best_alone

    def released_rows(self) -> Table:
        return self.twins.anon.table

    def explain(self) -> Explanation:
        return explain_columns(self.learner, self.columns, self.n_attacked)

    def _learned(self, evidence: Sequence[Term] = ()) -> list[Round]:
        further = [*evidence, self.regions.evidence()] if self.regions else evidence
        return [
            self._round([self.learner.log_ratio(fold, self.columns, self.twins), *further], "similarity", fold)
            for fold in self.folds.covering(self.size)
        ]

    def _rewritten(self) -> list[Round]:
        """The learned attack, with what can be recognised in the columns that it made little of."""
        models = {name: self.learner.fit(0, name).alone for name in self.columns}
        unexplained = [
            name
            for name, model in models.items()
            if model.bits < _LITTLE_LEARNED and model.noise is None and self.learner.n_values(name) > _FEW_VALUES
        ]
        evidence = [found.evidence(self.linkage) for found in find_rewrites(self.folds, self.columns, unexplained)]
        return self._learned(evidence) if evidence else []

    def _noise_weighted(self) -> list[Round]:
        """Among labels alone it would be a poor copy of the learned attack."""
        if not self._numbers:
            return []
        return [self._round(distances.noise_weighted_terms(self.learner, self.columns, self.folds.covering(self.size)))]

    def _equal_weight(self) -> list[Round]:
        return [self._round(distances.equal_weight_terms(self.learner.profiles, self.columns))]

    def _containment(self) -> Table | list[Round]:
        return self.regions.standings(self.attacked) if self.regions else []

    def _exact(self) -> Table:
        return engine.table("auditing/exact_standings", attacked=self.attacked, twins=self.twins)

    def _round(self, terms: list[Term], score_type: str = "distance", fold: int | None = None) -> Round:
        plan = Plan(self.linkage, tuple((1.0, term) for term in terms), score_type=score_type)
        return Round(plan, self.folds.first(self.size, fold))

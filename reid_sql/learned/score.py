"""The learned score, as users call it."""

from collections.abc import Iterable

from reid_sql import arguments, engine
from reid_sql.errors import DataError, warn
from reid_sql.learned.folds import Folds
from reid_sql.learned.learner import Learner
from reid_sql.learned.profiles import Profiles
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Feature, Term
from reid_sql.scoring.scores import Scores

_FEW_PAIRS = 20


def score_learned(pairs: Pairs, targets: str | Iterable[str], *, seed: int = 0) -> Scores:
    """The log likelihood ratio that a pair is true, learned from true pairs: a similarity.

    Each released record is scored by a model fitted to other records. `seed` draws that split. The columns may hold
    numbers, dates, categories, generalised labels, text or lists, with missing cells.
    """
    names, seed = arguments.column_names("targets", targets), arguments.seed(seed)
    return Scores.of_term(pairs, lambda linkage: _cross_fitted(linkage, names, seed), "similarity")


def _cross_fitted(linkage: Linkage, names: list[str], seed: int) -> Term:
    profiles = Profiles.of(linkage, names)
    if not (n_true := linkage.truth.n_rows):
        raise DataError("score_learned learns from true pairs, and no id is in both tables. Check the ids or truth=.")
    if n_true < _FEW_PAIRS:
        warn(f"score_learned has only {n_true} true pair(s) to learn from, so it may be weak. `audit` adds distances.")
    learner, twins = Learner(profiles, Folds.of(linkage, seed)), profiles.twins(names)
    terms = [learner.log_ratio(fold, names, twins) for fold in range(learner.folds.count)]
    fold = Feature("anon", learner.folds.table, "fold")
    features = tuple(dict.fromkeys([fold, *(feature for term in terms for feature in term.features)]))
    joins = tuple(join for term in terms for join in term.joins)
    return Term(
        terms[0].label, engine.expression("learned/by_fold", fold=fold, terms=terms), features, joins, least=None
    )

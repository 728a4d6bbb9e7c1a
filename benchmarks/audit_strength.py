"""How many people the audit finds under masks made up afresh, beside the usual equal-weight distance.

python benchmarks/audit_strength.py [--records N] [--seed N] [--releases FOLDER]

FOLDER holds further releases, each a folder with raw.csv and release.csv that share the column `id`.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd

import reid_sql
from reid_sql import examples


def accounts(n, rng):
    """Skewed, correlated amounts, some of them negative or zero."""
    size = rng.normal(size=(n, 1))
    amounts = np.exp(8 + size + 0.6 * rng.normal(size=(n, 6)))
    amounts[:, 4] -= amounts[:, 0]
    amounts[:, 5] *= rng.random(n) < 0.6
    return pd.DataFrame(amounts.round(), columns=list("abcdef"))


def swapped_ranks(values, share, rng):
    order, reach = np.argsort(values), int(share * len(values))
    moved = np.argsort(np.arange(len(values)) + rng.uniform(0, reach, len(values)))
    result = values.copy()
    result[order] = values[order[moved]]
    return result


def microaggregated(table, k):
    """Each farthest record and its nearest neighbours get their mean."""
    values, left = table.to_numpy(float).copy(), np.arange(len(table))
    scaled = (values - values.mean(axis=0)) / values.std(axis=0)
    while len(left):
        far = left[((scaled[left] - scaled[left].mean(axis=0)) ** 2).sum(axis=1).argmax()]
        group = left[np.argsort(((scaled[left] - scaled[far]) ** 2).sum(axis=1))[: k if len(left) >= 2 * k else None]]
        values[group], left = values[group].mean(axis=0), np.setdiff1d(left, group)
    return pd.DataFrame(values, columns=table.columns)


def mistyped(word, rng):
    for place in rng.integers(len(word), size=rng.integers(1, 3)):
        word = word[:place] + rng.choice(list("aeiourst")) + word[place + 1 :]
    return word


def number_masks(n, rng):
    raw = accounts(n, rng)
    scaled = raw * rng.lognormal(0, 0.15, raw.shape)
    yield "added noise", raw, raw + rng.normal(size=raw.shape) * 0.12 * raw.std().to_numpy()
    yield "correlated noise", raw, raw + rng.multivariate_normal(np.zeros(6), 0.02 * raw.cov(), n)
    yield "scaled noise", raw, scaled
    yield "scaled noise, other units", raw, scaled * [1e-3, 2.54, 100, -1, 0.9, 12]
    yield "scaled noise, top-coded", raw, scaled.clip(upper=raw.quantile(0.8), axis=1)
    yield "scaled noise, missing cells", raw, scaled.mask(rng.random(raw.shape) < 0.2)
    yield "scaled noise, swapped cells", raw, scaled.mask(rng.random(raw.shape) < 0.2, rng.permutation(scaled))
    yield "noise of at least 20%", raw, raw * (1 + rng.choice([-1, 1], raw.shape) * rng.uniform(0.2, 0.4, raw.shape))
    yield "rounded", raw, (raw / 3000).round() * 3000
    yield "rank swap", raw, raw.apply(lambda column: swapped_ranks(column.to_numpy(), 0.25, rng))
    yield "microaggregated", raw, pd.concat([microaggregated(raw[list(part)], 12) for part in ("abc", "def")], axis=1)
    yield "rotated", raw, pd.DataFrame(raw.to_numpy() @ np.linalg.qr(rng.normal(size=(6, 6)))[0], columns=raw.columns)
    yield "unrelated", raw, accounts(n, rng)


def other_masks(n, rng):
    seed = int(rng.integers(2**31))
    people = examples.people(n, seed=seed)
    known = people.drop(columns="id")
    yield "mixed columns", known, examples.masked(people, strength=0.3, seed=seed).sort_values("id")[known.columns]
    yield "generalised", known, examples.generalized(people).drop(columns="id")
    labels = known[["age", "sex", "zip", "job", "diagnosis"]]
    yield "recoded labels", labels, labels.apply(lambda column: "code " + pd.Series(column.factorize()[0]).map(hex))
    born = pd.Timestamp("1940-01-01") + pd.to_timedelta(rng.integers(25_000, size=n), "D")
    dated = labels.drop(columns="age").assign(born=born)
    yield "shifted dates", dated, dated.assign(born=born + pd.to_timedelta(rng.integers(200, 3000, n), "D"))
    yield "dates to the month", dated, dated.assign(born=born.strftime("%Y-%m"))
    shoppers = examples.shoppers(n, seed=seed)
    yield "typos", shoppers[["name"]], shoppers[["name"]].map(lambda name: mistyped(name, rng))
    lists = ["basket", "spend"]
    yield "thinned lists", shoppers[lists], examples.shoppers(n, seed=seed, kept=0.4).sort_values("id")[lists]


def releases(options):
    rng = np.random.default_rng(options.seed)
    for name, raw, release in [*number_masks(options.records, rng), *other_masks(options.records, rng)]:
        yield name, raw, release, None
    for raw in sorted(options.releases.glob("*/raw.csv")) if options.releases else ():
        yield raw.parent.name, raw, raw.with_name("release.csv"), "id"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--releases", type=Path)
    print(f"{'release':30}{'usual':>7}{'learned':>9}{'audit':>7}{'CPU s':>7}  strongest")
    for name, raw, release, row_number in releases(parser.parse_args()):
        started = time.process_time()
        result = reid_sql.audit(raw, release, row_number)
        rates = result.attacks.set_index("attack")["success"]
        figures = f"{rates['equal_weight']:7.3f}{rates['learned']:9.3f}{result.success:7.3f}"
        print(f"{name:30}{figures}{time.process_time() - started:7.1f}  {result.attack} {result.verdict or ''}")


if __name__ == "__main__":
    main()

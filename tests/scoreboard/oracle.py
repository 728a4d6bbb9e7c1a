"""Scoreboard in plain Python, and small untidy tables to try it on."""

import math

import numpy as np
import pandas as pd

WEIGHTS = {
    "inv_log": lambda count, n: 1 / math.log(count + 1),
    "idf": lambda count, n: max(math.log(n / count), 0),
    "inv": lambda count, n: 1 / count,
    "none": lambda count, n: 1,
}


def agreement(one, other, tolerance, partial):
    if pd.isna(one) or pd.isna(other):
        return 0
    if not tolerance:
        return one == other
    gap = abs(one - other) / tolerance
    return {"step": gap <= 1 + 1e-9, "linear": max(0, 1 - gap), "exponential": math.exp(-gap)}[partial]


def scores(aux, anon, tolerances, partial="step", source="anon", weight="inv_log"):
    """A frame of scores, with a row for each `who` of aux and a column for each of anon."""
    counted = {"raw": [aux], "anon": [anon], "pooled": [aux, anon]}[source]
    n = sum(table["who"].nunique() for table in counted)
    supports = [table.groupby("item")["who"].nunique().to_dict() for table in counted]
    best = {}
    for known in aux.to_dict("records"):
        count = max(sum(support.get(known["item"], 0) for support in supports), 1)
        for row in anon[anon["item"] == known["item"]].to_dict("records"):
            agreed = sum(agreement(known[c], row[c], t, partial) for c, t in tolerances.items()) if tolerances else 1
            key = known["who"], row["who"], known["item"]
            best[key] = max(best.get(key, 0), agreed * WEIGHTS[weight](count, n))
    found = pd.DataFrame(0.0, sorted(set(aux["who"])), sorted(set(anon["who"])))
    for (one, other, _), gain in best.items():
        found.loc[one, other] += gain
    return found


def events(seed, people=25, items=12, rows=110, repeats=True):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "who": rng.integers(0, people, rows),
            "item": (rng.random(rows) ** 2 * items).astype(int),
            "stars": np.where(rng.random(rows) < 0.1, np.nan, rng.integers(1, 6, rows) / 10),
            "mood": rng.choice(["glad", "sad"], rows),
        }
    )
    return table if repeats else table.drop_duplicates(["who", "item"])


def remembered(table, seed):
    """Half of the rows, and a few of strangers and of items that the table lacks."""
    strangers = events(seed + 1, people=int(table["who"].max()) + 5, items=int(table["item"].max()) + 6, rows=12)
    return pd.concat([table.sample(frac=0.5, random_state=seed), strangers], ignore_index=True)

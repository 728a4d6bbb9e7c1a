"""Seeded example data. Every person, town and film in it is made up."""

from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from reid_sql import output

_REGIONS = {"North": ("Alder", "Birch", "Cedar"), "East": ("Elm", "Fir"), "South": ("Hazel", "Larch", "Maple")}
_TOWNS = {town: region for region, towns in _REGIONS.items() for town in towns}
_JOBS = ("clerk", "teacher", "driver", "nurse", "engineer", "farmer", "cook", "lawyer", "pilot", "judge")
_DIAGNOSES = ("none", "asthma", "diabetes", "migraine", "arthritis")
_SYLLABLES = ("an", "bel", "cor", "da", "el", "fin", "gu", "ha", "is", "jo", "ka", "lum", "mi", "nor", "os", "ra")
_START = pd.Timestamp("2024-03-01")


def people(n: int = 1000, *, seed: int = 0) -> pd.DataFrame:
    """One row a person: `id`, `age`, `sex`, `zip`, `town`, `job`, `income`, `height`, `weight`, `diagnosis`."""
    rng = np.random.default_rng([seed, 1])
    age = rng.integers(18, 85, n)
    female = rng.random(n) < 0.5
    town = _skewed(rng, len(_TOWNS), n)
    job = _skewed(rng, len(_JOBS), n)
    height = rng.normal(np.where(female, 165, 178), 7)
    return pd.DataFrame(
        {
            "id": np.arange(1, n + 1),
            "age": age,
            "sex": np.where(female, "F", "M"),
            "zip": [f"0{21 + t}{rng.integers(10, 14)}" for t in town],
            "town": np.array(list(_TOWNS))[town],
            "job": np.array(_JOBS)[job],
            "income": rng.lognormal(10 + 0.08 * job + 0.006 * age, 0.5).round(-1),
            "height": height.round(1),
            "weight": (rng.lognormal(3.2, 0.14, n) * (height / 100) ** 2).round(1),
            "diagnosis": np.array(_DIAGNOSES)[_skewed(rng, len(_DIAGNOSES), n)],
        }
    )


def masked(table: pd.DataFrame, *, strength: float = 0.2, seed: int = 0) -> pd.DataFrame:
    """A shuffled release of any table with an `id`.

    Numbers get noise of `strength` times their sd, and that share of the text cells is swapped between rows.
    """
    rng = np.random.default_rng([seed, 2])
    release = table.copy()
    for name, column in table.drop(columns="id").items():
        if pd.api.types.is_numeric_dtype(column):
            noisy = column + rng.normal(0, strength * column.std(), len(table))
            noisy = noisy.clip(column.min(), column.max())
            release[name] = noisy.round().astype(int) if pd.api.types.is_integer_dtype(column) else noisy.round(1)
        else:
            release[name] = column.where(rng.random(len(table)) >= strength, rng.permutation(column.to_numpy()))
    return release.iloc[rng.permutation(len(table))].reset_index(drop=True)


def generalized(table: pd.DataFrame, *, years: int = 10) -> pd.DataFrame:
    """A release of `people` with age bands, masked zip codes and regions for towns, and no other numbers."""
    band = table["age"] // years * years
    return table[["id", "age", "sex", "zip", "town", "diagnosis"]].assign(
        age=[f"{low}-{low + years - 1}" for low in band],
        zip=table["zip"].str[:2] + "***",
        town=table["town"].map(_TOWNS),
    )


def hierarchy() -> pd.DataFrame:
    """The regions of the towns, as `attribute`, `value`, `parent`."""
    return pd.DataFrame({"attribute": "town", "value": list(_TOWNS), "parent": list(_TOWNS.values())})


def shoppers(n: int = 500, *, seed: int = 0, kept: float = 1.0) -> pd.DataFrame:
    """One row a person: `id`, `name`, `visits`, and the lists `basket`, `spend` and `hours`, joined by ":".

    With `kept` below 1, the same people seen over only that share of their visits.
    """
    rng, seen = np.random.default_rng([seed, 3]), np.random.default_rng([seed, 4])
    rows = []
    for person in range(1, n + 1):
        count = 3 + rng.poisson(rng.lognormal(2, 0.5))
        visits = {
            "basket": np.char.add("p", _skewed(rng, 300, count).astype(str)),
            "spend": rng.lognormal(rng.normal(3, 0.6), 0.4, count).round().astype(int),
            "hours": rng.normal(rng.uniform(9, 19), 2, count).round().astype(int) % 24,
        }
        keep = np.append(True, seen.random(count - 1) < kept)
        lists = {name: ":".join(map(str, values[keep])) for name, values in visits.items()}
        rows.append({"id": person, "name": "".join(rng.choice(_SYLLABLES, 3)), "visits": int(keep.sum()), **lists})
    return pd.DataFrame(rows)


def ratings(n: int = 500, *, films: int = 800, seed: int = 0) -> pd.DataFrame:
    """One row a rating by one of `n` people: `user`, `film`, `stars`, `day`."""
    rng = np.random.default_rng([seed, 5])
    user = np.repeat(np.arange(1, n + 1), rng.lognormal(3.4, 0.6, n).clip(12, films).astype(int))
    film = _skewed(rng, films, len(user)) + 1
    stars = (rng.normal(3.4, 0.6, films + 1)[film] + rng.normal(0, 0.9, len(user))).round().clip(1, 5).astype(int)
    day = _START + pd.to_timedelta(rng.integers(0, 730, len(user)), unit="D")
    table = pd.DataFrame({"user": user, "film": film, "stars": stars, "day": day})
    return table.drop_duplicates(["user", "film"], ignore_index=True)


def known_ratings(table: pd.DataFrame, *, known: int = 4, seed: int = 0) -> pd.DataFrame:
    """What an attacker remembers of `ratings`: a few a person, off by up to a star and a week."""
    rng = np.random.default_rng([seed, 6])
    few = table.iloc[rng.permutation(len(table))].groupby("user").head(known).sort_values(["user", "film"])
    return few.assign(
        stars=(few["stars"] + rng.integers(-1, 2, len(few))).clip(1, 5),
        day=few["day"] + pd.to_timedelta(rng.integers(-7, 8, len(few)), unit="D"),
    ).reset_index(drop=True)


def visits(n: int = 500, *, seed: int = 0) -> pd.DataFrame:
    """A month of one row a visit, around each person's home and work: `user`, `antenna`, `lat`, `lon`, `at`.

    The antennas stand on a 20 x 20 grid, 500 m apart, and are numbered row by row.
    """
    rng = np.random.default_rng([seed, 7])
    user = np.repeat(np.arange(n), rng.integers(20, 60, n))
    at_work = rng.random(len(user)) < 0.45
    home, work = rng.normal(9.5, 4, (n, 2)), rng.normal(9.5, 2, (n, 2))
    spot = np.where(at_work[:, None], work[user], home[user]) + rng.normal(0, 0.8, (len(user), 2))
    row, column = spot.round().clip(0, 19).astype(int).T
    hour = rng.normal(np.where(at_work, 13, 20), 2.5) % 24
    minutes = rng.integers(0, 30, len(user)) * 1440 + (hour * 60).astype(int)
    return pd.DataFrame(
        {
            "user": user + 1,
            "antenna": row * 20 + column,
            "lat": (48 + row * 0.0045).round(5),
            "lon": (11 + column * 0.0067).round(5),
            "at": _START + pd.to_timedelta(minutes, unit="min"),
        }
    )


def write(folder: str | PathLike[str] = ".", *, seed: int = 0) -> list[Path]:
    """Save the examples as CSV files, and return their paths."""
    raw, rated = people(seed=seed), ratings(seed=seed)
    tables = {
        "raw": raw,
        "release": masked(raw, seed=seed),
        "generalized": generalized(raw),
        "hierarchy": hierarchy(),
        "ratings": rated,
        "known": known_ratings(rated, seed=seed),
        "visits": visits(seed=seed),
    }
    Path(folder).mkdir(parents=True, exist_ok=True)
    paths = [Path(folder) / f"{name}.csv" for name in tables]
    for path, table in zip(paths, tables.values(), strict=True):
        output.write_text(path, table.to_csv(index=False, lineterminator="\n"))
    return paths


def _skewed(rng: np.random.Generator, kinds: int, size: int) -> np.ndarray:
    """Numbers below `kinds`, the low ones far more often."""
    popularity = 1 / (np.arange(kinds) + 2.0)
    return rng.choice(kinds, size, p=popularity / popularity.sum())

"""Seeded inputs for the benchmarks, written as Parquet. Row i of RAW and of ANON is the same person."""

import numpy as np
import pandas as pd


def saved(folder, name, table):
    table.to_parquet(folder / f"{name}.parquet", index=False)
    return folder / f"{name}.parquet"


def both_sides(folder, raw, anon):
    ids = np.arange(len(raw))
    return saved(folder, "raw", raw.assign(id=ids)), saved(folder, "anon", anon.assign(id=ids))


def noisy_numbers(rng, folder, n, width, noise):
    raw = pd.DataFrame({f"x{i}": rng.standard_normal(n) for i in range(width)})
    return both_sides(folder, raw, raw + noise * rng.standard_normal(raw.shape))


def survey_answers(rng, folder, n):
    """Three skewed whole numbers and five lopsided one-letter categories, each lightly masked."""
    numbers = pd.DataFrame(
        {
            "age": rng.integers(0, 95, n),
            "weight": rng.gamma(3, 35, n).round(),
            "income": (rng.lognormal(10, 1, n) * (rng.random(n) < 0.7)).round(-2),
        }
    )
    raw, anon = numbers.copy(), (numbers * rng.lognormal(0, 0.03, numbers.shape)).round()
    for i, kinds in enumerate((2, 5, 24, 5, 9)):
        letters = np.array(list("abcdefghijklmnopqrstuvwx"))[(rng.geometric(min(3 / kinds, 0.7), n) - 1) % kinds]
        raw[f"answer{i}"] = letters
        anon[f"answer{i}"] = np.where(rng.random(n) < 0.03, rng.permutation(letters), letters)
    return both_sides(folder, raw, anon)


def film_ratings(rng, folder, people, films=18_000, wanted=2000, known=5):
    """About a hundred ratings a person, mostly of popular films; the attacker knows a few of some people's."""
    person = np.repeat(np.arange(people), rng.lognormal(4.2, 1, people).clip(8, 3000).astype(int))
    appeal = 1 / (np.arange(films) + 60) ** 1.1
    film = rng.choice(films, len(person), p=appeal / appeal.sum())
    person, film = np.divmod(np.unique(person * films + film), films)
    ratings = pd.DataFrame({"id": person, "film": film, "stars": rng.integers(1, 6, len(person))})
    sought = ratings[ratings["id"] < wanted]
    remembered = sought.iloc[rng.permutation(len(sought))].groupby("id").head(known)
    return saved(folder, "known", remembered), saved(folder, "ratings", ratings)


def antenna_visits(rng, folder, people, antennas=2000, visits=50):
    """A month of visits near each person's home, by the hour. Low-numbered antennas are the crowded ones."""
    crowding = 1 / (np.arange(antennas) + 20)
    home = rng.choice(antennas, (people, 1), p=crowding / crowding.sum())
    antenna = (home + np.rint(3 * rng.standard_normal((people, visits))).astype(int)).ravel() % antennas
    events = {
        "ID": np.repeat(np.arange(people), visits),
        "PLACE": np.unique(antenna, return_inverse=True)[1],
        "TIME": rng.integers(0, 30 * 24, antenna.size),
    }
    return saved(folder, "visits", pd.DataFrame(events))

"""The same jobs in tuned NumPy, SciPy and plain Python. Each reads the Parquet files and returns the success rate."""

import random

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.spatial import KDTree

CELLS_IN_CACHE = 100_000


def range_scaled(raw_file, anon_file):
    """Per column, both sides as arrays: numbers over their widest gap, one-letter categories as small integers."""
    raw, anon = (pd.read_parquet(file).drop(columns="id") for file in (raw_file, anon_file))
    for name in raw:
        if pd.api.types.is_numeric_dtype(raw[name]):
            widest = max(raw[name].max() - anon[name].min(), anon[name].max() - raw[name].min())
            yield raw[name].to_numpy() / widest, anon[name].to_numpy() / widest
        else:
            yield tuple(side[name].to_numpy("S1").view(np.int8) for side in (raw, anon))


def numpy_scan(raw_file, anon_file):
    """Every pair, in blocks that fit the cache and buffers that are reused, with each record's sd and best two."""
    columns = list(range_scaled(raw_file, anon_file))
    n = len(columns[0][0])
    height, found = max(CELLS_IN_CACHE // n, 1), 0.0
    buffers = np.empty((2, height, n))
    for first in range(0, n, height):
        own = np.arange(first, min(first + height, n))
        total, gap = buffers[:, : len(own)]
        total[:] = 0
        for raw, anon in columns:
            if raw.dtype == np.int8:
                total += anon[own, None] != raw
            else:
                total += np.abs(np.subtract(anon[own, None], raw, out=gap), out=gap)
        truth = total[own - first, own, None]
        found += np.sum((total.min(axis=1) >= truth[:, 0] - 1e-12) / np.count_nonzero(total <= truth + 1e-12, axis=1))
        total.std(axis=1)
        total.partition(1, axis=1)
    return found / n


def kd_tree(raw_file, anon_file):
    """Each record's ten nearest, on all cores. It gives no sd, ties or curve."""
    raw, anon = (np.column_stack(side) for side in zip(*range_scaled(raw_file, anon_file), strict=True))
    nearest = KDTree(raw, leafsize=16).query(anon, k=10, p=1, workers=-1)[1]
    return np.mean(nearest[:, 0] == np.arange(len(anon)))


def sparse_product(known_file, ratings_file):
    """Scoreboard to within one star, as (people x film-and-stars) times (film-and-stars x people)."""
    known, ratings = pd.read_parquet(known_file), pd.read_parquet(ratings_file)
    support = np.bincount(ratings["film"])
    width, n_known = 8 * len(support), known["id"].max() + 1
    rated = sparse.csr_array((np.ones(len(ratings)), (8 * ratings["film"] + ratings["stars"], ratings["id"])))
    rated.resize(width, rated.shape[1])
    cells = (8 * known["film"] + known["stars"]).to_numpy()[:, None] + [-1, 0, 1]
    weights = 1 / np.log1p(support[known["film"]])
    sought = sparse.csr_array((weights.repeat(3), (known["id"].repeat(3), cells.ravel())), shape=(n_known, width))
    found = 0.0
    for first in range(0, n_known, 100):
        product = sought[first : first + 100] @ rated
        rows = zip(*(np.split(array, product.indptr[1:-1]) for array in (product.indices, product.data)), strict=True)
        for person, (candidates, scores) in enumerate(rows, first):
            leaders = candidates[scores >= scores.max() - 1e-12]
            found += np.mean(leaders == person)
            scores.sum(), np.square(scores).sum(), scores.partition(max(len(scores) - 2, 0))
    return found / n_known


def python_sets(visits_file, antennas_merged, hours, samples=20):
    """The mean of 1 / anonymity set over 1 to 4 points, by intersecting sets, smallest first."""
    events = pd.read_parquet(visits_file)
    points = events.assign(point=events["PLACE"] // antennas_merged * 1000 + events["TIME"] // hours)
    points = points[["ID", "point"]].drop_duplicates()
    crowds = {point: set(ids) for point, ids in points.groupby("point")["ID"].agg(list).items()}
    rng, rates = random.Random(0), []
    for trace in points.groupby("ID")["point"].agg(list):
        own = [crowds[point] for point in trace]
        sizes = [len(rng.choice(own)) for _ in range(samples)]
        for k in (2, 3, 4):
            sizes += [len(set.intersection(*sorted(rng.sample(own, k), key=len))) for _ in range(samples)]
        rates.append(sum(1 / size for size in sizes) / len(sizes))
    return np.mean(rates)

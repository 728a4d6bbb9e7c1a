"""anonymeter's nearest-neighbour search, which its linkability attack stands on. Prints its rate and seconds."""

import sys
import time

import anonymeter.evaluators  # noqa: F401 (its other modules import only after this one)
import numpy as np
import pandas as pd
from anonymeter.neighbors.mixed_types_kneighbors import MixedTypeKNeighbors


def rate(raw, anon):
    nearest = MixedTypeKNeighbors(n_neighbors=10, n_jobs=-1).fit(raw).kneighbors(anon)
    return np.mean(nearest[:, 0] == np.arange(len(anon)))


def read():
    return [pd.read_parquet(file).drop(columns="id") for file in sys.argv[1:]]


rate(*(table.head(200) for table in read()))  # so that compiling is not timed
started = time.perf_counter()
print(rate(*read()), time.perf_counter() - started)

"""Train Splink on the true pairs of one release, predict with no blocking, and print its greedy success.

Run by audit_against_splink.py, with the Python of an environment that has Splink 5.

    python splink_linkage.py RAW.csv RELEASE.csv ID
"""

import sys

import numpy as np
import pandas as pd
from splink import DuckDBAPI, Linker, SettingsCreator
from splink import comparison_level_library as levels
from splink import comparison_library as comparisons

QUANTILES = (0.25, 0.5, 0.75, 0.9, 0.99)


def comparison(name, raw, release):
    """Levels at quantiles of the true pairs' gaps: absolute or relative, whichever fewer false pairs come within."""
    known, released = raw[name], release[name].reindex(raw.index)
    if known.dtype.kind not in "if" or known.equals(released):
        return comparisons.ExactMatch(name).configure(term_frequency_adjustments=True)
    kinds = {
        levels.AbsoluteDifferenceLevel: lambda other: (known - other).abs(),
        levels.PercentageDifferenceLevel: lambda other: abs(known - other) / (np.maximum(known, other).abs() + 1e-9),
    }
    strangers = np.roll(released, len(released) // 2)
    level, gap = min(kinds.items(), key=lambda kind: (kind[1](strangers) <= kind[1](released).quantile(0.75)).mean())
    cuts = gap(released).quantile(QUANTILES).dropna()
    cuts = cuts.clip(upper=1) if level is levels.PercentageDifferenceLevel else cuts
    steps = [level(name, float(cut)) for cut in cuts.unique()]
    return comparisons.CustomComparison([levels.NullLevel(name), *steps, levels.ElseLevel()], output_column_name=name)


def main(raw_path, release_path, id_column):
    raw, release = (pd.read_csv(path, index_col=id_column) for path in (raw_path, release_path))
    release = release[raw.columns]
    raw.columns = release.columns = [f"c{i}" for i in range(raw.shape[1])]
    settings = SettingsCreator(
        link_type="link_only",
        comparisons=[comparison(name, raw, release) for name in raw],
        probability_two_random_records_match=1 / len(raw),
        retain_matching_columns=False,
    )
    database = DuckDBAPI()
    tables = [
        database.register(table.assign(unique_id=table.index, person=table.index), dataset_display_name=name)
        for name, table in (("a_raw", raw), ("b_release", release))
    ]
    linker = Linker(tables, settings)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=0)
    linker.training.estimate_m_from_label_column("person")
    pairs = linker.inference.predict().as_duckdbpyrelation()
    best = pairs.aggregate("unique_id_r, arg_max(unique_id_l, match_weight) AS guess", "unique_id_r")
    print(best.aggregate("avg((guess = unique_id_r)::INTEGER)").fetchall()[0][0])


if __name__ == "__main__":
    main(*sys.argv[1:])

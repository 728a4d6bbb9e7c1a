"""Train Splink on the true pairs of one release, predict with no blocking, and print its greedy success.

Run by audit_against_splink.py, with the Python of an environment that has Splink 5.

    python splink_linkage.py RAW.csv RELEASE.csv ID
"""

import sys

import pandas as pd
from splink import DuckDBAPI, Linker, SettingsCreator
from splink import comparison_level_library as levels
from splink import comparison_library as comparisons

GAPS_IN_SD = (0.01, 0.03, 0.1, 0.3, 1)


def comparison(name, values):
    if values.dtype.kind not in "if":
        return comparisons.ExactMatch(name).configure(term_frequency_adjustments=True)
    gaps = [levels.AbsoluteDifferenceLevel(name, float(gap * values.std())) for gap in GAPS_IN_SD]
    return comparisons.CustomComparison([levels.NullLevel(name), *gaps, levels.ElseLevel()], output_column_name=name)


def main(raw_path, release_path, id_column):
    raw, release = (pd.read_csv(path, index_col=id_column) for path in (raw_path, release_path))
    release = release[raw.columns]
    raw.columns = release.columns = [f"c{i}" for i in range(raw.shape[1])]
    settings = SettingsCreator(
        link_type="link_only",
        comparisons=[comparison(name, raw[name]) for name in raw],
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

"""Times each person's worst-case risk beside scikit-mobility's LocationTimeAttack, and checks that they agree.

    python -m venv skmob-env && skmob-env/bin/pip install scikit-mobility==1.3.1 numpy==1.26.4 shapely==1.8.5.post1
    python benchmarks/traces_against_skmob.py skmob-env/bin/python [PEOPLE]

Both read the same CSV file and try every pair of points. Imports are left out of the times.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd


def timed(work):
    cpu, wall = time.process_time(), time.perf_counter()
    return work().tolist(), time.process_time() - cpu, time.perf_counter() - wall


def peer(path):
    from skmob import TrajDataFrame
    from skmob.privacy.attacks import LocationTimeAttack

    def work():
        events = TrajDataFrame(pd.read_csv(path), longitude="lon", user_id="user", datetime="at")
        return LocationTimeAttack(2, time_precision="Day").assess_risk(events).sort_values("uid")["risk"]

    print(json.dumps(timed(work)))


def main(peer_python, n_people="25"):
    import reid_sql as reid

    # Coarse enough that the risks differ, and each point once, as the peer also counts repeats.
    visits = reid.examples.visits(int(n_people)).groupby("user").head(6)
    visits["at"] = visits["at"].dt.floor("15D")
    visits = visits[["user", "lat", "lon", "at"]].round({"lat": 1, "lon": 1}).drop_duplicates()
    sweep = reid.unicity_sweep
    options = {"id": "user", "place": ("lat", "lon"), "time": "at", "time_resolution": "1d", "k": 2, "per_person": True}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "visits.csv"
        visits.to_csv(path, index=False)
        ours, cpu, wall = timed(lambda: sweep(path, **options).per_person.sort_values("id")["worst_risk"])
        printed = subprocess.run([peer_python, __file__, "--peer", path], check=True, capture_output=True).stdout
    theirs, their_cpu, their_wall = json.loads(printed)
    assert ours == theirs, "the risks differ"
    print(
        f"{n_people} people, {len(visits)} events, mean worst risk {sum(ours) / len(ours):.3f} in both: "
        f"{wall:.2f} s against {their_wall:.2f} s, {their_wall / wall:.0f}x ({their_cpu / cpu:.0f}x in CPU)"
    )


if __name__ == "__main__":
    peer(sys.argv[2]) if sys.argv[1] == "--peer" else main(*sys.argv[1:])
